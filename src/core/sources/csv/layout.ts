import { t } from '@vscode/l10n';
import { cleanCell, isBlank } from '../../cells/padding';
import { LIMITS } from '../../limits';
import type { Files } from '../../parallel/job';
import { refuse } from '../../report/notice';
import type { Reading } from '../../spec/analysis';
import { formatCount } from '../../text/format';
import { commonest } from '../layout/header';
import { findTop, refuseEmpty } from '../layout/top';
import type { Layout } from '../source';
import { guessDelimiter } from './delimiter';
import { lineDecoder, LineScanner, refuseEncoding, standardEncoding, withLfEnds } from './lines';
import { refuseQuote, splitRecords, startLines, withoutAlignment, type Dialect } from './records';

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

/** The layout as the first lines tell it. `withoutFooter` adds what the last lines do. */
export function readLayout(files: Files, path: string, reading: Reading): CsvLayout {
  const { size } = files.stat(path);
  const encoding = standardEncoding(reading.encoding);
  const start = files.read(path, 0, Math.min(size, 4));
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
    refuseEmpty(reading);
  }
  const top = findTop(rows, reading, undefined, {
    // A header that is lined up with spaces has other gaps than the rows.
    namesIn: ({ cells }) => (delimiter === ' ' ? cells.filter((cell) => cell !== '') : cells),
    checkUpTo({ at }) {
      if (errors.length > 0 && (errors[0].row ?? 0) <= at) refuseQuote(starts[errors[0].row ?? 0]);
    },
    areQuotedBelow: ({ nextLine }) => /^\s*"/.test(lines[nextLine - 1] ?? ''),
  });
  const fromHeader = rows.slice(top.titleLines);
  return {
    ...top,
    format: 'text',
    path,
    size,
    encoding,
    delimiter,
    multilineCells: reading.multilineCells,
    hasByteOrderMark,
    lineEnd: written.includes('\r\n') ? '\r\n' : '\n',
    isPadded:
      fromHeader.some(({ cells, at }) => cells.length < data[at].length) ||
      data[fromHeader[0].at].some((cell) => cell !== cell.trim()),
    bodyStart: offsets[top.bodyLine - 1] ?? size,
    dataStart: offsets[top.dataLine - 1] ?? size,
    dataEnd: size,
    footerLines: 0,
  };
}
