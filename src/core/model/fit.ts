import { t } from '@vscode/l10n';
import { cholesky, type Factor, invert, solve } from '../math/cholesky';
import { dot, sum, type Vector } from '../math/vectors';
import type { Job } from '../parallel/job';
import { type AscentMethod, isAscent } from '../spec/model';
import { ascend } from './ascent/ascend';
import { type AscentSettings, ascentSettings } from './ascent/settings';
import { isPenalised } from './check-options';
import { type ScaledDesign, scaleDesign, standardised } from './design/scaling';
import { untangle } from './design/untangle';
import type { Setup } from './setup';
import { maximisePenalised } from './solve/elastic-net';
import { emptyFit } from './solve/empty-model';
import { maximiseFirth } from './solve/firth';
import { Likelihood } from './solve/likelihood';
import {
  aliasedParameters,
  maximiseWithSlightRidge,
  maximumLikelihood,
  type Separation,
} from './solve/maximum-likelihood';
import { atLambda, momentsOf, penaltyAt, unitPenalty } from './solve/penalty';
import { chooseLambda, type PathPoint, penaltyPath } from './solve/penalty-path';
import { equalShares, splitCases } from './splits';
import { groupColumn } from './study-design';
import { Trace } from './trace';

/** Parameters and matrices are on the solver's scale. `map.toOriginal` of the likelihood converts them. */
export interface Fit {
  setup: Setup;
  /** With its settled cases, if the fit is separated. */
  design: ScaledDesign;
  parameters: Vector;
  logLik: number;
  converged: boolean;
  aliased: Uint8Array;
  /** The parameters that are held at 0: the aliased ones, and some of the infinite ones. */
  fixed: Uint8Array;
  /** The factorised information and its inverse. A penalised or unconverged fit has none. */
  information?: { factor: Factor; inverse: Vector };
  separation?: Separation;
  trace: Trace;
  /** The maximum of Firth's objective. */
  firthValue?: number;
  ascent?: AscentSettings & { step: number; stableStep: number; best: Vector; bestLogLik: number };
  penalty?: { lambda: number; lambda1se?: number; folds?: number; penalty: number; path: PathPoint[] };
}

/** An ascent has converged when one Newton step from its weights would gain less than this. */
const ASCENT_GAIN = 0.1;
const LAMBDA_FOLDS = 10;

const informationOf = (factor: Factor): Fit['information'] => ({ factor, inverse: invert(factor) });

/** The term of each sparse group. */
export function groupTerms({ design, columns }: Setup): number[] {
  return design.sparse.map(
    ({ slotOf }) => columns[design.slots.indexOf(slotOf.find((slot) => slot < design.width) ?? 0)].term,
  );
}

async function fitNewton(job: Job, setup: Setup, design: ScaledDesign, maxSteps?: number): Promise<Fit> {
  const mainEffects = groupTerms(setup).flatMap((term, group) =>
    setup.coding.terms[term]?.factors.length === 1 ? [group] : [],
  );
  const [trace, { map }] = [new Trace(job), new Likelihood(job, design)];
  const { likelihood, end, aliased, fixed, separation } = await maximumLikelihood(job, design, {
    mainEffects,
    maxSteps,
    onPoint: (point) => trace.record(point, map),
  });
  const converged = end.status === 'converged';
  const { parameters, value: logLik } = end.point;
  return {
    setup,
    design: { ...design, settled: likelihood.design.settled },
    parameters,
    logLik,
    converged,
    aliased,
    fixed,
    separation,
    trace,
    information: converged ? informationOf(end.factor) : undefined,
  };
}

async function fitFirth(job: Job, setup: Setup, design: ScaledDesign): Promise<Fit> {
  const likelihood = new Likelihood(job, design);
  const { aliased } = await aliasedParameters(likelihood);
  const trace = new Trace(job);
  const end = await maximiseFirth(likelihood, aliased, {
    fixed: aliased,
    maxSteps: setup.spec.iterations ?? 1000,
    onPoint: (point) => trace.record(point, likelihood.map),
  });
  const { parameters, value: firthValue } = end.point;
  const { value: logLik } = await likelihood.evaluate(parameters, false);
  const converged = end.status === 'converged';
  return {
    setup,
    design,
    parameters,
    logLik,
    converged,
    aliased,
    fixed: aliased,
    trace,
    firthValue,
    information: converged ? informationOf(end.factor) : undefined,
  };
}

