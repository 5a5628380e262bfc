import { t } from '@vscode/l10n';
import { labelOfTerm, plainLabel } from '../../../model/coding/term-labels';
import { contrasts } from '../../../model/effects/contrasts';
import { doseResponse, type DoseResponse } from '../../../model/effects/curve';
import { predictorTests, type PredictorTests } from '../../../model/effects/predictor-tests';
import { predictorsOf, type Predictor } from '../../../model/effects/predictors';
import type { Estimate } from '../../../model/inference/wald';
import { ratioFigure, type Cell } from '../../../report/figures';
import { attempt, info } from '../../../report/notice';
import { chartBlock, guide, noticeSection, tableBlock, type Block, type Series } from '../../../report/report';
import { levelEquation, outcomeLabel } from '../../../table/labels';
import { formatAlike } from '../../../text/format';
import { inProse, listed, pValue, sentences } from '../../../text/phrases';
import { conditionsText, withUnit } from '../effect-rows';
import type { FitBasis } from '../estimates';
import { emptyCellsOf } from '../fitted';
import { inView, type Result } from './result';

type Spline = DoseResponse & Pick<PredictorTests, 'overall' | 'nonlinear'>;

function lineName({ where, outcome }: Spline['lines'][number], basis: FitBasis): string {
  const parts = [outcome && levelEquation(basis.labels, basis.outcome, outcome), conditionsText(basis.labels, where)];
  return listed(parts.filter(Boolean) as string[]) || t('Odds ratio');
}

function describeSpline({ name, knots, reference, overall, nonlinear }: Spline, basis: FitBasis): string {
  const { labels, oddsRatios } = basis;
  const others = [...new Set(oddsRatios.filter((own) => own.name !== name).map((own) => plainLabel(labels, own.name)))];
  return sentences(
    t('The reference value is {0}.', withUnit(labels, name, reference)),
    knots.length > 0 && t('Restricted cubic spline with knots at {0}.', inProse(formatAlike(knots))),
    others.length > 0 && t('Adjusted for {0}.', inProse(others)),
    overall && nonlinear && t('Overall {0}; for non-linearity, {1}.', pValue(overall.p), pValue(nonlinear.p)),
  );
}

/** A band may reach very far where rows are few, and must not flatten the curve. */
const BAND_REACH = Math.log(8);

function splineChart(spline: Spline, basis: FitBasis): Block {
  const { name, x, lines, knots, histogram } = spline;
  const ratios = (estimates: readonly Estimate[], key: 'estimate' | 'ciLow' | 'ciHigh'): number[] =>
    estimates.map((own) => (own.estimate === 0 ? 1 : Math.exp(own[key])));
  const all = lines.flatMap(({ curve }) => curve).filter(({ estimate }) => Number.isFinite(estimate));
  const centres = [0, ...all.map(({ estimate }) => estimate)];
  const low = Math.max(Math.min(...centres) - BAND_REACH, Math.min(...centres, ...all.map(({ ciLow }) => ciLow || 0)));
  const high = Math.min(
    Math.max(...centres) + BAND_REACH,
    Math.max(...centres, ...all.map(({ ciHigh }) => ciHigh || 0)),
  );
  const series = lines.flatMap((line, colour): Series[] => {
    const y = ratios(line.curve, 'estimate');
    return [
      { name: lineName(line, basis), mark: 'line', colour, x, y },
      {
        name: t('95% CI'),
        mark: 'band',
        colour,
        x,
        y,
        low: ratios(line.curve, 'ciLow'),
        high: ratios(line.curve, 'ciHigh'),
      },
    ];
  });
  const onKnots = lines.flatMap((line) => ratios(line.atKnots, 'estimate'));
  const ends: [number, number] = [x[0], x[x.length - 1]];
  return chartBlock(
    `spline:${name}`,
    t('Odds ratio for {0}, by {1}', outcomeLabel(basis), plainLabel(basis.labels, name)),
    { title: labelOfTerm(basis.labels, name), min: ends[0], max: ends[1] },
    // The foot of the chart is left to the histogram.
    {
      title: t('Odds ratio'),
      scale: 'log',
      min: Math.exp(low - 0.2 * (high - low)),
      max: Math.exp(high + 0.02 * (high - low)),
    },
    [
      ...(knots.length > 0
        ? [{ name: t('Knots'), mark: 'knots' as const, x: lines.flatMap(() => knots), y: onKnots }]
        : []),
      ...series,
      guide('', ends, [1, 1]),
      {
        name: t('Rows'),
        mark: 'density',
        // The greatest value may open a bin of its own, past the end of the axis.
        x: histogram.counts.map((_, bin) => Math.min(ends[1], histogram.start + (bin + 0.5) * histogram.width)),
        y: histogram.counts,
      },
    ],
    {
      notes: [
        sentences(
          t(
            'Shading is the 95% confidence interval, and the bars show where the data lie, from the 1st to the 99th percentile.',
          ),
          describeSpline(spline, basis),
        ),
      ],
    },
  );
}

function splineTable(spline: Spline, basis: FitBasis): Block {
  const { name, knots, lines } = spline;
  const cell = (own: Estimate): Cell => (own.estimate === 0 ? t('Reference') : ratioFigure(own));
  return tableBlock(
    `spline-knots:${name}`,
    t('Odds ratios at the knots of {0}', plainLabel(basis.labels, name)),
    [
      labelOfTerm(basis.labels, name),
      ...lines.map((line) => (lines.length > 1 ? lineName(line, basis) : t('OR (95% CI)'))),
    ],
    formatAlike(knots).map((knot, at) => [knot, ...lines.map(({ atKnots }) => cell(atKnots[at]))]),
    { notes: [describeSpline(spline, basis)] },
  );
}

export const splinesResult: Result<{ splines?: Spline[] }> = {
  views: inView('effects'),
  async compute({ context, fit, inference, kept, notify }) {
    const all = predictorsOf(fit.setup);
    const isCurve = ({ shape }: Predictor): boolean => shape === 'curve';
    if (!all.some(isCurve) || !inference.covariance) return {};
    const tests = await kept('curve-tests', (job) => predictorTests(job, { fit, inference }, isCurve));
    const contrast = contrasts({ fit, inference }, await emptyCellsOf(context, fit));
    const splines = all.filter(isCurve).flatMap((predictor, at) => {
      const { value, problem } = attempt(() => doseResponse(fit.setup, contrast, predictor, all));
      if (problem) notify({ ...problem, severity: 'warning' });
      return value ? { ...value, overall: tests[at].overall, nonlinear: tests[at].nonlinear } : [];
    });
    return { splines };
  },
  present({ splines = [], ...basis }) {
    const drawn = splines.filter(({ lines }) => lines.length > 0);
    const crowded = splines
      .filter(({ lines }) => lines.length === 0)
      .map(({ name }) =>
        info(
          'not-available',
          t('{0} interacts with too many combinations of values to list.', labelOfTerm(basis.labels, name)),
        ),
      );
    const tables = drawn.filter(({ knots }) => knots.length > 0).map((own) => splineTable(own, basis));
    return [
      {
        id: 'splines',
        blocks: [...noticeSection('', crowded).blocks, ...drawn.map((own) => splineChart(own, basis)), ...tables],
      },
    ];
  },
};
