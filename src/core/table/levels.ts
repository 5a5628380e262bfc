import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import { sharedInts } from '../parallel/job';
import { refuse, type Remedy } from '../report/notice';
import { formatCount } from '../text/format';
import { quoted, suggestion } from '../text/phrases';
import { spellingKeys } from './spellings';
import { type CategoryColumn, type Column, formatDate, MISSING_CODE, type NumberColumn } from './table';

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

/** The sorted different values of a column. */
function distinctValues({ name, values }: NumberColumn): Float64Array {
  const few = fewValues(values, 32);
  if (few) return Float64Array.from(few);
  const seen = new Set<number>();
  for (let row = 0; row < values.length; row++) {
    if (seen.add(values[row]).size > LIMITS.distinctTexts)
      refuse(
        'limit',
        t(
          '{0} has more than {1} different values, too many to be categories.',
          quoted(name),
          formatCount(LIMITS.distinctTexts),
        ),
      );
  }
  seen.delete(NaN);
  return Float64Array.from(seen).sort();
}

/** A binary search without branches, since which way it goes cannot be predicted. */
function fillPlaces(codes: Int32Array, values: Float64Array, sorted: Float64Array): void {
  for (let row = 0; row < values.length; row++) {
    let place = 0;
    for (let left = sorted.length; left > 1; left -= left >> 1)
      place += (left >> 1) * +(sorted[place + (left >> 1)] <= values[row]);
    codes[row] = Number.isNaN(values[row]) ? MISSING_CODE : place;
  }
}

/** Kept, since a model's outcome and categories would otherwise be converted again on every refit. */
const converted = new WeakMap<Float64Array, { codes: Int32Array; sorted: Float64Array }>();

/** The levels of number columns in which one value is written in two ways, as the codes 1.1 and 1.10 are. */
const written = new WeakMap<Float64Array, Pick<CategoryColumn, 'codes' | 'levels'>>();

export function noteWrittenLevels(
  values: Float64Array,
  { codes, levels }: Pick<CategoryColumn, 'codes' | 'levels'>,
): void {
  written.set(values, { codes, levels });
}

export const writtenLevels = ({ values }: NumberColumn): string[] | undefined => written.get(values)?.levels;

/** A column as categories. Numbers become levels named by value and sorted by value. */
export function asCategory(column: Column): CategoryColumn {
  if (column.kind === 'category') return column;
  const { name, source, notices, obstacle, strayAt, missingCodeAt, values } = column;
  const common = { kind: 'category', name, source, notices, obstacle, strayAt, missingCodeAt } as const;
  const asWritten = written.get(values);
  if (asWritten) return { ...common, ...asWritten };
  let known = converted.get(values);
  if (!known) {
    converted.set(values, (known = { codes: sharedInts(values.length), sorted: distinctValues(column) }));
    fillPlaces(known.codes, values, known.sorted);
  }
  const levels = Array.from(known.sorted, column.kind === 'date' ? formatDate : String);
  return { ...common, codes: known.codes, levels, ofNumbers: column.kind === 'number', isOrdered: true };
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
  const [key, ...keys] = spellingKeys([typed.trim(), ...levels]);
  const respelt = keys.flatMap((own, at) => (own === key ? [at] : []));
  if (respelt.length === 1) return respelt[0];
  return typed.trim() === '' ? -1 : levels.indexOf(String(Number(typed)));
}

export function requireLevel(
  column: Pick<CategoryColumn, 'name' | 'levels'>,
  typed: string,
  ...remedies: Remedy[]
): number {
  const code = matchLevel(column.levels, typed);
  if (code !== -1) return code;
  refuse(
    'unknown-level',
    `${t('{0} has no value {1}.', quoted(column.name), quoted(typed))} ${suggestion(typed, column.levels)}`,
    ...remedies,
  );
}

/** Gathers different values until `seen` is full, and returns how many there are. */
function gatherDistinct(values: Float64Array, seen: Float64Array): number {
  let count = 0;
  for (let row = 0; row < values.length && count < seen.length; row++) {
    let matches = +Number.isNaN(values[row]);
    for (let at = 0; at < count; at++) matches |= +(seen[at] === values[row]);
    if (matches === 0) seen[count++] = values[row];
  }
  return count;
}

/** The sorted different values of a column, if there are no more than `most`. */
export function fewValues(values: Float64Array, most: number): number[] | undefined {
  const seen = new Float64Array(most + 1);
  const count = gatherDistinct(values, seen);
  return count > most ? undefined : [...seen.subarray(0, count).sort()];
}

export const isZeroOne = (values: Float64Array): boolean =>
  fewValues(values, 2)?.every((value) => value === 0 || value === 1) ?? false;

/** Whole numbers with 3 to 10 values are more often codes than amounts. */
export function suggestsCategory(column: Column): boolean {
  const values = column.kind === 'number' ? fewValues(column.values, 10) : undefined;
  return values !== undefined && values.length >= 3 && values.every(Number.isInteger);
}

/** Text that tells rows apart and does not group them, such as a name or a customer number. */
export const isIdLike = (distinct: number, rows: number): boolean =>
  rows >= 10 && distinct >= 10 && distinct > 0.9 * rows;
