import { t } from '@vscode/l10n';
import type { Calibration } from '../../../model/calibration';
import { performanceAt, ratesOf, type Performance, type Rates } from '../../../model/performance';
import { info, modelRemedy } from '../../../report/notice';
import { tableBlock, type Block } from '../../../report/report';
import { binaryOf, fitsTrainingSet } from '../../../spec/model';
import { THRESHOLD_RULES, type ThresholdRule } from '../../../spec/settings';
import { confusionAt, type Ranking } from '../../../stats/ranking';
import { formatMeasure, formatPercent, formatValue } from '../../../text/format';
import type { FitBasis } from '../estimates';
import { calibratedOf } from '../fitted';
import { describeFoldThresholds, describeThreshold } from '../methods-text';
import { calibrationChart, decisionChart, describeCalibration } from '../present-calibration';
import { detailBlocks } from '../present-deciles';
import { intervalsTable, measuredSets, type Measured } from '../present-performance';
import { learnedThreshold } from '../thresholds';
import { validationOf } from '../validation';
import { inView, optionalSection, type Result } from './result';

interface SuggestedThreshold {
  rule: ThresholdRule;
  /** Learned from the training rows. */
  threshold: number;
  training: Rates;
  /** With each training set's own suggestion applied to its held-out rows. */
  unseen?: Rates;
}

function thresholdBlocks(
  suggestions: readonly SuggestedThreshold[],
  missCost: number,
  falseAlarmCost: number,
  [apparent, validated]: readonly Measured[],
): Block[] {
  const ruleName = (rule: SuggestedThreshold['rule']): string =>
    rule === 'youden'
      ? t("Youden's index")
      : t('Least cost (miss {0}, false alarm {1})', formatValue(missCost), formatValue(falseAlarmCost));
  const cells = ({ accuracy, sensitivity, specificity, precision, npv }: Rates): string[] =>
    [accuracy, sensitivity, specificity, precision, npv].map((share) => formatPercent(share));
  const rows = suggestions.flatMap(({ rule, threshold, training, unseen }) => [
    [ruleName(rule), apparent.label, formatMeasure(threshold), ...cells(training)],
    ...(unseen ? [['', validated.label, '', ...cells(unseen)]] : []),
  ]);
  const remedies = suggestions.map(({ rule, threshold }) =>
    modelRemedy(`${ruleName(rule)}: ${formatMeasure(threshold)}`, { threshold: rule }),
  );
  return [
    tableBlock(
      'suggested-thresholds',
      t('Suggested thresholds'),
      [
        t('Rule'),
        t('Measured on'),
        t('Threshold'),
        t('Accuracy'),
        t('Sensitivity'),
        t('Specificity'),
        t('PPV'),
        t('NPV'),
      ],
      rows,
      { labelColumns: 2 },
    ),
    {
      kind: 'notice',
      ...info(
        'thresholds',
        t(
          'These thresholds are learned from the rows that the model was fitted to. In validation, each training set’s own threshold is tested.',
        ),
        ...remedies,
      ),
    },
  ];
}

/** A corrected curve is drawn with the apparent one, and a training set's on a chart of its own. */
function curveBlocks(basis: FitBasis, sets: readonly Measured[]): Block[] {
  const last = sets[sets.length - 1];
  const drawn = (suffix: string, own: readonly Measured[]): Block[] => {
    const titled = (title: string): string =>
      own.length > 1 || sets.length === 1 ? title : t('{0}: {1}', title, own[0].label);
    return [
      calibrationChart(`calibration${suffix}`, titled(t('Calibration')), own),
      decisionChart(`decision${suffix}`, titled(t('Decision curve')), own),
    ];
  };
  return [
    ...(fitsTrainingSet(basis.spec) ? drawn('-training', [sets[0]]) : []),
    ...drawn('', basis.validation?.bootstrap ? sets : [last]),
  ];
}

type Detail = Pick<Performance, 'deciles' | 'decisionCurve' | 'rateLimits' | keyof Calibration>;

export const performanceResult: Result<Detail & { suggestedThresholds: SuggestedThreshold[] }> = {
  views: inView('validation'),
  optional: 'performance',

  async compute({ context, fit, basis }) {
    const assessment = await calibratedOf(context, fit);
    const validation = await validationOf(context, fit);
    const suggestedThresholds: SuggestedThreshold[] = [];
    for (const rule of THRESHOLD_RULES) {
      const threshold = await learnedThreshold(context, fit, rule);
      const unseen = validation && ratesOf(validation.confusionByRule(rule, basis.spec));
      suggestedThresholds.push({
        rule,
        threshold,
        training: ratesOf(confusionAt(assessment.ranking as Ranking, threshold)),
        unseen,
      });
    }
    return { suggestedThresholds, ...performanceAt(assessment, basis.threshold, true) };
  },
  present(result) {
    const { missCost, falseAlarmCost } = binaryOf(result.spec);
    const sets = measuredSets(result);
    const blocks = [
      intervalsTable(sets, result.threshold, describeFoldThresholds(result)),
      ...curveBlocks(result, sets),
      ...thresholdBlocks(result.suggestedThresholds ?? [], missCost, falseAlarmCost, sets),
      ...detailBlocks(sets.findLast(({ performance }) => performance.roc) ?? sets[0]),
    ];
    return [optionalSection('performance', blocks)];
  },
  describe: (basis) => [
    describeCalibration(),
    ...(basis.imputed
      ? [t("These were measured on all the imputations together, and the AUC's interval follows Rubin's rules.")]
      : []),
    ...describeThreshold(basis),
  ],
};
