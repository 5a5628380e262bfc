import Papa from 'papaparse';
import type { TableBlock } from '../report/report';
import { spreadsheetText } from '../text/spreadsheet';
import { oneLine } from './document';
import { tableHtml } from './html';

/** A table in the two forms that word processors and spreadsheets paste from. Neither can hold a formula. */
export function clipboardForms(table: TableBlock): { html: string; text: string } {
  const [columns, ...rows] = [table.columns, ...table.rows].map((row) =>
    row.map((cell) => spreadsheetText(oneLine(cell))),
  );
  return {
    html: tableHtml({ ...table, title: spreadsheetText(table.title), columns, rows }),
    text: Papa.unparse([columns, ...rows], { delimiter: '\t', newline: '\n' }),
  };
}
