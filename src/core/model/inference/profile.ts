import { t } from '@vscode/l10n';
import { chiSquareTail, Z_95 } from '../../math/distributions';
import { cholesky } from '../../math/cholesky';
import { congruent, dot, plus, times, unitVector, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { type Fit, isFinite, objectiveOf } from '../fit';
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
  const toSolver = (mixed: Vector): Vector => mixed.with(j, mixed[j] + (mixed[j] - dot(weights, mixed)) / weights[j]);
  const slopeOf = (gradient: Vector): Vector =>
    plus(gradient, weights, -gradient[j] / weights[j]).with(j, gradient[j] / weights[j]);
  const convert = (information: Vector): Vector => congruent(information, objective.size, slopeOf);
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
    objective: {
      size: objective.size,
      informationCost: objective.informationCost,
      isApproximate: objective.isApproximate,
      evaluate,
    },
    convert,
  };
}

/** The greatest objective with one coefficient held at a value, and the slope of that maximum. */
type Profile = (value: number) => Promise<{ height: number; slope: number }>;

function profileOf(
  whole: Objective,
  best: Point,
  fixed: Uint8Array,
  inverse: Vector,
  weights: Vector,
  j: number,
): Profile {
  const { objective, convert } = reparametrised(whole, weights, j);
  const held = fixed.with(j, 1);
  const factor =
    whole.informationCost > 0 ? cholesky(convert(best.information as Vector), whole.size, held) : undefined;
  // To first order, the other parameters follow the held one along its column of the covariance.
  const column = times(inverse, weights);
  const follow = column.map((value) => value / dot(weights, column)).with(j, 1);
  const visited: Vector[] = [best.parameters.with(j, dot(weights, best.parameters))];
  return async (value) => {
    const nearest = visited.reduce((a, b) => (Math.abs(b[j] - value) < Math.abs(a[j] - value) ? b : a));
    const start = await objective.evaluate(plus(nearest, follow, value - nearest[j]), !factor);
    const end = Number.isFinite(start.value)
      ? await maximise(objective, start, { fixed: held, factor, enoughGain: 1e-8, maxSteps: 500 })
      : undefined;
    if (end?.status !== 'converged') return { height: NaN, slope: NaN };
    visited.push(end.point.parameters);
    return { height: end.point.value, slope: end.point.gradient[j] };
  };
}

/** Solves root(value) = 1.96, where root is the signed root of the likelihood ratio, by Newton steps within a bracket. */
async function limit(profile: Profile, top: number, estimate: number, width: number): Promise<number> {
  let [inside, outside, distance] = [0, Infinity, 1];
  for (let tries = 0; tries < 60; tries++) {
    const { height, slope } = await profile(estimate + distance * width);
    const root = Math.sqrt(Math.max(0, 2 * (top - height)));
    if (root < Z_95) inside = distance;
    else outside = distance;
    const next = distance + ((root - Z_95) * root) / (slope * width);
    // The error after a Newton step is about the square of the step.
    if (Math.abs(next - distance) < 1e-3 * distance) return estimate + next * width;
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
    if ((await profile(estimate - Math.sign(estimate) * distance)).height < top - BOTTOMLESS) return -Infinity;
  }
  return (await profile(0)).height;
}

/** Replaces each Wald interval and p-value by those of the profile likelihood, so that the two always agree. */
export async function profileEstimates(
  job: Job,
  fit: Fit,
  inverse: Vector,
  walds: readonly Estimate[],
): Promise<Estimate[]> {
  const { objective, likelihood } = objectiveOf(job, fit);
  const { size, map } = likelihood;
  // An ascent stops just short of the maximum, and the profile is measured from the maximum itself.
  const best = (await maximise(objective, await objective.evaluate(fit.parameters, true), { fixed: fit.fixed })).point;
  const images = Array.from({ length: size }, (_, k) => map.toOriginal(unitVector(size, k)));
  const estimates: Estimate[] = [];
  for (const [j, own] of walds.entries()) {
    await job.pause({ stage: t('Profiling the likelihood'), fraction: j / size });
    if (!isFinite(fit, j)) {
      estimates.push(own);
      continue;
    }
    const weights = Float64Array.from(images, (image) => image[j]);
    const profile = profileOf(objective, best, fit.fixed, inverse, weights, j);
    const [centre, width] = [dot(weights, best.parameters), Z_95 * own.se];
    // The more cases there are, the further the likelihood stays close to its quadratic.
    const firstStage = own.se * Math.max(4, Math.min(45, Math.sqrt(fit.design.rows.length) / 10));
    const [ciLow, ciHigh] = [
      await limit(profile, best.value, centre, -width),
      await limit(profile, best.value, centre, width),
    ];
    estimates.push({
      ...own,
      ciLow,
      ciHigh,
      p: chiSquareTail(2 * (best.value - (await heightAtZero(profile, best.value, centre, firstStage))), 1),
    });
  }
  return estimates;
}
