import type { MissingCount, ReadTable } from '../../csv/interpret';
import { LIMITS } from '../../limits';
import { dotColumns } from '../../model/choose-predictors';
import { defaultEvent } from '../../model/outcome';
import { attemptAsync, type Notice } from '../../report/notice';
import type { DecimalMark } from '../../spec/analysis';
import { fewValues, suggestsCategory } from '../../table/levels';
import type { Column } from '../../table/table';
import { type Context, preparedOf, tableOf } from '../context';

/** What the forms and the side panel need to know of a column. */
export interface ColumnInfo {
  name: string;
  source?: string;
  kind: Column['kind'];
  /** Its values, unless there are too many to choose among. */
  levels?: string[];
  levelCount?: number;
  /** The event that it would have as an outcome. */
  event?: string;
  suggestsCategory: boolean;
  /** False for IDs, dates and empty columns. */
  isPredictor: boolean;
}

/** A column as the reader found it, before any step. */
export interface SourceInfo {
  source: string;
  name: string;
  kind: Column['kind'];
  wasNumbers: boolean;
  decimal: DecimalMark;
  missingCodes: MissingCount[];
}

export interface Overview {
  rowsRead: number;
  rowsKept: number;
  reading: { encoding: string; delimiter: string; headerLine: number };
  sources: SourceInfo[];
  columns: ColumnInfo[];
  /** How many rows each step removed or changed. */
  stepEffects: number[];
  notices: Notice[];
}

const MOST_NUMBER_LEVELS = 20;

function columnInfo(column: Column, isPredictor: boolean): ColumnInfo {
  const { name, source, kind } = column;
  const all =
    column.kind === 'category'
      ? column.levels
      : kind === 'number'
        ? fewValues(column.values, MOST_NUMBER_LEVELS)?.map(String)
        : undefined;
  const levels = all && all.length <= LIMITS.predictorLevels ? all : undefined;
  return {
    name,
    source,
    kind,
    levels,
    levelCount: all?.length,
    event: levels && defaultEvent(levels),
    suggestsCategory: suggestsCategory(column),
    isPredictor,
  };
}

function sourceInfos({ details, csv }: ReadTable): SourceInfo[] {
  return details.map(({ column: { name, kind, source = name }, decimal, missingCodes }, at) => ({
    source,
    name,
    kind,
    decimal,
    missingCodes,
    wasNumbers: csv.columns[at].asNumbers,
  }));
}

/** A broken step must not hide the columns, since the forms that mend it need them. */
export async function overview(context: Context): Promise<Overview> {
  const read = await tableOf(context);
  const { value: prepared, problem } = await attemptAsync(() => preparedOf(context));
  const table = prepared?.table ?? read;
  const usable = new Set(dotColumns(table).usable);
  const { encoding, delimiter, headerLine } = read.csv.layout;
  return {
    rowsRead: read.rowCount,
    rowsKept: prepared?.rows.length ?? read.rowCount,
    reading: { encoding, delimiter, headerLine },
    sources: sourceInfos(read),
    columns: table.columns.map((column) => columnInfo(column, usable.has(column.name))),
    stepEffects: prepared?.effects ?? [],
    notices: [
      ...new Set([...(problem ? [problem] : []), ...read.notices, ...table.columns.flatMap(({ notices }) => notices)]),
    ],
  };
}
