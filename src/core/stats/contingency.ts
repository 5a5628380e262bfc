import { chiSquareTail, logChoose } from '../math/distributions';
import { sum } from '../math/vectors';

export type Counts = readonly (readonly number[])[];

export interface Independence {
  rowTotals: number[];
  columnTotals: number[];
  expected: number[][];
  chiSquare: number;
  df: number;
  p: number;
  cramersV: number;
}

/** Pearson's test, with no continuity correction. A table of one row or one column has no test. */
export function testIndependence(counts: Counts): Independence {
  const rowTotals = counts.map(sum);
  const columnTotals = counts[0].map((_, column) => sum(counts.map((row) => row[column])));
  const total = sum(rowTotals);
  const expected = rowTotals.map((row) => columnTotals.map((column) => (row * column) / total));
  const df = (rowTotals.length - 1) * (columnTotals.length - 1);
  const chiSquare =
    df === 0
      ? NaN
      : sum(counts.flatMap((row, i) => row.map((count, j) => (count - expected[i][j]) ** 2 / expected[i][j])));
  const cramersV = Math.sqrt(chiSquare / total / (Math.min(rowTotals.length, columnTotals.length) - 1));
  return { rowTotals, columnTotals, expected, chiSquare, df, p: chiSquareTail(chiSquare, df), cramersV };
}

/** Fisher's two-sided test: the total probability of the tables with these margins that are no likelier than this one. */
export function fisherP([[a, b], [c, d]]: Counts): number {
  const [top, bottom, left] = [a + b, c + d, a + c];
  const logProbability = (k: number): number =>
    logChoose(top, k) + logChoose(bottom, left - k) - logChoose(top + bottom, left);
  // R allows the same margin, so that equally likely tables are not lost to rounding.
  const limit = logProbability(a) + 1e-7;
  const mode = Math.floor(((top + 1) * (left + 1)) / (top + bottom + 2));
  let p = 0;
  for (const direction of [-1, 1]) {
    for (
      let k = direction < 0 ? mode : mode + 1;
      k >= Math.max(0, left - bottom) && k <= Math.min(top, left);
      k += direction
    ) {
      const log = logProbability(k);
      if (log <= limit) p += Math.exp(log);
      if (log < Math.max(limit - 50, -800)) break;
    }
  }
  return Math.min(1, p);
}
