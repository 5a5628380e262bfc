import { LIMITS } from '../../limits';
import { dotUseOf, type DotUse } from '../../model/choose-predictors';
import { defaultEvent } from '../../model/outcome';
import { prepare } from '../../prepare/prepare';
import { attempt, attemptAsync, type Notice } from '../../report/notice';
import type { ReadTable } from '../../sources/read-table';
import type { ColumnLabel, DecimalMark, FormatName } from '../../spec/analysis';
import { asCategory, fewValues, suggestsCategory } from '../../table/levels';
import { missingCounts, type MissingCount } from '../../table/missing-counts';
import { knownOrder } from '../../table/scales';
import { allRows, type Column } from '../../table/table';
import { preparedOf, tableOf, type Context } from '../context';
import { fileLabels } from '../labels';

/** What the forms and the side panel need to know of a column. */
export interface ColumnInfo {
  name: string;
  source?: string;
  kind: Column['kind'];
  /** Its values, unless there are too many to choose among. */
  levels?: string[];
  levelCount?: number;
  /** The event that it would have as an outcome, and its order as an ordinal one, where that is known. */
  event?: string;
  order?: string[];
  suggestsCategory: boolean;
  /** False for IDs, dates and empty columns. */
  isPredictor: boolean;
  dotUse: DotUse;
}

/** A column as the reader found it, before any step. */
export interface SourceInfo {
  source: string;
  name: string;
  kind: Column['kind'];
  wasNumbers: boolean;
  hasShortYears: boolean;
  hasPercents: boolean;
  decimal: DecimalMark;
  missingCodes: MissingCount[];
}

export interface Overview {
  rowsRead: number;
  rowsKept: number;
  reading: { format: FormatName; delimiter: string; headerLine: number; sheet?: string; sheets: string[] };
  /** Those of the file's own rows of labels and units. */
  fileLabels: ColumnLabel[];
  sources: SourceInfo[];
  columns: ColumnInfo[];
  /** How many rows each step removed or changed. */
  stepEffects: number[];
  notices: Notice[];
}

const MOST_NUMBER_LEVELS = 20;

function columnInfo(column: Column, dotUse: DotUse): ColumnInfo {
  const { name, source, kind } = column;
  const all =
    column.kind === 'category'
      ? column.levels
      : kind === 'number'
        ? fewValues(column.values, MOST_NUMBER_LEVELS) && asCategory(column).levels
        : undefined;
  const levels = all && all.length <= LIMITS.predictorLevels ? all : undefined;
  return {
    name,
    source,
    kind,
    levels,
    levelCount: all?.length,
    event: levels && defaultEvent(levels),
    // Two codes such as 1 and 2 give the same model either way, and read better as levels.
    suggestsCategory:
      suggestsCategory(column) || (kind === 'number' && levels?.length === 2 && levels.join() !== '0,1'),
    order:
      column.kind === 'category' && levels && levels.length <= LIMITS.classes ? knownOrder(column, levels) : undefined,
    isPredictor: dotUse !== 'never',
    dotUse,
  };
}

function sourceInfos({ details, file, rowCount }: ReadTable): SourceInfo[] {
  const rows = allRows(rowCount);
  return details.map(({ column, decimal, wasNumbers, hasShortYears = false }, at) => ({
    source: column.source ?? column.name,
    name: column.name,
    kind: column.kind,
    decimal,
    missingCodes: missingCounts(column, rows),
    wasNumbers,
    hasShortYears,
    hasPercents: file.columns[at].evidence.percents > 0,
  }));
}

export async function columnsBefore(context: Context, step: number): Promise<ColumnInfo[]> {
  const read = await tableOf(context);
  const table = attempt(() => prepare(read, context.analysis.steps.slice(0, step)).table).value ?? read;
  return table.columns.map((column) => columnInfo(column, dotUseOf(column, table)));
}

/** A broken step must not hide the columns, since the forms that mend it need them. */
export async function overview(context: Context): Promise<Overview> {
  const read = await tableOf(context);
  const { value: prepared, problem } = await attemptAsync(() => preparedOf(context));
  const table = prepared?.table ?? read;
  const { format, delimiter, headerLine, origin, sheets = [] } = read.file.layout;
  return {
    rowsRead: read.rowCount,
    rowsKept: prepared?.rows.length ?? read.rowCount,
    reading: { format, delimiter, headerLine, sheet: origin?.sheet, sheets },
    fileLabels: fileLabels(read),
    sources: sourceInfos(read),
    columns: table.columns.map((column) => columnInfo(column, dotUseOf(column, table))),
    stepEffects: prepared?.effects ?? [],
    notices: [
      ...new Set([...(problem ? [problem] : []), ...read.notices, ...table.columns.flatMap(({ notices }) => notices)]),
    ],
  };
}
