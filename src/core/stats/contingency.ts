import { chiSquareTail } from '../math/distributions';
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
