import { t } from '@vscode/l10n';
import type { TracePoint } from '../../model/trace';
import { type Axis, type ChartBlock, chartBlock, guide, type Series } from '../../report/report';

export interface Run {
  label: string;
  points: readonly TracePoint[];
}

/** The horizontal axis of a training chart. It spans whole runs, however much of them is drawn. */
export interface Clock {
  axis: Axis & { min: number; max: number };
  at: (point: TracePoint) => number;
}

export function roundClock(runs: readonly Run[]): Clock {
  return {
    axis: {
      title: t('Round'),
      min: 0,
      max: Math.max(1, ...runs.map(({ points }) => points[points.length - 1].round)),
      scale: 'whole',
    },
    at: ({ round }) => round,
  };
}

function lines(runs: readonly Run[], clock: Clock, figure: 'accuracy' | 'logLik'): Series[] {
  return runs.map(({ label, points }) => ({
    name: label,
    mark: 'line',
    x: points.map(clock.at),
    y: points.map((point) => point[figure]),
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
  return chartBlock(
    'accuracy',
    t('Accuracy by iteration'),
    clock.axis,
    { title: t('Training accuracy'), scale: 'percent', ...range },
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
