// Maximum likelihood: the b that maximises l(b) = sum of w log P(y | x'b), by Newton's method.
import { t } from '@vscode/l10n';
import { invert } from '../../math/cholesky';
import type { Job } from '../../parallel/job';
import type { EstimatorSpec } from '../../spec/model';
import { orthogonalise } from '../design/orthogonalise';
import { scaleDesign, standardised, type ScaledDesign } from '../design/scaling';
import type { Fit } from '../fit';
import { likelihoodRatio } from '../inference/wald';
import type { Setup } from '../setup';
import { Likelihood } from '../solve/likelihood';
import { maximiseWithSlightRidge, maximumLikelihood } from '../solve/maximum-likelihood';
import { Trace } from '../trace';
import { fittingAfresh, holdingAtZero, refitFrom } from './drop-terms';
import type { Estimator, RatioTests } from './estimator';
import { stalledNotices } from './remedies';

export type SearchSpec = Extract<EstimatorSpec, { method: 'newton' | 'firth' }>;

/** The term of each sparse group. */
export function groupTerms({ design, columns }: Setup): number[] {
  return design.sparse.map(
    ({ slotOf }) => columns[design.slots.indexOf(slotOf.find((slot) => slot < design.width) ?? 0)].term,
  );
}

export async function fitScaled(job: Job, setup: Setup, design: ScaledDesign, maxIterations?: number): Promise<Fit> {
  const mainEffects = groupTerms(setup).flatMap((term, group) =>
    setup.coding.terms[term]?.factors.length === 1 ? [group] : [],
  );
  const trace = new Trace(job);
  const { map } = new Likelihood(job, design);
  const { likelihood, end, aliased, fixed, separation } = await maximumLikelihood(job, design, {
    mainEffects,
    maxIterations,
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
    inverseInformation: converged ? invert(end.factor) : undefined,
    estimation: { method: 'newton' },
  };
}

/** Fits on scaled columns, and again on orthogonalised ones if rounding may have spoilt that. */
export async function fitPrecisely<Own extends Fit>(
  job: Job,
  setup: Setup,
  fitTo: (design: ScaledDesign) => Promise<Own>,
): Promise<Own> {
  const design = await scaleDesign(job, setup.design);
  const fit = await fitTo(design);
  const orthogonalised = fit.aliased.includes(1) || !fit.converged ? await orthogonalise(job, design) : undefined;
  return orthogonalised ? fitTo(orthogonalised) : fit;
}

export const fitByLikelihood = (job: Job, setup: Setup, maxIterations?: number): Promise<Fit> =>
  fitPrecisely(job, setup, (design) => fitScaled(job, setup, design, maxIterations));

export const likelihoodTests: RatioTests = {
  objective: (likelihood) => likelihood,
  async termDropper(job, fit) {
    const { setup } = fit;
    const likelihood = new Likelihood(job, fit.design);
    // Dropping a term can free an aliased column, end a separation or change an orthogonalised column, so those fits start afresh.
    if (fit.separation || fit.aliased.includes(1) || likelihood.map.orthogonalisations.length > 0) {
      return fittingAfresh(job, setup, (smaller) => fitByLikelihood(job, smaller));
    }
    const best = await likelihood.evaluate(fit.parameters, true);
    return holdingAtZero(fit, likelihood, (options) => refitFrom(likelihood, best, options));
  },
  modelTest: (_, fit, nullLogLik, df) => Promise.resolve(likelihoodRatio(fit.logLik, nullLogLik, df)),
  comparesFits: true,
  describeProfile: () => t('Intervals and p-values are both from the profile likelihood.'),
  describeTermTests: () => t('Type II: each term is tested in the model without the interactions that contain it.'),
};

export const newtonEstimator: Estimator<SearchSpec> = {
  fit: (job, setup, { iterations }) => fitByLikelihood(job, setup, iterations ?? undefined),
  tests: likelihoodTests,
  figures: () => ({}),
  diagnose: stalledNotices,
  describe: () => t('Coefficients were estimated by maximum likelihood.'),
};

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
    inverseInformation: undefined,
  };
}
