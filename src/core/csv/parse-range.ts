import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import { sum } from '../math/vectors';
import type { Task, TextLedger } from '../parallel/job';
import { attempt, type Attempt, refuse } from '../report/notice';
import { formatCount } from '../text/format';
import { ColumnWriter, type ParsedColumn, type Target } from './column-writer';
import type { Layout } from './layout';
import { type Batch, isBlank, type Range, readRecords, withoutAlignment } from './records';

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
  ranges: { range: Range; place: number; firstRow: number }[];
  targets: Target[];
  lines: Int32Array;
  /** The heap that each range's texts take, by its place, so that every thread can stop once there are too many. */
  textBytes: Float64Array;
  textLedger: TextLedger;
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
      const record = withoutAlignment(batch.records[at], layout.delimiter, width);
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
  const columns = writers.map((writer) => writer.finish());
  return { rowCount: row - firstRow, columns, shortRows, firstShortLine, carry };
}

function checkTextBytes({ textBytes, textLedger: { bytes, own } }: ParseInput): void {
  const here = sum(textBytes);
  bytes[own] = Math.max(bytes[own], here);
  if (sum(bytes) - bytes[own] + here <= LIMITS.textBytes) return;
  const limit = LIMITS.textBytes / 2 ** 30;
  refuse(
    'limit',
    sum(bytes) === bytes[own]
      ? t(
          'The texts in the file take more than {0} GB of memory, which is the limit. Save a copy without its ID and free-text columns.',
          limit,
        )
      : t(
          'The texts in the open data files take more than {0} GB of memory, which is the limit. Close another analysis, or save a copy without its ID and free-text columns.',
          limit,
        ),
  );
}

/** A problem is returned, not thrown: it is no problem if the range turns out to start inside a quoted cell. */
export const parseRangeTask: Task<ParseInput, Attempt<ParsedRange>> = {
  name: 'parse-range',
  run(input, part, files) {
    const { range, place, firstRow } = input.ranges[part];
    return attempt(() => {
      checkTextBytes(input);
      const parsed = parseRange(input, range, firstRow, files.read(input.layout.path, range.start, range.end));
      // A character may take two bytes, and each text has three numbers.
      input.textBytes[place] = sum(
        parsed.columns.map(({ texts }) => (texts ? 2 * texts.joined.length + 24 * texts.ends.length : 0)),
      );
      checkTextBytes(input);
      return parsed;
    });
  },
};
