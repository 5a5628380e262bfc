import type { Job, Task } from '../parallel/job';

interface CorrelationInput {
  columns: Float64Array[];
  /** A value near each column's middle. Sums about it do not cancel. */
  centres: number[];
  rows: Int32Array;
}

/** Pearson's r on the rows that have both values. */
function correlation({ columns, centres, rows }: CorrelationInput, i: number, j: number): number {
  const xs = columns[i];
  const ys = columns[j];
  const xCentre = centres[i];
  const yCentre = centres[j];
  let n = 0,
    x = 0,
    y = 0,
    xx = 0,
    yy = 0,
    xy = 0;
  for (let at = 0; at < rows.length; at++) {
    const a = xs[rows[at]] - xCentre;
    const b = ys[rows[at]] - yCentre;
    if (Number.isNaN(a + b)) continue;
    n++;
    x += a;
    y += b;
    xx += a * a;
    yy += b * b;
    xy += a * b;
  }
  return Math.max(-1, Math.min(1, (xy - (x * y) / n) / Math.sqrt((xx - (x * x) / n) * (yy - (y * y) / n))));
}

export const correlationTask: Task<CorrelationInput, number[]> = {
  name: 'correlation',
  run: (input, i) => Array.from({ length: i + 1 }, (_, j) => correlation(input, i, j)),
};

export async function correlationMatrix(job: Job, input: CorrelationInput): Promise<number[][]> {
  const lower = await job.map(correlationTask, input, input.columns.length);
  return lower.map((row, i) => lower.map((other, j) => (j <= i ? row[j] : other[i])));
}
