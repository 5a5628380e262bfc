// Maximum likelihood by gradient ascent, for teaching. Its tests are those of the maximum that it has come near.
import { t } from '@vscode/l10n';
import { cholesky, invert, solve } from '../../math/cholesky';
import { dot, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { describeScaling, methodName } from '../../settings/names';
import { formatCount, formatValue } from '../../text/format';
import { ascend } from '../ascent/ascend';
import { type AscentFit, ascentNotices } from '../ascent/diagnose';
import { ascentSettings, type AscentSpec } from '../ascent/settings';
import { scaleDesign } from '../design/scaling';
import type { Setup } from '../setup';
import { Likelihood } from '../solve/likelihood';
import type { Estimator } from './estimator';
import { fitScaled, likelihoodTests } from './newton';

/** An ascent has converged when one Newton step from its coefficients would gain less than this. */
const ASCENT_GAIN = 0.1;

async function fitAscent(job: Job, setup: Setup, spec: AscentSpec): Promise<AscentFit> {
  const design = await scaleDesign(job, setup.design);
  // Newton's fit comes first: it finds aliasing and separation, which an ascent would only climb for ever.
  const exact = await fitScaled(job, setup, design);
  const likelihood = new Likelihood(job, design);
  const settings = ascentSettings(spec, setup.spec.seed, design.rows.length);
  const best = likelihood.map.toOriginal(exact.parameters);
  const { estimates, trace, stepSize, stableStepSize } = await ascend(job, design, exact.aliased, best, settings);
  const estimation = {
    ...settings,
    stepSize,
    stableStepSize,
    isStepGiven: spec.stepSize !== null,
    bestLogLik: exact.logLik,
  };
  if (exact.separation) return { ...exact, trace, estimation, converged: false, inverseInformation: undefined };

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
    estimation,
    inverseInformation: converged ? invert(factor) : undefined,
  };
}

export const ascentEstimator: Estimator<AscentSpec, AscentFit> = {
  fit: fitAscent,
  tests: likelihoodTests,
  figures: ({ estimation: { stepSize, bestLogLik } }) => ({ step: stepSize, bestLogLik }),
  diagnose: ascentNotices,
  describe({ method, standardize, tutorial, stepSize }, { step, iterations }, seed) {
    const isAdaptive = method === 'gradient' && stepSize === null && (!tutorial || standardize === true);
    const sentence = t(
      'Method: {0}, on {1}, with step {2}, for {3} rounds (seed {4}).',
      methodName(method),
      describeScaling(standardize ?? !tutorial),
      formatValue(step, 3) + (isAdaptive ? t(' at first, then adapted') : ''),
      formatCount(iterations),
      seed,
    );
    return tutorial ? `${sentence} ${t("The tutorial's settings were used.")}` : sentence;
  },
};
