import { t } from '@vscode/l10n';
import { performanceAt, ratesOf, type Rates } from '../../../model/performance';
import { info, modelRemedy } from '../../../report/notice';
import { tableBlock, type Block } from '../../../report/report';
import { binaryOf } from '../../../spec/model';
import { THRESHOLD_RULES, type ThresholdRule } from '../../../spec/settings';
import type { RiskGroup } from '../../../stats/calibration';
import { confusionAt, type Ranking } from '../../../stats/ranking';
import { formatFixed, formatPercent, formatValue } from '../../../text/format';
import { assessmentOf } from '../fitted';
import { detailBlocks } from '../present-deciles';
import { measuredSets, type Measured } from '../present-performance';
import { learnedThreshold } from '../thresholds';
import { unseenByRule, validationOf } from '../validation';
import { inView, optionalSection, type Result } from './result';

interface SuggestedThreshold {
  rule: ThresholdRule;
  /** Learned from the training rows. */
  threshold: number;
  training: Rates;
  /** With each training set's own suggestion applied to its held-out rows. */
  unseen?: Rates;
}

const three = (value: number): string => formatFixed(value, 3);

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
    [ruleName(rule), apparent.label, three(threshold), ...cells(training)],
    ...(unseen ? [['', validated.label, '', ...cells(unseen)]] : []),
  ]);
  const remedies = suggestions.map(({ rule, threshold }) =>
    modelRemedy(`${ruleName(rule)}: ${three(threshold)}`, { threshold: rule }),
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

export const performanceResult: Result<{ suggestedThresholds: SuggestedThreshold[]; deciles: RiskGroup[] }> = {
  views: inView('validation'),
  optional: 'performance',

  async compute({ context, fit, basis }) {
    const assessment = await assessmentOf(context, fit);
    const validation = await validationOf(context, fit);
    const suggestedThresholds: SuggestedThreshold[] = [];
    for (const rule of THRESHOLD_RULES) {
      const threshold = await learnedThreshold(context, fit, rule);
      const unseen = validation && ratesOf(unseenByRule(validation, rule, basis.spec));
      suggestedThresholds.push({
        rule,
        threshold,
        training: ratesOf(confusionAt(assessment.ranking as Ranking, threshold)),
        unseen,
      });
    }
    return { suggestedThresholds, deciles: performanceAt(assessment, basis.threshold, true).deciles ?? [] };
  },
  present(result) {
    const { missCost, falseAlarmCost } = binaryOf(result.spec);
    const blocks = [
      ...thresholdBlocks(result.suggestedThresholds ?? [], missCost, falseAlarmCost, measuredSets(result)),
      ...measuredSets(result).slice(-1).flatMap(detailBlocks),
    ];
    return [optionalSection('performance', blocks)];
  },
};
