import { t } from '@vscode/l10n';
import { cholesky } from '../../math/cholesky';
import { chiSquareTail, Z_95 } from '../../math/distributions';
import { dot, largest, plus, rowOf, scaled, times, unitVector, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import type { RatioTests } from '../estimators/estimator';
import { isFinite, type Fit } from '../fit';
import { Likelihood } from '../solve/likelihood';
import { maximise } from '../solve/newton';
import type { Objective, Point } from '../solve/objective';
import type { Estimate } from './wald';

/**
 * The objective in coordinates where parameter j is replaced by weights . parameters, a coefficient on the original
 * scale. Holding that one coordinate fixed then profiles the coefficient.
 */
function reparametrised(
  objective: Objective,
  weights: Vector,
  j: number,
): { objective: Objective; convert: (information: Vector) => Vector } {
  const { size } = objective;
  // The solver's parameter j is the new one less shares . parameters, and the others are unchanged.
  const shares = scaled(weights, 1 / weights[j]).with(j, 1 - 1 / weights[j]);
  const toSolver = (mixed: Vector): Vector => mixed.with(j, mixed[j] - dot(shares, mixed));
  const slopeOf = (gradient: Vector): Vector => plus(gradient, shares, -gradient[j]);
  const convert = (information: Vector): Vector => {
    const converted = new Float64Array(size * size);
    const own = rowOf(information, size, j);
    const slopes = slopeOf(own);
    for (let a = 0; a < size; a++)
      for (let b = 0; b < size; b++)
        converted[a * size + b] = information[a * size + b] - own[a] * shares[b] - shares[a] * slopes[b];
    return converted;
  };
  const evaluate = async (parameters: Vector, withInformation: boolean): Promise<Point> => {
    const point = await objective.evaluate(toSolver(parameters), withInformation);
    return {
      ...point,
      parameters,
      gradient: slopeOf(point.gradient),
      information: point.information && convert(point.information),
    };
  };
  return {
    objective: { size, informationCost: objective.informationCost, isApproximate: objective.isApproximate, evaluate },
    convert,
  };
}

/** The greatest objective with one coefficient held at a value, and the slope of that maximum. */
type Profile = (value: number, isRough?: boolean) => Promise<{ height: number; slope: number }>;

/** The maximum that every profile starts from. */
interface Maximum {
  whole: Objective;
  best: Point;
  fixed: Uint8Array;
  inverse: Vector;
  /** A refit ends once its next step would gain less than this. That gain is still counted. */
  enoughGain: number;
}

function profileOf({ whole, best, fixed, inverse, enoughGain }: Maximum, weights: Vector): Profile {
  // Any parameter in the coefficient can make way for it, and the one that weighs most loses the fewest digits.
  const sizes = weights.map((weight, at) => (fixed[at] ? 0 : Math.abs(weight)));
  const j = sizes.indexOf(largest(sizes));
  const { objective, convert } = reparametrised(whole, weights, j);
  const held = fixed.with(j, 1);
  const factor =
    whole.informationCost > 0 ? cholesky(convert(best.information as Vector), whole.size, held) : undefined;
  // To first order, the other parameters follow the held one along its column of the covariance.
  const column = times(inverse, weights);
  const follow = column.map((value) => value / dot(weights, column)).with(j, 1);
  const visited: Vector[] = [best.parameters.with(j, dot(weights, best.parameters))];
  return async (value, isRough) => {
    const nearest = visited.reduce((a, b) => (Math.abs(b[j] - value) < Math.abs(a[j] - value) ? b : a));
    const start = await objective.evaluate(plus(nearest, follow, value - nearest[j]), !factor);
    const end = Number.isFinite(start.value)
      ? await maximise(objective, start, {
          fixed: held,
          factor,
          enoughGain: isRough ? 1 : enoughGain,
          maxIterations: 500,
        })
      : undefined;
    if (end?.status !== 'converged') return { height: NaN, slope: NaN };
    visited.push(end.point.parameters);
    return { height: end.point.value, slope: dot(end.point.gradient, follow) };
  };
}

/** Solves sqrt(2 (top - profile(value))) = 1.96, by Newton steps within a bracket (Venzon and Moolgavkar 1988). */
async function limit(profile: Profile, top: number, estimate: number, width: number, guess = 1): Promise<number> {
  let inside = 0;
  let outside = Infinity;
  let distance = guess;
  for (let tries = 0; tries < 60; tries++) {
    const { height, slope } = await profile(estimate + distance * width);
    const root = Math.sqrt(Math.max(0, 2 * (top - height)));
    if (root < Z_95) inside = distance;
    else outside = distance;
    const next = distance + ((root - Z_95) * root) / (slope * width);
    // The error after a Newton step is about the square of the step, times how far the root is from a straight line.
    const step = Math.abs(next / distance - 1);
    const bend = Math.abs((slope * width * distance) / root ** 2 + 1);
    if (step ** 2 * Math.max(step, Math.min(0.1, bend)) < 1e-7) return estimate + next * width;
    distance =
      next > inside && next < Math.min(outside, 2 * distance)
        ? next
        : outside === Infinity
          ? 2 * distance
          : (inside + outside) / 2;
  }
  return NaN;
}

/** Further below the top than this, a p-value is too small for a double. */
const BOTTOMLESS = 750;

/** The height at 0. A long way there is walked in stages, since the straight guess can land where weights vanish. */
async function heightAtZero(profile: Profile, top: number, estimate: number, firstStage: number): Promise<number> {
  for (let distance = firstStage; distance < Math.abs(estimate) / 1.5; distance *= 3) {
    if ((await profile(estimate - Math.sign(estimate) * distance, true)).height < top - BOTTOMLESS) return -Infinity;
  }
  return (await profile(0)).height;
}

/** Replaces each Wald interval and p-value by those of the profile likelihood, so that the two always agree. There is then no z. */
export async function profileEstimates(
  job: Job,
  fit: Fit,
  tests: RatioTests,
  inverse: Vector,
  walds: readonly Estimate[],
): Promise<Estimate[]> {
  const likelihood = new Likelihood(job, fit.design);
  const objective = tests.objective(likelihood, fit);
  const { size, map } = likelihood;
  // An ascent stops just short of the maximum, and the profile is measured from the maximum itself.
  const best = (await maximise(objective, await objective.evaluate(fit.parameters, true), { fixed: fit.fixed })).point;
  // Where passes are costly the likelihood is also close to quadratic, and the last gain is known to a few percent.
  const maximum = { best, fixed: fit.fixed, inverse, enoughGain: likelihood.informationCost > 0 ? 1e-5 : 1e-8 };
  const standIn = await tests.standIn?.(likelihood, best, inverse);
  const images = Array.from({ length: size }, (_, k) => map.toOriginal(unitVector(size, k)));
  return likelihood.sideBySide(walds, t('Profiling the likelihood'), async (own, j) => {
    if (!isFinite(fit, j)) return own;
    const weights = Float64Array.from(images, (image) => image[j]);
    const profile = profileOf({ ...maximum, whole: standIn?.(times(inverse, weights)) ?? objective }, weights);
    const centre = dot(weights, best.parameters);
    const width = Z_95 * own.se;
    // The more cases there are, the further the likelihood stays close to its quadratic.
    const firstStage = own.se * Math.max(4, Math.min(45, Math.sqrt(fit.design.rows.length) / 10));
    const ciLow = await limit(profile, best.value, centre, -width);
    // Skew moves both limits the same way.
    const ciHigh = await limit(profile, best.value, centre, width, Math.max(0.5, 2 - (centre - ciLow) / width) || 1);
    return {
      ...own,
      z: NaN,
      ciLow,
      ciHigh,
      p: chiSquareTail(2 * (best.value - (await heightAtZero(profile, best.value, centre, firstStage))), 1),
    };
  });
}
