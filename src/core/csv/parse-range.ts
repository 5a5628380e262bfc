import { t } from '@vscode/l10n';
import type { Task } from '../parallel/job';
import { attempt, type Attempt, refuse } from '../report/notice';
import type { DecimalMark } from '../spec/analysis';
import { formatCount } from '../text/format';
import type { Layout } from './layout';
import { isUsualMissing } from './missing';
import { isDigitCode, noEvidence, noteWritten, type NumberEvidence, parseWritten } from './numbers';
import { readPlainNumber } from './plain-numbers';
import { type Batch, cleanCell, isBlank, type Range, readRecords } from './records';

/** Where one column's cells go. Without `numbers`, every cell is kept as text. */
export interface Target {
  index: number;
  decimal: DecimalMark;
  numbers?: Float64Array;
  /** For each cell kept as text, its place in the range's own list of texts. */
  codes: Int32Array;
}

export interface ParsedColumn {
  texts: string[];
  evidence: NumberEvidence;
}

export interface ParsedRange {
  rowCount: number;
  columns: ParsedColumn[];
  shortRows: number;
  firstShortLine: number;
  carry: string;
}

export interface ParseInput {
  layout: Layout;
  /** Each range with the row at which its slots start. It has a slot for each of its lines. */
  ranges: { range: Range; firstRow: number }[];
  targets: Target[];
  lines: Int32Array;
}

class ColumnWriter implements ParsedColumn {
  readonly texts: string[] = [];
  readonly evidence = noEvidence();
  private readonly codeOf = new Map<string, number>();

  constructor(private readonly target: Target) {}

  write(records: readonly string[][], firstRow: number): void {
    const { index, numbers, codes, decimal } = this.target;
    if (!numbers) {
      for (let at = 0; at < records.length; at++) codes[firstRow + at] = this.encode(records[at][index]);
      return;
    }
    const mark = decimal.charCodeAt(0);
    for (let at = 0; at < records.length; at++) {
      const cell = records[at][index];
      if (!readPlainNumber(cell, mark, numbers, firstRow + at, this.evidence))
        this.writeOther(cell, numbers, firstRow + at);
    }
  }

  private writeOther(cell: string, numbers: Float64Array, row: number): void {
    const { decimal, codes } = this.target;
    let code = this.codeOf.get(cell);
    if (code === undefined) {
      const text = cleanCell(cell);
      if (text !== cell && readPlainNumber(text, decimal.charCodeAt(0), numbers, row, this.evidence)) return;
      const written = isUsualMissing(text) || isDigitCode(text) ? undefined : parseWritten(text);
      const value = written?.[decimal === '.' ? 'withPoint' : 'withComma'] ?? NaN;
      if (written && !Number.isNaN(value)) {
        noteWritten(this.evidence, written, 1);
        numbers[row] = value;
        return;
      }
      code = this.encode(cell);
    }
    numbers[row] = NaN;
    codes[row] = code;
  }

  private encode(cell: string): number {
    let code = this.codeOf.get(cell);
    if (code === undefined) {
      code = this.texts.push(cleanCell(cell)) - 1;
      this.codeOf.set(cell, code);
    }
    return code;
  }
}

export const isEmptyRecord = (record: readonly string[]): boolean =>
  record.every(isBlank) || (record.length === 1 && record[0] === '\x1a');

function refuseWideRow(record: readonly string[], line: number, width: number): never {
  const cells = record.findLastIndex((cell) => !isBlank(cell)) + 1;
  const message = t(
    'Line {0} has {1} cells, but the header has {2}. Put quotes around any cell that holds the delimiter, or name every column.',
    formatCount(line),
    cells,
    width,
  );
  refuse('too-many-cells', message);
}

export function refuseChangedFile(): never {
  refuse('file-changed', t('The file changed while it was being read. Try again once it has been saved.'));
}

function parseRange(
  { layout, targets, lines }: ParseInput,
  range: Range,
  firstRow: number,
  bytes: Uint8Array,
): ParsedRange {
  const width = layout.names.length;
  const namedWidth = layout.headerCells.findLastIndex((cell) => cell !== '') + 1;
  const writers = targets.map((target) => new ColumnWriter(target));
  let [row, shortRows, firstShortLine] = [firstRow, 0, 0];

  const take = (batch: Batch): void => {
    const records: string[][] = [];
    if (row + batch.records.length > firstRow + range.lineCount) refuseChangedFile();
    for (let at = 0; at < batch.records.length; at++) {
      const record = batch.records[at];
      if (record[0].length === 0 || record[0].charCodeAt(0) <= 32 || record[0].charCodeAt(0) > 127)
        if (isEmptyRecord(record)) continue;
      if (record.length > width && !record.slice(width).every(isBlank)) refuseWideRow(record, batch.lines[at], width);
      if (record.length < namedWidth && shortRows++ === 0) firstShortLine = batch.lines[at];
      while (record.length < width) record.push('');
      lines[row + records.length] = batch.lines[at];
      records.push(record);
    }
    for (const writer of writers) writer.write(records, row);
    row += records.length;
  };

  const carry = readRecords(bytes, range, layout, take);
  // Cloning frees the texts from the batches that they were cut from, which would otherwise all stay in memory.
  const columns = writers.map(({ texts, evidence }) => ({
    texts: texts.length > 0 ? structuredClone(texts) : texts,
    evidence,
  }));
  return { rowCount: row - firstRow, columns, shortRows, firstShortLine, carry };
}

/** A problem is returned, not thrown: it is no problem if the range turns out to start inside a quoted cell. */
export const parseRangeTask: Task<ParseInput, Attempt<ParsedRange>> = {
  name: 'parse-range',
  run(input, part, files) {
    const { range, firstRow } = input.ranges[part];
    return attempt(() => parseRange(input, range, firstRow, files.read(input.layout.path, range.start, range.end)));
  },
};
