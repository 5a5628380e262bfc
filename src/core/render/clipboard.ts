import Papa from 'papaparse';
import type { TableBlock } from '../report/report';
import { spreadsheetText } from '../text/spreadsheet';
import { oneLine } from './document';
import { tableHtml } from './html';

/** A number pastes as one in any country without its thousands marks. In brackets, an interval cannot be taken for a formula. */
function pasteable(cell: string): string {
  const text = cell.replace(/−(?=[\d∞])/g, '-');
  if (/^-?\d[\d,]*(?:\.\d+)?(?:e[-+]\d+)?%?$/.test(text)) return text.replaceAll(',', '');
  return /^-[\d∞]/.test(text) ? `(${text})` : spreadsheetText(text);
}

/** A table in the two forms that word processors and spreadsheets paste from. Neither can hold a formula. */
export function clipboardForms(table: TableBlock): { html: string; text: string } {
  const asText = (cell: string): string => spreadsheetText(oneLine(cell));
  const columns = table.columns.map(asText);
  const rows = table.rows.map((row) =>
    row.map((cell, at) => (at < table.labelColumns ? asText(cell) : pasteable(oneLine(cell)))),
  );
  return {
    html: tableHtml({ ...table, title: spreadsheetText(table.title), columns, rows }),
    text: Papa.unparse([columns, ...rows], { delimiter: '\t', newline: '\n' }),
  };
}
