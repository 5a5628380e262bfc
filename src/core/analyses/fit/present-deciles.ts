import { t } from '@vscode/l10n';
import { sum } from '../../math/vectors';
import { chartBlock, guide, tableBlock, type Block } from '../../report/report';
import type { RiskGroup } from '../../stats/calibration';
import { formatCount, formatFixed, formatPercent } from '../../text/format';
import { unitAxis, type Measured } from './present-performance';

function gains(deciles: readonly RiskGroup[]): { share: number; captured: number; lift: number; group: RiskGroup }[] {
  const cases = sum(deciles.map(({ count }) => count));
  const events = sum(deciles.map((group) => group.events));
  let seen = 0;
  let found = 0;
  return deciles
    .toReversed()
    .map((group) => ({
      share: (seen += group.count) / cases,
      captured: (found += group.events) / events,
      lift: group.events / group.count / (events / cases),
      group,
    }));
}

/** Precision-recall, gains and lift. */
export function detailBlocks({ label, performance: { roc, deciles } }: Measured): Block[] {
  if (!roc || !deciles) return [];
  const steps = gains(deciles);
  const recalled = roc.filter(({ precision }) => !Number.isNaN(precision));
  const prevalence = roc[roc.length - 1].precision;

  return [
    chartBlock('precision-recall', t('Precision and recall'), unitAxis(t('Recall')), unitAxis(t('Precision')), [
      {
        name: label,
        mark: 'line',
        x: recalled.map(({ sensitivity }) => sensitivity),
        y: recalled.map(({ precision }) => precision),
      },
      guide(t('Baseline'), [0, 1], [prevalence, prevalence]),
    ]),
    chartBlock(
      'gains',
      t('Cumulative gains'),
      { ...unitAxis(t('Share of rows, highest probability first')), scale: 'percent' },
      { ...unitAxis(t('Share of events found')), scale: 'percent' },
      [
        {
          name: label,
          mark: 'line',
          x: [0, ...steps.map(({ share }) => share)],
          y: [0, ...steps.map(({ captured }) => captured)],
        },
        guide(t('Chance'), [0, 1], [0, 1]),
      ],
    ),
    tableBlock(
      'lift',
      t('Lift by decile: {0}', label),
      [t('Decile'), t('N'), t('Events'), t('Event rate'), t('Lift'), t('Events found')],
      steps.map(({ group, lift, captured }, at) => [
        String(at + 1),
        formatCount(group.count),
        formatCount(group.events),
        formatPercent(group.events / group.count),
        formatFixed(lift, 2),
        formatPercent(captured),
      ]),
    ),
  ];
}
