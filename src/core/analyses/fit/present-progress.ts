import { t } from '@vscode/l10n';
import type { TracePoint } from '../../model/trace';
import { chartBlock, guide, type Axis, type ChartBlock, type Series } from '../../report/report';
import { methodName } from '../../settings/names';
import type { FitBasis } from './estimates';

export interface Run {
  label: string;
  points: readonly TracePoint[];
  /** How many of them are drawn, if not all. */
  drawn?: number;
}

/** The horizontal axis of a training chart. It spans whole runs, however much of them is drawn. */
export interface Clock {
  axis: Axis & { min: number; max: number };
  at: (point: TracePoint) => number;
}

/** Where one run is many times as long as another, only a logarithmic axis shows both. */
export function clockOf(runs: readonly Run[], title: string, read: (point: TracePoint) => number): Clock {
  const ends = runs.map(({ points }) => read(points[points.length - 1]));
  const max = Math.max(1, ...ends.map(Math.ceil));
  if (runs.length === 1 || max <= 10 * Math.max(1, Math.min(...ends)))
    return { axis: { title, min: 0, max, scale: 'whole' }, at: read };
  return {
    axis: { title: t('{0} + 1, on a log scale', title), min: 1, max: max + 1, scale: 'log' },
    at: (point) => read(point) + 1,
  };
}

export const roundClock = (runs: readonly Run[]): Clock => clockOf(runs, t('Round'), ({ round }) => round);

/** A line through values that leap up and down in every round would be a solid block. */
export function markFor(values: readonly number[]): 'line' | 'points' {
  const leap = (Math.max(...values) - Math.min(...values)) / 20;
  const moves = values.slice(1).map((value, at) => value - values[at]);
  return moves.filter((move, at) => move * moves[at - 1] < 0 && Math.abs(move) > leap).length > 40 ? 'points' : 'line';
}

function lines(runs: readonly Run[], clock: Clock, figure: 'accuracy' | 'logLik'): Series[] {
  return runs.map(({ label, points, drawn }) => ({
    name: label,
    mark: markFor(points.map((point) => point[figure])),
    x: points.slice(0, drawn).map(clock.at),
    y: points.slice(0, drawn).map((point) => point[figure]),
  }));
}

export function accuracyChart(
  runs: readonly Run[],
  clock: Clock,
  baseline: number,
  range: Partial<Axis> = {},
): ChartBlock {
  const series = [
    ...lines(runs, clock, 'accuracy'),
    guide(t('Baseline'), [clock.axis.min, clock.axis.max], [baseline, baseline]),
  ];
  // An axis with no height would repeat one label.
  const isFlat = runs.every(({ points }) => points.every(({ accuracy }) => Math.abs(accuracy - baseline) < 1e-9));
  return chartBlock(
    'accuracy',
    t('Accuracy by iteration'),
    clock.axis,
    { title: t('Training accuracy'), scale: 'percent', ...(isFlat && { min: 0, max: 1 }), ...range },
    series,
  );
}

export function logLikChart(
  runs: readonly Run[],
  clock: Clock,
  reference: { name: string; value: number },
  range: Partial<Axis> = {},
): ChartBlock {
  const series = [
    ...lines(runs, clock, 'logLik'),
    guide(reference.name, [clock.axis.min, clock.axis.max], [reference.value, reference.value]),
  ];
  return chartBlock(
    'log-likelihood',
    t('Log-likelihood by iteration'),
    clock.axis,
    { title: t('Log-likelihood'), ...range },
    series,
  );
}

export const runsOf = ({ options, trace }: FitBasis): Run[] => [{ label: methodName(options.method), points: trace }];
