// Rows that stand for several people: frequencies, and trials.
import { narrow, type Sample } from '../../prepare/sample';
import type { SurveySpec } from '../../spec/model';
import { countColumns, type CountColumns } from '../../spec/roles';
import { asNumbers, findColumn, type Table } from '../../table/table';
import { countsIn, isCount } from '../cases';
import { asSurveyWeights } from '../predictor-remedies';
import { samplingOf } from './sampling';

/** The people in each row, or nothing if each row is one. A row with no valid count has none. */
export function peopleByRow(table: Table, design: CountColumns): Float64Array | undefined {
  const columns = countColumns(design).map((name) => asNumbers(findColumn(table, name)).values);
  if (columns.length === 0) return undefined;
  return columns.reduce(
    (people, values) => people.map((count, row) => (isCount(values[row]) ? count * values[row] : 0)),
    new Float64Array(table.rowCount).fill(1),
  );
}

/** The sample without the rows that stand for nobody. */
export function withoutEmptyRows(sample: Sample, table: Table, design: CountColumns): Sample {
  return countColumns(design).reduce((kept, name) => {
    const counts = countsIn(
      table,
      name,
      kept.rows,
      ...(name === design.frequencies && 'kind' in design ? [asSurveyWeights(name)] : []),
    );
    return narrow(kept, 'zero-weight', name, (row) => counts[row] > 0);
  }, sample);
}

export function withoutZeroWeights(sample: Sample, table: Table, survey: SurveySpec): Sample {
  const { weights } = samplingOf(table, survey);
  return narrow(sample, 'zero-weight', survey.weights, (row) => weights[row] > 0);
}
