// A row of totals is told by its cells, which are the sums or the means of the other rows. Its label only lowers the bar.
import { parseNumber, parseWritten } from '../../cells/numbers';
import { sum } from '../../math/vectors';
import type { DecimalMark } from '../../spec/analysis';
import { likenessOf, patternsOf } from './column-pattern';

const TOTAL =
  /^(?:(?:grand |sub)?totals?|sum|all|overall|gesamt|summe|insgesamt|合计|总计|合計|總計|总和|小计|全部)[:：]?$/i;
const MEAN = /^(?:mean|average|avg|mittelwert|平均值?|均值)[:：]?$/i;

export const isTotalLabel = (cell: string): boolean => TOTAL.test(cell);

/** A column of numbers over all the rows. */
export interface ColumnSums {
  sum: number;
  count: number;
  nonZero: number;
}

/** A row that may be a summary, with some rows that are not. */
export interface Suspect {
  cells: readonly string[];
  others: readonly string[][];
  decimals: readonly DecimalMark[];
}

const valueAt = ({ decimals }: Suspect, row: readonly string[], at: number): number =>
  parseNumber(row[at] ?? '', decimals[at]);

/** A word such as Total, unless the other rows have it too, which makes it a level. */
function isLabelled({ cells, others }: Suspect, words: RegExp): boolean {
  const at = cells.findIndex((cell) => cell !== '' && !parseWritten(cell));
  return at !== -1 && words.test(cells[at]) && !others.some((row) => row[at] === cells[at]);
}

/** With no label to go by, a smaller sum may be chance. */
const LEAST_SUM = 10;

/** Whether one of its numbers is far larger than those of the other rows. */
function standsOutAt(suspect: Suspect, at: number): boolean {
  const sizes = suspect.others.map((row) => Math.abs(valueAt(suspect, row, at))).filter((size) => size > 0);
  return sizes.length > 0 && Math.abs(valueAt(suspect, suspect.cells, at)) > 2 * Math.max(...sizes);
}

const standsOut = (suspect: Suspect): boolean => suspect.cells.some((_, at) => standsOutAt(suspect, at));

/** Whether some number could be the sum of a column that has these other rows. A long tail alone stands out, but is seldom that. */
function couldBeSum(suspect: Suspect): boolean {
  return suspect.cells.some((_, at) => {
    const value = valueAt(suspect, suspect.cells, at);
    if (!(Math.abs(value) >= LEAST_SUM)) return false;
    const others = suspect.others.map((row) => valueAt(suspect, row, at) || 0);
    // The parts may be shown rounded.
    return others.some((other) => other < 0) ? standsOutAt(suspect, at) : value >= 0.9 * sum(others) && sum(others) > 0;
  });
}

/** Below this many rows, a sum need not stand out. */
const FEW_ROWS = 30;

/** A cheap test that every summary passes, to spare ordinary files the adding up. Of a long file with wide rows, only a few are seen. */
export const mayBeSummary = (suspect: Suspect, isFileShort: boolean): boolean =>
  (isFileShort && suspect.others.length < FEW_ROWS) ||
  isLabelled(suspect, TOTAL) ||
  isLabelled(suspect, MEAN) ||
  couldBeSum(suspect);

/** `columns` are over the other rows of the whole file. */
export function isSummary(suspect: Suspect, columns: readonly ColumnSums[]): boolean {
  const { cells, others } = suspect;
  const numbers = columns.flatMap(({ sum, count, nonZero }, at) => {
    const value = valueAt(suspect, cells, at);
    if (Number.isNaN(value) || count === 0) return [];
    const places = suspect.decimals[at] === '.' ? /\.(\d+)/ : /,(\d+)/;
    const decimals = places.exec(cells[at])?.[1].length ?? 0;
    const rounding = 0.5 * 10 ** -decimals + 1e-9 * Math.abs(sum);
    // The parts may be shown rounded too.
    const isSum = nonZero > 1 && Math.abs(value - sum) <= rounding * (decimals > 0 ? 1 + Math.sqrt(count) : 1);
    const isMean = Math.abs(value - sum / count) <= rounding;
    // Rates and means stand among totals, and so does the sum of one value.
    const isOther = decimals > 0 || cells[at].includes('%') || value === sum || (isMean && Math.abs(value) >= 10);
    return [{ value, isSum, isMean, isOther }];
  });
  const sums = numbers.filter(({ isSum }) => isSum);
  if (isLabelled(suspect, MEAN)) return numbers.length > 0 && numbers.every(({ isMean }) => isMean);
  if (isLabelled(suspect, TOTAL)) return sums.length > 0 || standsOut(suspect);

  // Small whole numbers add up by chance. With no label to go by, every count must add up, and one must not be small.
  if (
    !numbers.every(({ isSum, isOther }) => isSum || isOther) ||
    !sums.some(({ value }) => Math.abs(value) >= LEAST_SUM)
  )
    return false;
  const hasOwnGap = cells.some((cell, at) => cell === '' && others.every((row) => (row[at] ?? '') !== ''));
  const isLikeOthers = likenessOf(cells, patternsOf(others)).recurring > 0;
  return (
    hasOwnGap || (!isLikeOthers && (sums.length > 1 ? others.length > 2 : others.length >= 10 && standsOut(suspect)))
  );
}
