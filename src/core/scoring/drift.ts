import { sum } from '../math/vectors';
import type { SavedInput } from '../spec/saved-model';
import { quantiles, valuesAt } from '../stats/quantiles';
import { levelCounts } from '../table/levels';
import type { Column } from '../table/table';

type Distribution = NonNullable<SavedInput['distribution']>;

/** Counts by level with a last bin for all unseen levels, or counts up to and including each cut. */
export function binCounts(column: Column, levelCount: number, cuts: readonly number[], rows: Int32Array): number[] {
  if (column.kind === 'category') {
    const counts = levelCounts(column, rows);
    return [...counts.subarray(0, levelCount), sum(counts.subarray(levelCount))];
  }
  const counts = new Float64Array(cuts.length + 1);
  for (let at = 0; at < rows.length; at++) {
    const value = column.values[rows[at]];
    let bin = 0;
    for (let cut = 0; cut < cuts.length; cut++) bin += +(value > cuts[cut]);
    counts[bin] += +!Number.isNaN(value);
  }
  return [...counts];
}

export function distributionOf(column: Column, rows: Int32Array): Distribution | null {
  const values = column.kind === 'category' ? undefined : valuesAt(column.values, rows);
  if (values?.length === 0) return null;
  const cuts = values ? [...new Set(quantiles(values, [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]))] : [];
  const counts = binCounts(column, column.kind === 'category' ? column.levels.length : 0, cuts, rows);
  const total = sum(counts);
  return total === 0 ? null : { cuts, shares: counts.map((count) => count / total) };
}

/** An empty bin counts as this share, which keeps the index finite. */
const LEAST_SHARE = 1e-4;

/** The population stability index: the sum of (new - old) log(new / old) over the bins' shares. */
export function stabilityIndex({ shares }: Distribution, counts: readonly number[]): number {
  const total = sum(counts);
  return sum(
    shares.map((share, bin) => {
      const before = Math.max(LEAST_SHARE, share);
      const now = Math.max(LEAST_SHARE, counts[bin] / total);
      return (now - before) * Math.log(now / before);
    }),
  );
}
