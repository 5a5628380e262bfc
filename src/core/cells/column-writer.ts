import type { DecimalMark } from '../spec/analysis';
import { isUsualMissing } from './missing';
import { isDigitCode, noEvidence, noteSymbols, noteWritten, parseWritten, type NumberEvidence } from './numbers';
import { cleanCell } from './padding';
import { readPlainNumber } from './plain-numbers';
import { Skimmer, type Skim, type Skimmed } from './skim';
import { hashOf, TextIndex } from './text-index';
import { valueText, type Value } from './values';

/** Where one column's cells go. Without `numbers`, every cell is kept as text. */
export interface Target {
  index: number;
  decimal: DecimalMark;
  numbers?: Float64Array;
  /** For each cell kept as text, its place in the range's own list of texts. */
  codes: Int32Array;
  skim?: Skim;
}

/** One string passes between threads far faster than many. */
export interface JoinedTexts {
  joined: string;
  /** For each text, where it ends in `joined`, its hash, and how many cells have it. */
  ends: number[];
  hashes: number[];
  counts: number[];
}

/** One range's part of a column. */
export interface ParsedColumn {
  texts?: JoinedTexts;
  evidence: NumberEvidence;
  skimmed?: Skimmed;
}

/** Whole numbers from here on have more digits than are always exact in a double, and are kept as text. */
const LONG_ID = 1e15;
/** How often a long run of texts asks whether it is still wanted. */
const TEXTS_AT_ONCE = 1024;

function copyFinite(from: Float64Array, to: Float64Array, start: number): boolean {
  for (let at = 0; at < from.length; at++) if (!Number.isFinite((to[start + at] = from[at]))) return false;
  return true;
}

export class ColumnWriter {
  private cells?: TextIndex;
  private readonly counts: number[] = [];
  private readonly evidence = noEvidence();

  private readonly skimmer?: Skimmer;

  constructor(private readonly target: Target) {
    this.skimmer = target.skim && new Skimmer(target.skim);
  }

  private writeTexts(count: number, cellAt: (at: number) => string, firstRow: number): void {
    const { codes } = this.target;
    for (let from = 0; from < count; from += TEXTS_AT_ONCE) {
      const to = Math.min(count, from + TEXTS_AT_ONCE);
      if (this.skimmer?.skips(to - from, (at) => cellAt(from + at))) continue;
      for (let at = from; at < to; at++) codes[firstRow + at] = this.encode(cellAt(at));
    }
  }

  write(records: readonly string[][], firstRow: number): void {
    const { index, numbers, decimal } = this.target;
    if (!numbers) return this.writeTexts(records.length, (at) => records[at][index], firstRow);
    const mark = decimal.charCodeAt(0);
    for (let at = 0; at < records.length; at++) {
      const cell = records[at][index];
      if (!readPlainNumber(cell, mark, numbers, firstRow + at, this.evidence))
        this.writeOther(cell, numbers, firstRow + at);
    }
  }

  /** Stored numbers are taken as they are, and say nothing of the decimal mark. */
  writeValues(values: ArrayLike<Value>, firstRow: number): void {
    const { numbers, decimal } = this.target;
    if (!numbers) return this.writeTexts(values.length, (at) => valueText(values[at], decimal), firstRow);
    if (values instanceof Float64Array && copyFinite(values, numbers, firstRow)) {
      this.evidence.numbers += values.length;
      return;
    }
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      const number = typeof value === 'bigint' && Math.abs(Number(value)) < LONG_ID ? Number(value) : value;
      if (typeof number === 'number' && Number.isFinite(number)) {
        numbers[firstRow + at] = number;
        this.evidence.numbers++;
      } else this.writeOther(valueText(value), numbers, firstRow + at);
    }
  }

  private writeOther(cell: string, numbers: Float64Array, row: number): void {
    const { decimal, codes } = this.target;
    if (!this.cells?.has(cell, hashOf(cell))) {
      const text = cleanCell(cell);
      if (text !== cell && readPlainNumber(text, decimal.charCodeAt(0), numbers, row, this.evidence)) return;
      const written = isUsualMissing(text) || isDigitCode(text) ? undefined : parseWritten(text);
      const value = written?.[decimal === '.' ? 'withPoint' : 'withComma'] ?? NaN;
      if (written && !Number.isNaN(value)) {
        noteWritten(this.evidence, written, 1);
        noteSymbols(this.evidence, text);
        numbers[row] = value;
        return;
      }
    }
    numbers[row] = NaN;
    codes[row] = this.encode(cell);
  }

  private encode(cell: string): number {
    const hash = hashOf(cell);
    const code = (this.cells ??= new TextIndex()).add(cell, hash);
    if (code < this.counts.length) this.counts[code]++;
    else {
      this.counts.push(1);
      this.skimmer?.noteKept(hash, code + 1);
    }
    return code;
  }

  finish(): ParsedColumn {
    const { counts, evidence } = this;
    const skimmed = this.skimmer?.skimmed;
    if (!this.cells) return { evidence, skimmed };
    const texts = this.cells.texts.map(cleanCell);
    texts.forEach((text, code) => {
      if (isDigitCode(text)) return void (evidence.digitCodes += counts[code]);
      const written = parseWritten(text);
      if (!written) return;
      noteWritten(evidence, written, counts[code]);
      noteSymbols(evidence, text);
    });
    let end = 0;
    // The last character makes this a copy even of one text, which would otherwise keep its whole batch in memory.
    const joined = [...texts, ' '].join('');
    const ends = texts.map(({ length }) => (end += length));
    return { texts: { joined, ends, hashes: texts.map(hashOf), counts }, evidence, skimmed };
  }
}
