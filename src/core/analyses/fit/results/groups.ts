import { t } from '@vscode/l10n';
import { Z_95 } from '../../../math/distributions';
import type { RandomIntercept } from '../../../model/estimators/estimator';
import { chartBlock, guide, tableBlock, type Block } from '../../../report/report';
import { columnLabel, levelLabel, type Labels } from '../../../table/labels';
import { formatCount, formatFixed, formatMeasure, formatP } from '../../../text/format';
import { sentences } from '../../../text/phrases';
import { drawing } from './result';

const MOST_NAMED = 30;
const MOST_DRAWN = 200;

/** In order, and where there are many, evenly spread among them. */
function effectsChart({ group, effects }: RandomIntercept, labels: Labels): Block {
  const sorted = effects.toSorted((a, b) => b.estimate - a.estimate);
  const shown = sorted.filter((_, at) => at % Math.ceil(sorted.length / MOST_DRAWN) === 0 || at === sorted.length - 1);
  const isNamed = shown.length <= MOST_NAMED;
  const name = columnLabel(labels, group);
  const y = shown.map((own, at) => (isNamed ? at : sorted.length - sorted.indexOf(own)));
  const side = (sign: number): number[] => shown.map(({ estimate, se }) => estimate + sign * Z_95 * se);
  return chartBlock(
    'group-effects',
    t('Random intercepts of {0}', name),
    { title: t('Log odds') },
    isNamed
      ? { title: name, categories: shown.map(({ level }) => levelLabel(labels, group, level)) }
      : { title: t('Rank'), scale: 'whole' },
    [
      { name: '', mark: 'interval', x: side(0), y, low: side(-1), high: side(1) },
      guide('', [0, 0], [Math.min(...y) - 0.5, Math.max(...y) + 0.5]),
    ],
    {
      notes: [
        sentences(
          t("Each group's most likely intercept, with 1.96 conditional standard deviations on either side."),
          shown.length < sorted.length && t('{0} of the groups are shown.', shown.length),
        ),
      ],
    },
  );
}

export const groupsResult = drawing('summary', ({ randomIntercept: own, labels, converged }) => {
  if (!own || !converged) return [];
  const table = tableBlock(
    'random-intercept',
    t('Variation between the groups of {0}', columnLabel(labels, own.group)),
    [t('Groups'), t('Variance'), t('SD'), t('ICC'), t('Median odds ratio'), t('p')],
    [
      [
        formatCount(own.groups),
        formatMeasure(own.variance),
        formatMeasure(own.sd),
        formatMeasure(own.icc),
        formatFixed(own.medianOddsRatio, 2),
        formatP(own.test.p),
      ],
    ],
    {
      labelColumns: 0,
      notes: [
        sentences(
          t(
            'ICC, intraclass correlation on the latent scale. The p-value is from a likelihood-ratio test of no variance, halved.',
          ),
          t("Predictions use a known group's own intercept, and 0 for a new one."),
        ),
      ],
    },
  );
  return [{ id: 'groups', blocks: [table, ...(own.sd > 0 ? [effectsChart(own, labels)] : [])] }];
});
