import { isMissing, type MissingRule } from './missing';
import { isDigitCode, parseNumber, parseWritten } from './numbers';
import type { RawColumn } from './read-cells';

/** More different numbers than this are measurements, not codes. */
const FEW_VALUES = 12;
const MOST_LABELS = 5;
const RANGE_LABEL = /^(?:[<>≤≥]=?\s*\d+|\d+\s*(?:\+|(?:-|–|to)\s*\d+|(?:or|and) \p{L}+|个?及?以[上下]))$/iu;

/** The first few different values, which is all that the rules below need. */
function someValues(raw: RawColumn): Set<number> {
  const values = new Set<number>();
  const add = (value: number): boolean => (Number.isNaN(value) ? false : values.add(value).size > FEW_VALUES);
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

/** Whether a column holds numbers, perhaps with stray cells, or else categories, codes or dates. */
export function holdsNumbers(raw: RawColumn, rule: MissingRule): boolean {
  let [others, digitCells] = [0, 0];
  const [strays, codes] = [[] as string[], [] as string[]];
  const { numbers, digitCodes } = raw.evidence;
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
