import { t } from '@vscode/l10n';
import type { TracePoint } from '../../model/trace';
import {
  type Axis,
  type Block,
  chartBlock,
  guide,
  noticeSection,
  type Report,
  reportOf,
  type Series,
  tableBlock,
} from '../../report/report';
import { methodName } from '../../settings/names';
import { formatNumber } from '../../text/format';
import {
  accuracyChart,
  type Clock,
  clockOf,
  logLikChart,
  markFor,
  roundClock,
  type Run,
} from '../fit/present-progress';
import { fittedSigmoidChart } from '../sigmoid/present';
import type { TrainingResult } from './compute';

export interface Frame {
  /** The round or the time that is on screen. */
  moment: number;
  clock: 'round' | 'time';
  /** The two number predictors of the boundary plot. */
  axes?: [string, string];
}

const MOST_LINES = 10;
const SIGMOID_EDGE = 8;

/** Axes span the whole run, so that they hold still while it plays. */
function spanning(values: readonly number[]): Pick<Axis, 'min' | 'max'> {
  const [low, high] = values.reduce(
    ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [Infinity, -Infinity],
  );
  const margin = (high - low) / 20 || 0.1;
  return { min: low - margin, max: high + margin };
}

/** Every moment at which some run has a point, in order. */
export const timelineOf = ({ runs }: TrainingResult, clock: Frame['clock']): number[] =>
  [...new Set(runs.flatMap(({ points }) => points.map((point) => point[clock])))].sort((a, b) => a - b);

/** A run so far. Its start is always there. */
export const pathUntil = (points: readonly TracePoint[], { clock, moment }: Frame): TracePoint[] =>
  points.filter((point, at) => at === 0 || point[clock] <= moment);

const timeClock = (runs: readonly Run[]): Clock => clockOf(runs, t('Milliseconds'), ({ time }) => time);

const linear = ({ x, offset }: TrainingResult['cases'][number], weights: readonly number[]): number =>
  x.reduce((total, value, at) => total + value * weights[at], offset);

function sigmoidFrame({ cases, classLabels }: TrainingResult, { coefficients }: TracePoint): Block {
  const etas = cases.map((own) => linear(own, coefficients));
  const stripes = cases.map(({ outcome }, at) => ({
    eta: Math.max(-SIGMOID_EDGE, Math.min(SIGMOID_EDGE, etas[at])),
    events: outcome,
    others: 1 - outcome,
  }));
  const chart = fittedSigmoidChart(
    [...stripes, ...[-1, 1].map((side) => ({ eta: side * SIGMOID_EDGE, events: 0, others: 0 }))],
    classLabels,
    0.5,
  );
  return { ...chart, notes: [t('Rows beyond ±{0} are drawn at the edge.', SIGMOID_EDGE)] };
}

/** The line on which the probability is 1/2, with every other column at its mean. */
function boundaryFrame(
  { cases, names, numberNames, classLabels, best }: TrainingResult,
  now: TracePoint,
  axes?: [string, string],
): Block[] {
  const [i, j] = (axes?.every((name) => numberNames.includes(name)) ? axes : numberNames.slice(0, 2)).map((name) =>
    names.indexOf(name),
  );
  if (j === undefined || i === j) return [];
  const [xs, ys] = [i, j].map((column) => spanning(cases.map(({ x }) => x[column])));
  const ends: [number, number] = [xs.min ?? 0, xs.max ?? 0];
  const heights = (weights: readonly number[]): [number, number] => {
    const rest =
      cases.reduce((total, own) => total + linear(own, weights) - own.x[i] * weights[i] - own.x[j] * weights[j], 0) /
      cases.length;
    return [-(rest + weights[i] * ends[0]) / weights[j], -(rest + weights[i] * ends[1]) / weights[j]];
  };
  const points = classLabels.map((name, k): Series => {
    const own = cases.filter(({ outcome }) => outcome === k);
    return {
      name,
      mark: 'points',
      colour: k,
      x: own.map(({ x }) => x[i]),
      y: own.map(({ x }) => x[j]),
      counts: own.map(() => 1),
    };
  });
  const series: Series[] = [
    { name: t('Boundary'), mark: 'line', colour: 2, x: ends, y: heights(now.coefficients) },
    guide(t('Maximum likelihood'), ends, heights(best.coefficients)),
    ...points,
  ];
  return [
    chartBlock('boundary', t('Decision boundary'), { title: names[i], ...xs }, { title: names[j], ...ys }, series, {
      notes: [t('Other predictors are at their means. A boundary outside the data is not visible.')],
    }),
  ];
}

