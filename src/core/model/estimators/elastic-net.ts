// The b that minimises -l(b) / n + lambda (alpha |b|₁ + (1 - alpha) |b|₂² / 2), as in glmnet (Friedman, Hastie and Tibshirani 2010).
import { t } from '@vscode/l10n';
import type { Job } from '../../parallel/job';
import { choosesLambda } from '../../settings/feature';
import { describeScaling } from '../../settings/names';
import { settingsOf } from '../../settings/nesting';
import type { EstimatorSpec, ModelSpec } from '../../spec/model';
import { formatValue } from '../../text/format';
import { sentences } from '../../text/phrases';
import { caseCount } from '../design/design';
import { scaleDesign } from '../design/scaling';
import type { Fit } from '../fit';
import { equalShares, splitCases } from '../resampling/splits';
import type { Setup } from '../setup';
import { Likelihood } from '../solve/likelihood';
import { penaltyAt } from '../solve/penalty';
import { chooseLambda, penaltyPath, solveAt, type PathPoint } from '../solve/penalty-path';
import { splitUnit } from '../study-design/study-design';
import { Trace } from '../trace';
import type { Estimator } from './estimator';
import { stalledNotices } from './remedies';

type PenaltySpec = Extract<EstimatorSpec, { method: 'elastic-net' }>;
type PenalisedFit = Fit<{
  method: 'elastic-net';
  lambda: number;
  lambdaMin?: number;
  lambda1se?: number;
  folds?: number;
  penalty: number;
  path: PathPoint[];
}>;

/** The folds that choose lambda: as many as the validation has, or else ten. */
export function lambdaFolds(spec: ModelSpec): number | undefined {
  const { validation } = spec;
  if (!choosesLambda(settingsOf(spec))) return undefined;
  return validation.scheme === 'folds' ? validation.folds : 10;
}

async function fitPenalised(job: Job, setup: Setup, own: PenaltySpec, isFinal: boolean): Promise<PenalisedFit> {
  const { spec, prepared } = setup;
  const design = await scaleDesign(job, setup.design);
  const likelihood = new Likelihood(job, design);
  const options = { alpha: own.alpha, standardize: own.standardize ?? true };
  const folds = lambdaFolds(spec);
  const split =
    folds === undefined
      ? undefined
      : splitCases(prepared.table, design, equalShares(folds), splitUnit(spec), spec.seed + 1);
  const path =
    split || isFinal ? await penaltyPath(new Likelihood(job, split?.cases ?? design), options, split?.partOf) : [];
  const { lambdaMin, lambda1se } = split ? chooseLambda(path) : { lambdaMin: undefined, lambda1se: undefined };
  const lambda =
    typeof own.lambda === 'number' ? own.lambda : ((own.lambda === '1se' ? lambda1se : lambdaMin) as number);

  const trace = new Trace(job);
  const { parameters, penalty, converged } = await solveAt(likelihood, options, lambda, (point) =>
    trace.record(point, likelihood.map),
  );
  const { value: logLik } = await likelihood.evaluate(parameters, false);
  return {
    setup,
    design,
    parameters,
    logLik,
    converged,
    aliased: penalty.fixed,
    fixed: penalty.fixed,
    trace,
    estimation: {
      method: 'elastic-net',
      lambda,
      lambdaMin,
      lambda1se,
      folds,
      penalty: penaltyAt(penalty, parameters),
      path,
    },
  };
}

export function describeLambdaRule(
  rule: PenaltySpec['lambda'] | null,
  folds: number | undefined,
  seed: number,
): string | undefined {
  if (!folds) return undefined;
  return rule === '1se'
    ? t(
        'Lambda was the largest within one standard error of the lowest deviance in {0}-fold cross-validation (seed {1}).',
        folds,
        seed,
      )
    : t('Lambda had the lowest deviance in {0}-fold cross-validation (seed {1}).', folds, seed);
}

export const elasticNetEstimator: Estimator<PenaltySpec, PenalisedFit> = {
  fit: fitPenalised,
  tests: undefined,
  figures: ({ estimation: { lambda, lambdaMin, lambda1se, folds, penalty, path }, logLik, design, parameters }) => ({
    lambda,
    lambdaMin,
    lambda1se,
    lambdaFolds: folds,
    objective: (penalty - logLik) / caseCount(design),
    nonZero: parameters.subarray(1).filter((value) => value !== 0).length,
    path,
  }),
  settled: ({ estimation: { lambda } }, spec) => ({ ...spec, lambda }),
  diagnose: stalledNotices,
  describe({ alpha, standardize, lambda: rule }, { lambda, lambdaFolds: folds }, seed) {
    const sentence = t(
      'Coefficients were estimated with {0} (lambda {1}, as glmnet defines it) on {2}.',
      alpha === 1
        ? t('a lasso penalty')
        : alpha === 0
          ? t('a ridge penalty')
          : t('an elastic-net penalty with alpha {0}', formatValue(alpha)),
      formatValue(lambda, 4),
      describeScaling(standardize ?? true),
    );
    return sentences(sentence, describeLambdaRule(rule, folds, seed));
  },
};
