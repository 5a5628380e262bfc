import { t } from '@vscode/l10n';
import { cleanCell, isBlank } from '../../cells/padding';
import { LIMITS } from '../../limits';
import type { Files } from '../../parallel/job';
import { refuse } from '../../report/notice';
import type { Reading } from '../../spec/analysis';
import { formatCount } from '../../text/format';
import { commonest, countLabelRows, findHeader, hasRowNames, uniqueNames } from '../layout/header';
import type { Layout } from '../source';
import { guessDelimiter } from './delimiter';
import { lineDecoder, LineScanner, refuseEncoding, standardEncoding, withLfEnds } from './lines';
import { type Dialect, refuseQuote, splitRecords, startLines, withoutAlignment } from './records';

/** How a text file is written, as far as its first and last lines tell. */
export interface CsvLayout extends Layout, Dialect {
  path: string;
  size: number;
  hasByteOrderMark: boolean;
  lineEnd: string;
  /** The bytes at which the rows of data start and end. */
  dataStart: number;
  dataEnd: number;
  /** The byte at which the line below the header starts. */
  bodyStart: number;
}

const HEAD_LINES = 200;
const WORKBOOK_SIGNATURES = [
  [0x50, 0x4b, 0x03, 0x04],
  [0xd0, 0xcf, 0x11, 0xe0],
];

export function refuseLongLine(line: number): never {
  refuse(
    'limit',
    t(
      'Line {0} is longer than the limit of {1} MB. Check that this is a table with one row a line.',
      formatCount(line),
      LIMITS.lineBytes / 2 ** 20,
    ),
  );
}

/** The first lines of a file, and the byte offset at which each starts. */
function readHead(
  files: Files,
  path: string,
  size: number,
  encoding: string,
  lineCount: number,
): { bytes: Uint8Array; offsets: number[] } {
  for (let length = 2 ** 17; ; length *= 4) {
    const bytes = files.read(path, 0, Math.min(size, length));
    const isWhole = bytes.length === size;
    const scanner = new LineScanner(bytes, encoding);
    const offsets = [0];
    for (let end = 0; offsets.length <= lineCount && end < bytes.length; offsets.push(end)) {
      end = scanner.endAfter(end);
      if (isWhole && end === -1) end = size;
      // The last line end of a cut buffer may be half of a CRLF.
      else if (!isWhole && (end === -1 || end === bytes.length)) break;
    }
    const isEnough =
      offsets.length > lineCount || offsets.length > lineCount - HEAD_LINES + (length < 2 ** 21 ? 80 : 20);
    if (isWhole || isEnough || (length > LIMITS.lineBytes && offsets.length > 2))
      return { bytes: bytes.subarray(0, offsets.at(-1)), offsets };
    if (length > LIMITS.lineBytes) refuseLongLine(offsets.length);
  }
}

function refuseMissingHeader(line: number): never {
  const message = t(
    'The file seems to have no header: line {0} looks like data, not column names. Add a line of names, or say where the header is.',
    formatCount(line),
  );
  refuse(
    'no-header',
    message,
    { label: t('Number the columns'), edit: { kind: 'reading', change: { headerLine: 0 } } },
    { label: t('Use line {0} as the header', line), edit: { kind: 'reading', change: { headerLine: line } } },
  );
}

