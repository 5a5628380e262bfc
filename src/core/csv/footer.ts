import type { Files } from '../parallel/job';
import { LineScanner } from './lines';
import { cleanCell, type Dialect, splitRecords } from './records';

const TAIL_BYTES = 2 ** 16;
const MOST_LINES = 12;
const TOTAL = /^(?:(?:grand |sub)?totals?|sum|gesamt|summe|合计|总计|合計|總計|总和)[:：]?$/i;

/** A total, a comment or a sentence. A row of data has more cells than a sentence, and no such label. */
function isFooter(cells: readonly string[], width: number): boolean {
  const filled = cells.filter((cell) => cell !== '');
  if (width > 1 && TOTAL.test(filled[0])) return true;
  if (width < 2 || filled.length > 1 || cells[0] === '') return false;
  return (
    /^(?:# |\/\/|```)|^\p{L}[\p{L} ]*(?:: |：)/u.test(cells[0]) ||
    (cells.length === 1 && width > 2 && /\p{L}.* .* /u.test(cells[0]))
  );
}

/** Where the data ends, and how many lines of totals or notes, and blank lines among them, come after it. */
export function findFooter(
  files: Files,
  file: Dialect & { path: string; size: number; dataStart: number; names: readonly string[] },
): { dataEnd: number; footerLines: number } {
  const { path, size, dataStart, encoding, delimiter, names } = file;
  // An even distance from the start of the data keeps UTF-16 aligned.
  const from = dataStart + 2 * Math.floor(Math.max(0, size - TAIL_BYTES - dataStart) / 2);
  const bytes = files.read(path, from, size);
  const scanner = new LineScanner(bytes, encoding);
  const starts = from === dataStart ? [0] : [];
  for (let end = scanner.endAfter(0); end !== -1 && end < bytes.length; end = scanner.endAfter(end)) starts.push(end);
  const lines = starts
    .map((start, at) => ({ start, end: starts[at + 1] }))
    .slice(-MOST_LINES - 20)
    .map(({ start, end }) => {
      const { data, errors } = splitRecords(
        `${new TextDecoder(encoding).decode(bytes.subarray(start, end), { stream: true }).trimEnd()}\n`,
        delimiter,
      );
      // A line with a loose quote is part of a longer cell.
      const cells =
        errors.length === 0 && data.length === 1 && !data[0].some((cell) => cell.includes('"'))
          ? data[0].map(cleanCell)
          : undefined;
      return {
        start,
        isBlank: !!cells?.every((cell) => cell === ''),
        isFooter: !!cells?.some((cell) => cell !== '') && isFooter(cells, names.length),
      };
    });
  const lastData = lines.findLastIndex((line) => !line.isBlank && !line.isFooter);
  // Where such lines stand among the rows too, as when "Total" is a level, they are data.
  const isApart = lastData !== -1 && !lines.slice(0, lastData).some((line) => line.isFooter);
  const after = lines.slice(lastData + 1);
  return isApart && after.length <= MOST_LINES && after.some((line) => line.isFooter)
    ? { dataEnd: from + after[0].start, footerLines: after.length }
    : { dataEnd: size, footerLines: 0 };
}
