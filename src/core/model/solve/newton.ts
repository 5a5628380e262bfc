import { cholesky, type Cholesky, solve } from '../../math/cholesky';
import { dot, largest, plus, type Vector } from '../../math/vectors';
import { type Objective, type Point, worstAllowed } from './objective';

export interface NewtonOptions {
  /** Parameters that keep their starting values. */
  fixed: Uint8Array;
  /** The start's factorised information, or an approximation to it. */
  factor?: Cholesky;
  /** Stop once a step would gain less than this, without insisting on exact information there. */
  enoughGain?: number;
  maxIterations?: number;
  onPoint?: (point: Point) => void | Promise<void>;
  /** Sees each step that exact information gave. It can end the search, or forbid calling this step convergence. */
  review?: (point: Point, step: Vector) => Promise<'stop' | 'unsettled' | 'fine'>;
}

export interface NewtonEnd {
  status: 'converged' | 'stopped' | 'not-converged';
  point: Point;
  factor: Cholesky;
  iterations: number;
}

/** On scaled columns. Standard errors taken this far from the maximum are off by about the same relative amount. */
const SMALL_STEP = 3e-7;
/** Where information is cheap, one more step buys the last digits. */
const TINY_STEP = 1e-9;
/** In an ill-conditioned design, rounding keeps the steps from getting small. They then stop shrinking, with this little to gain. */
const NO_GAIN = 1e-12;
/** Lower than the test for aliasing: weights near zero may thin a direction out without making it vanish. */
const SINGULAR = 1e-15;

interface Secant {
  move: Vector;
  change: Vector;
}

/** The Newton step from an old factorisation, corrected by the gradients seen since (the two loops of L-BFGS; Nocedal 1980). */
function correctedStep(factor: Cholesky, secants: readonly Secant[], gradient: Vector): Vector {
  const shares: number[] = [];
  let rest = gradient;
  for (let at = secants.length - 1; at >= 0; at--) {
    shares[at] = dot(secants[at].move, rest) / dot(secants[at].move, secants[at].change);
    rest = plus(rest, secants[at].change, -shares[at]);
  }
  return secants.reduce(
    (step, { move, change }, at) => plus(step, move, shares[at] - dot(change, step) / dot(move, change)),
    solve(factor, rest),
  );
}

/** Shortens the step until the objective does not fall and the worst case is within bounds. */
async function advance(
  objective: Objective,
  from: Point,
  step: Vector,
  withInformation: boolean,
): Promise<Point | undefined> {
  const rounding = 1e-12 * (Math.abs(from.value) + 1) + 1e-14 * largest(from.parameters) + (from.rounding ?? 0);
  const allowed = worstAllowed(from);
  for (let length = 1, tries = 0; tries < 40; tries++) {
    const point = await objective.evaluate(plus(from.parameters, step, length), withInformation);
    if (point.value >= from.value - rounding && point.worst <= allowed) return point;
    length *= Math.max(1e-3, Math.min(0.5, allowed / point.worst) || 0.5);
  }
  return undefined;
}

/** Whether exact information at the next point is worth its cost, when steps shrink by `rate` without it. */
function wantsInformation(cost: number, size: number, rate: number, needsExactEnd: boolean): boolean {
  if (cost === 0 || (needsExactEnd && size * rate < SMALL_STEP)) return true;
  const passesLeft = Math.log(SMALL_STEP / size) / Math.log(Math.min(rate, 0.9));
  return passesLeft > cost + 4;
}

/**
 * Maximises a concave function by Newton's method, b += I(b)⁻¹ ∇(b). Information is the costly part, so a factorisation is reused while
 * steps keep shrinking fast, and the search ends only on a small step from exact information.
 */
export async function maximise(objective: Objective, start: Point, options: NewtonOptions): Promise<NewtonEnd> {
  const { fixed, enoughGain, maxIterations = 200 } = options;
  const factorise = (information: Vector): Cholesky => cholesky(information, objective.size, fixed, SINGULAR);
  let point = start.information || options.factor ? start : await objective.evaluate(start.parameters, true);
  let factor = options.factor ?? factorise(point.information as Vector);
  let secants: Secant[] = [];
  let previousSize = Infinity;

  for (let iterations = 0; ; iterations++) {
    await options.onPoint?.(point);
    const step = correctedStep(factor, secants, point.gradient);
    const size = largest(step);
    const gain = dot(step, point.gradient) / 2;
    const verdict = point.information ? await options.review?.(point, step) : undefined;
    if (verdict === 'stop') return { status: 'stopped', point, factor, iterations };
    const isAtRest =
      enoughGain === undefined
        ? !!point.information &&
          (size < (objective.informationCost === 0 ? TINY_STEP : SMALL_STEP) ||
            (gain < NO_GAIN && size > previousSize / 2))
        : gain < enoughGain;
    if (isAtRest && verdict !== 'unsettled' && factor.dependent.length === 0) {
      return {
        status: 'converged',
        point: { ...point, parameters: plus(point.parameters, step), value: point.value + gain },
        factor,
        iterations,
      };
    }

    // Fresh information is good for as long as the weights stay put, that is, to the order of this step.
    const rate = point.information ? size : previousSize === Infinity ? 0.05 : size / previousSize;
    const withInformation =
      (gain < NO_GAIN && size > previousSize / 2) ||
      wantsInformation(objective.informationCost, size, rate, enoughGain === undefined);
    const next =
      iterations < maxIterations && size > 0 ? await advance(objective, point, step, withInformation) : undefined;
    if (!next && point.information && secants.length === 0)
      return { status: 'not-converged', point, factor, iterations };

    if (next && (!next.information || objective.isApproximate)) {
      const secant = {
        move: plus(next.parameters, point.parameters, -1),
        change: plus(point.gradient, next.gradient, -1),
      };
      secants =
        dot(secant.move, secant.change) > 0 ? [...secants.slice(objective.isApproximate ? -4 : -19), secant] : [];
    } else secants = [];
    point = next ?? (await objective.evaluate(point.parameters, true));
    if (point.information) factor = factorise(point.information);
    previousSize = size;
  }
}
