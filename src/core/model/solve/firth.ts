import { cholesky, invert, logDeterminant } from '../../math/cholesky';
import { plus, type Vector } from '../../math/vectors';
import { leveragePass } from './leverage';
import type { Likelihood } from './likelihood';
import type { Objective } from './objective';

/** Firth's objective: the log-likelihood plus half the log determinant of the information. Its maximum is finite. */
export function firthObjective(likelihood: Likelihood, aliased: Uint8Array): Objective {
  return {
    size: likelihood.size,
    informationCost: 0,
    isApproximate: true,
    async evaluate(parameters) {
      const point = await likelihood.evaluate(parameters, true);
      const factor = cholesky(point.information as Vector, likelihood.size, aliased, 1e-15);
      if (factor.dependent.length > 0) return { ...point, value: -Infinity };
      const adjustment = await leveragePass(likelihood, parameters, invert(factor));
      return { ...point, value: point.value + logDeterminant(factor) / 2, gradient: plus(point.gradient, adjustment) };
    },
  };
}
