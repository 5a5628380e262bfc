import { t } from '@vscode/l10n';
import { Z_95 } from '../../../math/distributions';
import type { Vector } from '../../../math/vectors';
import type { Fit } from '../../../model/fit';
import { influentialRows, type Influence } from '../../../model/inference/influence';
import type { ChiSquareTest } from '../../../model/inference/wald';
import { studyOf } from '../../../model/study-design/study-design';
import type { Job } from '../../../parallel/job';
import { chartBlock, guide, tableBlock, type Block } from '../../../report/report';
import { hosmerLemeshow, riskGroups, type RiskGroup } from '../../../stats/calibration';
import type { Ranking } from '../../../stats/ranking';
import { placeHeading, type Origin } from '../../../table/places';
import { formatCount, formatFixed, formatNumber, formatP } from '../../../text/format';
import { assessmentOf } from '../fitted';
import { finiteInverse, inView, optionalSection, type Result } from './result';

interface Diagnostics {
  hosmerLemeshow: ChiSquareTest;
  bins: RiskGroup[];
  influence: Influence[];
}

async function diagnose(job: Job, fit: Fit, inverse: Vector, eta: Vector, ranking: Ranking): Promise<Diagnostics> {
  const bins = Math.max(5, Math.min(60, Math.floor(Math.sqrt(ranking.events + ranking.others))));
  const test = hosmerLemeshow(riskGroups(ranking, 10));
  return {
    // It has no form for rows that are not independent.
    hosmerLemeshow: studyOf(fit.setup.spec).unit === null ? test : { ...test, chiSquare: NaN, p: NaN },
    bins: riskGroups(ranking, bins),
    influence: await influentialRows(job, fit, inverse, eta),
  };
}

function diagnosticBlocks(
  { hosmerLemeshow: { chiSquare, df, p }, bins, influence }: Diagnostics,
  origin: Origin,
): Block[] {
  const x = bins.map(({ expected, count }) => expected / count);
  const bound = bins.map(({ variance, count }) => (Z_95 * Math.sqrt(variance)) / count);
  return [
    chartBlock(
      'binned-residuals',
      t('Binned residuals'),
      { title: t('Mean predicted probability') },
      { title: t('Observed less predicted') },
      [
        {
          name: t('Bins'),
          mark: 'points',
          colour: 0,
          x,
          y: bins.map(({ events, expected, count }) => (events - expected) / count),
        },
        {
          name: t('95% CI'),
          mark: 'band',
          colour: 0,
          x,
          y: x.map(() => 0),
          low: bound.map((value) => -value),
          high: bound,
        },
        guide('0', [x[0], x[x.length - 1]], [0, 0]),
      ],
      { notes: [t('If the model is right, about 95% of the bins fall within the band.')] },
    ),
    chartBlock(
      'influence',
      t("Leverage and Cook's distance"),
      { title: t('Leverage'), min: 0 },
      { title: t("Cook's distance"), min: 0 },
      [
        {
          name: t('Rows'),
          mark: 'points',
          x: influence.map(({ leverage }) => leverage),
          y: influence.map(({ cook }) => cook),
        },
      ],
      { notes: [t('The {0} most influential rows.', formatCount(influence.length))] },
    ),
    tableBlock(
      'influential-rows',
      t('Most influential rows'),
      [
        placeHeading(origin),
        t('Observed'),
        t('Probability'),
        t('Pearson residual'),
        t('Leverage'),
        t("Cook's distance"),
      ],
      influence
        .slice(0, 10)
        .map((row) => [
          String(row.line),
          formatFixed(row.observed, Number.isInteger(row.observed) ? 0 : 3),
          formatFixed(row.probability, 3),
          formatFixed(row.residual, 2),
          formatNumber(row.leverage, 3),
          formatNumber(row.cook, 3),
        ]),
      { notes: [t('Places are those of the file, counted from 1.')] },
    ),
    tableBlock(
      'hosmer-lemeshow',
      t('Hosmer-Lemeshow test'),
      [t('Chi-square'), t('df'), t('p')],
      [[formatFixed(chiSquare, 3), String(Math.max(0, df)), formatP(p)]],
      {
        labelColumns: 0,
        notes: [
          Number.isNaN(chiSquare)
            ? t('This test assumes independent rows, so there is none with clusters.')
            : t('On deciles of predicted probability. A small p suggests poor calibration.'),
        ],
      },
    ),
  ];
}

export const residualsResult: Result<{ diagnostics: Diagnostics }> = {
  views: inView('diagnostics'),
  optional: 'diagnostics',
  async compute({ context, fit, kept }) {
    const inverse = finiteInverse(fit);
    const {
      scored: { eta },
      ranking,
    } = await assessmentOf(context, fit);
    return (
      inverse &&
      ranking && { diagnostics: await kept('diagnostics', (job) => diagnose(job, fit, inverse, eta[0], ranking)) }
    );
  },
  present: ({ diagnostics, origin }) =>
    diagnostics ? [optionalSection('diagnostics', diagnosticBlocks(diagnostics, origin))] : [],
};