async function fitAscent(job: Job, setup: Setup, design: ScaledDesign, method: AscentMethod): Promise<Fit> {
  // Newton's fit comes first: it finds aliasing and separation, which an ascent would only climb for ever.
  const exact = await fitNewton(job, setup, design);
  const likelihood = new Likelihood(job, design);
  const settings = ascentSettings(setup.spec, method, design.rows.length);
  const best = likelihood.map.toOriginal(exact.parameters);
  const { estimates, trace, step, stableStep } = await ascend(job, design, exact.aliased, best, settings);
  const ascent = { ...settings, step, stableStep, best, bestLogLik: exact.logLik };
  if (exact.separation) return { ...exact, trace, ascent, converged: false, information: undefined };

  const point = await likelihood.evaluate(likelihood.map.fromOriginal(estimates), true);
  const factor = cholesky(point.information as Vector, likelihood.size, exact.aliased);
  const gain = dot(solve(factor, point.gradient), point.gradient) / 2;
  const converged = factor.dependent.length === 0 && gain < ASCENT_GAIN && exact.logLik - point.value < 2 * ASCENT_GAIN;
  return {
    ...exact,
    parameters: point.parameters,
    logLik: point.value,
    converged,
    trace,
    ascent,
    information: converged ? informationOf(factor) : undefined,
  };
}

async function fitPenalised(job: Job, setup: Setup, design: ScaledDesign, withPath: boolean): Promise<Fit> {
  const { spec, prepared } = setup;
  const likelihood = new Likelihood(job, design);
  const options = { alpha: spec.alpha, standardize: spec.standardize ?? true };
  const folds = spec.lambda === 'cv' ? (spec.folds ?? LAMBDA_FOLDS) : undefined;
  const split =
    folds === undefined
      ? undefined
      : splitCases(prepared.table, design, equalShares(folds), groupColumn(spec), spec.seed + 1);
  const path =
    split || withPath ? await penaltyPath(new Likelihood(job, split?.cases ?? design), options, split?.partOf) : [];
  const { lambdaMin: lambda, lambda1se } =
    typeof spec.lambda === 'number' ? { lambdaMin: spec.lambda, lambda1se: undefined } : chooseLambda(path);

  const flat = await likelihood.evaluateAtStart();
  const weights = atLambda(unitPenalty(design, momentsOf(flat, sum(likelihood.totals)), options), lambda);
  const trace = new Trace(job);
  const start = design.offset ? await likelihood.evaluate(await emptyFit(likelihood), true) : flat;
  const { parameters, converged } = await maximisePenalised(likelihood, start, weights, 1e-7, (point) =>
    trace.record(point, likelihood.map),
  );
  const { value: logLik } = await likelihood.evaluate(parameters, false);
  const penalty = penaltyAt(weights, parameters);
  return {
    setup,
    design,
    parameters,
    logLik,
    converged,
    aliased: weights.fixed,
    fixed: weights.fixed,
    trace,
    penalty: { lambda, lambda1se, folds, penalty, path },
  };
}

/** `withPath` adds the penalty path for plotting, which a fit inside a validation does not need. */
export async function fitModel(job: Job, setup: Setup, withPath = false): Promise<Fit> {
  await job.pause({ stage: t('Fitting') });
  const design = await scaleDesign(job, setup.design);
  const { method, iterations } = setup.spec;
  if (isPenalised(setup.spec)) return fitPenalised(job, setup, design, withPath);
  if (isAscent(method)) return fitAscent(job, setup, design, method);
  const fitTo = (own: ScaledDesign): Promise<Fit> =>
    method === 'firth' ? fitFirth(job, setup, own) : fitNewton(job, setup, own, iterations ?? undefined);
  const fit = await fitTo(design);
  const untangled = fit.aliased.includes(1) || !fit.converged ? await untangle(job, design) : undefined;
  return untangled ? fitTo(untangled) : fit;
}

/** A separated fit made finite, so that it can predict. */
export async function withSlightRidge(job: Job, fit: Fit): Promise<Fit> {
  const design = { ...fit.design, ...standardised(fit.setup.design), settled: undefined };
  const likelihood = new Likelihood(job, design);
  const { point, status } = await maximiseWithSlightRidge(
    likelihood,
    await likelihood.firstGuess(fit.aliased),
    fit.aliased,
  );
  return {
    ...fit,
    design,
    parameters: point.parameters,
    converged: status === 'converged',
    fixed: fit.aliased,
    separation: undefined,
    information: undefined,
  };
}

export const isFinite = ({ aliased, separation }: Fit, parameter: number): boolean =>
  !aliased[parameter] && !separation?.infinite[parameter];
