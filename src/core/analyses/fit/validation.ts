import type { Fit } from '../../model/fit';
import { type Performance, performanceAt } from '../../model/performance';
import { schemeOf } from '../../model/resampling/schemes';
import { type TestedSplit, validate, type Validation } from '../../model/resampling/validate';
import type { Notice } from '../../report/notice';
import type { ModelSpec, ValidationSpec } from '../../spec/model';
import type { ThresholdRule } from '../../spec/settings';
import { type Confusion, confusionAt } from '../../stats/ranking';
import { type Context, tableOf } from '../context';
import { fitKey } from './fitted';
import { ruleBehind, thresholdByRule } from './thresholds';

export interface ValidationResult extends Performance {
  scheme: ValidationSpec['scheme'];
  /** Set where each training set learned a threshold of its own. */
  thresholdRule?: ThresholdRule;
  unscored: number;
  folds: { trainingRows: number; cases: number; accuracy: number; auc?: number; logLoss: number }[];
}

const addConfusions = (a: Confusion, b: Confusion): Confusion => ({
  tn: a.tn + b.tn,
  fp: a.fp + b.fp,
  fn: a.fn + b.fn,
  tp: a.tp + b.tp,
});

/** Each training set's own threshold, applied to its held-out cases. */
const confusionByRule = (
  { test, thresholds }: TestedSplit,
  rule: ThresholdRule,
  spec: ModelSpec,
): Confusion | undefined =>
  test.ranking && thresholds && confusionAt(test.ranking, thresholdByRule(rule, thresholds, spec));

export const unseenByRule = ({ folds }: Validation, rule: ThresholdRule, spec: ModelSpec): Confusion =>
  folds.flatMap((fold) => confusionByRule(fold, rule, spec) ?? []).reduce(addConfusions);

function presentable(
  validation: Validation,
  spec: ModelSpec,
  threshold: number,
  rule?: ThresholdRule,
): ValidationResult {
  const { pooled, folds, unscored } = validation;
  return {
    scheme: spec.validation.scheme,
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

export async function validationOf(context: Context, { setup }: Fit): Promise<Validation | undefined> {
  const { spec } = setup;
  const scheme = schemeOf(spec);
  const table = await tableOf(context);
  return (
    scheme &&
    context.remember('validation', [fitKey(context, spec), spec.validation], 1, ({ job, analysis }) =>
      validate(job, { table, steps: analysis.steps, whole: setup }, scheme),
    )
  );
}

/** Performance on unseen rows, if the model asks for it. */
export async function unseenOf(
  context: Context,
  fit: Fit,
  threshold: number,
): Promise<{ validation: ValidationResult; notices: Notice[] } | undefined> {
  const validation = await validationOf(context, fit);
  return (
    validation && {
      validation: presentable(validation, fit.setup.spec, threshold, await ruleBehind(context, fit)),
      notices: validation.notices,
    }
  );
}
