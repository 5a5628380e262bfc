import { t } from '@vscode/l10n';
import Papa from 'papaparse';
import { LIMITS } from '../limits';
import { refuse } from '../report/notice';
import { formatCount } from '../text/format';
import { countBreaks, lineDecoder, LineScanner, splitLines, withLfEnds } from './lines';

export interface Dialect {
  encoding: string;
  delimiter: string;
}

/** Whole lines of a file, with the start of a quoted record that the lines before them left open. */
export interface Range {
  start: number;
  end: number;
  firstLine: number;
  lineCount: number;
  isLast: boolean;
  carry: string;
}

export interface Batch {
  records: string[][];
  /** The line on which each record starts, and then the line after the last. */
  lines: number[];
  /** The records as written, with the file's own line ends. It may go on into an unfinished record. */
  text: string;
}

/** Small enough that a batch's strings die in the young heap, which makes parsing twice as fast as with 500 kB. */
const BATCH_BYTES = 16_384;

/** A parser is a set of closures, which stay optimised only while it is reused. */
const parsers = new Map<string, Papa.Parser>();

/** Splits text whose lines end in LF. An unfinished last record is left out, and `meta.cursor` says where it starts. */
export function splitRecords(text: string, delimiter: string): Papa.ParseResult<string[]> {
  // Papa's "fast mode" uses String.split, which is the slower way here.
  const parser = parsers.get(delimiter) ?? new Papa.Parser({ delimiter, newline: '\n', fastMode: false });
  parsers.set(delimiter, parser);
  return parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
}

export function startLines(records: readonly string[][], firstLine: number, mayHoldBreaks: boolean): number[] {
  const lines = [firstLine];
  let line = firstLine;
  for (const record of records) {
    if (mayHoldBreaks) for (const cell of record) line += countBreaks(cell);
    lines.push(++line);
  }
  return lines;
}

/** Hands over the records of a range in batches, and returns the text of a record that is still open at its end. */
export function readRecords(bytes: Uint8Array, range: Range, dialect: Dialect, take: (batch: Batch) => void): string {
  const scanner = new LineScanner(bytes, dialect.encoding);
  const decode = lineDecoder(dialect.encoding);
  let carry = range.carry;
  let textLine = range.firstLine;
  let recordLine = textLine - countBreaks(withLfEnds(carry));
  for (let start = 0, end; start < bytes.length; start = end) {
    end = scanner.endAfter(start + BATCH_BYTES);
    if (end === -1) end = bytes.length;
    const text = carry + decode(bytes.subarray(start, end), textLine);
    let input = withLfEnds(text);
    if (!input.endsWith('\n')) input += '\n';

    const { data: records, errors, meta } = splitRecords(input, dialect.delimiter);
    if (errors.length > 0) refuseQuote(recordLine + countBreaks(input.slice(0, errors[0].index)));
    const nextLine = input.includes('"') ? recordLine + countBreaks(input) : recordLine + records.length;
    const lines = startLines(records, recordLine, nextLine !== recordLine + records.length);
    if (input.length > LIMITS.cellCharacters) checkCellLengths(records, lines);
    take({ records, lines, text });

    carry =
      meta.cursor === input.length
        ? ''
        : splitLines(text)
            .slice(lines[records.length] - recordLine)
            .join('');
    recordLine = lines[records.length];
    textLine = nextLine;
    if (carry.length > LIMITS.cellCharacters) {
      const message = t(
        'A quote opens on line {0} and does not close within {1} characters, the limit for a cell. Close or remove the quote.',
        formatCount(recordLine),
        formatCount(LIMITS.cellCharacters),
      );
      refuse('open-quote', message);
    }
  }
  if (carry !== '' && range.isLast) refuseQuote(recordLine);
  return carry;
}

export function refuseQuote(line: number): never {
  const message = t(
    'A quote opens on line {0} and does not close at the end of its cell. Close it, and write any quote inside the cell as two quotes.',
    formatCount(line),
  );
  refuse('open-quote', message);
}

function checkCellLengths(records: readonly string[][], lines: readonly number[]): void {
  const row = records.findIndex((record) => record.some((cell) => cell.length > LIMITS.cellCharacters));
  if (row === -1) return;
  refuse(
    'limit',
    t(
      'A cell on line {0} is longer than the limit of {1} characters. Shorten or remove it.',
      formatCount(lines[row]),
      formatCount(LIMITS.cellCharacters),
    ),
  );
}

export const isBlank = (cell: string): boolean => cell.trim() === '';

/** A cell without its padding. Quotes after a space, as in `a, "b"`, are padding too. */
export function cleanCell(cell: string): string {
  const trimmed = cell.trim();
  return cell.startsWith(' ') && /^"[^"]*"$/.test(trimmed) ? trimmed.slice(1, -1).trim() : trimmed;
}
