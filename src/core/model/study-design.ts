// How the rows were collected: how many people each stands for, which of them belong together, and what test is valid.
import { narrow, type Sample } from '../prepare/sample';
import type { ModelSpec } from '../spec/model';
import { asNumbers, findColumn, type Table } from '../table/table';
import { countsIn, isCount } from './cases';

export type Counted = Pick<ModelSpec, 'weights' | 'trials'>;

/** The columns whose product is the number of people in a row. */
export const countColumns = ({ weights, trials }: Counted): string[] =>
  [weights, trials].filter((name) => name !== null);

/** The people in each row, or nothing if each row is one. A row with no valid count has none. */
export function peopleByRow(table: Table, design: Counted): Float64Array | undefined {
  const columns = countColumns(design).map((name) => asNumbers(findColumn(table, name)).values);
  if (columns.length === 0) return undefined;
  return columns.reduce(
    (people, values) => people.map((count, row) => (isCount(values[row]) ? count * values[row] : 0)),
    new Float64Array(table.rowCount).fill(1),
  );
}

/** The sample without the rows that stand for nobody. */
export function withoutEmptyRows(sample: Sample, table: Table, design: Counted): Sample {
  return countColumns(design).reduce((kept, name) => {
    const counts = countsIn(table, name, kept.rows);
    return narrow(kept, 'zero-weight', name, (row) => counts[row] > 0);
  }, sample);
}

/** The column whose groups are not independent, and so are never divided between training and testing. */
export const groupColumn = ({ splitGroup, cluster }: ModelSpec): string | null => splitGroup ?? cluster;

/** A likelihood ratio rests on the model's own variance, so it cannot stand beside robust or cluster errors. */
export const validTest = ({ se }: ModelSpec): 'likelihood-ratio' | 'wald' =>
  se === 'model' ? 'likelihood-ratio' : 'wald';
