import type { ColumnPlan } from '../../cells/raw-column';
import { sum } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { type Attempt, Refusal } from '../../report/notice';
import { gather } from '../gather';
import type { Cells } from '../source';
import type { CsvLayout } from './layout';
import { type ParsedRange, type ParseInput, parseRangeTask } from './parse-range';
import type { Range } from './records';

export interface CsvCells extends Cells {
  /** The ranges with their true carries, and the rows that each gave. */
  ranges: (Range & { firstRow: number; rowCount: number })[];
  /** The text left open after the last. */
  carry: string;
}

/**
 * Each range is first parsed on the guess that it starts between records. One that turns out to start inside a quoted
 * cell is parsed again with the open record before it. Every round settles at least one more range, and usually all.
 */
async function parseAll(job: Job, input: ParseInput, stage?: string): Promise<ParsedRange[]> {
  const outcomes = new Array<Attempt<ParsedRange>>(input.ranges.length);
  let pending = input.ranges.map((_, at) => at);
  while (pending.length > 0) {
    const parsed = await job.map(
      parseRangeTask,
      { ...input, ranges: pending.map((at) => input.ranges[at]) },
      pending.length,
      stage,
    );
    pending.forEach((at, part) => (outcomes[at] = parsed[part]));
    pending = [];
    for (const [at, slot] of input.ranges.entries()) {
      const carry = at === 0 ? slot.range.carry : (outcomes[at - 1].value?.carry ?? slot.range.carry);
      const { problem } = outcomes[at];
      if (carry !== slot.range.carry) {
        slot.range = { ...slot.range, carry };
        pending.push(at);
      } else if (problem && pending.length === 0) throw new Refusal(problem);
    }
  }
  return outcomes.flatMap(({ value }) => value ?? []);
}

/** Reads consecutive ranges into columns on shared memory. */
export async function readCells(
  job: Job,
  layout: CsvLayout,
  ranges: readonly Range[],
  plans: readonly ColumnPlan[],
  stage?: string,
): Promise<CsvCells> {
  let slots = 0;
  const placed = ranges.map((range, place) => ({
    range,
    place,
    firstRow: (slots += range.lineCount) - range.lineCount,
  }));
  const { cells, parts } = await gather(job, plans, slots, ranges.length, (room) =>
    parseAll(job, { ...room, layout, ranges: placed }, stage),
  );
  let reached = 0;
  return {
    ...cells,
    shortRows: sum(parts.map(({ shortRows }) => shortRows)),
    firstShortLine: parts.find((range) => range.shortRows > 0)?.firstShortLine ?? 0,
    ranges: parts.map(({ rowCount }, at) => ({
      ...placed[at].range,
      firstRow: (reached += rowCount) - rowCount,
      rowCount,
    })),
    carry: parts.at(-1)?.carry ?? '',
  };
}
