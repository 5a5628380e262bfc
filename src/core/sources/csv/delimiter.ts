import { parseDate } from '../../cells/dates';
import { parseWritten } from '../../cells/numbers';
import { isBlank } from '../../cells/padding';
import { isFigure } from '../layout/column-pattern';
import { commonest } from '../layout/header';
import { splitRecords, startLines } from './records';

/** In order of preference where two fit equally: a comma is the likeliest to be part of a cell. */
const DELIMITERS = ['\t', ';', '|', ','];

/**
 * How well a delimiter fits: the most lines in a row that it splits, and then how many records get the same number of
 * cells. A decimal comma or a list in a cell splits every row too, but not the header above them.
 */
function fitOf(text: string, delimiter: string): [unbroken: number, agreeing: number] {
  const { data } = splitRecords(text.includes(delimiter) ? text : '', delimiter);
  const starts = startLines(data, 0, true);
  let run = 0;
  let longest = 0;
  data.forEach((record, at) => {
    if (record.length > 1) longest = Math.max(longest, (run += starts[at + 1] - starts[at]));
    else if (!isBlank(record[0])) run = 0;
  });
  const widths = data.map(({ length }) => length).filter((width) => width > 1);
  const width = commonest(widths);
  // A few split lines among many whole ones are text in a file of one column.
  return widths.length < data.length / 50 ? [0, 0] : [longest, widths.filter((own) => own === width).length];
}

function areCommasInNumbers(lines: readonly string[]): boolean {
  const isNumber = (word: string): boolean => /\d,\d/.test(word) && !!parseWritten(word.replaceAll('"', ''));
  return lines.every((line) => line.split(' ').every((word) => !word.includes(',') || isNumber(word)));
}

/** Whether spaces split nearly every line into as many cells as they do the header, or one more for a row name. */
function isSpaced(lines: readonly string[]): boolean {
  const records = splitRecords(`${lines.join('\n')}\n`, ' ', false).data;
  const filled = records.map((record) => record.filter((cell) => cell !== '').length);
  const width = commonest(filled.slice(1));
  const fits = (at: number): boolean => filled[at] === width || records[at].length === width;
  const header = filled.findIndex((count, at) => fits(at) || (count === width - 1 && count > 1));
  const rows = lines.slice(header + 1);
  const isOneFigure = (line: string): boolean =>
    !!(parseDate(line.trim()) ?? (parseWritten(line.trim())?.unit || undefined));
  return (
    width > 1 &&
    (header === 0 || (header > 0 && header < 20 && records[records.length >> 1].some(isFigure))) &&
    rows.filter((line, at) => fits(header + 1 + at) && !isOneFigure(line)).length > 0.9 * rows.length
  );
}

export function guessDelimiter(text: string): string {
  const fits = DELIMITERS.map((delimiter) => ({ delimiter, fit: fitOf(text, delimiter) }));
  const [best] = fits.sort((a, b) => b.fit[0] - a.fit[0] || b.fit[1] - a.fit[1]);
  const lines = text.split('\n').filter((line) => !isBlank(line));
  if (lines.length === 0) return ',';
  const hasDecimalCommas = best.delimiter === ',' && areCommasInNumbers(lines);
  if (best.fit[0] > 0 && !hasDecimalCommas) return best.delimiter;
  // One column needs a delimiter only for what scoring adds, and beside decimal commas the custom is a semicolon.
  return isSpaced(lines) ? ' ' : best.fit[0] > 0 && !lines[0].includes(',') ? ';' : ',';
}
