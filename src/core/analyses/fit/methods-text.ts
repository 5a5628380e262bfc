// Sentences that say exactly what was done. Tables quote some of them, and the methods paragraph has them all.
import { t } from '@vscode/l10n';
import { estimatorFor } from '../../model/estimators/estimators';
import { schemeOf } from '../../model/resampling/schemes';
import { studyOf } from '../../model/study-design/study-design';
import { whyNot } from '../../settings/compatibility';
import { countColumns } from '../../spec/roles';
import { classLabels, columnLabel, levelEquation } from '../../table/labels';
import { formatCount } from '../../text/format';
import { equation, listed } from '../../text/phrases';
import { describeRowsUsed } from '../rows-used';
import { describeStep } from '../step-names';
import type { FitBasis } from './estimates';

export function describeCoding(basis: FitBasis): string {
  const {
    family,
    labels,
    references,
    spec: { design },
  } = basis;
  const outcome = columnLabel(labels, basis.outcome);
  const levels = classLabels(basis);
  const target = {
    binary:
      design.trials === null
        ? t('The event is {0}.', equation(outcome, levels[1]))
        : t('{0} counts the successes in {1} trials.', outcome, columnLabel(labels, design.trials)),
    multinomial: t('Each value of {0} is compared with {1}.', outcome, levels[0]),
    ordinal: t('The order of {0} is {1}. An odds ratio above 1 favours higher values.', outcome, levels.join(' < ')),
  }[family];
  return references.length === 0
    ? target
    : `${target} ${t(
        'Reference levels: {0}.',
        listed(
          references.map(({ column, level }) => levelEquation(labels, column, level)),
          Infinity,
        ),
      )}`;
}

export function describeInference(basis: FitBasis): string {
  const { spec, options, interval, status } = basis;
  const lack = whyNot(options, 'standardErrors');
  if (lack) return lack;
  if (status === 'not-converged')
    return t('The fit did not converge, so it has no standard errors, intervals or tests.');
  const { tests } = estimatorFor(spec.estimator);
  return interval === 'profile' && tests ? tests.describeProfile() : studyOf(spec).describeErrors(basis);
}

export function describeFoldThresholds({ validation }: FitBasis): string[] {
  return validation?.thresholdRule
    ? [t('The threshold is learned from the data, so on unseen rows each training set’s own threshold was used.')]
    : [];
}

export const describeValidation = ({ spec }: FitBasis): string =>
  [
    ...(schemeOf(spec)?.describe() ?? []),
    t('Preparation and fitting were repeated on each training set alone. The coefficients shown use all the rows.'),
  ].join(' ');

export function methodsParagraph(result: FitBasis): string {
  const { family, formula, steps, spec, aliased, separation, validation } = result;
  const { design, offset, estimator, seed } = spec;
  const model = {
    binary: t('A binary logistic regression'),
    multinomial: t('A multinomial logistic regression'),
    ordinal: t('An ordinal (proportional-odds) logistic regression'),
  }[family];
  return [
    t('{0} was fitted with Logit Lab, using the formula {1}.', model, formula),
    describeCoding(result),
    steps.length > 0 && t('The data were prepared in these steps: {0}.', steps.map(describeStep).join('; ')),
    describeRowsUsed(result),
    design.frequencies !== null && t('Each row counts {0} times.', design.frequencies),
    countColumns(design).length > 0 && t('The rows stand for {0} cases in all.', formatCount(result.weightTotal)),
    offset !== null && t('{0} is an offset.', offset),
    estimatorFor(estimator).describe(estimator, result, seed),
    aliased.length > 0 && t('Aliased columns were left out: {0}.', listed(aliased, Infinity)),
    separation && t('The data are separated, so some coefficients have no finite estimate.'),
    describeInference(result),
    studyOf(spec).test === 'wald' && t('Tests of terms and of the model are Wald tests on those errors.'),
    validation
      ? describeValidation(result)
      : t('Accuracy and other measures of prediction come from the training rows.'),
    ...describeFoldThresholds(result),
  ]
    .filter(Boolean)
    .join(' ');
}
