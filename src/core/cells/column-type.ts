import { LIMITS } from '../limits';
import type { ColumnOptions } from '../spec/analysis';
import { truthOf } from '../table/spellings';
import { isMissing, type MissingRule } from './missing';
import { isDigitCode, mayRepeatValues, parseNumber, parseWritten } from './numbers';
import type { RawColumn } from './raw-column';

/** More different numbers than this are measurements, not codes. */
const FEW_VALUES = 12;
const MOST_LABELS = 5;
const RANGE_LABEL = /^(?:[<>≤≥]=?\s*\d+|\d+\s*(?:\+|(?:-|–|to)\s*\d+|(?:or|and) \p{L}+|个?及?以[上下]))$/iu;

/** The first few different values, which is all that the rules below need. */
function someValues(raw: RawColumn, most = FEW_VALUES): Set<number> {
  const values = new Set<number>();
  const add = (value: number): boolean => (Number.isNaN(value) ? false : values.add(value).size > most);
  if (!raw.numbers?.some(add)) raw.texts.some((text) => add(parseNumber(text, raw.decimal)));
  return values;
}

/** A rare 05 among numbers such as 7 is typing. Postcodes and IDs are all padded to one width. */
function areCodes(raw: RawColumn, codes: readonly string[], share: number): boolean {
  const { pointOnly, commaOnly } = raw.evidence;
  if (pointOnly + commaOnly > raw.evidence.numbers / 2) return false;
  if (share > 0.05 || codes.some((code) => code.length > 15)) return true;
  const floor = 10 ** (codes.reduce((least, code) => Math.min(least, code.length), Infinity) - 1);
  return !(
    raw.numbers?.some((value) => value < floor) ||
    raw.texts.some((text) => /^[1-9]\d*$/.test(text) && Number(text) < floor)
  );
}

/** Whether a column has words for no or yes, and nothing else but 0 and 1. A lone F or N may be anything. */
export function areTruths(raw: RawColumn, rule: MissingRule): boolean {
  if (raw.texts.length > 100) return false;
  const words = raw.texts.filter((text) => !isMissing(text, rule) && !parseWritten(text));
  const areSure = words.some((word) => !/^[a-z]$/i.test(word)) || new Set(words.map(truthOf)).size === 2;
  return (
    areSure &&
    words.every((word) => truthOf(word) !== undefined) &&
    [...someValues(raw)].every((value) => value === 0 || value === 1)
  );
}

export const mixesTruths = (raw: RawColumn, rule: MissingRule): boolean =>
  raw.evidence.numbers > 0 && areTruths(raw, rule);

/** Whether the numbers must be kept as they were written, since their values alone would lose something. */
export function needsSpellings(raw: RawColumn, options: ColumnOptions): boolean {
  const { percents, numbers } = raw.evidence;
  if (percents > 0 && (percents < numbers || options.percent === 'fractions')) return true;
  return mayRepeatValues(raw.evidence) && someValues(raw, LIMITS.predictorLevels).size <= LIMITS.predictorLevels;
}

/** Whether a column holds numbers, perhaps with stray cells, or else categories, codes or dates. */
export function holdsNumbers(raw: RawColumn, rule: MissingRule, mergesTruths: boolean): boolean {
  let others = 0;
  let digitCells = 0;
  const strays: string[] = [];
  const codes: string[] = [];
  const { numbers, digitCodes } = raw.evidence;
  if (mergesTruths && mixesTruths(raw, rule)) return true;
  if (numbers === 0 && raw.texts.some((text) => !isMissing(text, rule))) return false;
  for (const [code, text] of raw.texts.entries()) {
    if (isMissing(text, rule)) continue;
    if (isDigitCode(text)) {
      digitCells += raw.counts[code];
      codes.push(text);
    } else if (!parseWritten(text)) {
      others += raw.counts[code];
      // A few IDs that look like numbers need not have all the others read.
      if (strays.push(text) > MOST_LABELS && others > numbers + digitCodes) return false;
    }
  }
  const filled = numbers + digitCells + others;
  if (digitCells > 0 && areCodes(raw, codes, digitCells / filled)) return false;
  if (others === 0) return true;
  if (someValues(raw).size <= FEW_VALUES) {
    const areFew = others < filled / 2 && (others < 3 || others <= filled / 10);
    return areFew && !strays.every((text) => RANGE_LABEL.test(text));
  }
  // Many measurements with one or two labels, such as "<LOD", are still measurements.
  return strays.length <= MOST_LABELS || others <= filled / 5;
}
