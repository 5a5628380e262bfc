import type { Job, Task } from '../parallel/job';
import { quantiles, valuesAt } from './quantiles';

export interface Histogram {
  start: number;
  width: number;
  counts: number[];
}

/** Figures that do not exist, such as the spread of one value, are NaN. */
export interface NumberSummary {
  count: number;
  missing: number;
  mean: number;
  std: number;
  min: number;
  q25: number;
  median: number;
  q75: number;
  max: number;
  histogram: Histogram;
}

/** The least of 1, 2 or 5 times a power of ten that is no smaller than `width`. */
export function roundWidth(width: number): number {
  const power = 10 ** Math.floor(Math.log10(width));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= width) ?? 10);
}

function histogramOf(values: Float64Array, min: number, max: number, areWhole: boolean): Histogram {
  const bins = Math.min(40, Math.max(8, 1.5 * Math.sqrt(values.length)));
  const rounded = max > min ? roundWidth(max / bins - min / bins) : 1;
  const width = areWhole ? Math.max(1, rounded) : rounded;
  // Whole numbers stand in the middle of their bars.
  const start = areWhole && width === 1 ? min - 0.5 : Math.floor(min / width) * width;
  const counts = new Int32Array(Math.min(50, Math.floor((max - start) / width + 1e-9) + 1) || 1);
  for (let at = 0; at < values.length; at++)
    counts[Math.min(counts.length - 1, ((values[at] - start) / width + 1e-9) | 0)]++;
  return { start, width, counts: [...counts] };
}

/** The standard deviation has divisor n - 1, and takes two passes so that a large mean costs no digits. */
export function summarise(values: Float64Array, missing: number): NumberSummary {
  const count = values.length;
  if (count === 0)
    return {
      count,
      missing,
      mean: NaN,
      std: NaN,
      min: NaN,
      q25: NaN,
      median: NaN,
      q75: NaN,
      max: NaN,
      histogram: { start: 0, width: 1, counts: [] },
    };
  let sum = 0;
  let min = Infinity;
  let max = -Infinity;
  let areWhole = true;
  for (let at = 0; at < count; at++) {
    const value = values[at];
    sum += value;
    if (value < min) min = value;
    if (value > max) max = value;
    areWhole &&= Math.floor(value) === value;
  }
  const rough = sum / count;
  let drift = 0;
  let squares = 0;
  for (let at = 0; at < count; at++) {
    drift += values[at] - rough;
    squares += (values[at] - rough) ** 2;
  }
  const std = Math.sqrt(Math.max(0, squares - drift ** 2 / count) / (count - 1));
  const histogram = histogramOf(values, min, max, areWhole);
  const [q25, median, q75] = quantiles(values, [0.25, 0.5, 0.75]);
  return { count, missing, mean: rough + drift / count, std, min, q25, median, q75, max, histogram };
}

export interface SummaryRequest {
  values: Float64Array;
  rows: Int32Array;
}

let scratch: WeakRef<Float64Array> | undefined;

export const summariseTask: Task<SummaryRequest[], NumberSummary> = {
  name: 'summarise',
  run(requests, part) {
    const { values, rows } = requests[part];
    // One buffer serves column after column, so that large files do not wait on the garbage collector for memory.
    let buffer = scratch?.deref();
    if (!buffer || buffer.length < rows.length) scratch = new WeakRef((buffer = new Float64Array(rows.length)));
    const present = valuesAt(values, rows, buffer);
    return summarise(present, rows.length - present.length);
  },
};

export function summariseAll(job: Job, requests: SummaryRequest[], stage?: string): Promise<NumberSummary[]> {
  return job.map(summariseTask, requests, requests.length, stage);
}
