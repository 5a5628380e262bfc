import type { ColumnPlan } from '../../cells/raw-column';
import type { Job } from '../../parallel/job';
import type { CsvLayout } from './layout';
import { type CsvCells, readCells } from './read-cells';
import type { Range } from './records';

/** How many ranges are in memory at a time. */
const WINDOW_RANGES = 16;

/** Reads a file a few ranges at a time, so that one of any size takes little memory. */
export async function* windows(
  job: Job,
  layout: CsvLayout,
  ranges: readonly Range[],
  plans: readonly ColumnPlan[],
  stage: string,
): AsyncGenerator<CsvCells> {
  let carry = '';
  for (let from = 0; from < ranges.length; from += WINDOW_RANGES) {
    await job.pause({ stage, fraction: from / ranges.length });
    const [first, ...rest] = ranges.slice(from, from + WINDOW_RANGES);
    const cells = await readCells(job, layout, [{ ...first, carry }, ...rest], plans);
    carry = cells.carry;
    yield cells;
  }
}
