// Between a model's flat settings and its nested spec.
import { attempt } from '../report/notice';
import { validated } from '../spec/json-file';
import type { DesignSpec, EstimatorSpec, ModelSpec, OutcomeSpec, ValidationSpec } from '../spec/model';
import { DEFAULT_SETTINGS, isAscent, SettingsSchema, type Settings } from '../spec/settings';
import { resolve } from './compatibility';

function outcomeOf({ family, event, threshold, missCost, falseAlarmCost, levels }: Settings): OutcomeSpec {
  if (family === 'binary') return { family, event, threshold, missCost, falseAlarmCost };
  return family === 'ordinal' ? { family, levels } : { family };
}

function designOf({ weights: frequencies, trials, se, cluster }: Settings): DesignSpec {
  return se === 'cluster'
    ? { kind: 'clustered', frequencies, trials, cluster: cluster ?? '' }
    : { kind: 'independent', frequencies, trials, errors: se };
}

function estimatorSpecOf({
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
  if (lambda) return { method: 'elastic-net', lambda, alpha, standardize };
  return isAscent(method)
    ? { method, tutorial, stepSize: step, iterations, start, standardize, interval }
    : { method, iterations, interval };
}

function validationSpecOf({
  folds,
  testFraction: fraction,
  splitGroup: group,
  splitDate: date,
}: Settings): ValidationSpec {
  if (folds !== null) return { scheme: 'folds', folds, group };
  if (fraction === null) return { scheme: 'none', group };
  return date === null ? { scheme: 'hold-out', fraction, group } : { scheme: 'date', fraction, date };
}

/** The model that some settings ask for. Those that do not apply are set aside, so that they come back when they do. */
export function specOf(given: Partial<Settings>): ModelSpec {
  const wanted = { ...DEFAULT_SETTINGS, ...given };
  const { applied } = resolve(wanted);
  const { name, formula, references, offset, seed, termTest, at, exposure, subgroups, curve, curveBy } = applied;
  const aside = Object.entries(wanted).filter(([key, value]) => value !== applied[key as keyof Settings]);
  return {
    name,
    formula,
    references,
    offset,
    outcome: outcomeOf(applied),
    design: designOf(applied),
    estimator: estimatorSpecOf(applied),
    validation: validationSpecOf(applied),
    seed,
    results: { include: applied.with, termTest, at, exposure, subgroups, curve, curveBy },
    ...(aside.length > 0 && { setAside: Object.fromEntries(aside) }),
  };
}

function ofDesign(design: DesignSpec): Partial<Settings> {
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

function ofValidation(validation: ValidationSpec): Partial<Settings> {
  switch (validation.scheme) {
    case 'none':
      return { splitGroup: validation.group };
    case 'hold-out':
      return { testFraction: validation.fraction, splitGroup: validation.group };
    case 'date':
      return { testFraction: validation.fraction, splitDate: validation.date };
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
    ...ofEstimator(estimator),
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
