// Sentences that say exactly what was done. Tables quote some of them, and the methods paragraph has them all.
import { t } from '@vscode/l10n';
import { countColumns, groupColumn, validTest } from '../../model/study-design';
import type { Method } from '../../spec/model';
import { formatCount, formatPercent, formatValue } from '../../text/format';
import { equation, listed } from '../../text/phrases';
import { describeRowsUsed } from '../rows-used';
import { describeStep } from '../step-names';
import type { FitResult } from './result';

export function methodName(method: Method): string {
  return {
    newton: t('Newton (maximum likelihood)'),
    firth: t('Firth (bias-reduced)'),
    gradient: t('Gradient ascent'),
    stochastic: t('Stochastic ascent'),
    'stochastic-decay': t('Stochastic, decaying step'),
  }[method];
}

export function describeCoding({ family, outcome, levels, references, options }: FitResult): string {
  const target = {
    binary:
      options.trials === null
        ? t('The event is {0}.', equation(outcome, levels[1]))
        : t('{0} counts the successes in {1} trials.', outcome, options.trials),
    multinomial: t('Each value of {0} is compared with {1}.', outcome, levels[0]),
    ordinal: t('The order of {0} is {1}. An odds ratio above 1 favours higher values.', outcome, levels.join(' < ')),
  }[family];
  return references.length === 0
    ? target
    : `${target} ${t(
        'Reference levels: {0}.',
        listed(
          references.map(({ column, level }) => equation(column, level)),
          Infinity,
        ),
      )}`;
}

export function describeInference({ options, interval, clusters, lambda, status }: FitResult): string {
  if (lambda !== undefined) return t('A penalised fit has no standard errors, intervals or tests.');
  if (status === 'not-converged')
    return t('The fit did not converge, so it has no standard errors, intervals or tests.');
  if (interval === 'profile')
    return options.method === 'firth'
      ? t('Intervals and p-values are both from the profile penalised likelihood.')
      : t('Intervals and p-values are both from the profile likelihood.');
  if (options.se === 'cluster')
    return t(
      'Wald intervals and p-values, with standard errors clustered by {0} ({1} clusters).',
      options.cluster ?? '',
      formatCount(clusters),
    );
  return options.se === 'model'
    ? t('Wald intervals and p-values.')
    : t('Wald intervals and p-values, with robust standard errors ({0}).', options.se.toUpperCase());
}

function describeEstimation({ options, lambda, lambdaFolds, step, iterations }: FitResult): string {
  const { method, alpha, standardize, tutorial, seed } = options;
  const scaling = (standardize ?? !tutorial) ? t('standardised columns') : t('unscaled columns');
  if (lambda !== undefined) {
    const choice = lambdaFolds
      ? ` ${t('Lambda had the lowest deviance in {0}-fold cross-validation (seed {1}).', lambdaFolds, seed)}`
      : '';
    return (
      t(
        'It was fitted with an elastic-net penalty in the convention of glmnet (alpha {0}, lambda {1}) on {2}.',
        formatValue(alpha),
        formatValue(lambda, 4),
        scaling,
      ) + choice
    );
  }
  if (method === 'newton') return t('It was fitted by maximum likelihood.');
  if (method === 'firth') return t("It was fitted by Firth's penalised likelihood.");
  const isAdaptive = method === 'gradient' && options.step === null && (!tutorial || standardize === true);
  const preset = tutorial ? ` ${t("The tutorial's settings were used.")}` : '';
  return (
    t(
      'Method: {0}, on {1}, with step {2}, for {3} rounds (seed {4}).',
      methodName(method),
      scaling,
      formatValue(step, 3) + (isAdaptive ? t(' at first, then adapted') : ''),
      formatCount(iterations),
      seed,
    ) + preset
  );
}

export function describeFoldThresholds({ validation }: FitResult): string[] {
  return validation?.thresholdRule
    ? [t('The threshold is learned from the data, so on unseen rows each training set’s own threshold was used.')]
    : [];
}

export function describeValidation({ options, family }: FitResult): string {
  const { folds, testFraction, splitDate, seed } = options;
  const group = splitDate === null ? groupColumn(options) : null;
  const share = formatPercent(testFraction, 0);
  const scheme =
    folds !== null
      ? t('Unseen rows come from stratified {0}-fold cross-validation (seed {1}).', folds, seed)
      : splitDate !== null
        ? t('Unseen rows are the latest {0} by {1}.', share, splitDate)
        : t('Unseen rows are a stratified hold-out of {0} (seed {1}).', share, seed);
  return [
    scheme,
    group !== null && t('Rows with the same {0} stayed together.', group),
    folds !== null &&
      family === 'binary' &&
      t('The AUC is the mean over the folds, and its interval allows for their shared training rows.'),
    t('Preparation and fitting were repeated on each training set alone. The coefficients shown use all the rows.'),
  ]
    .filter(Boolean)
    .join(' ');
}

export function methodsParagraph(result: FitResult): string {
  const { family, formula, steps, options, aliased, separation, validation } = result;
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
    options.weights !== null && t('Each row counts {0} times.', options.weights),
    countColumns(options).length > 0 && t('The rows stand for {0} cases in all.', formatCount(result.weightTotal)),
    options.offset !== null && t('{0} is an offset.', options.offset),
    describeEstimation(result),
    aliased.length > 0 && t('Aliased columns were left out: {0}.', listed(aliased, Infinity)),
    separation && t('The data are separated, so some coefficients have no finite estimate.'),
    describeInference(result),
    validTest(options) === 'wald' && t('Tests of terms and of the model are Wald tests on those errors.'),
    validation
      ? describeValidation(result)
      : t('Accuracy and other measures of prediction come from the training rows.'),
    ...describeFoldThresholds(result),
  ]
    .filter(Boolean)
    .join(' ');
}
