// Firth (1993): the b that maximises l(b) + log det I(b) / 2, which is finite even under separation.
import { t } from '@vscode/l10n';
import { invert } from '../../math/cholesky';
import { sum } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { slotScaling, type ScaledDesign } from '../design/scaling';
import type { Fit } from '../fit';
import { likelihoodRatio } from '../inference/wald';
import type { Setup } from '../setup';
import { firthObjective, linearPenalty, maximiseFirth } from '../solve/firth';
import { Likelihood } from '../solve/likelihood';
import { aliasedParameters } from '../solve/maximum-likelihood';
import { Trace } from '../trace';
import { holdingAtZero } from './drop-terms';
import type { Estimator, TermDropper } from './estimator';
import { fitPrecisely, type SearchSpec } from './newton';
import { stalledNotices } from './remedies';

type FirthFit = Fit<{ method: 'firth'; /** The maximum of the objective. */ value: number }>;

async function fitFirth(job: Job, setup: Setup, design: ScaledDesign, maxIterations: number): Promise<FirthFit> {
  const likelihood = new Likelihood(job, design);
  const { aliased } = await aliasedParameters(likelihood);
  const trace = new Trace(job);
  const end = await maximiseFirth(likelihood, aliased, {
    fixed: aliased,
    maxIterations,
    onPoint: (point) => trace.record(point, likelihood.map),
  });
  const { parameters, value } = end.point;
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
    inverseInformation: converged ? invert(end.factor) : undefined,
    estimation: { method: 'firth', value },
  };
}

function termDropper(job: Job, fit: FirthFit): TermDropper {
  const likelihood = new Likelihood(job, fit.design);
  return holdingAtZero(fit, likelihood, (options) => maximiseFirth(likelihood, fit.aliased, options));
}

export const firthEstimator: Estimator<SearchSpec, FirthFit> = {
  fit: (job, setup, { iterations }) =>
    fitPrecisely(job, setup, (design) => fitFirth(job, setup, design, iterations ?? 1000)),
  // As in Heinze and Schemper (2002), a smaller model keeps the penalty of the larger.
  tests: {
    objective: (likelihood, fit) => firthObjective(likelihood, fit.aliased),
    standIn: linearPenalty,
    termDropper: (job, fit) => Promise.resolve(termDropper(job, fit)),
    async modelTest(job, fit, _, df) {
      const [{ value }] = await termDropper(job, fit)([fit.setup.coding.terms.map((_, term) => term)]);
      return likelihoodRatio(fit.estimation.value, value, df);
    },
    comparesFits: false,
    describeProfile: () => t('Intervals and p-values are both from the profile penalised likelihood.'),
    describeTermTests: () => t('Type II tests on the penalised likelihood.'),
  },
  figures({ design, aliased, estimation }) {
    // The determinant is reported for the data's own columns, and not the solver's.
    const { scales } = slotScaling(design);
    const logScale = (slot: number): number =>
      Math.log(scales[slot] * (design.dense[slot - 1]?.orthogonalised?.size ?? 1));
    return {
      penalizedLogLik: estimation.value + sum(Array.from(design.slots, (slot, j) => (aliased[j] ? 0 : logScale(slot)))),
    };
  },
  diagnose: stalledNotices,
  describe: () => t("Coefficients were estimated by Firth's penalised likelihood."),
};
