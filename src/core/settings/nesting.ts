// Between a model's flat settings and its nested spec.
import { attempt } from '../report/notice';
import { validated } from '../spec/json-file';
import type { DesignSpec, EstimatorSpec, ModelSpec, OutcomeSpec, SelectionSpec, ValidationSpec } from '../spec/model';
import { DEFAULT_SETTINGS, isAscent, SettingsSchema, type Settings } from '../spec/settings';
import { resolve } from './compatibility';

function outcomeOf({ family, event, threshold, missCost, falseAlarmCost, levels }: Settings): OutcomeSpec {
  if (family === 'binary') return { family, event, threshold, missCost, falseAlarmCost };
  return family === 'ordinal' ? { family, levels } : { family };
}

function designOf({
  weights: frequencies,
  trials,
  se,
  cluster,
  surveyWeights,
  strata,
  psu,
  lonelyPsu,
  matched,
}: Settings): DesignSpec {
  const noCounts = { frequencies: null, trials: null };
  if (surveyWeights !== null) return { kind: 'survey', ...noCounts, weights: surveyWeights, strata, psu, lonelyPsu };
  if (matched !== null) return { kind: 'matched', ...noCounts, set: matched };
  return se === 'cluster'
    ? { kind: 'clustered', frequencies, trials, cluster: cluster ?? '' }
    : { kind: 'independent', frequencies, trials, errors: se };
}

function estimatorSpecOf({
  select,
  method,
  lambda,
  alpha,
  standardize,
  iterations,
  interval,
  tutorial,
  step,
  start,
}: Settings): EstimatorSpec {
  if (lambda && select !== 'lasso') return { method: 'elastic-net', lambda, alpha, standardize };
  return isAscent(method)
    ? { method, tutorial, stepSize: step, iterations, start, standardize, interval }
    : { method, iterations, interval };
}

function selectionSpecOf({
  select: method,
  criterion,
  selectP: p,
  force,
  lambda,
}: Settings): Pick<ModelSpec, 'selection'> {
  if (method === null) return {};
  return { selection: method === 'lasso' ? { method, lambda, force } : { method, criterion, p, force } };
}

function validationSpecOf({
  bootstrap,
  fitOn,
  folds,
  testFraction: fraction,
  splitGroup: group,
  splitDate: date,
}: Settings): ValidationSpec {
  if (bootstrap !== null) return { scheme: 'bootstrap', resamples: bootstrap, group };
  if (folds !== null) return { scheme: 'folds', folds, group };
  if (fraction === null) return { scheme: 'none', group };
  return date === null ? { scheme: 'hold-out', fraction, group, fitOn } : { scheme: 'date', fraction, date, fitOn };
}

/** The model that some settings ask for. Those that do not apply are set aside, so that they come back when they do. */
export function specOf(given: Partial<Settings>): ModelSpec {
  const wanted = { ...DEFAULT_SETTINGS, ...given };
  const { applied } = resolve(wanted);
  const { name, formula, references, offset, seed, termTest, at, exposure, subgroups, markers, curve, curveBy } =
    applied;
  const { bins, baseScore, baseOdds, pdo, reasons } = applied;
  const aside = Object.entries(wanted).filter(([key, value]) => value !== applied[key as keyof Settings]);
  return {
    name,
    formula,
    references,
    offset,
    outcome: outcomeOf(applied),
    design: designOf(applied),
    ...(applied.impute !== null && { imputation: { count: applied.impute, auxiliary: applied.auxiliary } }),
    estimator: estimatorSpecOf(applied),
    ...selectionSpecOf(applied),
    scorecard: { bins, baseScore, baseOdds, pdo, reasons },
    validation: validationSpecOf(applied),
    seed,
    results: { include: applied.with, termTest, at, exposure, subgroups, markers, curve, curveBy },
    ...(aside.length > 0 && { setAside: Object.fromEntries(aside) }),
  };
}

function ofDesign(design: DesignSpec): Partial<Settings> {
  if (design.kind === 'survey')
    return { surveyWeights: design.weights, strata: design.strata, psu: design.psu, lonelyPsu: design.lonelyPsu };
  if (design.kind === 'matched') return { matched: design.set };
  const counts = { weights: design.frequencies, trials: design.trials };
  return design.kind === 'clustered'
    ? { ...counts, se: 'cluster', cluster: design.cluster }
    : { ...counts, se: design.errors };
}

function ofEstimator(estimator: EstimatorSpec): Partial<Settings> {
  if (estimator.method === 'elastic-net') return { ...estimator, method: 'newton' };
  if (!('stepSize' in estimator)) return estimator;
  const { stepSize: step, ...rest } = estimator;
  return { ...rest, step };
}

function ofSelection(selection: SelectionSpec): Partial<Settings> {
  const common = { select: selection.method, force: selection.force };
  return selection.method === 'lasso'
    ? { ...common, lambda: selection.lambda }
    : { ...common, criterion: selection.criterion, selectP: selection.p };
}

function ofValidation(validation: ValidationSpec): Partial<Settings> {
  switch (validation.scheme) {
    case 'none':
      return { splitGroup: validation.group };
    case 'hold-out':
      return { testFraction: validation.fraction, splitGroup: validation.group, fitOn: validation.fitOn };
    case 'date':
      return { testFraction: validation.fraction, splitDate: validation.date, fitOn: validation.fitOn };
    case 'bootstrap':
      return { bootstrap: validation.resamples, splitGroup: validation.group };
    case 'folds':
      return { folds: validation.folds, splitGroup: validation.group };
  }
}

/** The settings that apply. */
export function settingsOf({
  outcome,
  design,
  estimator,
  validation,
  imputation,
  selection,
  scorecard,
  results,
  setAside,
  ...shared
}: ModelSpec): Settings {
  const { include, ...ofResults } = results;
  return {
    ...DEFAULT_SETTINGS,
    ...shared,
    ...outcome,
    ...ofDesign(design),
    ...(imputation && { impute: imputation.count, auxiliary: imputation.auxiliary }),
    ...ofEstimator(estimator),
    ...(selection && ofSelection(selection)),
    ...scorecard,
    ...ofValidation(validation),
    ...ofResults,
    with: include,
  };
}

/** The settings as the user asked for them, with those that are set aside. */
export function wantedSettings(spec: ModelSpec): Settings {
  const applied = settingsOf(spec);
  return (spec.setAside && attempt(() => validated(SettingsSchema, { ...applied, ...spec.setAside })).value) ?? applied;
}

/** A variant of a model, for work that the user does not see. */
export const withSettings = (spec: ModelSpec, change: Partial<Settings>): ModelSpec =>
  specOf({ ...settingsOf(spec), ...change });
