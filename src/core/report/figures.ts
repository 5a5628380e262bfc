// Cells whose decimals are settled for a whole column, and can be set again.
import { t } from '@vscode/l10n';
import { ABSENT, formatFixed, formatNumber } from '../text/format';
import { interval } from '../text/phrases';

export interface Figure {
  /** A ratio is positive and read against 1. An estimate shows significant digits until it is given decimals. */
  kind: 'ratio' | 'estimate';
  value?: number;
  limits?: [low: number, high: number];
}

export type Cell = string | Figure;

export const ratioFigure = ({
  estimate,
  ciLow,
  ciHigh,
}: {
  estimate: number;
  ciLow: number;
  ciHigh: number;
}): Figure => ({ kind: 'ratio', value: Math.exp(estimate), limits: [Math.exp(ciLow), Math.exp(ciHigh)] });

export const estimateFigure = (value: number): Figure => ({ kind: 'estimate', value });
export const limitsFigure = (kind: Figure['kind'], low: number, high: number): Figure => ({
  kind,
  limits: [low, high],
});

const LARGEST_RATIO = 1000;

function ratioText(value: number, decimals: number): string {
  if (value === Infinity) return '∞';
  if (value >= LARGEST_RATIO) return `>${LARGEST_RATIO - 1}`;
  return value > 0 && value < 0.5 * 10 ** -decimals
    ? `<${formatFixed(10 ** -decimals, decimals)}`
    : formatFixed(value, decimals);
}

/** Between threads and pages NaN may have become null. */
const isKnown = (value: number | undefined): value is number => value != null && !Number.isNaN(value);

export function figureText({ kind, value, limits }: Figure, decimals: number | undefined): string {
  const text = (own: number, digits?: number): string =>
    decimals === undefined
      ? formatNumber(own, digits)
      : kind === 'ratio'
        ? ratioText(own, decimals)
        : formatFixed(own, decimals);
  const range = limits?.some(isKnown) ? interval(...limits, (own) => text(own, 3)) : undefined;
  if (!isKnown(value)) return value === undefined ? (range ?? ABSENT) : ABSENT;
  return range ? t('{0} ({1})', text(value), range) : text(value);
}

/** Two, or more where an interval would otherwise shrink to a point. */
export function ratioDecimals(figures: readonly Figure[]): number {
  const ranges = figures.flatMap(({ limits }) => (limits ? [limits] : []));
  const spans = ranges.length > 0 ? ranges : figures.map(({ value = 1 }) => [value, 2 - value].sort((a, b) => a - b));
  // Only near 1 does a narrow interval mean a small unit.
  const widths = spans.flatMap(([low, high]) => (low > 0.5 && high > low ? high - low : []));
  return Math.max(2, Math.min(6, Math.ceil(-Math.log10(Math.min(1, ...widths.slice(0, 10_000)) / 2))));
}

/** Enough for two digits of the smallest, leaving aside any that are all but 0 beside the rest. */
export function estimateDecimals(figures: readonly Figure[]): number {
  const sizes = figures
    .map(({ value = 0, limits = [0, 0] }) => Math.max(Math.abs(value), limits[1] - limits[0]))
    .filter((size) => size > 0);
  const [, next = 0] = sizes.toSorted((a, b) => a - b);
  const least = Math.max(Math.min(1, ...sizes.slice(0, 10_000)), next / 100);
  return Math.max(3, Math.min(8, 1 - Math.floor(Math.log10(least))));
}
