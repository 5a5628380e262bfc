import { t } from '@vscode/l10n';
import Papa from 'papaparse';
import { isBlank } from '../../cells/padding';
import { LIMITS } from '../../limits';
import { refuse, type Remedy } from '../../report/notice';
import { formatCount } from '../../text/format';
import { countBreaks, lineDecoder, LineScanner, splitLines, withLfEnds } from './lines';

export interface Dialect {
  encoding: string;
  delimiter: string;
  /** Whether a quoted cell may span lines. With null it may, unless its lines look like rows. */
  multilineCells: boolean | null;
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

export interface Records {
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

function parse(text: string, delimiter: string): Papa.ParseResult<string[]> {
  // Papa's "fast mode" uses String.split, which is the slower way here.
  const parser = parsers.get(delimiter) ?? new Papa.Parser({ delimiter, newline: '\n', fastMode: false });
  parsers.set(delimiter, parser);
  return parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
}

/** A character that no text holds. */
const STAND_IN = '\uffff';

/** One line's cells, with any quote that does not close there taken as an ordinary character. */
function splitLine(line: string, delimiter: string): string[] {
  for (let text = line; ;) {
    const { data, errors } = parse(`${text}\n`, delimiter);
    if (data.length === 1 && errors.length === 0) return data[0].map((cell) => cell.replaceAll(STAND_IN, '"'));
    const opening = (errors.at(0)?.index ?? openQuoteEnd(text, delimiter)) - 1;
    text = text.slice(0, opening) + STAND_IN + text.slice(opening + 1);
  }
}

/** Where the text of a quoted cell that is never closed begins. */
const openQuoteEnd = (text: string, delimiter: string): number =>
  Papa.parse(text, { delimiter, newline: '\n' }).errors[0].index ?? text.lastIndexOf('"') + 1;

/** Splits text whose lines end in LF. An unfinished last record is left out, and `meta.cursor` says where it starts. */
export function splitRecords(
  text: string,
  delimiter: string,
  multilineCells: boolean | null = true,
): Papa.ParseResult<string[]> {
  const parsed = parse(text, delimiter);
  if (multilineCells !== false || (parsed.errors.length === 0 && parsed.data.length === countBreaks(text)))
    return parsed;
  const data = text
    .split('\n')
    .slice(0, -1)
    .map((line) => splitLine(line, delimiter));
  return { data, errors: [], meta: { ...parsed.meta, cursor: text.length } };
}

/** Columns that are lined up with spaces have empty cells between them. A record with just `width` others loses those. */
export function withoutAlignment(record: string[], delimiter: string, width: number): string[] {
  if (delimiter !== ' ' || record.length <= width) return record;
  const filled = record.filter((cell) => cell !== '');
  return filled.length === width ? filled : record;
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
export function readRecords(
  bytes: Uint8Array,
  range: Range,
  dialect: Dialect & { names: readonly string[] },
  take: (batch: Records) => void,
): string {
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

    const { data: records, errors, meta } = splitRecords(input, dialect.delimiter, dialect.multilineCells);
    if (errors.length > 0) refuseQuote(recordLine + countBreaks(input.slice(0, errors[0].index)));
    const nextLine = input.includes('"') ? recordLine + countBreaks(input) : recordLine + records.length;
    const lines = startLines(records, recordLine, nextLine !== recordLine + records.length);
    if (input.length > LIMITS.cellCharacters) checkCellLengths(records, lines);
    if (dialect.multilineCells === null && lines[records.length] > recordLine + records.length)
      checkLongCells(records, lines, dialect);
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
      refuse('open-quote', message, quotesAreText());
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
  refuse('open-quote', message, quotesAreText());
}

const quotesAreText = (): Remedy => ({
  label: t('Read such quotes as text'),
  edit: { kind: 'reading', change: { multilineCells: false } },
});

/**
 * Two stray quotes, such as ditto marks, make one cell of all between them. Each of the lines then has a row's worth of
 * delimiters, which prose seldom has.
 */
function checkLongCells(
  records: readonly string[][],
  lines: readonly number[],
  { delimiter, names }: Dialect & { names: readonly string[] },
): void {
  records.forEach((record, at) => {
    if (lines[at + 1] === lines[at] + 1) return;
    const own = record
      .join(delimiter)
      .split('\n')
      .filter((line) => !isBlank(line));
    const isRow = (line: string): boolean =>
      withoutAlignment(line.split(delimiter), delimiter, names.length).length === names.length;
    const rows = own.filter(isRow);
    // In prose a space follows each comma.
    const isProse =
      delimiter !== ' ' &&
      record.every((cell) => !cell.includes('\n') || !cell.replaceAll(`${delimiter} `, '').includes(delimiter));
    if (names.length < 2 || rows.length < Math.max(2, 0.8 * own.length) || (isProse && own.length < 5)) return;
    const message = t(
      'A quote on line {0} and another on line {1} make one cell of all between them, but those lines look like rows. Remove the quotes, or say which is meant.',
      formatCount(lines[at]),
      formatCount(lines[at + 1] - 1),
    );
    refuse('quoted-rows', message, quotesAreText(), {
      label: t('It is one cell'),
      edit: { kind: 'reading', change: { multilineCells: true } },
    });
  });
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
