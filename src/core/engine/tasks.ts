import { parseRangeTask } from '../csv/parse-range';
import { countLinesTask } from '../csv/ranges';
import { packTask } from '../model/design/pack';
import { predictorsTask } from '../model/design/predictors';
import { spreadTask } from '../model/design/scaling';
import { probabilitySumsTask } from '../model/inference/probability-sums';
import { meatTask } from '../model/inference/sandwich';
import { assessClassesTask } from '../model/performance';
import { leverageTask } from '../model/solve/leverage';
import { likelihoodTask } from '../model/solve/likelihood';
import { coordinatePathTask } from '../model/solve/path-by-cases';
import { separatingMarginsTask } from '../model/solve/separation';
import type { Task } from '../parallel/job';
import { writeRowsTask } from '../scoring/write-rows';
import { correlationTask } from '../stats/correlation';
import { summariseTask } from '../stats/summary';

const ALL: Task<never, unknown>[] = [
  countLinesTask,
  parseRangeTask,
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
  probabilitySumsTask,
  writeRowsTask,
];

/** Every task that a helper thread can be asked for, by name. */
export const TASKS = new Map(ALL.map((task) => [task.name, task]));
