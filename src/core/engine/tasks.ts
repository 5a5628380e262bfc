import { predictorsTask } from '../model/design/linear-predictors';
import { packTask } from '../model/design/pack';
import { spreadTask } from '../model/design/scaling';
import { chainTask } from '../model/imputation/chained';
import { probabilitySumsTask } from '../model/inference/probability-sums';
import { assessClassesTask } from '../model/performance';
import { bootstrapTask } from '../model/resampling/optimism';
import { conditionalTask } from '../model/solve/conditional';
import { leverageTask } from '../model/solve/leverage';
import { likelihoodTask } from '../model/solve/likelihood';
import { coordinatePathTask } from '../model/solve/path-by-cases';
import { randomInterceptTask } from '../model/solve/random-intercept';
import { separatingMarginsTask } from '../model/solve/separation';
import { meatTask, unitScoresTask } from '../model/study-design/sandwich';
import type { Task } from '../parallel/job';
import { parseRangeTask } from '../sources/csv/parse-range';
import { countLinesTask } from '../sources/csv/ranges';
import { writeRowsTask } from '../sources/csv/write-rows';
import { readChunkTask, writeSpanTask } from '../sources/parquet/tasks';
import { parseSliceTask } from '../sources/workbook/sheet';
import { correlationTask } from '../stats/correlation';
import { summariseTask } from '../stats/summary';

const ALL: Task<never, unknown>[] = [
  countLinesTask,
  parseRangeTask,
  parseSliceTask,
  readChunkTask,
  writeSpanTask,
  summariseTask,
  correlationTask,
  spreadTask,
  packTask,
  coordinatePathTask,
  assessClassesTask,
  likelihoodTask,
  separatingMarginsTask,
  predictorsTask,
  leverageTask,
  meatTask,
  unitScoresTask,
  probabilitySumsTask,
  bootstrapTask,
  chainTask,
  conditionalTask,
  randomInterceptTask,
  writeRowsTask,
];

/** Every task that a helper thread can be asked for, by name. */
export const TASKS = new Map(ALL.map((task) => [task.name, task]));
