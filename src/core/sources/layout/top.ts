// The top of a table in any grid of cells: titles, the header, and labels or units below it.
import { t } from '@vscode/l10n';
import { LIMITS } from '../../limits';
import { refuse } from '../../report/notice';
import type { Reading } from '../../spec/analysis';
import { describePlace, type Origin } from '../../table/places';
import { refuseManyColumns } from '../refusals';
import type { Layout } from '../source';
import { countLabelRows, findHeader, hasRowNames, uniqueNames } from './header';

/** A record that is not empty, with its cells trimmed. */
export interface TopRow {
  cells: string[];
  line: number;
  nextLine: number;
}

/** What only a text file has to say. */
interface TextRules<Row> {
  namesIn(row: Row): string[];
  /** Refuses any fault at or above a row. */
  checkUpTo(row: Row): void;
  areQuotedBelow(row: Row): boolean;
}

type Top = Pick<
  Layout,
  | 'headerLine'
  | 'titleLines'
  | 'labelLines'
  | 'labelCells'
  | 'hasRowNames'
  | 'headerCells'
  | 'names'
  | 'bodyLine'
  | 'dataLine'
>;

function refuseMissingHeader(origin: Origin, line: number): never {
  const place = describePlace(origin, line);
  const message = t(
    'The file seems to have no header: {0} looks like data, not column names. Add a line of names, or say where the header is.',
    place,
  );
  refuse(
    'no-header',
    message,
    { label: t('Number the columns'), edit: { kind: 'reading', change: { headerLine: 0 } } },
    { label: t('Use {0} as the header', place), edit: { kind: 'reading', change: { headerLine: line } } },
  );
}

export function refuseEmpty({ headerLine }: Reading, origin?: Origin): never {
  refuse(
    'empty-file',
    headerLine !== null && headerLine > 2
      ? t('The file has nothing on or after {0}. Choose an earlier header line.', describePlace(origin, headerLine))
      : t('The file is empty. It needs a line of column names and then rows of data.'),
  );
}

/** `rows` start at the header's line, if the user has named it. */
export function findTop<Row extends TopRow>(
  rows: readonly Row[],
  reading: Reading,
  origin: Origin,
  text?: TextRules<Row>,
): Top {
  const widest = Math.max(...rows.map(({ cells }) => cells.length));
  if (rows.some(({ cells }) => cells.findLastIndex((cell) => cell !== '') >= LIMITS.columns)) refuseManyColumns(widest);
  const namesIn = (row: Row): string[] => text?.namesIn(row) ?? row.cells;
  const search = reading.headerLine === null ? findHeader(rows.map(namesIn)) : ({ found: true, index: 0 } as const);
  const header = rows[search.found ? search.index : search.firstDataIndex];
  text?.checkUpTo(header);
  if (!search.found) refuseMissingHeader(origin, header.line);

  const hasHeader = reading.headerLine !== 0;
  const body = rows.slice(search.index + 1);
  const bodyCells = body.map(({ cells }) => cells);
  const isNamed = hasHeader && !!text && hasRowNames(namesIn(header), bodyCells, text.areQuotedBelow(header));
  const named = isNamed ? ['', ...namesIn(header)] : header.cells;
  const headerCells = (hasHeader ? named : new Array<string>(widest).fill('')).slice(0, LIMITS.columns);
  const labels = hasHeader && reading.skipLabels ? body.slice(0, countLabelRows(bodyCells)) : [];
  const bodyLine = hasHeader ? header.nextLine : header.line;
  return {
    headerLine: hasHeader ? header.line : 0,
    titleLines: search.index,
    labelLines: labels.map(({ line }) => line),
    labelCells: labels.map(({ cells }) => cells),
    hasRowNames: isNamed,
    headerCells,
    names: uniqueNames(headerCells),
    bodyLine,
    dataLine: labels.at(-1)?.nextLine ?? bodyLine,
  };
}
