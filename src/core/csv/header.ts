import { parseDate } from './dates';
import { isUsualMissing } from './missing';
import { parseWritten } from './numbers';

/** Where the column names are among a file's first records, which are trimmed and hold no empty rows. */
export type HeaderSearch = { found: true; index: number } | { found: false; firstDataIndex: number };

const isFilled = (cell: string | undefined): cell is string => cell !== undefined && !isUsualMissing(cell);
const isFigure = (cell: string | undefined): boolean => isFilled(cell) && !!(parseWritten(cell) ?? parseDate(cell));
const isComment = (record: readonly string[]): boolean => /^(?:#|\/\/)/.test(record[0]) && !isUsualMissing(record[0]);

/** A blank first name counts as filled, since R and pandas leave it so above row names. */
const filledCount = (record: readonly string[]): number =>
  record.filter((cell, at) => at === 0 || isFilled(cell)).length;

export function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce(
    (best, next) => (next[1] > best[1] || (next[1] === best[1] && next[0] > best[0]) ? next : best),
    [0, 0],
  )[0];
}

/** Names such as 2019, 2020, 2021 or 0, 1, 2 are numbers but not data. */
function countsUpwards(cells: readonly string[]): boolean {
  const isYears = cells.every((cell) => /^(?:19|20)\d\d$/.test(cell));
  const steps = cells.slice(1).map((cell, at) => Number(cell) - Number(cells[at]));
  return cells.length >= (isYears ? 2 : 3) && steps.every((step) => (isYears ? step > 0 : step === 1));
}

/**
 * The header is the fullest record above the first that looks like data. Titles and comments fill few cells, and a
 * row of units comes after the names.
 */
export function findHeader(records: readonly string[][]): HeaderSearch {
  const body = records.slice(Math.floor(records.length / 2));
  const width = commonest(body.map(filledCount));
  const columns = Array.from({ length: Math.max(...body.map((record) => record.length)) }, (_, at) => at);
  const figureColumns = columns.filter((at) => {
    const cells = body
      .slice(0, 10)
      .map((record) => record[at])
      .filter(isFilled);
    return cells.length > 0 && cells.filter(isFigure).length >= 0.7 * cells.length;
  });
  const isWide = (record: readonly string[]): boolean => filledCount(record) > width / 2;

  if (figureColumns.length === 0) {
    const index = Math.max(
      0,
      records.findIndex((record) => isWide(record) && !isComment(record)),
    );
    const below = records.slice(index + 1);
    const recurs = (cell: string, at: number): boolean => below.filter((record) => record[at] === cell).length > 1;
    return records[index].every(recurs) ? { found: false, firstDataIndex: index } : { found: true, index };
  }

  const figuresIn = (record: readonly string[]): string[] => figureColumns.map((at) => record[at]).filter(isFigure);
  // A name above a column of figures rules a record out as data, however many of the other names are numbers.
  const namesAFigure = (record: readonly string[]): boolean =>
    figureColumns.some((at) => isFilled(record[at]) && !isFigure(record[at]));
  const isData = (record: readonly string[], index: number): boolean =>
    !isComment(record) &&
    filledCount(record) >= width &&
    figuresIn(record).length > 0 &&
    !namesAFigure(record) &&
    !(index === 0 && countsUpwards(figuresIn(record)));
  const firstData = records.findIndex(isData);
  const above = records.slice(0, firstData === -1 ? undefined : firstData);
  const mayName = (record: readonly string[], index: number): boolean =>
    isWide(record) &&
    ((index === 0 && figuresIn(record).length === 0) || namesAFigure(record) || countsUpwards(figuresIn(record)));
  const candidates = above
    .map((record, index) => ({ record, index }))
    .filter(({ record, index }) => mayName(record, index));
  // NumPy writes its header as a comment, and some tables call their first column "#".
  const isPlain = ({ record }: { record: string[] }): boolean => !isComment(record) || /^#\w*$/.test(record[0]);
  const pool = candidates.some(isPlain)
    ? candidates.filter(isPlain)
    : candidates.filter(({ record }) => filledCount(record) >= width).slice(-1);
  if (pool.length === 0) return { found: false, firstDataIndex: Math.max(0, firstData) };
  // A record that is mostly figures is a row of data with a typo, unless nothing stands above it.
  const score = (record: readonly string[]): number =>
    Math.min(filledCount(record), columns.length) - figuresIn(record).length;
  return {
    found: true,
    index: pool.reduce((best, next) => (score(next.record) > score(best.record) ? next : best)).index,
  };
}

/** Blank names get their position, and repeated names a number. */
export function uniqueNames(cells: readonly string[]): string[] {
  const written = cells.map((cell) => cell.replace(/\s*\n\s*/g, ' ').normalize('NFC'));
  const taken = new Set(written);
  const seen = new Set<string>();
  return written.map((name, at) => {
    if (name !== '' && !seen.has(name)) return (seen.add(name), name);
    const stem = name === '' ? `column_${at + 1}` : name;
    let unique = stem;
    for (let copy = 2; taken.has(unique); copy++) unique = `${stem}_${copy}`;
    taken.add(unique);
    return unique;
  });
}
