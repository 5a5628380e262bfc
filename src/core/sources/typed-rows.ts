import { t } from '@vscode/l10n';
import { valueText, type Value } from '../cells/values';
import { spreadsheetText } from '../text/spreadsheet';
import { addedCells, cellsText, headerText, noteCells, type AddedColumn, type Addition } from './added-cells';
import type { Layout } from './source';

// The rows of a workbook or a Parquet file as CSV, for scoring.

/** What such a file has in place of a dialect. */
export const PLAIN_DIALECT = { encoding: 'utf-8', delimiter: ',', isPadded: false } as const;

/** With decimal commas, spreadsheets expect semicolons. */
const delimiterFor = ({ decimal }: Addition): string => (decimal === ',' ? ';' : ',');

/** Text that was inert in its own file must not become a formula in this one. */
function cellText(value: Value, addition: Addition): string {
  if (typeof value !== 'string') return valueText(value, addition.decimal);
  return /^[\p{L}\p{N}_](?:[-\p{L}\p{N}_ .:/]*[\p{L}\p{N}_])?$/u.test(value)
    ? value
    : cellsText([spreadsheetText(value)], delimiterFor(addition));
}

function rowsWith(
  columns: readonly ArrayLike<Value>[],
  addition: Addition,
  added: (row: number) => string,
): Uint8Array {
  const delimiter = delimiterFor(addition);
  const lines = Array.from(
    { length: columns[0].length },
    (_, row) => `${columns.map((values) => cellText(values[row], addition)).join(delimiter)}${added(row)}\n`,
  );
  return new TextEncoder().encode(lines.join(''));
}

/** `firstRow` is the place of the first of these rows in `added`. */
export function writtenRows(
  columns: readonly ArrayLike<Value>[],
  addition: Addition,
  added: readonly AddedColumn[],
  firstRow: number,
): Uint8Array {
  const cellsOf = addedCells(added, addition, delimiterFor(addition));
  return rowsWith(columns, addition, (row) => cellsOf(firstRow + row));
}

/** Rows such as units and totals. */
export function writtenNonData(columns: readonly ArrayLike<Value>[], addition: Addition): Uint8Array {
  const delimiter = delimiterFor(addition);
  return rowsWith(columns, addition, () => delimiter + noteCells(addition, t('Not a row of data'), delimiter));
}

export function writtenHeader(layout: Layout, addition: Addition): Uint8Array {
  const { names, headerCells } = layout;
  const inert = { names: names.map(spreadsheetText), headerCells: headerCells.map(spreadsheetText) };
  return new TextEncoder().encode(
    `\ufeff${headerText({ ...layout, ...inert, delimiter: delimiterFor(addition) }, addition)}\n`,
  );
}
