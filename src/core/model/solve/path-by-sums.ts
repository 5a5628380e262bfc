import { dot, largest, plus, sum, times, type Vector } from '../../math/vectors';
import { casesWhere } from '../design/design';
import { packed } from '../design/pack';
import { maximisePenalised } from './elastic-net';
import { Likelihood } from './likelihood';
import type { Point } from './objective';
import type { Folds, PathSolution, PathSolver } from './path-solver';
import { atLambda, momentsOf, unitPenalty, type PenaltyOptions } from './penalty';

/** Points on the path are for choosing and plotting. The chosen fit is solved in full. */
const TOLERANCE = 0.03;
/** Below this mean squared move of the linear predictor, the quadratic gives the mean deviance to about 1e-6. */
const SHORT_MOVE = 1e-3;

/** The point of two sets of cases together or, with a sign of -1, of the first without the second. */
function combined(a: Point, b: Point, sign = 1): Point {
  return {
    ...a,
    value: a.value + sign * b.value,
    gradient: plus(a.gradient, b.gradient, sign),
    information: plus(a.information as Vector, b.information as Vector, sign),
    worst: Math.max(a.worst, b.worst),
  };
}

const addPoints = (points: readonly Point[]): Point => points.reduce((total, point) => combined(total, point));

async function inTurn<T, R>(items: readonly T[], work: (item: T, at: number) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const [at, item] of items.entries()) results.push(await work(item, at));
  return results;
}

async function logLikNear(likelihood: Likelihood, near: Point, parameters: Vector, tolerance: number): Promise<number> {
  const step = plus(parameters, near.parameters, -1);
  const information = near.information as Vector;
  const bend = dot(step, times(information, step));
  // A rare level can move far and hardly count in the mean.
  if (bend < SHORT_MOVE * information[0] && largest(step) < tolerance)
    return near.value + dot(step, near.gradient) - bend / 2;
  return (await likelihood.evaluate(parameters, false)).value;
}

/**
 * For data with many more cases than columns. The likelihood is kept fold by fold, so one pass over the data gives
 * every training set's sums, and on large data one Newton step then solves each.
 */
export async function pathBySums(
  whole: Likelihood,
  empty: Vector,
  options: PenaltyOptions,
  split?: Folds,
): Promise<PathSolver> {
  const { job, design } = whole;
  const sizes = split?.sizes ?? [];

  const packedFold = async (kept: number): Promise<Likelihood> => {
    const own = casesWhere(design, (at) => split?.foldOf[at] === kept);
    return new Likelihood(job, await packed(job, own, design.rows.length));
  };
  const folds = split ? await inTurn([...sizes.keys()], packedFold) : [whole];

  const flats = await inTurn(folds, (fold) =>
    fold.evaluate(whole.start(), true, { ...fold.design, offset: undefined }),
  );
  const moments = momentsOf(addPoints(flats), sum(whole.totals));
  const penalty = unitPenalty(design, moments, options);
  // Added up afresh, so that a level which a training set lacks has sums of exactly 0.
  const foldPenalties = sizes.map((size, out) =>
    unitPenalty(design, momentsOf(addPoints(flats.toSpliced(out, 1)), moments.cases - size), options),
  );

  // On large data, only the coefficients of rare levels move far when a fold is left out, and few cases feel their error.
  const foldTolerance = Math.min(0.2, TOLERANCE * Math.max(1, Math.sqrt(moments.cases / 5000)));
  const trainings: Likelihood[] = [];
  const foldsAt = (parameters: Vector): Promise<Point[]> => inTurn(folds, (fold) => fold.evaluate(parameters, true));
  let byFold = design.offset ? await foldsAt(empty) : flats;
  let total = addPoints(byFold);
  const all = { evaluate: async (parameters: Vector) => (total = addPoints((byFold = await foldsAt(parameters)))) };

  const solve = async (lambda: number): Promise<PathSolution> => {
    const { parameters, last, converged } = await maximisePenalised(all, total, atLambda(penalty, lambda), TOLERANCE);
    const heldOut = await inTurn(foldPenalties, async (own, out) => {
      // Built only if one step was not enough, which on large data it is.
      const training = {
        evaluate: (at: Vector) =>
          (trainings[out] ??= new Likelihood(
            job,
            casesWhere(design, (at) => split?.foldOf[at] !== out),
          )).evaluate(at, true),
      };
      const fit = await maximisePenalised(
        training,
        combined(total, byFold[out], -1),
        atLambda(own, lambda),
        foldTolerance,
      );
      return logLikNear(folds[out], byFold[out], fit.parameters, foldTolerance);
    });
    return { parameters, logLik: last.value, isSettled: converged, heldOut };
  };
  return { moments, solve: (lambdas) => inTurn(lambdas, solve), lambdasAtOnce: 1 };
}
