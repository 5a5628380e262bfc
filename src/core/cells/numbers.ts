import type { DecimalMark } from '../spec/analysis';
import { halfWidth } from '../table/spellings';

/** A number as a person or a spreadsheet writes it. Each reading is NaN where the cell does not allow it. */
export interface WrittenNumber {
  withPoint: number;
  withComma: number;
  /** A currency or percent sign, or ''. */
  unit: string;
  /** Its digits after the last point or comma. */
  decimals: string;
}

export const UNIT_WORDS = ['kr.', 'kr', 'zł', 'Kč', 'CHF', 'EUR', 'USD', 'GBP', 'CNY', 'RMB', 'JPY'];
const UNIT = String.raw`(?:[A-Z]{1,2})?\p{Sc}|%|元|円|${UNIT_WORDS.join('|').replace('.', '[.]')}`;
const WRITTEN = new RegExp(
  String.raw`^([-+]?)\s?(${UNIT})?\s*([-+(]?)([\d.,](?:[\d.,'’\s]*[\d.,])?)([eE][-+]?\d+)?([-)]?)\s?(${UNIT})?$`,
  'u',
);

/** Groups of three, or the Indian groups of two before a last three. */
function digitsPattern(decimal: string, thousands: string): RegExp {
  const grouped = String.raw`[1-9]\d{0,2}([${thousands}'’\s])(?:\d{3}\2)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3}`;
  return new RegExp(String.raw`^(\d*|${grouped})(?:[${decimal}](\d*))?$`);
}

const POINT_DIGITS = digitsPattern('.', ',');
const COMMA_DIGITS = digitsPattern(',', '.');

function readDigits(digits: string, pattern: RegExp, exponent: string): number {
  const match = pattern.exec(digits);
  const value = match ? Number(`${match[1].replace(/\D/g, '')}.${match[3] ?? ''}${exponent}`) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

const toAscii = (cell: string): string => halfWidth(cell).replace(/[−–]/g, '-');

export function parseWritten(cell: string): WrittenNumber | undefined {
  // Words, IDs and times are ruled out cheaply: no unit has four letters.
  if (cell.length > 400 || /[A-Za-z]{4}|:/.test(cell)) return undefined;
  const text = toAscii(cell);
  const isBracketed = text.startsWith('(') && text.endsWith(')');
  const match = WRITTEN.exec(isBracketed ? text.slice(1, -1) : text);
  if (!match) return undefined;
  const [, before, prefix, inner, digits, exponent = '', after, suffix] = match;
  const signs = (isBracketed ? '()' : '') + before + inner + after;
  if (!['', '+', '-', '()'].includes(signs) || (prefix && suffix)) return undefined;
  const sign = signs === '' || signs === '+' ? 1 : -1;
  const withPoint = sign * readDigits(digits, POINT_DIGITS, exponent);
  const withComma = sign * readDigits(digits, COMMA_DIGITS, exponent);
  return Number.isNaN(withPoint) && Number.isNaN(withComma)
    ? undefined
    : { withPoint, withComma, unit: prefix ?? suffix ?? '', decimals: /[.,](\d*)$/.exec(digits)?.[1] ?? '' };
}

export function parseNumber(cell: string, decimal: DecimalMark): number {
  if (decimal === '.' && /^-?\d{1,99}(?:\.\d+)?$/.test(cell)) return Number(cell);
  return parseWritten(cell)?.[decimal === '.' ? 'withPoint' : 'withComma'] ?? NaN;
}

/** Digits that a number would not keep: a leading zero, or more than a double holds exactly. */
export const isDigitCode = (cell: string): boolean => /^(?:0\d+|-?\d{16,})$/.test(cell);

/** What a column's cells say about how its numbers are written. */
export interface NumberEvidence {
  /** Cells that are numbers under either decimal mark. */
  numbers: number;
  /** Cells that are digits, but not counted as numbers. */
  digitCodes: number;
  pointOnly: number;
  commaOnly: number;
  /** Cells such as 1.234 and 1,234, which each mark reads differently. */
  ambiguousPoint: number;
  ambiguousComma: number;
  percents: number;
  currencies: string[];
  /** Every character besides digits and signs in the cells that are not plain numbers. */
  symbols: string;
  /** A bit for each count of decimals that a cell has, and for each at which one ends in a needless 0, as 1.10 does. */
  widths: number;
  paddedWidths: number;
}

export function noEvidence(): NumberEvidence {
  return {
    numbers: 0,
    digitCodes: 0,
    pointOnly: 0,
    commaOnly: 0,
    ambiguousPoint: 0,
    ambiguousComma: 0,
    percents: 0,
    currencies: [],
    symbols: '',
    widths: 0,
    paddedWidths: 0,
  };
}

export function addEvidence(total: NumberEvidence, more: NumberEvidence): void {
  total.numbers += more.numbers;
  total.digitCodes += more.digitCodes;
  total.pointOnly += more.pointOnly;
  total.commaOnly += more.commaOnly;
  total.ambiguousPoint += more.ambiguousPoint;
  total.ambiguousComma += more.ambiguousComma;
  total.percents += more.percents;
  for (const sign of more.currencies) if (!total.currencies.includes(sign)) total.currencies.push(sign);
  noteSymbols(total, more.symbols);
  total.widths |= more.widths;
  total.paddedWidths |= more.paddedWidths;
}

/** Whether any cell has a decimal mark, under one reading or the other. */
export const hasFractions = ({ pointOnly, commaOnly, ambiguousPoint, ambiguousComma }: NumberEvidence): boolean =>
  pointOnly + commaOnly + ambiguousPoint + ambiguousComma > 0;

export function noteSymbols(evidence: NumberEvidence, cell: string): void {
  for (const character of cell.replace(/\d[eE][-+]?\d+|^[-+]|\d/g, ''))
    if (!evidence.symbols.includes(character)) evidence.symbols += character;
}

export function noteDecimals(evidence: NumberEvidence, count: number, endsInZero: boolean): void {
  evidence.widths |= 1 << count;
  evidence.paddedWidths |= +(endsInZero && count > 1) << count;
}

/** Whether one value could be written with two lengths of decimals, which a program that prints numbers never does. */
export const mayRepeatValues = ({ widths, paddedWidths }: NumberEvidence): boolean =>
  paddedWidths !== 0 && Math.clz32(widths & -widths) > Math.clz32(paddedWidths);

export function noteWritten(
  evidence: NumberEvidence,
  { withPoint, withComma, unit, decimals }: WrittenNumber,
  times: number,
): void {
  evidence.numbers += times;
  if (decimals !== '') noteDecimals(evidence, decimals.length, decimals.endsWith('0'));
  if (Number.isNaN(withComma)) evidence.pointOnly += times;
  else if (Number.isNaN(withPoint)) evidence.commaOnly += times;
  else if (Math.abs(withPoint) < Math.abs(withComma)) evidence.ambiguousPoint += times;
  else if (withPoint !== withComma) evidence.ambiguousComma += times;
  if (unit === '%') evidence.percents += times;
  else if (unit !== '' && !evidence.currencies.includes(unit)) evidence.currencies.push(unit);
}
