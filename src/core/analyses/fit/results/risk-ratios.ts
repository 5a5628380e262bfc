import { t } from '@vscode/l10n';
import { labelOfTerm } from '../../../model/coding/term-labels';
import { riskRatios, type RiskRatio } from '../../../model/inference/margins';
import { ratioFigure } from '../../../report/figures';
import { tableBlock } from '../../../report/report';
import { formatFixed, formatP, formatPercent } from '../../../text/format';
import { interval } from '../../../text/phrases';
import { emptyCellsOf } from '../fitted';
import { inView, type Result } from './result';

export const riskRatiosResult: Result<{ riskRatios: RiskRatio[] }> = {
  views: inView('effects'),
  optional: 'risk-ratios',
  async compute({ context, fit, inference, kept }) {
    if (!inference.covariance || fit.separation) return undefined;
    const cells = await emptyCellsOf(context, fit);
    return { riskRatios: await kept('risk-ratios', (job) => riskRatios(job, { fit, inference }, cells)) };
  },
  present({ riskRatios: ratios = [], labels }) {
    const points = (share: number): string => formatFixed(100 * share, 1);
    const table = tableBlock(
      'risk-ratios',
      t('Adjusted risk ratios and differences'),
      [
        t('Predictor'),
        t('Risk'),
        t('Risk at the reference'),
        t('Risk ratio (95% CI)'),
        t('Difference, points (95% CI)'),
        t('p'),
      ],
      ratios.map(({ term, risk, referenceRisk, difference, ...ratio }) => [
        labelOfTerm(labels, term),
        formatPercent(risk),
        formatPercent(referenceRisk),
        ratioFigure(ratio),
        t('{0} ({1})', points(difference.estimate), interval(difference.ciLow, difference.ciHigh, points)),
        formatP(ratio.p),
      ]),
      {
        notes: [
          t(
            'Each risk is the mean predicted probability with everybody at that level. Intervals are by the delta method, and p is for the ratio. Risks mean nothing if rows were sampled by their outcome, as in a case-control study.',
          ),
        ],
      },
    );
    return ratios.length > 0 ? [{ id: 'risk-ratios', blocks: [table] }] : [];
  },
  describe: () => [
    t('Adjusted risk ratios and differences were obtained by standardisation, with delta-method intervals.'),
  ],
};
