// The costly stages of a fit. Each is remembered under the options that it depends on, so changing a later option,
// such as the threshold, repeats none of the earlier work.
import { t } from '@vscode/l10n';
import { aliasesOf, emptyCells } from '../../model/aliases';
import { classTotals, type Cases } from '../../model/design/design';
import { linearPredictors } from '../../model/design/linear-predictors';
import { lambdaFolds } from '../../model/estimators/elastic-net';
import { estimatorOf } from '../../model/estimators/estimators';
import type { Fit } from '../../model/fit';
import { pooledAuc, stacked } from '../../model/imputation/stacked';
import { infer, type Inference } from '../../model/inference/infer';
import { assess, commonestClass, withCalibration, type Assessment, type Scored } from '../../model/performance';
import { finalFit, type WholeAnalysis } from '../../model/resampling/learn';
import { groupsOf } from '../../model/resampling/splits';
import { observationsOf, type Observations } from '../../model/setup';
import { studyOf } from '../../model/study-design/study-design';
import { refuse } from '../../report/notice';
import { checkCompatible, whyNot } from '../../settings/compatibility';
import type { Trait } from '../../settings/feature';
import { settingsOf } from '../../settings/nesting';
import { fitsTrainingSet, intervalOf, type ModelSpec } from '../../spec/model';
import type { Alias } from '../../spec/saved-model';
import type { Settings } from '../../spec/settings';
import type { Auc } from '../../stats/discrimination';
import { preparationKey, preparedOf, tableOf, type Context } from '../context';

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
  'bootstrap',
  'markers',
  'baseScore',
  'baseOdds',
  'pdo',
  'reasons',
];

export function fitKey({ analysis }: Pick<Context, 'analysis'>, spec: ModelSpec): unknown {
  const settings = Object.entries(settingsOf(spec)).filter(([key]) => !AFTER_FITTING.includes(key as keyof Settings));
  // Selection tests with the errors and keeps the exposure, and a training set is what the split makes it.
  const ofSelection = spec.selection && [spec.design, spec.results.exposure];
  return [preparationKey(analysis), settings, lambdaFolds(spec), ofSelection, fitsTrainingSet(spec) && spec.validation];
}

export const inferenceKey = (context: Pick<Context, 'analysis'>, spec: ModelSpec): unknown => [
  fitKey(context, spec),
  spec.design,
  intervalOf(spec),
];

export const wholeAnalysis = async (context: Context, whole: Observations): Promise<WholeAnalysis> => ({
  table: await tableOf(context),
  steps: context.analysis.steps,
  whole,
});

export function requireTrait(spec: ModelSpec, trait: Trait): void {
  const lack = whyNot(settingsOf(spec), trait);
  if (lack) refuse('options', lack);
}

export async function fitOf(context: Context, spec: ModelSpec): Promise<Fit> {
  if (spec.formula.trim() === '') refuse('incomplete', t('Choose an outcome and its predictors to fit a model.'));
  checkCompatible(settingsOf(spec));
  const prepared = await preparedOf(context, spec.design);
  const fit = await context.remember('fit', fitKey(context, spec), 5, async (own) =>
    finalFit(own.job, await wholeAnalysis(own, observationsOf(prepared, spec))),
  );
  // It may have been fitted under other later options.
  const { selection } = fit.setup;
  return {
    ...fit,
    setup: {
      ...fit.setup,
      spec,
      selection: selection && { ...selection, candidates: { ...selection.candidates, spec } },
    },
  };
}

export function inferenceOf(context: Context, fit: Fit): Promise<Inference> {
  return context.remember('inference', inferenceKey(context, fit.setup.spec), 2, ({ job }) => infer(job, fit));
}

export function assessmentOf(context: Context, fit: Fit): Promise<Assessment & { scored: Scored & Cases }> {
  return context.remember('assessment', fitKey(context, fit.setup.spec), 1, async ({ job }) => {
    const scored = fit.imputations
      ? await stacked(job, fit)
      : { ...fit.design, eta: await linearPredictors(job, fit.design, fit.parameters) };
    const { prepared, spec } = fit.setup;
    const { unit, isWeighted } = studyOf(spec);
    const groups = unit === null || isWeighted ? undefined : groupsOf(prepared.table, scored, unit);
    const guess = commonestClass(classTotals(fit.design));
    const logLik = estimatorOf(fit).ownLikelihood || fit.imputations ? undefined : fit.logLik;
    const assessment = await assess(job, scored, guess, { logLik, groups });
    const { performance, ranking } = assessment;
    if (ranking && isWeighted) Object.assign(performance, { aucSe: NaN, aucLow: NaN, aucHigh: NaN });
    else if (ranking && fit.imputations) Object.assign(performance, pooledAuc(performance as Auc, scored, fit.design));
    return { scored, ...assessment };
  });
}

export function calibratedOf(context: Context, fit: Fit): Promise<Assessment> {
  return context.remember('calibration', fitKey(context, fit.setup.spec), 1, async (own) => {
    const { scored, ...assessment } = await assessmentOf(own, fit);
    return withCalibration(own.job, assessment, scored);
  });
}

export function keptAliases(context: Context, fit: Fit): Promise<Alias[]> {
  return context.remember('aliases', fitKey(context, fit.setup.spec), 1, ({ job }) => aliasesOf(job, fit));
}

export const emptyCellsOf = async (context: Context, fit: Fit): Promise<Alias[]> =>
  emptyCells(fit.setup.coding, await keptAliases(context, fit));
