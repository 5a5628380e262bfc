import { t } from '@vscode/l10n';
import type { Step } from '../spec/steps';
import { formatValue } from '../text/format';
import { listed } from '../text/phrases';

/** A preparation step in a few words. */
export function describeStep(step: Step): string {
  switch (step.kind) {
    case 'filter':
      return step.trainingOnly
        ? t('Train on rows where {0}', step.condition)
        : t('Keep rows where {0}', step.condition);
    case 'derive':
      return t('Derive {0} as {1}', step.name, step.expression);
    case 'merge':
      return t('In {0}, merge {1} into {2}', step.column, listed(step.levels) || t('no levels'), step.into);
    case 'order':
      return t('Order {0} as {1}', step.column, listed(step.levels));
    case 'pool':
      return t('In {0}, pool levels with fewer than {1} rows into {2}', step.column, step.fewerThan, step.into);
    case 'bin':
      return t('Bin {0} at {1}', step.column, listed(step.cuts.map((cut) => formatValue(cut))));
    case 'bin-quantiles':
      return t('Bin {0} into {1} groups of equal size', step.column, step.groups);
    case 'rescale':
      return t('Measure {0} per {1}', step.column, formatValue(step.per));
    case 'fill':
      return t('Fill missing {0} with {1}', step.column, formatValue(step.value));
    case 'fill-median':
      return t('Fill missing {0} with its median', step.column);
    case 'missing-level':
      return t('Make missing {0} the level {1}', step.column, step.level);
  }
}
