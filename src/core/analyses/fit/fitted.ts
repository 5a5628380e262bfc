// The costly stages of a fit. Each is remembered under the options that it depends on, so changing a later option,
// such as the threshold, repeats none of the earlier work.
import { t } from '@vscode/l10n';
import type { Vector } from '../../math/vectors';
import { aliasesOf, emptyCells } from '../../model/aliases';
import { classTotals } from '../../model/design/design';
import { linearPredictors } from '../../model/design/linear-predictors';
import { lambdaFolds } from '../../model/estimators/elastic-net';
import { fitModel } from '../../model/estimators/estimators';
import type { Fit } from '../../model/fit';
import { infer, type Inference } from '../../model/inference/infer';
import { assess, commonestClass, type Assessment } from '../../model/performance';
import { groupsOf } from '../../model/resampling/splits';
import { setUp } from '../../model/setup';
import { studyOf } from '../../model/study-design/study-design';
import { refuse } from '../../report/notice';
import { checkCompatible } from '../../settings/compatibility';
import { settingsOf } from '../../settings/nesting';
import { intervalOf, type ModelSpec } from '../../spec/model';
import type { Alias } from '../../spec/saved-model';
import type { Settings } from '../../spec/settings';
import { preparationKey, preparedOf, type Context } from '../context';

/** The settings that only later stages read. Any other is part of the fit's key, so a new one is safe by default. */
const AFTER_FITTING: readonly (keyof Settings)[] = [
  'name',
  'interval',
  'se',
  'with',
  'termTest',
  'at',
  'exposure',
  'subgroups',
  'curve',
  'curveBy',
  'threshold',
  'missCost',
  'falseAlarmCost',
  'testFraction',
  'folds',
];

export function fitKey({ analysis }: Pick<Context, 'analysis'>, spec: ModelSpec): unknown {
  const settings = Object.entries(settingsOf(spec)).filter(([key]) => !AFTER_FITTING.includes(key as keyof Settings));
  return [preparationKey(analysis), settings, lambdaFolds(spec)];
}

export const inferenceKey = (context: Pick<Context, 'analysis'>, spec: ModelSpec): unknown => [
  fitKey(context, spec),
  spec.design,
  intervalOf(spec),
];

export async function fitOf(context: Context, spec: ModelSpec): Promise<Fit> {
  if (spec.formula.trim() === '') refuse('incomplete', t('Choose an outcome and its predictors to fit a model.'));
  checkCompatible(settingsOf(spec));
  const prepared = await preparedOf(context, spec.design);
  const fit = await context.remember('fit', fitKey(context, spec), 5, ({ job }) =>
    fitModel(job, setUp(prepared, spec), true),
  );
  return { ...fit, setup: { ...fit.setup, spec } };
}

export function inferenceOf(context: Context, fit: Fit): Promise<Inference> {
  return context.remember('inference', inferenceKey(context, fit.setup.spec), 2, ({ job }) => infer(job, fit));
}

export function assessmentOf(context: Context, fit: Fit): Promise<Assessment & { eta: Vector[] }> {
  return context.remember('assessment', fitKey(context, fit.setup.spec), 1, async ({ job }) => {
    const eta = await linearPredictors(job, fit.design, fit.parameters);
    const { prepared, spec } = fit.setup;
    const { unit } = studyOf(spec);
    const groups = unit === null ? undefined : groupsOf(prepared.table, fit.design, unit);
    const guess = commonestClass(classTotals(fit.design));
    return { eta, ...(await assess(job, { ...fit.design, eta }, guess, { logLik: fit.logLik, groups })) };
  });
}

export function keptAliases(context: Context, fit: Fit): Promise<Alias[]> {
  return context.remember('aliases', fitKey(context, fit.setup.spec), 1, ({ job }) => aliasesOf(job, fit));
}

export const emptyCellsOf = async (context: Context, fit: Fit): Promise<Alias[]> =>
  emptyCells(fit.setup.coding, await keptAliases(context, fit));