function contourFrame({ contour, names, best, runs }: TrainingResult, path: readonly TracePoint[]): Block[] {
  if (!contour) return [];
  const [i, j] = contour.terms;
  const curves = contour.curves.map(({ drop, x, y }): Series => ({
    name: formatNumber(best.logLik - drop),
    mark: 'contour',
    x: x.map((value) => value + best.coefficients[i]),
    y: y.map((value) => value + best.coefficients[j]),
  }));
  const axis = (k: number, key: 'x' | 'y'): Axis => ({
    title: t('Weight of {0}', names[k]),
    ...spanning([
      ...runs[0].points.map(({ coefficients }) => coefficients[k]),
      best.coefficients[k],
      ...curves.slice(0, 2).flatMap((curve) => curve[key]),
    ]),
  });
  const through = (points: readonly TracePoint[]): Pick<Series, 'x' | 'y'> => ({
    x: points.map(({ coefficients }) => coefficients[i]),
    y: points.map(({ coefficients }) => coefficients[j]),
  });
  const series: Series[] = [
    { name: t('Now'), mark: 'points', colour: 1, ...through(path.slice(-1)) },
    { name: t('Maximum likelihood'), mark: 'points', colour: 2, x: [best.coefficients[i]], y: [best.coefficients[j]] },
    { name: t('Path'), mark: 'line', colour: 0, ...through(path) },
    ...curves,
  ];
  return [
    chartBlock('contours', t('Likelihood contours'), axis(i, 'x'), axis(j, 'y'), series, {
      notes: [t('Contours hold the other weights at their best values.')],
    }),
  ];
}

/** Every chart of the Training page at one moment of the run. */
export function presentFrame(result: TrainingResult, frame: Frame): Report {
  const { names, best, baselineAccuracy, cases } = result;
  const whole = result.runs.map(({ method, points }) => ({ label: methodName(method), points }));
  const own = whole[0].points;
  const path = pathUntil(own, frame);
  const now = path[path.length - 1];
  const [clock, ownClock] = [whole, whole.slice(0, 1)].map(frame.clock === 'time' ? timeClock : roundClock);
  const runs = whole.map((run) => ({ ...run, drawn: pathUntil(run.points, frame).length }));
  const all = whole.flatMap(({ points }) => points);
  const lines = names
    .slice(0, MOST_LINES)
    .map((name, k): Series => ({
      name,
      mark: markFor(own.map(({ coefficients }) => coefficients[k])),
      x: path.map(ownClock.at),
      y: path.map(({ coefficients }) => coefficients[k]),
    }));
  return reportOf(t('Training'), [
    {
      id: 'progress',
      blocks: [
        logLikChart(
          runs,
          clock,
          { name: t('Maximum likelihood'), value: best.logLik },
          spanning([best.logLik, ...all.map(({ logLik }) => logLik)]),
        ),
        accuracyChart(
          runs,
          clock,
          baselineAccuracy,
          spanning([baselineAccuracy, ...all.map(({ accuracy }) => accuracy)]),
        ),
      ],
    },
    noticeSection('notices', result.notices),
    {
      id: 'frame',
      blocks: [
        chartBlock(
          'weights',
          t('Weights by iteration'),
          ownClock.axis,
          { title: t('Weight'), ...spanning(own.flatMap(({ coefficients }) => coefficients.slice(0, MOST_LINES))) },
          lines,
          {
            notes:
              names.length > MOST_LINES
                ? [t('Only the first {0} weights are drawn. The table has more.', MOST_LINES)]
                : [],
          },
        ),
        ...(cases.length > 0
          ? [sigmoidFrame(result, now), ...boundaryFrame(result, now, frame.axes), ...contourFrame(result, path)]
          : []),
        tableBlock(
          'weights-now',
          t('Weights'),
          [t('Term'), t('Now'), t('Maximum likelihood')],
          names.map((name, k) => [name, formatNumber(now.coefficients[k], 6), formatNumber(best.coefficients[k], 6)]),
        ),
      ],
    },
  ]);
}
