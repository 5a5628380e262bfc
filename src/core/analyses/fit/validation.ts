import type { Fit } from '../../model/fit';
import { type Assessment, performanceAt, ratesOf } from '../../model/performance';
import { type Thresholds, validate, type Validation } from '../../model/validate';
import type { ModelSpec } from '../../spec/model';
import { candidateThresholds } from '../../stats/discrimination';
import { type Confusion, confusionAt } from '../../stats/ranking';
import { type Context, tableOf } from '../context';
import { fitKey } from './fitted';
import type { FitResult, SuggestedThreshold, ValidationResult } from './result';

function cheapest(candidates: Thresholds, missCost: number, falseAlarmCost: number): number {
  const cost = ({ fn, fp }: Thresholds[number]): number => missCost * fn + falseAlarmCost * fp;
  return candidates.reduce((best, next) => (cost(next) < cost(best) ? next : best)).threshold;
}

function suggest(rule: SuggestedThreshold['rule'], candidates: Thresholds, spec: ModelSpec): number {
  // Youden's index weighs each error by the size of its class, which the two extreme thresholds give.
  return rule === 'cost'
    ? cheapest(candidates, spec.missCost, spec.falseAlarmCost)
    : cheapest(candidates, 1 / candidates[candidates.length - 1].fn, 1 / candidates[0].fp);
}

const addConfusions = (a: Confusion, b: Confusion): Confusion => ({
  tn: a.tn + b.tn,
  fp: a.fp + b.fp,
  fn: a.fn + b.fn,
  tp: a.tp + b.tp,
});

function presentable({ pooled, folds, unscored }: Validation, spec: ModelSpec): ValidationResult {
  return {
    scheme: spec.folds !== null ? 'folds' : spec.splitDate === null ? 'hold-out' : 'date',
    ...performanceAt(pooled, spec.threshold, true),
    unscored,
    folds: folds.map(({ trainingRows, test }) => {
      const { cases, accuracy, auc, logLoss } = performanceAt(test, spec.threshold, false);
      return { trainingRows, cases, accuracy, auc, logLoss };
    }),
  };
}

/** Performance on unseen rows, if the model asks for it, and the thresholds that go with any closer look. */
export async function validationOf(
  context: Context,
  fit: Fit,
  { ranking }: Assessment,
): Promise<Pick<FitResult, 'validation' | 'suggestedThresholds' | 'notices'>> {
  const { spec } = fit.setup;
  const table = await tableOf(context);
  const key = [fitKey(context, spec), spec.folds, spec.testFraction];
  const validation =
    spec.folds === null && spec.testFraction === null
      ? undefined
      : await context.remember('validation', key, 1, ({ job, analysis }) =>
          validate(job, table, analysis.steps, fit.setup),
        );
  const result = { validation: validation && presentable(validation, spec), notices: validation?.notices ?? [] };
  if (!ranking || !(validation || spec.with.includes('performance'))) return result;

  const candidates = await context.remember('thresholds', fitKey(context, spec), 1, () =>
    Promise.resolve(candidateThresholds(ranking)),
  );
  const suggestedThresholds = (['youden', 'cost'] as const).map((rule) => {
    const threshold = suggest(rule, candidates, spec);
    const unseen = validation?.folds.flatMap(({ test, thresholds }) =>
      test.ranking && thresholds ? [confusionAt(test.ranking, suggest(rule, thresholds, spec))] : [],
    );
    return {
      rule,
      threshold,
      training: ratesOf(confusionAt(ranking, threshold)),
      unseen: unseen && ratesOf(unseen.reduce(addConfusions)),
    };
  });
  return { ...result, suggestedThresholds };
}
