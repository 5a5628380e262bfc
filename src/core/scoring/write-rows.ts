import { t } from '@vscode/l10n';
import Papa from 'papaparse';
import { uniqueNames } from '../csv/header';
import type { Layout } from '../csv/layout';
import { splitLines } from '../csv/lines';
import { isEmptyRecord } from '../csv/parse-range';
import { isBlank, type Range, readRecords, withoutAlignment } from '../csv/records';
import type { Vector } from '../math/vectors';
import { pickCase } from '../model/design/predictors';
import { FAMILY } from '../model/families/families';
import type { Outcome } from '../model/outcome';
import { predictedClass } from '../model/performance';
import type { Files, Task } from '../parallel/job';
import type { DecimalMark } from '../spec/analysis';
import { spreadsheetText } from '../text/spreadsheet';

export interface ScoredRows {
  layout: Layout;
  decimal: DecimalMark;
  outcome: Outcome;
  threshold: number;
  ranges: { range: Range; firstRow: number; firstCase: number }[];
  /** The linear predictors of the scored rows alone, in order. */
  eta: Vector[];
  /** 0 for a scored row, and otherwise its index into `notes`. */
  noteOf: Int32Array;
  notes: string[];
}

/** Between spaces, an empty cell that is not quoted would be no cell at all. */
const emptyCell = (delimiter: string): string => (delimiter === ' ' ? '""' : '');
const cellsText = (cells: string[], delimiter: string): string =>
  Papa.unparse([cells], { delimiter, quotes: (cell) => cell === '' && delimiter === ' ' });
const classColumns = ({ family, classes }: Outcome): string[] =>
  family === 'binary' ? [] : classes.map((name) => `probability[${name}]`);

/** Spreadsheets need the byte order mark to recognise UTF-8, so only a file that did without it keeps doing so. */
export function headerText(layout: Layout, outcome: Outcome): string {
  const { headerCells, names, delimiter, lineEnd } = layout;
  const added = uniqueNames([...names, 'probability', 'predicted', 'note', ...classColumns(outcome)]).slice(
    names.length,
  );
  const mark = layout.encoding === 'utf-8' && !layout.hasByteOrderMark ? '' : '\ufeff';
  return mark + cellsText([...(layout.headerLine === 0 ? names : headerCells), ...added], delimiter) + lineEnd;
}

/** A record as written, without its line end, and with as many cells as the header. Columns are no longer lined up. */
function asWritten(text: string, record: string[], { names, delimiter }: Layout): string {
  const cells = withoutAlignment(record, delimiter, names.length);
  if (cells !== record) return cellsText(cells, delimiter);
  // Only a note below the data can have more cells than the header.
  if (!cells.slice(names.length).every(isBlank))
    return cellsText([text.trimEnd(), ...names.slice(1).fill('')], delimiter);
  let end = text.length - (text.endsWith('\r\n') ? 2 : text.endsWith('\n') || text.endsWith('\r') ? 1 : 0);
  for (let extra = cells.length; extra > names.length; extra--) end = text.lastIndexOf(delimiter, end - 1);
  return text.slice(0, end) + (delimiter + emptyCell(delimiter)).repeat(Math.max(0, names.length - cells.length));
}

const quote = (text: string, delimiter: string): string =>
  text === '' ? emptyCell(delimiter) : cellsText([spreadsheetText(text)], delimiter);

const unscoredCells = (note: string, outcome: Outcome, delimiter: string): string =>
  ['', '', note, ...classColumns(outcome).fill('')].map((cell) => quote(cell, delimiter)).join(delimiter);

/** Each record of a range with the cells that `added` gives it. A blank line is a row only amid a single column. */
function withCellsAdded(files: Files, layout: Layout, range: Range, outcome: Outcome, added: () => string): Uint8Array {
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
        rows.push(blanks, cells, delimiter, added(), lineEnd);
        blanks = '';
        return;
      }
      const row = cells + delimiter + unscoredCells(t('Empty row'), outcome, delimiter) + lineEnd;
      if (record.length > 1) rows.push(row);
      else if (names.length === 1) blanks += row;
    });
    chunks.push(rows.join(''));
  });
  return new TextEncoder().encode(chunks.join('') + (range.isLast ? '' : blanks));
}

/** The rows above and below the data, such as units and totals. They come back too, so that the output lines up. */
export function skippedRows(files: Files, layout: Layout, outcome: Outcome): { above: Uint8Array; below: Uint8Array } {
  const between = (start: number, end: number, multilineCells: boolean, note: string): Uint8Array =>
    withCellsAdded(
      files,
      { ...layout, multilineCells },
      { start, end, firstLine: 1, lineCount: 0, isLast: true, carry: '' },
      outcome,
      () => unscoredCells(note, outcome, layout.delimiter),
    );
  const note = t('Not a row of data');
  return {
    above: between(layout.bodyStart, layout.dataStart, layout.multilineCells ?? true, note),
    below: between(layout.dataEnd, layout.size, false, note),
  };
}

export const writeRowsTask: Task<ScoredRows, Uint8Array> = {
  name: 'write-scored-rows',
  run({ layout, decimal, outcome, threshold, ranges, eta, noteOf, notes }, part, files) {
    const { delimiter } = layout;
    const { range } = ranges[part];
    let { firstRow: row, firstCase: scored } = ranges[part];
    const number = (value: number): string => {
      const text = decimal === '.' ? String(value) : String(value).replace('.', ',');
      return text.includes(delimiter) ? `"${text}"` : text;
    };
    const [classes, isBinary] = [outcome.classes.map((name) => quote(name, delimiter)), outcome.family === 'binary'];
    const [own, p] = [new Float64Array(eta.length), new Float64Array(classes.length)];
    const noNote = delimiter + emptyCell(delimiter);
    const addedCells = (): string => {
      const note = noteOf[row++];
      if (note !== 0) return unscoredCells(notes[note], outcome, delimiter);
      FAMILY[outcome.family].probabilities(pickCase(eta, scored++, own), p);
      const predicted = predictedClass(outcome.family, own, p, threshold);
      const cells = number(p[isBinary ? 1 : predicted]) + delimiter + classes[predicted] + noNote;
      return isBinary ? cells : cells + delimiter + Array.from(p, number).join(delimiter);
    };
    return withCellsAdded(files, layout, range, outcome, addedCells);
  },
};
