import { t } from '@vscode/l10n';
import { conditionInWords } from '../model/coding/term-labels';
import type { FixedStep, Step } from '../spec/steps';
import { columnLabel, levelLabel, levelLabels, type Labels } from '../table/labels';
import { formatValue } from '../text/format';
import { inProse, listed } from '../text/phrases';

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

/** A step as a paper would report it. Filters are told with the count of rows, and an order or a scale shows in the tables. */
export function stepInProse(step: FixedStep, labels: Labels): string | undefined {
  const name = 'column' in step ? columnLabel(labels, step.column) : '';
  switch (step.kind) {
    case 'derive':
      return t('We defined {0} as {1}.', columnLabel(labels, step.name), conditionInWords(labels, step.expression));
    case 'merge':
      return step.levels.length === 0
        ? undefined
        : t(
            'For {0}, we combined {1} into {2}.',
            name,
            inProse(levelLabels(labels, step.column, step.levels)),
            levelLabel(labels, step.column, step.into),
          );
    case 'bin':
      return t('We categorised {0} at {1}.', name, inProse(step.cuts.map((cut) => formatValue(cut))));
    case 'fill':
      return t('Missing values of {0} were replaced by {1}.', name, formatValue(step.value));
    case 'missing-level':
      return t('Missing values of {0} formed a category of their own.', name);
    default:
      return undefined;
  }
}
