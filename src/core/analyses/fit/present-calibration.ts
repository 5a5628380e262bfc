import { t } from '@vscode/l10n';
import { chartBlock, guide, type Block, type Series } from '../../report/report';
import { roundWidth } from '../../stats/summary';
import { formatFixed } from '../../text/format';
import { sentences } from '../../text/phrases';
import type { Measured } from './present-performance';

/** The last set's curve has the band. An earlier one shows what it was corrected from. */
export function calibrationChart(id: string, title: string, sets: readonly Measured[]): Block {
  const deciles = sets.find(({ performance }) => performance.deciles)?.performance.deciles ?? [];
  const predicted = deciles.map(({ expected, count }) => expected / count);
  const observed = deciles.map(({ events, count }) => events / count);
  const curves = sets.map(({ performance }) => performance.calibration?.curve ?? []);
  const top = Math.min(
    1,
    Math.ceil(20 * Math.max(...predicted, ...observed, ...curves.flat().map((point) => point.predicted))) / 20,
  );
  const lines = curves.flatMap((curve, at): Series[] => {
    const line = {
      x: curve.map((point) => point.predicted),
      y: curve.map((point) => point.observed),
      colour: sets.length - 1 - at,
    };
    const band = { low: curve.map(({ low }) => low), high: curve.map(({ high }) => high) };
    return curve.length === 0
      ? []
      : [
          { ...line, name: sets.length > 1 ? sets[at].label : t('Smooth curve'), mark: 'line' },
          ...(at === sets.length - 1 ? [{ ...line, ...band, name: t('95% CI'), mark: 'band' } as const] : []),
        ];
  });
  const { calibrationSlope, calibrationIntercept, rateLimits: hasBand } = sets[sets.length - 1].performance;
  const note = sentences(
    t('Slope {0}, intercept {1}.', formatFixed(calibrationSlope, 2), formatFixed(calibrationIntercept, 2)),
    lines.length > 0 && t('The curve is a restricted cubic spline in the linear predictor.'),
    lines.length > 0 && hasBand && t('The band is its 95% confidence interval.'),
  );
  return chartBlock(
    id,
    title,
    { title: t('Predicted probability'), min: 0, max: top },
    { title: t('Observed proportion'), min: 0, max: top },
    [
      ...lines,
      { name: t('Tenths of risk'), mark: 'points', colour: 2, x: predicted, y: observed },
      guide(t('Perfect calibration'), [0, top], [0, top]),
    ],
    { notes: [note] },
  );
}

/** Up to the threshold past which the model treats almost nobody. */
export function decisionChart(id: string, title: string, sets: readonly Measured[]): Block {
  const curves = sets.map(({ performance }) => performance.decisionCurve ?? []);
  const [all] = curves;
  const highest = Math.max(...curves.flat().map(({ netBenefit, treatAll }) => Math.max(netBenefit, treatAll)), 0.001);
  const reach = Math.max(
    ...curves.map((curve) => curve.findLast(({ netBenefit }) => netBenefit > highest / 200)?.threshold ?? 0),
  );
  const x = all.map(({ threshold }) => threshold);
  const max = Math.min(1, Math.ceil(10 * reach + 0.5) / 10);
  const step = roundWidth(highest / 6);
  return chartBlock(
    id,
    title,
    { title: t('Threshold probability'), min: 0, max, scale: 'percent' },
    { title: t('Net benefit'), min: -step, max: Math.ceil(highest / step) * step, tickStep: step },
    [
      ...curves.map((curve, at): Series => ({
        name: sets.length > 1 ? sets[at].label : t('Model'),
        mark: 'line',
        colour: sets.length - 1 - at,
        x,
        y: curve.map(({ netBenefit }) => netBenefit),
      })),
      { name: t('Treat all'), mark: 'line', colour: 2, x, y: all.map(({ treatAll }) => treatAll) },
      guide(t('Treat none'), [0, 1], [0, 0]),
    ],
  );
}

export const describeCalibration = (): string =>
  t(
    "Discrimination was measured by the AUC, with DeLong's interval; calibration by its slope, its intercept and a smooth curve; and usefulness by decision-curve analysis. Proportions have Wilson's intervals.",
  );
