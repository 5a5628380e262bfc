// The costly stages of a fit. Each is remembered under the options that it depends on, so changing a later option,
// such as the threshold, repeats none of the earlier work.
import { t } from '@vscode/l10n';
import type { Vector } from '../../math/vectors';
import { aliasesOf } from '../../model/aliases';
import { checkOptions, intervalOf } from '../../model/check-options';
import { classTotals } from '../../model/design/design';
import { linearPredictors } from '../../model/design/predictors';
import { type Fit, fitModel, isFinite } from '../../model/fit';
import { profileEstimates } from '../../model/inference/profile';
import { type Covariance, covarianceOf } from '../../model/inference/sandwich';
import { type Estimate, wald } from '../../model/inference/wald';
import { assess, type Assessment, commonestClass } from '../../model/performance';
import { type Predictor, predictorOf } from '../../model/predict';
import { setUp } from '../../model/setup';
import { groupsOf } from '../../model/splits';
import type { Job } from '../../parallel/job';
import { refuse } from '../../report/notice';
import type { ModelSpec } from '../../spec/model';
import type { Alias } from '../../spec/saved-model';
import { type Context, preparationKey, preparedOf } from '../context';

export function fitKey({ analysis }: Context, spec: ModelSpec): unknown {
  const ignored = {
    name: 0,
    interval: 0,
    se: 0,
    with: 0,
    curve: 0,
    curveBy: 0,
    threshold: 0,
    missCost: 0,
    falseAlarmCost: 0,
    testFraction: 0,
  };
  return [preparationKey(analysis), { ...spec, ...ignored, folds: spec.lambda === 'cv' && spec.folds }];
}

export const inferenceKey = (context: Context, spec: ModelSpec): unknown => [
  fitKey(context, spec),
  spec.se,
  intervalOf(spec),
];

export async function fitOf(context: Context, spec: ModelSpec): Promise<Fit> {
  if (spec.formula.trim() === '') refuse('incomplete', t('Choose an outcome and its predictors to fit a model.'));
  checkOptions(spec);
  const prepared = await preparedOf(context, spec);
  const fit = await context.remember('fit', fitKey(context, spec), 5, ({ job }) =>
    fitModel(job, setUp(prepared, spec), true),
  );
  return { ...fit, setup: { ...fit.setup, spec } };
}

export interface Inference {
  predictor: Predictor;
  /** One for each parameter, on the original scale. */
  estimates: Estimate[];
  /** On the solver's scale, where it is better conditioned than the predictor's. */
  covariance?: Covariance;
}

export async function infer(job: Job, fit: Fit): Promise<Inference> {
  const inverse = fit.information?.inverse;
  const covariance = inverse && (await covarianceOf(job, fit, inverse));
  const predictor = predictorOf(fit, covariance?.matrix);
  const size = fit.parameters.length;
  const walds = Array.from(predictor.estimates, (estimate, j) => {
    if (!isFinite(fit, j)) return wald(fit.penalty ? 0 : NaN, NaN);
    return wald(estimate, Math.sqrt(predictor.covariance?.[j * size + j] ?? NaN));
  });
  const estimates =
    inverse && intervalOf(fit.setup.spec) === 'profile' ? await profileEstimates(job, fit, inverse, walds) : walds;
  return { predictor, estimates, covariance };
}

export function inferenceOf(context: Context, fit: Fit): Promise<Inference> {
  return context.remember('inference', inferenceKey(context, fit.setup.spec), 2, ({ job }) => infer(job, fit));
}

export function assessmentOf(context: Context, fit: Fit): Promise<Assessment & { eta: Vector[] }> {
  return context.remember('assessment', fitKey(context, fit.setup.spec), 1, async ({ job }) => {
    const eta = await linearPredictors(job, fit.design, fit.parameters);
    const { prepared, spec } = fit.setup;
    const groups = spec.cluster === null ? undefined : groupsOf(prepared.table, fit.design, spec.cluster);
    const guess = commonestClass(classTotals(fit.design));
    return { eta, ...(await assess(job, { ...fit.design, eta }, guess, { logLik: fit.logLik, groups })) };
  });
}

export function keptAliases(context: Context, fit: Fit): Promise<Alias[]> {
  return context.remember('aliases', fitKey(context, fit.setup.spec), 1, ({ job }) => aliasesOf(job, fit));
}
