import { isValidated, suggestsThresholds } from '../../model/check-options';
import type { Fit } from '../../model/fit';
import { type Assessment, performanceAt, ratesOf } from '../../model/performance';
import { type Fold, validate, type Validation } from '../../model/validate';
import { type ModelSpec, THRESHOLD_RULES, type ThresholdRule } from '../../spec/model';
import { type Confusion, confusionAt } from '../../stats/ranking';
import { type Context, tableOf } from '../context';
import { fitKey } from './fitted';
import type { FitResult, SuggestedThreshold, ValidationResult } from './result';
import { learnedThreshold, ruleBehind, thresholdByRule } from './thresholds';

const addConfusions = (a: Confusion, b: Confusion): Confusion => ({
  tn: a.tn + b.tn,
  fp: a.fp + b.fp,
  fn: a.fn + b.fn,
  tp: a.tp + b.tp,
});

/** Each training set's own threshold, applied to its held-out cases. */
const confusionByRule = ({ test, thresholds }: Fold, rule: ThresholdRule, spec: ModelSpec): Confusion | undefined =>
  test.ranking && thresholds && confusionAt(test.ranking, thresholdByRule(rule, thresholds, spec));

const unseenByRule = ({ folds }: Validation, rule: ThresholdRule, spec: ModelSpec): Confusion =>
  folds.flatMap((fold) => confusionByRule(fold, rule, spec) ?? []).reduce(addConfusions);

function presentable(
  validation: Validation,
  spec: ModelSpec,
  threshold: number,
  rule?: ThresholdRule,
): ValidationResult {
  const { pooled, folds, unscored } = validation;
  return {
    scheme: spec.folds !== null ? 'folds' : spec.splitDate === null ? 'hold-out' : 'date',
    thresholdRule: rule,
    ...performanceAt(pooled, threshold, true, rule && unseenByRule(validation, rule, spec)),
    unscored,
    folds: folds.map((fold) => {
      const { cases, accuracy, auc, logLoss } = performanceAt(
        fold.test,
        threshold,
        false,
        rule && confusionByRule(fold, rule, spec),
      );
      return { trainingRows: fold.trainingRows, cases, accuracy, auc, logLoss };
    }),
  };
}

/** Performance on unseen rows, if the model asks for it, and the thresholds that go with any closer look. */
export async function validationOf(
  context: Context,
  fit: Fit,
  { ranking }: Assessment,
  threshold: number,
): Promise<Pick<FitResult, 'validation' | 'suggestedThresholds' | 'notices'>> {
  const { spec } = fit.setup;
  const table = await tableOf(context);
  const key = [fitKey(context, spec), spec.folds, spec.testFraction];
  const validation = isValidated(spec)
    ? await context.remember('validation', key, 1, ({ job, analysis }) =>
        validate(job, table, analysis.steps, fit.setup),
      )
    : undefined;
  const suggestions: SuggestedThreshold[] = [];
  if (ranking && suggestsThresholds(spec)) {
    for (const rule of THRESHOLD_RULES) {
      const learned = await learnedThreshold(context, fit, rule);
      const unseen = validation && ratesOf(unseenByRule(validation, rule, spec));
      suggestions.push({ rule, threshold: learned, training: ratesOf(confusionAt(ranking, learned)), unseen });
    }
  }
  return {
    validation: validation && presentable(validation, spec, threshold, ruleBehind(spec, suggestions)),
    suggestedThresholds: suggestions.length > 0 ? suggestions : undefined,
    notices: validation?.notices ?? [],
  };
}
