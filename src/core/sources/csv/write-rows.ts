import { t } from '@vscode/l10n';
import { isBlank } from '../../cells/padding';
import type { Files, Task } from '../../parallel/job';
import {
  addedCells,
  type AddedColumn,
  type Addition,
  cellsText,
  emptyCell,
  headerText,
  noteCells,
} from '../added-cells';
import type { OpenFile } from '../source';
import type { CsvLayout } from './layout';
import { splitLines } from './lines';
import { isEmptyRecord } from './parse-range';
import type { CsvCells } from './read-cells';
import { type Range, readRecords, withoutAlignment } from './records';

/** A record as written, without its line end, and with as many cells as the header. Columns are no longer lined up. */
function asWritten(text: string, record: string[], { names, delimiter }: CsvLayout): string {
  const cells = withoutAlignment(record, delimiter, names.length);
  if (cells !== record) return cellsText(cells, delimiter);
  // Only a note below the data can have more cells than the header.
  if (!cells.slice(names.length).every(isBlank))
    return cellsText([text.trimEnd(), ...names.slice(1).fill('')], delimiter);
  let end = text.length - (text.endsWith('\r\n') ? 2 : text.endsWith('\n') || text.endsWith('\r') ? 1 : 0);
  for (let extra = cells.length; extra > names.length; extra--) end = text.lastIndexOf(delimiter, end - 1);
  return text.slice(0, end) + (delimiter + emptyCell(delimiter)).repeat(Math.max(0, names.length - cells.length));
}

/** Each record of a range with the cells that `added` gives it. A blank line is a row only amid a single column. */
function withCellsAdded(
  files: Files,
  layout: CsvLayout,
  range: Range,
  addition: Addition,
  added: () => string,
): Uint8Array {
  const { delimiter, lineEnd, names } = layout;
  const chunks: string[] = [];
  let blanks = '';
  readRecords(files.read(layout.path, range.start, range.end), range, layout, ({ records, lines, text }) => {
    const written = splitLines(text);
    const rows: string[] = [];
    records.forEach((record, at) => {
      const from = lines[at] - lines[0];
      const to = lines[at + 1] - lines[0];
      const cells = asWritten(to === from + 1 ? written[from] : written.slice(from, to).join(''), record, layout);
      if (!isEmptyRecord(record)) {
        rows.push(blanks, cells, added(), lineEnd);
        blanks = '';
        return;
      }
      const row = cells + delimiter + noteCells(addition, t('Empty row'), delimiter) + lineEnd;
      if (record.length > 1) rows.push(row);
      else if (names.length === 1) blanks += row;
    });
    chunks.push(rows.join(''));
  });
  return new TextEncoder().encode(chunks.join('') + (range.isLast ? '' : blanks));
}

/** The header, and the rows above and below the data, such as units and totals. They come back too, so that the output lines up. */
export function marginsOf(files: Files, layout: CsvLayout, addition: Addition): ReturnType<OpenFile['margins']> {
  const note = layout.delimiter + noteCells(addition, t('Not a row of data'), layout.delimiter);
  const between = (start: number, end: number, multilineCells: boolean): Uint8Array =>
    withCellsAdded(
      files,
      { ...layout, multilineCells },
      { start, end, firstLine: 1, lineCount: 0, isLast: true, carry: '' },
      addition,
      () => note,
    );
  // Spreadsheets need the byte order mark to recognise UTF-8, so only a file that did without it keeps doing so.
  const mark = layout.encoding === 'utf-8' && !layout.hasByteOrderMark ? '' : '\ufeff';
  return {
    above: [
      new TextEncoder().encode(mark + headerText(layout, addition) + layout.lineEnd),
      between(layout.bodyStart, layout.dataStart, layout.multilineCells ?? true),
    ],
    below: [between(layout.dataEnd, layout.size, false)],
  };
}

interface RowsToWrite {
  layout: CsvLayout;
  addition: Addition;
  added: AddedColumn[];
  ranges: CsvCells['ranges'];
}

export const writeRowsTask: Task<RowsToWrite, Uint8Array> = {
  name: 'write-rows',
  run({ layout, addition, added, ranges }, part, files) {
    const cellsOf = addedCells(added, addition, layout.delimiter);
    let row = ranges[part].firstRow;
    return withCellsAdded(files, layout, ranges[part], addition, () => cellsOf(row++));
  },
};
