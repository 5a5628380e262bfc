import { t } from '@vscode/l10n';
import { sharedInts } from '../parallel/job';
import { Refusal, refuse, type Notice } from '../report/notice';
import { quoted, suggestion } from '../text/phrases';
import type { Places } from './places';

export const MISSING_CODE = -1;

interface ColumnBase {
  name: string;
  /** The column's name in the file. A derived column has none. */
  source?: string;
  /** What the reader or a step did to this column that a user of it should know. */
  notices: Notice[];
  /** Why the column cannot be used on these rows until the user decides something. */
  obstacle?: (rows: Int32Array) => Notice | undefined;
  /** The text of a cell that is neither missing nor of the column's kind. */
  strayAt?: (row: number) => string | undefined;
  /** How a missing cell was written. */
  missingCodeAt?: (row: number) => string;
}

/** NaN is missing. A date counts days since 1970. */
export interface NumberColumn extends ColumnBase {
  kind: 'number' | 'date';
  values: Float64Array;
  /** How many of the file's units make one of these, after rescaling. */
  per?: number;
}

export interface CategoryColumn extends ColumnBase {
  kind: 'category';
  /** Indices into `levels`, or `MISSING_CODE`. */
  codes: Int32Array;
  levels: string[];
  /** Whether the levels name numbers, so that 3.0 in another file is the level 3. */
  ofNumbers?: boolean;
  /** Whether the levels stand in an order that means something, and not in that of the alphabet. */
  isOrdered?: boolean;
}

export type Column = NumberColumn | CategoryColumn;

export interface Table extends Places {
  rowCount: number;
  columns: Column[];
  /** Columns of the file that nothing names, and that were not read. */
  unread?: string[];
}

export const namesIn = ({ columns, unread = [] }: Table): string[] => [...columns.map(({ name }) => name), ...unread];

export function refuseUnknownColumn(name: string, known: readonly string[]): never {
  refuse('unknown-column', `${t('There is no column {0}.', quoted(name))} ${suggestion(name, known)}`);
}

export function refuseRepeatedName(name: string): never {
  refuse('repeated-name', t('Two columns are called {0}. Give one of them another name.', quoted(name)));
}

const byName = new WeakMap<readonly Column[], Map<string, Column>>();

export function findColumn(table: Table, name: string): Column {
  const { columns } = table;
  if (!byName.has(columns)) byName.set(columns, new Map(columns.map((column) => [column.name, column])));
  const column = byName.get(columns)?.get(name.normalize('NFC'));
  if (column) return column;
  refuseUnknownColumn(name, namesIn(table));
}

/** A column whose cells can be trusted on these rows. */
export function usableColumn(table: Table, name: string, rows: Int32Array): Column {
  const column = findColumn(table, name);
  const obstacle = column.obstacle?.(rows);
  if (obstacle) throw new Refusal(obstacle);
  return column;
}

export function asNumbers(column: Column): NumberColumn {
  if (column.kind !== 'category') return column;
  const remedies =
    column.source === undefined
      ? []
      : [
          {
            label: t('Treat it as numbers'),
            edit: { kind: 'column', source: column.source, change: { type: 'number' } } as const,
          },
        ];
  refuse('not-numeric', t('{0} holds categories, and numbers are needed here.', quoted(column.name)), ...remedies);
}

export function isMissingAt(column: Column, row: number): boolean {
  return column.kind === 'category' ? column.codes[row] === MISSING_CODE : Number.isNaN(column.values[row]);
}

const gaps = new WeakMap<Float64Array | Int32Array, boolean>();

/** Most columns have no missing cell, and remembering that spares every refit a scan of them. */
export function hasGaps(column: Column): boolean {
  const cells = column.kind === 'category' ? column.codes : column.values;
  if (!gaps.has(cells)) gaps.set(cells, cells.includes(column.kind === 'category' ? MISSING_CODE : NaN));
  return gaps.get(cells) ?? true;
}

/** For whoever makes a column and knows already. */
export function noteGaps(cells: Float64Array | Int32Array, hasAny: boolean): void {
  gaps.set(cells, hasAny);
}

export function withColumn(table: Table, column: Column): Table {
  const at = table.columns.findIndex(({ name }) => name === column.name);
  return { ...table, columns: at === -1 ? [...table.columns, column] : table.columns.with(at, column) };
}

export function allRows(count: number): Int32Array {
  const rows = sharedInts(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

export function rowsWhere(rows: Int32Array, keep: (row: number, position: number) => boolean): Int32Array {
  const kept = sharedInts(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) if (keep(rows[at], at)) kept[count++] = rows[at];
  return count === rows.length ? rows : kept.subarray(0, count);
}

export function formatDate(days: number): string {
  const date = new Date(Math.round(days * 86_400) * 1000);
  if (Number.isNaN(date.getTime())) return String(days);
  return date.toISOString().replace('.000Z', '').replace('T00:00:00', '').replace('T', ' ');
}

/** A cell as text, or '' if it is missing. */
export function cellText(column: Column, row: number): string {
  if (isMissingAt(column, row)) return column.strayAt?.(row) ?? '';
  if (column.kind === 'category') return column.levels[column.codes[row]];
  return column.kind === 'date' ? formatDate(column.values[row]) : String(column.values[row]);
}

export const numbersOf = (table: Table, name: string | null): Float64Array | undefined =>
  name === null ? undefined : asNumbers(findColumn(table, name)).values;

export function tableOfValues(name: string, xs: readonly number[], kind: NumberColumn['kind'] = 'number'): Table {
  return {
    rowCount: xs.length,
    lines: new Int32Array(xs.length),
    columns: [{ kind, name, notices: [], values: Float64Array.from(xs) }],
  };
}
