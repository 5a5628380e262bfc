import { t } from '@vscode/l10n';
import { sum } from '../../math/vectors';
import type { Performance, Rates } from '../../model/performance';
import { info, modelRemedy } from '../../report/notice';
import { type Axis, type Block, chartBlock, guide, tableBlock } from '../../report/report';
import type { RiskGroup } from '../../stats/calibration';
import { formatCount, formatFixed, formatPercent, formatValue } from '../../text/format';
import { interval } from '../../text/phrases';
import type { SuggestedThreshold } from './result';

/** Performance on one set of rows, named so that no figure is ever shown without saying where it comes from. */
export interface Measured {
  id: string;
  label: string;
  performance: Performance;
}

const unitAxis = (title: string): Axis => ({ title, min: 0, max: 1 });
const three = (value: number | undefined): string => formatFixed(value, 3);

type Measure = [heading: string, cell: (performance: Performance) => string];

/** The measures that depend on the threshold, and then those that do not. */
export function metricsTables(
  sets: readonly Measured[],
  threshold: number,
  inFull: boolean,
  notes: string[] = [],
): Block[] {
  const isBinary = sets[0].performance.confusion !== undefined;
  const share = (heading: string, key: 'sensitivity' | 'specificity' | 'precision'): Measure => [
    heading,
    (own) => formatPercent(own[key]),
  ];
  const table = (id: string, title: string, measures: Measure[], own?: string[]): Block =>
    tableBlock(
      id,
      title,
      [t('Measured on'), ...measures.map(([heading]) => heading)],
      sets.map(({ label, performance }) => [label, ...measures.map(([, cell]) => cell(performance))]),
      { notes: own },
    );
  const rates: Measure[] = [
    share(t('Sensitivity'), 'sensitivity'),
    share(t('Specificity'), 'specificity'),
    share(t('Precision'), 'precision'),
    [t('F1'), ({ f1 }) => three(f1)],
  ];
  const ranks: Measure[] = [
    [t('AUC'), ({ auc }) => three(auc)],
    [t('95% CI'), ({ aucLow = NaN, aucHigh = NaN }) => interval(aucLow, aucHigh, three)],
    [t('Average precision'), ({ averagePrecision }) => three(averagePrecision)],
    [t('KS'), ({ ks }) => three(ks)],
  ];
  return [
    table(
      'classification',
      t('Classification'),
      [
        [t('Accuracy'), ({ accuracy }) => formatPercent(accuracy, 2)],
        [t('Baseline'), ({ baselineAccuracy }) => formatPercent(baselineAccuracy, 2)],
        ...(isBinary ? rates : []),
      ],
      [
        `${t('The baseline always guesses the commonest class.')} ${isBinary ? t('Threshold: {0}.', formatValue(threshold, 4)) : ''}`.trim(),
        ...notes,
      ],
    ),
    table('scores', t('Quality of the probabilities'), [
      ...ranks.slice(0, !isBinary ? 0 : inFull ? 4 : 2),
      [t('Log loss'), ({ logLoss }) => formatFixed(logLoss, 4)],
      [t('Brier score'), ({ brier }) => formatFixed(brier, 4)],
    ]),
  ];
}

export function confusionTable(
  { id, label, performance: { confusionMatrix } }: Measured,
  classes: readonly string[],
): Block {
  const most = Math.max(...confusionMatrix.flat());
  return tableBlock(
    `confusion-${id}`,
    t('Confusion matrix: {0}', label),
    [t('Observed'), ...classes.map((name) => t('Predicted {0}', name))],
    confusionMatrix.map((row, k) => [classes[k], ...row.map(formatCount)]),
    { shades: confusionMatrix.map((row) => row.map((count) => count / most)) },
  );
}

export function rocChart(sets: readonly Measured[]): Block {
  const series = sets.map(({ label, performance: { curve = [], auc } }) => ({
    name: `${label} (AUC ${three(auc)})`,
    mark: 'line' as const,
    x: curve.map((point) => point.falsePositiveRate),
    y: curve.map((point) => point.sensitivity),
  }));
  const { specificity = NaN, sensitivity = NaN } = sets[sets.length - 1].performance;
  return chartBlock('roc', t('ROC curve'), unitAxis(t('1 − specificity')), unitAxis(t('Sensitivity')), [
    ...series,
    { name: t('Threshold'), mark: 'points', colour: 3, x: [1 - specificity], y: [sensitivity] },
    guide(t('Chance'), [0, 1], [0, 1]),
  ]);
}

function gains(deciles: readonly RiskGroup[]): { share: number; captured: number; lift: number; group: RiskGroup }[] {
  const [cases, events] = [sum(deciles.map(({ count }) => count)), sum(deciles.map((group) => group.events))];
  let [seen, found] = [0, 0];
  return deciles
    .toReversed()
    .map((group) => ({
      share: (seen += group.count) / cases,
      captured: (found += group.events) / events,
      lift: group.events / group.count / (events / cases),
      group,
    }));
}

/** Precision-recall, calibration, gains and lift, for the most honest set of rows that there is. */
export function detailBlocks({ label, performance: { curve, deciles } }: Measured): Block[] {
  if (!curve || !deciles) return [];
  const steps = gains(deciles);
  const recalled = curve.filter(({ precision }) => !Number.isNaN(precision));
  const prevalence = curve[curve.length - 1].precision;
  const [predicted, observed] = [
    deciles.map(({ expected, count }) => expected / count),
    deciles.map(({ events, count }) => events / count),
  ];
  const top = Math.min(1, Math.ceil(10 * Math.max(...predicted, ...observed)) / 10);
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
      'calibration',
      t('Calibration by decile'),
      { title: t('Mean predicted probability'), min: 0, max: top },
      { title: t('Observed share'), min: 0, max: top },
      [{ name: label, mark: 'points', x: predicted, y: observed }, guide(t('Perfect calibration'), [0, top], [0, top])],
    ),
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

export function thresholdBlocks(
  suggestions: readonly SuggestedThreshold[],
  missCost: number,
  falseAlarmCost: number,
): Block[] {
  const ruleName = (rule: SuggestedThreshold['rule']): string =>
    rule === 'youden'
      ? t("Youden's index")
      : t('Least cost (miss {0}, false alarm {1})', formatValue(missCost), formatValue(falseAlarmCost));
  const cells = ({ accuracy, sensitivity, specificity, precision }: Rates): string[] =>
    [accuracy, sensitivity, specificity, precision].map((share) => formatPercent(share));
  const rows = suggestions.flatMap(({ rule, threshold, training, unseen }) => [
    [ruleName(rule), t('Training rows'), three(threshold), ...cells(training)],
    ...(unseen ? [['', t('Unseen rows'), '', ...cells(unseen)]] : []),
  ]);
  const remedies = suggestions.map(({ rule, threshold }) =>
    modelRemedy(`${ruleName(rule)}: ${three(threshold)}`, { threshold: rule }),
  );
  return [
    tableBlock(
      'suggested-thresholds',
      t('Suggested thresholds'),
      [t('Rule'), t('Measured on'), t('Threshold'), t('Accuracy'), t('Sensitivity'), t('Specificity'), t('Precision')],
      rows,
      { labelColumns: 2 },
    ),
    {
      kind: 'notice',
      ...info(
        'thresholds',
        t(
          'Thresholds are learned from training rows only. On unseen rows, each training set’s own threshold is tested.',
        ),
        ...remedies,
      ),
    },
  ];
}
