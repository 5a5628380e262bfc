import { cholesky, invert, logDeterminant } from '../../math/cholesky';
import { plus, sum, type Vector } from '../../math/vectors';
import { leveragePass } from './leverage';
import type { Likelihood } from './likelihood';
import { maximiseWithSlightRidge } from './maximum-likelihood';
import { maximise, type NewtonEnd, type NewtonOptions } from './newton';
import type { Objective } from './objective';

/** Firth's objective: the log-likelihood plus half the log determinant of the information. Its maximum is finite. */
export function firthObjective(likelihood: Likelihood, aliased: Uint8Array): Objective {
  const { size } = likelihood;
  return {
    size,
    informationCost: 0,
    isApproximate: true,
    async evaluate(parameters) {
      const point = await likelihood.evaluate(parameters, true);
      const information = point.information as Vector;
      const factor = cholesky(information, size, aliased, 1e-15);
      if (factor.dependent.length > 0) return { ...point, value: -Infinity };
      const inverse = invert(factor);
      const firthPenalty = logDeterminant(factor) / 2;
      // A log determinant loses as many digits as the columns' variances are inflated, which for a year times a dummy is six.
      const inflation = sum(parameters.map((_, j) => information[j * (size + 1)] * inverse[j * (size + 1)]));
      return {
        ...point,
        value: point.value + firthPenalty,
        firthPenalty,
        rounding: 1e-14 * inflation,
        gradient: plus(point.gradient, await leveragePass(likelihood, parameters, inverse)),
      };
    },
  };
}

/**
 * The objective is not concave. A case far out on a predictor can hold a search on a low local maximum, where that case is
 * badly fitted but adds much information. So a search that ends well below the likelihood's maximum is tried from there too.
 */
export async function maximiseFirth(
  likelihood: Likelihood,
  aliased: Uint8Array,
  options: NewtonOptions,
): Promise<NewtonEnd> {
  const { fixed } = options;
  const objective = firthObjective(likelihood, aliased);
  const first = await maximise(objective, await objective.evaluate(await likelihood.firstGuess(fixed), true), options);
  const { parameters } = first.point;
  const { point: likeliest } = await maximiseWithSlightRidge(likelihood, parameters, fixed);
  if (likeliest.value < (await likelihood.evaluate(parameters, false)).value + 0.5) return first;

  const start = await objective.evaluate(likeliest.parameters, true);
  const second = Number.isFinite(start.value)
    ? await maximise(objective, start, { ...options, onPoint: undefined })
    : first;
  if (second.status !== 'converged' || second.point.value < first.point.value + 1e-6) return first;
  await options.onPoint?.(second.point);
  return second;
}
