import type { Job } from '../parallel/job';
import type { Layout } from './layout';
import { type Cells, type ColumnPlan, readCells } from './read-cells';
import type { Range } from './records';

/** How many ranges are in memory at a time. */
const WINDOW_RANGES = 16;

/** Reads a file a few ranges at a time, so that one of any size takes little memory. */
export async function* windows(
  job: Job,
  layout: Layout,
  ranges: readonly Range[],
  plans: readonly ColumnPlan[],
  stage: string,
): AsyncGenerator<Cells> {
  let carry = '';
  for (let from = 0; from < ranges.length; from += WINDOW_RANGES) {
    await job.pause({ stage, fraction: from / ranges.length });
    const [first, ...rest] = ranges.slice(from, from + WINDOW_RANGES);
    const cells = await readCells(job, layout, [{ ...first, carry }, ...rest], plans);
    carry = cells.carry;
    yield cells;
  }
}
