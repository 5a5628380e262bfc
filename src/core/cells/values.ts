import type { DecimalMark } from '../spec/analysis';

// Cells of the files that store numbers as numbers. Dates are text here, so that one set of rules reads them.
/** Null and NaN are empty. */
export type Value = string | number | bigint | boolean | null;

/** A value as a CSV file would have it. */
export function valueText(value: Value, decimal: DecimalMark = '.'): string {
  if (value === null || Number.isNaN(value)) return '';
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return typeof value === 'number' && decimal === ',' ? String(value).replace('.', ',') : String(value);
}

/** A time of day alone. */
export const timeText = (seconds: number): string =>
  new Date(1000 * seconds).toISOString().slice(11, 23).replace('.000', '');
