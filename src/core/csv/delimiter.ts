import { commonest } from './header';
import { isBlank, splitRecords, startLines } from './records';

/** In order of preference where two fit equally: a comma is the likeliest to be part of a cell. */
const DELIMITERS = ['\t', ';', '|', ','];

/**
 * How well a delimiter fits: the most lines in a row that it splits, and then how many records get the same number of
 * cells. A decimal comma or a list in a cell splits every row too, but not the header above them.
 */
function fitOf(text: string, delimiter: string): [unbroken: number, agreeing: number] {
  const { data } = splitRecords(text.includes(delimiter) ? text : '', delimiter);
  const starts = startLines(data, 0, true);
  let [run, longest] = [0, 0];
  data.forEach((record, at) => {
    if (record.length > 1) longest = Math.max(longest, (run += starts[at + 1] - starts[at]));
    else if (!isBlank(record[0])) run = 0;
  });
  const widths = data.map(({ length }) => length).filter((width) => width > 1);
  const width = commonest(widths);
  // A few split lines among many whole ones are text in a file of one column.
  return widths.length < data.length / 50 ? [0, 0] : [longest, widths.filter((own) => own === width).length];
}

export function guessDelimiter(text: string): string {
  const fits = DELIMITERS.map((delimiter) => ({ delimiter, fit: fitOf(text, delimiter) }));
  const [best] = fits.sort((a, b) => b.fit[0] - a.fit[0] || b.fit[1] - a.fit[1]);
  return best.fit[0] === 0 ? ',' : best.delimiter;
}
