// The columns that scoring adds to a file's rows, as CSV text.
import Papa from 'papaparse';
import type { DecimalMark } from '../spec/analysis';
import { spreadsheetText } from '../text/spreadsheet';
import { uniqueNames } from './layout/header';
import type { Layout } from './source';

export interface Addition {
  names: string[];
  /** The added column that says why a line has no results. */
  noteAt: number;
  decimal: DecimalMark;
}

/** By row of a batch. NaN, or an empty text, is an empty cell. */
export type AddedColumn = { values: Float64Array } | { codes: Int32Array; texts: string[] };

/** Between spaces, an empty cell that is not quoted would be no cell at all. */
export const emptyCell = (delimiter: string): string => (delimiter === ' ' ? '""' : '');
export const cellsText = (cells: string[], delimiter: string): string =>
  Papa.unparse([cells], { delimiter, quotes: (cell) => cell === '' && delimiter === ' ' });
const quote = (text: string, delimiter: string): string =>
  text === '' ? emptyCell(delimiter) : cellsText([spreadsheetText(text)], delimiter);

export const noteCells = ({ names, noteAt }: Addition, note: string, delimiter: string): string =>
  names.map((_, at) => quote(at === noteAt ? note : '', delimiter)).join(delimiter);

export function headerText({ headerCells, names, headerLine, delimiter }: Layout, addition: Addition): string {
  const added = uniqueNames([...names, ...addition.names]).slice(names.length);
  return cellsText([...(headerLine === 0 ? names : headerCells), ...added], delimiter);
}

/** Returns the function that gives a row's added cells, each after a delimiter. */
export function addedCells(
  columns: readonly AddedColumn[],
  { decimal }: Addition,
  delimiter: string,
): (row: number) => string {
  const empty = emptyCell(delimiter);
  const writers = columns.map((column): ((row: number) => string) => {
    if ('codes' in column) {
      const texts = column.texts.map((text) => quote(text, delimiter));
      return (row) => texts[column.codes[row]];
    }
    return (row) => {
      const value = column.values[row];
      const text = Number.isNaN(value) ? empty : decimal === '.' ? String(value) : String(value).replace('.', ',');
      return text.includes(delimiter) ? `"${text}"` : text;
    };
  });
  return (row) => {
    let text = '';
    for (const write of writers) text += delimiter + write(row);
    return text;
  };
}
