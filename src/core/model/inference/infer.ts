import { unitVector, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { intervalOf } from '../../spec/model';
import { estimatorOf, fitModel, isShrunk } from '../estimators/estimators';
import { isFinite, type Fit } from '../fit';
import { equationOf, type Equation } from '../predict';
import type { Setup } from '../setup';
import { studyOf, type Covariance } from '../study-design/study-design';
import { degreesOfFreedom } from './missing-information';
import { profileEstimates } from './profile';
import { standardErrorOf, wald, type Estimate } from './wald';

export interface Inference {
  equation: Equation;
  /** One for each parameter, on the original scale. */
  estimates: Estimate[];
  /** On the solver's scale, where it is better conditioned than the equation's. */
  covariance?: Covariance;
}

export async function infer(job: Job, fit: Fit): Promise<Inference> {
  const {
    inverseInformation: inverse,
    setup: { spec },
  } = fit;
  const { tests } = estimatorOf(fit);
  const covariance = inverse && (await studyOf(spec).covariance(job, fit, inverse));
  const equation = equationOf(fit, covariance);
  const size = fit.parameters.length;
  const walds = Array.from(equation.estimates, (estimate, j) => {
    if (!isFinite(fit, j)) return wald(isShrunk(fit) ? 0 : NaN, NaN);
    return wald(
      estimate,
      Math.sqrt(equation.covariance?.[j * size + j] ?? NaN),
      equation.pooling ? degreesOfFreedom(equation, unitVector(size, j)) : equation.residualDf,
    );
  });
  const estimates =
    inverse && tests && intervalOf(spec) === 'profile'
      ? await profileEstimates(job, fit, tests, inverse, walds)
      : walds;
  return { equation, estimates, covariance };
}

/** A function of the parameters, from its value and its gradient on the original scale, by the delta method. */
export function estimateOf({ equation }: Inference, value: number, gradient: Vector): Estimate {
  const { covariance } = equation;
  return wald(value, covariance ? standardErrorOf(gradient, covariance) : NaN, degreesOfFreedom(equation, gradient));
}

/** A fit with its errors. */
export interface Estimated {
  fit: Fit;
  inference: Inference;
}

export async function estimated(job: Job, setup: Setup): Promise<Estimated> {
  const fit = await fitModel(job, setup);
  return { fit, inference: await infer(job, fit) };
}
