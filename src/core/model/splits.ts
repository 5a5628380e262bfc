import { t } from '@vscode/l10n';
import { ascendingOrder } from '../math/order';
import { seeded, shuffle } from '../math/random';
import { refuse } from '../report/notice';
import { quantiles, valuesAt } from '../stats/quantiles';
import { asCategory } from '../table/levels';
import { allRows, asNumbers, findColumn, type Table } from '../table/table';
import { formatCount } from '../text/format';
import { quoted } from '../text/phrases';
import type { Cases } from './design/design';

/** Whatever moves as one between the sides of a split: a row, or all the rows of a group. */
interface Units {
  unitOf: Int32Array;
  count: number;
}

function unitsOf(table: Table, { rows }: Cases, group: string | null): Units {
  const codes = group === null ? undefined : asCategory(findColumn(table, group)).codes;
  const numbered = new Int32Array(table.rowCount).fill(-1);
  const unitOf = new Int32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const key = codes ? codes[rows[at]] : rows[at];
    if (numbered[key] === -1) numbered[key] = count++;
    unitOf[at] = numbered[key];
  }
  return { unitOf, count };
}

/**
 * Deals the cases into parts of the given shares, at random but stratified: units are shuffled, sorted by their mean
 * class, and each goes to the part that is furthest behind its share.
 */
export function splitCases(
  table: Table,
  cases: Cases,
  shares: readonly number[],
  group: string | null,
  seed: number,
): Uint8Array {
  const { unitOf, count } = unitsOf(table, cases, group);
  if (count < shares.length)
    refuse(
      'thin-split',
      t(
        'The data cannot be split into {0} parts: it has only {1} rows or groups. Use fewer folds.',
        shares.length,
        formatCount(count),
      ),
    );
  const [sizes, classSums] = [new Float64Array(count), new Float64Array(count)];
  for (let at = 0; at < unitOf.length; at++) {
    sizes[unitOf[at]] += cases.weights?.[at] ?? 1;
    classSums[unitOf[at]] += (cases.weights?.[at] ?? 1) * cases.outcome[at];
  }
  const shuffled = shuffle(allRows(count), seeded(seed));
  const means = new Float64Array(count);
  for (let at = 0; at < count; at++) means[at] = classSums[shuffled[at]] / sizes[shuffled[at]];
  const [partOf, filled] = [new Uint8Array(count), new Float64Array(shares.length)];
  let dealt = 0;
  for (const place of ascendingOrder(means)) {
    const unit = shuffled[place];
    dealt += sizes[unit];
    let part = 0;
    for (let other = 1; other < shares.length; other++)
      if (shares[other] * dealt - filled[other] > shares[part] * dealt - filled[part] + 1e-9) part = other;
    partOf[unit] = part;
    filled[part] += sizes[unit];
  }
  if (filled.includes(0))
    refuse('thin-split', t('One side of the split has no rows. Change the fraction or the number of folds.'));
  return new Uint8Array(unitOf.length).map((_, at) => partOf[unitOf[at]]);
}

export const equalShares = (folds: number): number[] => new Array<number>(folds).fill(1 / folds);

/** Part 1 is the latest rows. Rows of one date stay together. */
export function splitByDate(table: Table, { rows }: Cases, name: string, testFraction: number): Uint8Array {
  const { values } = asNumbers(findColumn(table, name));
  const [cut] = quantiles(valuesAt(values, rows), [1 - testFraction]);
  const hasLater = rows.some((row) => values[row] > cut);
  const parts = new Uint8Array(rows.length).map((_, at) =>
    Number(hasLater ? values[rows[at]] > cut : values[rows[at]] === cut),
  );
  if (!parts.includes(0))
    refuse('thin-split', t('{0} has the same value on every row, so no rows are later than others.', quoted(name)));
  return parts;
}
