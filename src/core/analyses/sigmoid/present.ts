import { t } from '@vscode/l10n';
import { evenlySpaced, sigmoid } from '../../math/sigmoid';
import { type Axis, type ChartBlock, chartBlock, guide, type Series } from '../../report/report';
import type { Stripe } from '../../stats/calibration';
import { formatValue } from '../../text/format';

export const probabilityAxis = (title: string): Axis => ({ title, min: 0, max: 1, tickStep: 0.5 });

export function sigmoidLine(name: string, from: number, to: number, weight = 1, intercept = 0): Series {
  const x = evenlySpaced(from, to, 201);
  return { name, mark: 'line', colour: 2, x, y: x.map((value) => sigmoid(weight * value + intercept)) };
}

/** The textbook picture, or with other arguments its stretched and shifted forms. */
export function sigmoidChart(weight = 1, intercept = 0): ChartBlock {
  const isPlain = weight === 1 && intercept === 0;
  const name = isPlain
    ? 'σ(x) = 1 / (1 + exp(−x))'
    : `σ(${formatValue(weight)} x ${intercept < 0 ? '−' : '+'} ${formatValue(Math.abs(intercept))})`;
  const series = [sigmoidLine(name, -10, 10, weight, intercept), guide('0.5', [-10, 10], [0.5, 0.5])];
  return chartBlock(
    'plain-sigmoid',
    t('The sigmoid function'),
    { title: 'x', min: -10, max: 10 },
    probabilityAxis(t('Probability')),
    series,
  );
}

/** The sigmoid over the linear predictor, with each class's cases along its top or bottom. */
export function fittedSigmoidChart(
  stripes: readonly Stripe[],
  classLabels: readonly string[],
  threshold: number,
  more: Series[] = [],
): ChartBlock {
  const etas = [...stripes.map(({ eta }) => eta), ...more.flatMap(({ x }) => x)];
  const from = Math.floor(Math.min(-4, ...etas));
  const to = Math.ceil(Math.max(4, ...etas));
  const observed = (['others', 'events'] as const).map((key, k): Series => {
    const own = stripes.filter((stripe) => stripe[key] > 0);
    return {
      name: classLabels[k],
      mark: 'points',
      colour: k,
      x: own.map(({ eta }) => eta),
      y: own.map(() => k),
      counts: own.map((stripe) => stripe[key]),
    };
  });
  const series = [
    sigmoidLine(t('Fitted probability'), from, to),
    ...observed.filter(({ x }) => x.length > 0),
    ...more,
    guide(t('Threshold'), [from, to], [threshold, threshold]),
  ];
  return chartBlock(
    'fitted-sigmoid',
    t('Fitted sigmoid'),
    { title: t('Linear predictor z'), min: from, max: to },
    probabilityAxis(t('Probability of {0}', classLabels[1])),
    series,
  );
}