/** The layout as the first lines tell it. `withoutFooter` adds what the last lines do. */
export function readLayout(files: Files, path: string, reading: Reading): CsvLayout {
  const { size } = files.stat(path);
  const encoding = standardEncoding(reading.encoding);
  const start = files.read(path, 0, Math.min(size, 4));
  if (WORKBOOK_SIGNATURES.some((signature) => signature.every((byte, at) => start[at] === byte))) {
    refuse(
      'workbook',
      t(
        'This is an Excel workbook or a zip archive, not CSV text. Open it in a spreadsheet and save it as “CSV UTF-8”.',
      ),
    );
  }
  const hasByteOrderMark = start[0] === 0xef && start[1] === 0xbb && start[2] === 0xbf;
  const { bytes, offsets } = readHead(files, path, size, encoding, HEAD_LINES + (reading.headerLine ?? 0));
  const written = lineDecoder(encoding)(bytes, 1);
  // UTF-16 without a byte order mark is valid UTF-8, full of NULs. Read as UTF-16, other text has no line ends.
  if (
    written.slice(0, 40).split('\0').length > 3 ||
    (encoding.startsWith('utf-16') && size > 0 && !/[\n\r]/.test(written))
  )
    refuseEncoding(encoding, 1);

  const lines = withLfEnds(written).split('\n');
  const declared = /^"?sep=(.)"?[,;\t]*$/i.exec(lines[0])?.[1];
  const firstLine = reading.headerLine || (declared ? 2 : 1);
  const text = `${lines.slice(firstLine - 1).join('\n')}\n`;
  const delimiter = reading.delimiter ?? declared?.replace('"', ',') ?? guessDelimiter(text);
  const { data, errors, meta } = splitRecords(text, delimiter, reading.multilineCells);
  const starts = startLines(data, firstLine, true);
  const alignedWidth = commonest(
    data.slice(data.length >> 1).map((record) => record.filter((cell) => cell !== '').length),
  );
  const unaligned = (record: string[]): string[] => withoutAlignment(record, delimiter, alignedWidth);
  const rows = data
    .map((record, at) => ({ cells: unaligned(record).map(cleanCell), line: starts[at], nextLine: starts[at + 1], at }))
    .filter(({ cells }) => !cells.every(isBlank));
  if (rows.length === 0) {
    if (meta.cursor < text.length) refuseQuote(starts[data.length]);
    refuse(
      'empty-file',
      firstLine > 2
        ? t('The file has nothing on or after line {0}. Choose an earlier header line.', firstLine)
        : t('The file is empty. It needs a line of column names and then rows of data.'),
    );
  }
  const widest = Math.max(...rows.map(({ cells }) => cells.length));
  if (
    Math.min(widest, Math.max(...rows.map(({ cells }) => cells.findLastIndex((cell) => cell !== '') + 1))) >
    LIMITS.columns
  ) {
    refuse(
      'limit',
      t(
        'The file has {0} columns, and the limit is {1}. Save a copy with only the columns that you need.',
        formatCount(widest),
        formatCount(LIMITS.columns),
      ),
    );
  }

  // A header that is lined up with spaces has other gaps than the rows.
  const namesIn = ({ cells }: { cells: string[] }): string[] =>
    delimiter === ' ' ? cells.filter((cell) => cell !== '') : cells;
  const search = reading.headerLine === null ? findHeader(rows.map(namesIn)) : ({ found: true, index: 0 } as const);
  const header = rows[search.found ? search.index : search.firstDataIndex];
  if (errors.length > 0 && (errors[0].row ?? 0) <= header.at) refuseQuote(starts[errors[0].row ?? 0]);
  if (!search.found) refuseMissingHeader(header.line);
  const hasHeader = reading.headerLine !== 0;
  const body = rows.slice(search.index + 1);
  const bodyCells = body.map(({ cells }) => cells);
  const isNamed = hasHeader && hasRowNames(namesIn(header), bodyCells, /^\s*"/.test(lines[header.nextLine - 1] ?? ''));
  const named = isNamed ? ['', ...namesIn(header)] : header.cells;
  const headerCells = (hasHeader ? named : new Array<string>(widest).fill('')).slice(0, LIMITS.columns);
  const labels = hasHeader && reading.skipLabels ? body.slice(0, countLabelRows(bodyCells)) : [];
  const bodyLine = hasHeader ? header.nextLine : header.line;
  const dataLine = labels.at(-1)?.nextLine ?? bodyLine;
  return {
    path,
    size,
    encoding,
    delimiter,
    multilineCells: reading.multilineCells,
    hasByteOrderMark,
    lineEnd: written.includes('\r\n') ? '\r\n' : '\n',
    headerLine: hasHeader ? header.line : 0,
    titleLines: search.index,
    labelLines: labels.map(({ line }) => line),
    hasRowNames: isNamed,
    isPadded:
      [header, ...body].some(({ cells, at }) => cells.length < data[at].length) ||
      data[header.at].some((cell) => cell !== cell.trim()),
    headerCells,
    names: uniqueNames(headerCells),
    bodyLine,
    dataLine,
    bodyStart: offsets[bodyLine - 1] ?? size,
    dataStart: offsets[dataLine - 1] ?? size,
    dataEnd: size,
    footerLines: 0,
  };
}
