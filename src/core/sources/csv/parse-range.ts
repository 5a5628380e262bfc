import { t } from '@vscode/l10n';
import { ColumnWriter } from '../../cells/column-writer';
import { isBlank } from '../../cells/padding';
import type { Task } from '../../parallel/job';
import { attempt, refuse, type Attempt } from '../../report/notice';
import { formatCount } from '../../text/format';
import { readPart, type Part, type Room } from '../gather';
import { refuseChangedFile } from '../refusals';
import type { CsvLayout } from './layout';
import { readRecords, withoutAlignment, type Range, type Records } from './records';

export interface ParsedRange extends Part {
  shortRows: number;
  firstShortLine: number;
  carry: string;
}

export interface ParseInput extends Room {
  layout: CsvLayout;
  /** Each range with the row at which its slots start. It has a slot for each of its lines. */
  ranges: { range: Range; place: number; firstRow: number }[];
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

function parseRange(
  { layout, targets, lines }: ParseInput,
  range: Range,
  firstRow: number,
  bytes: Uint8Array,
): ParsedRange {
  const width = layout.names.length;
  const namedWidth = layout.headerCells.findLastIndex((cell) => cell !== '') + 1;
  const writers = targets.map((target) => new ColumnWriter(target));
  let row = firstRow;
  let shortRows = 0;
  let firstShortLine = 0;

  const take = (batch: Records): void => {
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
  return { firstRow, rowCount: row - firstRow, columns, shortRows, firstShortLine, carry };
}

/** A problem is returned, not thrown: it is no problem if the range turns out to start inside a quoted cell. */
export const parseRangeTask: Task<ParseInput, Attempt<ParsedRange>> = {
  name: 'parse-range',
  run(input, part, files) {
    const { range, place, firstRow } = input.ranges[part];
    return attempt(() =>
      readPart(input, place, () =>
        parseRange(input, range, firstRow, files.read(input.layout.path, range.start, range.end)),
      ),
    );
  },
};
