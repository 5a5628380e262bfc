import { writeFormula } from '../../language/formula';
import { sum } from '../../math/vectors';
import { intervalOf } from '../../model/check-options';
import { classTotals } from '../../model/design/design';
import type { Fit } from '../../model/fit';
import { idleOptionNotices } from '../../model/idle-options';
import { fullName, parameterNames } from '../../model/parameter-names';
import { performanceAt } from '../../model/performance';
import type { ModelSpec } from '../../spec/model';
import { type Context, preparedOf, tableOf } from '../context';
import { extrasOf } from './extras';
import { assessmentOf, fitKey, fitOf, type Inference, inferenceOf } from './fitted';
import { goodnessOf } from './goodness';
import { coefficientReader } from './readings';
import { type Coefficient, coefficientOf, type Course, type Estimates, type FitResult, type Subject } from './result';
import { thresholdOf } from './thresholds';
import { oneClassNotices, troubleNotices } from './trouble';
import { validationOf } from './validation';

function whatWasFitted({ setup: { spec, prepared, sample, formula, outcome, coding }, design }: Fit): Subject {
  const { family, classes } = outcome;
  const totals = classTotals(design);
  return {
    formula: writeFormula(formula),
    family,
    outcome: outcome.name,
    levels: classes,
    ...(family === 'binary' && { event: classes[1], events: totals[1] }),
    ...(family === 'multinomial' && { reference: classes[0] }),
    references: coding.variables.flatMap((variable) =>
      variable.kind === 'category' ? [{ column: variable.label, level: variable.reference }] : [],
    ),
    rowsRead: prepared.table.rowCount,
    rowsUsed: sample.rows.length,
    dropped: sample.dropped,
    weightTotal: sum(totals),
    options: spec,
    steps: prepared.steps,
  };
}

function estimatesOf(fit: Fit, { estimates, covariance }: Inference): Estimates {
  const { setup, aliased, separation, penalty } = fit;
  const names = parameterNames(setup.outcome, setup.columns);
  const read = coefficientReader(setup);
  const rows = (thresholds: boolean): Coefficient[] =>
    names.flatMap((name, j) =>
      name.isThreshold === thresholds && (penalty || !aliased[j])
        ? [coefficientOf(name, estimates[j], fit.converged ? read(name, estimates[j].estimate) : undefined)]
        : [],
    );
  return {
    coefficients: rows(false),
    ...(setup.outcome.family === 'ordinal' && { thresholds: rows(true) }),
    interval: intervalOf(setup.spec),
    clusters: covariance?.clusters,
    aliased: [...new Set(names.filter((_, j) => aliased[j] && !penalty).map(({ term }) => term))],
    separation: separation?.kind ?? null,
    infiniteTerms: names.filter((_, j) => separation?.infinite[j]).map(fullName),
  };
}

function howItWent({ converged, separation, trace, ascent, penalty, logLik, parameters, design }: Fit): Course {
  const status = separation ? 'separated' : converged ? 'converged' : 'not-converged';
  return {
    status,
    converged: status === 'converged',
    iterations: trace.rounds,
    trace: trace.points,
    ...(ascent && { step: ascent.step, bestLogLik: ascent.bestLogLik }),
    ...(penalty && {
      lambda: penalty.lambda,
      lambda1se: penalty.lambda1se,
      lambdaFolds: penalty.folds,
      objective: (penalty.penalty - logLik) / sum(classTotals(design)),
      nonZero: parameters.subarray(1).filter((value) => value !== 0).length,
      path: penalty.path,
    }),
  };
}

export async function fit(context: Context, spec: ModelSpec): Promise<FitResult> {
  const began = performance.now();
  const table = await tableOf(context);
  await preparedOf(context, spec);
  const read = performance.now();
  const fitted = await fitOf(context, spec);
  const inference = await inferenceOf(context, fitted);
  const estimated = performance.now();

  const goodness = await context.remember('goodness', [fitKey(context, spec), spec.se], 1, ({ job }) =>
    goodnessOf(job, fitted, inference),
  );
  const assessment = await assessmentOf(context, fitted);
  const threshold = await thresholdOf(context, fitted);
  const validation = await validationOf(context, fitted, assessment, threshold);
  const training = performanceAt(assessment, threshold, spec.with.includes('performance'));
  const notices = [
    ...troubleNotices(fitted, parameterNames(fitted.setup.outcome, fitted.setup.columns)),
    ...(fitted.setup.coding.terms.length > 0
      ? oneClassNotices(fitted, training.confusionMatrix, training.accuracy)
      : []),
    ...table.notices,
    ...fitted.setup.notices,
    ...idleOptionNotices(fitted.setup),
    ...validation.notices,
  ];
  const extras = await extrasOf(context, fitted, inference, notices);
  return {
    ...whatWasFitted(fitted),
    ...estimatesOf(fitted, inference),
    ...goodness,
    ...howItWent(fitted),
    threshold,
    ...training,
    ...validation,
    ...extras,
    notices,
    timings: { read: read - began, fit: estimated - read, evaluate: performance.now() - estimated },
  };
}
