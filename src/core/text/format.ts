// Numbers look the same in every interface language and on every computer, so nothing here asks for a locale.

export const ABSENT = '—';

type Figure = number | null | undefined;

const exists = (value: Figure): value is number => value != null && !Number.isNaN(value);

const withThousands = (digits: string): string =>
  digits.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

export function formatCount(value: Figure): string {
  return exists(value) ? withThousands(String(Math.round(value))) : ABSENT;
}

export function formatFixed(value: Figure, decimals: number): string {
  if (!exists(value)) return ABSENT;
  return Math.abs(value) >= 1e9
    ? formatNumber(value)
    : withThousands(value.toFixed(decimals).replace(/^-(?=[0.]+$)/, ''));
}

/** A statistic to so many significant digits, never rounding away whole units. */
export function formatNumber(value: Figure, digits = 4): string {
  if (!exists(value)) return ABSENT;
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '-∞';
  if (value === 0) return '0';
  const magnitude = Math.floor(Math.log10(Math.abs(value)));
  if (magnitude < -4 || magnitude >= 9) return value.toExponential(digits - 1);
  return formatFixed(value, Math.max(0, digits - 1 - magnitude));
}

/** A value on the data's own scale, without trailing zeros. */
export function formatValue(value: Figure, digits = 7): string {
  if (!exists(value)) return ABSENT;
  if (Number.isInteger(value)) return String(value);
  // Whole units are never rounded away, nor at full precision are the cents of a large amount.
  const isLarge = Math.abs(value) >= 10 ** (digits - (digits >= 7 ? 2 : 0));
  return String(Number(isLarge ? value.toFixed(digits >= 7 ? 2 : 0) : value.toPrecision(digits)));
}

/** A ratio, with enough decimals to show how far it lies from 1. */
export function formatRatio(value: Figure): string {
  if (!exists(value)) return ABSENT;
  const gap = Math.abs(value - 1);
  if (gap === 0 || gap >= 0.1) return formatNumber(value, 3);
  return formatFixed(value, Math.min(8, 1 - Math.floor(Math.log10(gap))));
}

export function formatPercent(share: Figure, decimals = 1): string {
  return exists(share) ? `${(100 * share).toFixed(decimals)}%` : ABSENT;
}

export function formatP(p: Figure): string {
  if (!exists(p)) return ABSENT;
  if (p < 0.001) return '<0.001';
  // 0.0496 must not read as 0.050 beside an interval that excludes the null value.
  return p.toFixed(p.toFixed(3) === '0.050' ? 4 : 3);
}

/** Cuts text from the data to a length that suits a sentence or a label. */
export function shorten(text: string, length = 60): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** Rising values with the same decimals: enough for two digits of the smallest gap, and none that no value needs. */
export function formatAlike(values: readonly number[]): string[] {
  const gap = Math.min(...values.slice(1).map((value, at) => value - values[at]));
  let decimals = Math.max(0, Math.min(12, 1 - Math.floor(Math.log10(gap))));
  while (decimals > 0 && values.every((value) => value.toFixed(decimals).endsWith('0'))) decimals--;
  return values.map((value) => formatFixed(value, decimals));
}

/** For an AUC, a probability and their like. */
export const formatMeasure = (value: number | undefined): string => formatFixed(value, 3);
