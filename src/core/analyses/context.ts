import { peopleByRow } from '../model/study-design/counts';
import type { Job } from '../parallel/job';
import { learnsFromRows, prepare, type Prepared } from '../prepare/prepare';
import { readFile } from '../sources/read-file';
import { tableFrom, type ReadTable } from '../sources/read-table';
import type { Analysis } from '../spec/analysis';
import type { SurveySpec } from '../spec/model';
import { countColumns, type CountColumns } from '../spec/roles';
import type { Field } from './predict/compute';
import { unwantedBy } from './unwanted-columns';

/** What an analysis runs against: its settings, its data file, the threads, and results kept from earlier requests. */
export interface Context {
  analysis: Analysis;
  /** The absolute path of the data. */
  path: string;
  job: Job;
  /** Set where the table will not be shown or described, so that columns which nothing names may go unread. */
  readsSparingly?: boolean;
  /** Whether the results are for a report. */
  isForPrint?: boolean;
  /** The case to mark on a nomogram. */
  typedCase?: readonly Field[];
  /** Keeps the last `room` results of a kind. `key` must hold all that they depend on, besides the file's cells. */
  remember<T>(kind: string, key: unknown, room: number, compute: (context: Context) => Promise<T>): Promise<T>;
}

export async function tableOf(context: Context): Promise<ReadTable> {
  const { reading, columns } = context.analysis;
  const file = await context.remember('cells', null, 1, ({ job, path }) =>
    readFile(job, {
      path,
      reading,
      columns,
      unwanted: context.readsSparingly ? unwantedBy(context.analysis) : undefined,
    }),
  );
  return context.remember('table', columns, 1, () => Promise.resolve(tableFrom(file, reading, columns)));
}

/** All that the prepared table depends on. */
export const preparationKey = ({ columns, steps }: Analysis): unknown => [columns, steps];

/** With weights or trials, the steps learn their medians, cuts and pools from the people and not the rows. */
export async function preparedOf(context: Context, design?: CountColumns): Promise<Prepared> {
  const table = await tableOf(context);
  const key = preparationKey(context.analysis);
  const { steps } = context.analysis;
  const byRows = await context.remember('prepared', key, 1, () => Promise.resolve(prepare(table, steps)));
  if (!design || countColumns(design).length === 0 || !steps.some(learnsFromRows)) return byRows;
  return context.remember('prepared-by-people', [key, countColumns(design)], 1, () =>
    Promise.resolve(prepare(table, steps, { counts: peopleByRow(byRows.table, design) })),
  );
}

/** Table 1 and crosstabs follow the first model that says that the rows are a survey. */
export const surveyOf = ({ models }: Analysis): SurveySpec | undefined =>
  models.map(({ design }) => design).find((design) => design.kind === 'survey');
