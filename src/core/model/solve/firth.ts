import { cholesky, invert, logDeterminant } from '../../math/cholesky';
import { dot, plus, sum, times, type Vector } from '../../math/vectors';
import { sharedFloats } from '../../parallel/job';
import { leveragePass } from './leverage';
import type { Likelihood } from './likelihood';
import { maximiseWithSlightRidge } from './maximum-likelihood';
import { maximise, type NewtonEnd, type NewtonOptions } from './newton';
import { SLIGHT_RIDGE, withRidge, type Objective, type Point } from './objective';
import { warmStart, type WarmStart } from './warm-start';

/** How far under the likelihood's maximum a search may end before it is suspected of a local maximum. */
const FAR_BELOW = 0.5;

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

/** On large data the maximum is usually a step or two from the likelihood's, which is far cheaper to find. */
async function fromLikeliest(
  likelihood: Likelihood,
  objective: Objective,
  warm: WarmStart,
  options: NewtonOptions,
): Promise<NewtonEnd | undefined> {
  const ridged = withRidge(likelihood, SLIGHT_RIDGE);
  const { point: likeliest } = await maximise(ridged, await ridged.evaluate(warm.parameters, false), {
    fixed: options.fixed,
    factor: warm.factor,
    enoughGain: 1e-4,
  });
  const start = await objective.evaluate(likeliest.parameters, true);
  if (!Number.isFinite(start.value)) return undefined;
  const points: Point[] = [];
  const end = await maximise(objective, start, { ...options, onPoint: (point) => void points.push(point) });
  if (end.status !== 'converged' || end.point.value - (end.point.firthPenalty ?? 0) < likeliest.value - FAR_BELOW)
    return undefined;
  for (const point of points) await options.onPoint?.(point);
  return end;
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
  const warm = aliased.includes(1) || fixed.includes(1) ? undefined : await warmStart(likelihood);
  const near = warm && (await fromLikeliest(likelihood, objective, warm, options));
  if (near) return near;
  const first = await maximise(objective, await objective.evaluate(await likelihood.firstGuess(fixed), true), options);
  const { parameters } = first.point;
  const { point: likeliest } = await maximiseWithSlightRidge(likelihood, parameters, fixed);
  if (likeliest.value < (await likelihood.evaluate(parameters, false)).value + FAR_BELOW) return first;

  const start = await objective.evaluate(likeliest.parameters, true);
  const second = Number.isFinite(start.value)
    ? await maximise(objective, start, { ...options, onPoint: undefined })
    : first;
  if (second.status !== 'converged' || second.point.value < first.point.value + 1e-6) return first;
  await options.onPoint?.(second.point);
  return second;
}

/** The most that the penalty may bend, as a share of the likelihood's own bend. A limit moves by half that share at most. */
const SLIGHT_BEND = 2.5e-4;

/**
 * On large data the penalty is all but straight across a coefficient's interval, and its tangent spares every step the
 * information. Along a direction d it bends by no more than half the sum of leverage × (x'd)², which a rare level fails.
 */
export async function linearPenalty(
  likelihood: Likelihood,
  best: Point,
  inverse: Vector,
): Promise<(direction: Vector) => Objective | undefined> {
  const { design, size, informationCost, totals } = likelihood;
  if (informationCost === 0) return () => undefined;
  const leverages = sharedFloats(design.rows.length);
  const slope = await leveragePass(likelihood, best.parameters, inverse, leverages);
  const flat = await likelihood.evaluate(likelihood.start(), true, {
    ...design,
    offset: undefined,
    weights: leverages,
  });
  const flatWeight = (totals[0] * totals[1]) / sum(totals) ** 2;
  const tangent: Objective = {
    size,
    informationCost,
    async evaluate(parameters, withInformation) {
      const point = await likelihood.evaluate(parameters, withInformation);
      const penalty = (best.firthPenalty ?? 0) + dot(slope, plus(parameters, best.parameters, -1));
      return { ...point, value: point.value + penalty, gradient: plus(point.gradient, slope) };
    },
  };
  const bendOf = ({ information }: Point, direction: Vector): number =>
    dot(direction, times(information as Vector, direction));
  return (direction) =>
    bendOf(flat, direction) / flatWeight / 2 < SLIGHT_BEND * bendOf(best, direction) ? tangent : undefined;
}
