import { t } from '@vscode/l10n';
import { weighedFactors } from '../../language/formula';
import { plainLabel } from '../../model/coding/term-labels';
import { describeLambdaRule } from '../../model/estimators/elastic-net';
import type { SolverFigures } from '../../model/estimators/estimator';
import type { Fit } from '../../model/fit';
import type { SelectionStep } from '../../model/selection/search';
import type { Setup } from '../../model/setup';
import { studyOf } from '../../model/study-design/study-design';
import { advising, info, type Notice } from '../../report/notice';
import { criterionOf } from '../../settings/learning-features';
import { criterionName } from '../../settings/names';
import { binChoiceOf } from '../../spec/bins';
import type { Coding } from '../../spec/coding';
import { SELECTIONS } from '../../spec/settings';
import { weighingsIn } from '../../spec/steps';
import { columnLabel } from '../../table/labels';
import { formatValue } from '../../text/format';
import { inProse, listed } from '../../text/phrases';
import type { FitBasis } from './estimates';

/** How a model's terms were chosen, as its results give it. */
export interface SelectionAccount {
  candidates: string[];
  kept: string[];
  forced: string[];
  steps: SelectionStep[];
  /** `columns` name the coefficients along its path. */
  lasso?: Partial<SolverFigures> & { columns: string[] };
}

export function selectionAccount({ selection, coding }: Setup): SelectionAccount | undefined {
  if (!selection) return undefined;
  const { candidates, forced, steps, lasso } = selection;
  const labelsIn = ({ terms }: Coding): string[] => terms.map(({ label }) => label);
  return {
    candidates: labelsIn(candidates.coding),
    kept: labelsIn(coding),
    forced,
    steps,
    lasso: lasso && { ...lasso, columns: candidates.columns.map(({ name }) => name) },
  };
}

export const selectionName = (method: (typeof SELECTIONS)[number]): string =>
  ({
    backward: t('backward elimination'),
    forward: t('forward selection'),
    both: t('stepwise selection in both directions'),
    univariable: t('a univariable screen'),
    lasso: t('the lasso'),
  })[method];

export function describeSelection({ selection, options, labels, spec }: FitBasis): (string | false | undefined)[] {
  if (!selection || options.select === null) return [];
  const { candidates, forced, lasso } = selection;
  const criterion = criterionOf(options);
  const named = (terms: readonly string[]): string =>
    terms.length > 30
      ? listed(
          terms.map((term) => plainLabel(labels, term)),
          30,
        )
      : inProse(terms.map((term) => plainLabel(labels, term)));
  const test = studyOf(spec).test === 'wald' ? t('Wald tests') : t('likelihood-ratio tests');
  return [
    t(
      'The predictors were chosen from {0} candidates ({1}) by {2}.',
      candidates.length,
      named(candidates),
      selectionName(options.select),
    ),
    lasso
      ? t('The terms that it kept at lambda {0} were refitted without a penalty.', formatValue(lasso.lambda, 4))
      : criterion === 'p'
        ? t('A term was kept if its p-value was below {0} in {1}.', formatValue(options.selectP), test)
        : t('The criterion was the {0}.', criterionName(criterion)),
    lasso && describeLambdaRule(options.lambda, lasso.lambdaFolds, spec.seed),
    forced.length > 0 && t('These were always kept: {0}.', named(forced)),
  ];
}

export function describeEvidence({ steps, spec, labels }: FitBasis): (string | false)[] {
  const weighed = weighingsIn(steps).map(({ of }) => of);
  const isGiven = (column: string): boolean =>
    !!(binChoiceOf(spec.scorecard.bins, column).cuts ?? binChoiceOf(spec.scorecard.bins, column).groups);
  const given = weighed.filter(isGiven).map((column) => columnLabel(labels, column));
  return [
    weighed.length > 0 &&
      t('Binned predictors entered as their weights of evidence, with missing values in a bin of their own.'),
    given.length < weighed.length &&
      t('Automatic bins held at least 5% of the cases each, and those of a number had a monotonic event rate.'),
    given.length > 0 && t('We set the bins of {0} by hand.', inProse(given)),
  ];
}

/** Errors and tests take the terms as given, though these were chosen or coded by looking at the outcome. */
export function learnedTermNotices({ setup, inverseInformation }: Fit): Notice[] {
  if (!inverseInformation || setup.coding.terms.length === 0) return [];
  const isValidated = setup.spec.validation.scheme !== 'none';
  const withAdvice = (notice: Notice): Notice =>
    isValidated ? notice : advising(notice, t('Validate the model to see how well it really predicts.'));
  if (setup.selection)
    return [
      withAdvice(
        info(
          'after-selection',
          t('The terms were selected on these data, so their p-values are too small and their intervals too narrow.'),
        ),
      ),
    ];
  return weighedFactors(setup.formula).length > 0
    ? [
        withAdvice(
          info(
            'after-selection',
            t(
              'Weights of evidence are learned from the outcome, so their p-values are too small and their intervals too narrow.',
            ),
          ),
        ),
      ]
    : [];
}
