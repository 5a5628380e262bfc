import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import { sharedInts } from '../parallel/job';
import { refuse } from '../report/notice';
import { formatCount } from '../text/format';
import { quoted, suggestion } from '../text/phrases';
import { spellingKey } from './spellings';
import { type CategoryColumn, type Column, formatDate, MISSING_CODE } from './table';

/** Orders by Unicode code point, as R does in the C locale. UTF-16 order differs where a surrogate is involved. */
export function compareText(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export function mapCodes(codes: Int32Array, codeOf: Int32Array): Int32Array {
  const mapped = sharedInts(codes.length);
  for (let row = 0; row < codes.length; row++)
    mapped[row] = codes[row] === MISSING_CODE ? MISSING_CODE : codeOf[codes[row]];
  return mapped;
}

/** A column as categories. Numbers become levels named by value and sorted by value. */
export function asCategory(column: Column): CategoryColumn {
  if (column.kind === 'category') return column;
  const { values } = column;
  const codes = sharedInts(values.length);
  const seen = new Map<number, number>();
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let code = Number.isNaN(value) ? MISSING_CODE : seen.get(value);
    if (code === undefined) {
      if (seen.size === LIMITS.distinctTexts)
        refuse(
          'limit',
          t(
            '{0} has more than {1} different values, too many to be categories.',
            quoted(column.name),
            formatCount(seen.size),
          ),
        );
      seen.set(value, (code = seen.size));
    }
    codes[row] = code;
  }
  const sorted = Float64Array.from(seen.keys()).sort();
  const rank = new Int32Array(sorted.length);
  sorted.forEach((value, at) => (rank[seen.get(value) ?? 0] = at));
  for (let row = 0; row < codes.length; row++) if (codes[row] !== MISSING_CODE) codes[row] = rank[codes[row]];
  const { name, source, notices, obstacle, strayAt } = column;
  const levels = Array.from(sorted, column.kind === 'date' ? formatDate : String);
  return {
    kind: 'category',
    name,
    source,
    notices,
    obstacle,
    strayAt,
    codes,
    levels,
    ofNumbers: column.kind === 'number',
  };
}

/** How many of the rows have each level. */
export function levelCounts(column: CategoryColumn, rows: Int32Array, weights?: Float64Array): Float64Array {
  const { codes } = column;
  const counts = new Float64Array(column.levels.length);
  for (let at = 0; at < rows.length; at++) {
    const code = codes[rows[at]];
    if (code !== MISSING_CODE) counts[code] += weights ? weights[at] : 1;
  }
  return counts;
}

export function levelsPresent(column: CategoryColumn, rows: Int32Array): string[] {
  const counts = levelCounts(column, rows);
  return column.levels.filter((_, code) => counts[code] > 0);
}

/** The index of the level that a typed name means: itself, another spelling of it, or the same number. Else -1. */
export function matchLevel(levels: readonly string[], typed: string): number {
  const exact = levels.indexOf(typed);
  if (exact !== -1) return exact;
  const key = spellingKey(typed.trim());
  const respelt = levels.flatMap((level, at) => (spellingKey(level) === key ? [at] : []));
  if (respelt.length === 1) return respelt[0];
  return typed.trim() === '' ? -1 : levels.indexOf(String(Number(typed)));
}

export function requireLevel(column: Pick<CategoryColumn, 'name' | 'levels'>, typed: string): number {
  const code = matchLevel(column.levels, typed);
  if (code !== -1) return code;
  refuse(
    'unknown-level',
    `${t('{0} has no value {1}.', quoted(column.name), quoted(typed))} ${suggestion(typed, column.levels)}`,
  );
}

/** The different values of a column if there are no more than `most`. */
export function fewValues(values: Float64Array, most: number): number[] | undefined {
  const seen: number[] = [];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (!Number.isNaN(value) && !seen.includes(value) && seen.push(value) > most) return undefined;
  }
  return seen.sort((a, b) => a - b);
}

/** Whole numbers with 3 to 10 values are more often codes than amounts. */
export function suggestsCategory(column: Column): boolean {
  const values = column.kind === 'number' ? fewValues(column.values, 10) : undefined;
  return values !== undefined && values.length >= 3 && values.every(Number.isInteger);
}

/** Text that tells rows apart and does not group them, such as a name or a customer number. */
export const isIdLike = (distinct: number, rows: number): boolean =>
  rows >= 10 && distinct >= 10 && distinct > 0.9 * rows;
