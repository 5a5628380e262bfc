// What the rows of a file look like, column by column, so that a line can be judged by its cells.
import { parseDate } from '../../cells/dates';
import { isUsualMissing } from '../../cells/missing';
import { parseWritten } from '../../cells/numbers';

export const isFilled = (cell: string | undefined): cell is string => cell !== undefined && !isUsualMissing(cell);

const figureKind = (cell: string): 'number' | 'date' | undefined =>
  parseWritten(cell) ? 'number' : parseDate(cell) ? 'date' : undefined;

export const isFigure = (cell: string | undefined): boolean => isFilled(cell) && figureKind(cell) !== undefined;

export interface ColumnPattern {
  /** Figures, a few levels that recur, or anything else, such as names. */
  kind: 'number' | 'date' | 'levels' | 'other';
  cells: ReadonlySet<string>;
}

/** The first few cells of a column are enough to tell figures from text. */
const JUDGED_CELLS = 10;

export function patternsOf(rows: readonly string[][]): ColumnPattern[] {
  return Array.from({ length: Math.max(0, ...rows.map((row) => row.length)) }, (_, at) => {
    const filled = rows.map((row) => row[at]).filter(isFilled);
    const cells = new Set(filled);
    const kinds = filled.slice(0, JUDGED_CELLS).map(figureKind);
    const figures = kinds.filter((kind) => kind !== undefined);
    if (figures.length > 0 && figures.length >= 0.7 * kinds.length)
      return { kind: figures[figures.length >> 1], cells };
    return { kind: filled.length >= 6 && cells.size <= filled.length / 3 ? 'levels' : 'other', cells };
  });
}

export interface Likeness {
  /** Figures in columns of their kind, and other cells that recur in their columns. */
  figures: string[];
  recurring: number;
  /** Other cells in columns of figures, and new levels. */
  names: string[];
  newLevels: number;
}

export function likenessOf(record: readonly string[], patterns: readonly ColumnPattern[]): Likeness {
  const likeness: Likeness = { figures: [], recurring: 0, names: [], newLevels: 0 };
  patterns.forEach(({ kind, cells }, at) => {
    const cell = record[at];
    if (!isFilled(cell)) return;
    if (kind === figureKind(cell)) likeness.figures.push(cell);
    else if (cells.has(cell)) likeness.recurring++;
    else if (kind === 'levels') likeness.newLevels++;
    else if (kind !== 'other') likeness.names.push(cell);
  });
  return likeness;
}
