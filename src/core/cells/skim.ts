// Passing over a column of IDs or timestamps that nothing uses, which would take longer to read than all the rest.
import { LIMITS } from '../limits';
import { sharedBytes } from '../parallel/job';
import { isIdLike } from '../table/levels';
import { parseDate } from './dates';
import { isUsualMissing } from './missing';
import { isDigitCode, parseWritten } from './numbers';
import { cleanCell } from './padding';
import { hashOf } from './text-index';

/** Why a column is not wanted: nothing names it, or only a dot would, unless it holds IDs or dates. */
export type Unwanted = 'unnamed' | 'if-ids';

/** What the threads that read an unwanted column share. */
export interface Skim {
  /** Set once one of them has met more texts than a predictor may have levels. From then on none keeps any. */
  isOn: Uint8Array;
  /** A bit for each hash that was seen. There are at least as many different texts as set bits. */
  marks?: Uint8Array;
}

/** The cells that were passed over, and what a sample of them were. */
export interface Skimmed {
  cells: number;
  sampled: number;
  dates: number;
  numbers: number;
}

const SAMPLE_EVERY = 256;
/** With two bytes a row, the bits miss about 3% of the texts. */
const marksFor = (rows: number): Uint8Array => sharedBytes(2 ** Math.ceil(Math.log2(2 * rows + 1)));

export const skimFor = (why: Unwanted, rows: number): Skim => ({
  isOn: sharedBytes(1),
  marks: why === 'if-ids' ? marksFor(rows) : undefined,
});

function mark(marks: Uint8Array, hash: number): void {
  // A race between threads can lose a bit, and so only lowers the count.
  marks[(hash >>> 3) & (marks.length - 1)] |= 1 << (hash & 7);
}

/** One thread's part of a column. */
export class Skimmer {
  readonly skimmed: Skimmed = { cells: 0, sampled: 0, dates: 0, numbers: 0 };

  constructor(private readonly skim: Skim) {}

  /** Notes a new text that was kept, the last of so many. */
  noteKept(hash: number, count: number): void {
    if (this.skim.marks) mark(this.skim.marks, hash);
    if (count > LIMITS.predictorLevels) this.skim.isOn[0] = 1;
  }

  /** Passes over some cells, unless they must be kept. */
  skips(count: number, cellAt: (at: number) => string): boolean {
    const { skimmed } = this;
    const { isOn, marks } = this.skim;
    if (isOn[0] === 0) return false;
    for (let at = -skimmed.cells & (SAMPLE_EVERY - 1); at < count; at += SAMPLE_EVERY)
      this.sample(cleanCell(cellAt(at)));
    skimmed.cells += count;
    if (marks && skimmed.dates < Math.max(1, skimmed.sampled))
      for (let at = 0; at < count; at++) mark(marks, hashOf(cellAt(at)));
    return true;
  }

  private sample(text: string): void {
    if (isUsualMissing(text)) return;
    this.skimmed.sampled++;
    if (parseDate(text)) this.skimmed.dates++;
    else if (parseWritten(text) && !isDigitCode(text)) this.skimmed.numbers++;
  }
}

function countBits(marks: Uint8Array): number {
  const words = new Int32Array(marks.buffer);
  let count = 0;
  for (let at = 0; at < words.length; at++) for (let word = words[at]; word !== 0; word &= word - 1) count++;
  return count;
}

/** Whether reading the column would have changed nothing. If not, it has to be read again. */
export function isNeedless({ marks }: Skim, parts: readonly Skimmed[], rows: number): boolean {
  const total = (key: keyof Skimmed): number => parts.reduce((count, part) => count + part[key], 0);
  // Numbers bear on the decimal mark of other columns.
  if (total('cells') < rows / 2 || total('numbers') >= total('sampled') / 2) return false;
  return !marks || total('dates') === total('sampled') || isIdLike(countBits(marks), rows);
}
