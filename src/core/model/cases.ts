import { t } from '@vscode/l10n';
import { sharedBytes, sharedFloats, sharedInts } from '../parallel/job';
import { refuse, type Remedy } from '../report/notice';
import { placeOfRow } from '../table/places';
import { asNumbers, findColumn, type CategoryColumn, type Table } from '../table/table';
import { quoted } from '../text/phrases';
import type { Cases } from './design/design';
import type { Outcome } from './outcome';

export const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0 && value <= 1e12;

/** A column's values, once they are known to be counts on these rows. */
export function countsIn(table: Table, name: string, rows: Int32Array, ...remedies: Remedy[]): Float64Array {
  const { values } = asNumbers(findColumn(table, name));
  const row = rows.find((candidate) => !isCount(values[candidate]));
  if (row === undefined) return values;
  refuse(
    'not-a-count',
    t(
      '{0} must hold counts, but {1} has {2}. Weights are frequencies here: fractional survey weights would give false standard errors.',
      quoted(name),
      placeOfRow(table, row),
      values[row],
    ),
    ...remedies,
  );
}

/** One case a row. A level that is no class of a binary outcome belongs to the rest. */
export function casesOfRows(
  outcome: Outcome,
  column: CategoryColumn,
  rows: Int32Array,
  frequencies?: Float64Array,
): Cases {
  const { family, classes } = outcome;
  const classOf = Uint8Array.from(column.levels, (level) =>
    family === 'binary' ? Number(level === classes[1]) : classes.indexOf(level),
  );
  const classed = sharedBytes(rows.length);
  const weights = frequencies && sharedFloats(rows.length);
  const { codes } = column;
  for (let at = 0; at < rows.length; at++) classed[at] = classOf[codes[rows[at]]];
  if (weights && frequencies) for (let at = 0; at < rows.length; at++) weights[at] = frequencies[rows[at]];
  return { family, classCount: classes.length, rows, outcome: classed, weights };
}

/** A row of successes out of trials becomes a weighted case for its successes and another for its failures. */
export function casesOfTrials(
  table: Table,
  name: string,
  trials: Float64Array,
  rows: Int32Array,
  frequencies?: Float64Array,
): Cases {
  const successes = countsIn(table, name, rows);
  const caseRows = sharedInts(2 * rows.length);
  const outcome = sharedBytes(2 * rows.length);
  const weights = sharedFloats(2 * rows.length);
  let count = 0;
  for (const row of rows) {
    if (successes[row] > trials[row])
      refuse(
        'too-many-successes',
        t(
          'On {0}, {2} has {1} successes but there are only {3} trials. Correct it or filter it out.',
          placeOfRow(table, row),
          successes[row],
          quoted(name),
          trials[row],
        ),
      );
    [trials[row] - successes[row], successes[row]].forEach((times, isEvent) => {
      if (times === 0) return;
      caseRows[count] = row;
      outcome[count] = isEvent;
      weights[count] = times * (frequencies?.[row] ?? 1);
      count++;
    });
  }
  return {
    family: 'binary',
    classCount: 2,
    rows: caseRows.subarray(0, count),
    outcome: outcome.subarray(0, count),
    weights: weights.subarray(0, count),
  };
}
