import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import { type Job, sharedFloats, sharedInts } from '../parallel/job';
import { type Attempt, Refusal, refuse } from '../report/notice';
import type { DecimalMark } from '../spec/analysis';
import { formatCount } from '../text/format';
import type { JoinedTexts, Target } from './column-writer';
import type { Layout } from './layout';
import { addEvidence, noEvidence, type NumberEvidence } from './numbers';
import { type ParsedRange, type ParseInput, parseRangeTask } from './parse-range';
import type { Range } from './records';
import { TextIndex } from './text-index';

/** How to take in one column: as numbers where its cells allow, or all as text. */
export interface ColumnPlan {
  index: number;
  asNumbers: boolean;
  decimal: DecimalMark;
}

/** A column's cells before any choice about missing codes, type or spelling. */
export interface RawColumn extends ColumnPlan {
  /** Present when read as numbers, with NaN for each cell that is kept as text. */
  numbers?: Float64Array;
  /** The index into `texts` of each cell that is kept as text. */
  codes: Int32Array;
  texts: string[];
  counts: number[];
  evidence: NumberEvidence;
}

export interface Cells {
  rowCount: number;
  /** The line of the file on which each row starts. */
  lines: Int32Array;
  columns: RawColumn[];
  shortRows: number;
  firstShortLine: number;
  /** The ranges with their true carries and row counts, and the text left open after the last. */
  ranges: (Range & { rowCount: number })[];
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

/** Closes the gaps that empty lines and quoted line breaks leave between the ranges' rows. */
function compact<T extends Float64Array | Int32Array>(array: T, input: ParseInput, parsed: readonly ParsedRange[]): T {
  let row = 0;
  input.ranges.forEach(({ firstRow }, at) => {
    if (firstRow !== row) array.copyWithin(row, firstRow, firstRow + parsed[at].rowCount);
    row += parsed[at].rowCount;
  });
  return array.subarray(0, row) as T;
}

function recode(
  codes: Int32Array,
  numbers: Float64Array | undefined,
  from: number,
  to: number,
  codeOf: Int32Array,
): void {
  for (let row = from; row < to; row++) {
    if (!numbers || Number.isNaN(numbers[row])) codes[row] = codeOf[codes[row]];
  }
}

/** Adds a range's texts to the column's, and returns the code that each has there. */
function merge({ joined, ends, hashes, counts: own }: JoinedTexts, known: TextIndex, counts: number[]): Int32Array {
  const codeOf = new Int32Array(ends.length);
  for (let at = 0; at < ends.length; at++) {
    const code = (codeOf[at] = known.add(joined.slice(at === 0 ? 0 : ends[at - 1], ends[at]), hashes[at]));
    if (code === counts.length) counts.push(own[at]);
    else counts[code] += own[at];
  }
  return codeOf;
}

/** Joins the ranges' lists of texts into one, and points the codes at it. */
async function joinColumn(
  job: Job,
  target: Target,
  position: number,
  input: ParseInput,
  parsed: readonly ParsedRange[],
  room: number,
): Promise<RawColumn> {
  const numbers = target.numbers && compact(target.numbers, input, parsed);
  const hasTexts = parsed.some(({ columns }) => columns[position].texts);
  // The codes of a column with no text are never touched, so they take no memory.
  const codes = hasTexts ? compact(target.codes, input, parsed) : new Int32Array(0);
  const [known, counts, evidence] = [new TextIndex(), [] as number[], noEvidence()];
  const { texts } = known;
  let row = 0;
  for (const { columns, rowCount } of parsed) {
    const part = columns[position];
    addEvidence(evidence, part.evidence);
    if (part.texts) {
      if (texts.length + part.texts.ends.length > room) {
        refuse(
          'limit',
          t(
            'The file holds more than {0} different texts, which is the limit. Save a copy without its ID and free-text columns.',
            formatCount(LIMITS.distinctTexts),
          ),
        );
      }
      recode(codes, numbers, row, row + rowCount, merge(part.texts, known, counts));
      await job.pause();
    }
    row += rowCount;
  }
  return {
    index: target.index,
    asNumbers: !!numbers,
    decimal: target.decimal,
    numbers,
    codes,
    texts,
    counts,
    evidence,
  };
}

/** Reads consecutive ranges into columns on shared memory. */
export async function readCells(
  job: Job,
  layout: Layout,
  ranges: readonly Range[],
  plans: readonly ColumnPlan[],
  stage?: string,
): Promise<Cells> {
  let slots = 0;
  const placed = ranges.map((range, place) => ({
    range,
    place,
    firstRow: (slots += range.lineCount) - range.lineCount,
  }));
  if (slots > LIMITS.rows || slots * plans.length > LIMITS.cells) {
    const message = t(
      'The file has {0} lines of {1} columns. The limits are {2} rows and {3} cells. Save a copy with fewer rows or columns.',
      formatCount(slots),
      formatCount(plans.length),
      formatCount(LIMITS.rows),
      formatCount(LIMITS.cells),
    );
    refuse('limit', message);
  }
  const targets = plans.map(({ index, asNumbers, decimal }) => ({
    index,
    decimal,
    numbers: asNumbers ? sharedFloats(slots) : undefined,
    codes: sharedInts(slots),
  }));
  const input: ParseInput = {
    layout,
    ranges: placed,
    targets,
    lines: sharedInts(slots),
    textBytes: sharedFloats(ranges.length),
    textLedger: job.textLedger,
  };
  const { bytes, own } = job.textLedger;
  const heldBefore = bytes[own];
  const parsed = await parseAll(job, input, stage).catch((error: unknown) => {
    bytes[own] = heldBefore;
    throw error;
  });

  const columns: RawColumn[] = [];
  let room: number = LIMITS.distinctTexts;
  for (const [position, target] of targets.entries()) {
    columns.push(await joinColumn(job, target, position, input, parsed, room));
    room -= columns[position].texts.length;
  }
  const lines = compact(input.lines, input, parsed);
  return {
    rowCount: lines.length,
    lines,
    columns,
    shortRows: parsed.reduce((total, range) => total + range.shortRows, 0),
    firstShortLine: parsed.find((range) => range.shortRows > 0)?.firstShortLine ?? 0,
    ranges: placed.map(({ range }, at) => ({ ...range, rowCount: parsed[at].rowCount })),
    carry: parsed.at(-1)?.carry ?? '',
  };
}
