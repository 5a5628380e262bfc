import { dot, plus, sum, times, type Vector } from '../../math/vectors';
import { casesWhere } from '../design/design';
import { packed } from '../design/pack';
import { maximisePenalised } from './elastic-net';
import { Likelihood } from './likelihood';
import type { Point } from './objective';
import type { Folds, PathSolver, PathStep } from './path-solver';
import { atLambda, momentsOf, type PenaltyOptions, unitPenalty } from './penalty';

/** Points on the path are for choosing and plotting. The chosen fit is solved in full. */
const TOLERANCE = 0.03;
/** Below this mean squared move of the linear predictor, the quadratic gives the mean deviance to about 1e-6. */
const SHORT_MOVE = 1e-3;

function addPoints([first, ...others]: readonly Point[]): Point {
  const total = { ...first, information: (first.information as Vector).slice() };
  for (const point of others) {
    total.value += point.value;
    total.gradient = plus(total.gradient, point.gradient);
    total.worst = Math.max(total.worst, point.worst);
    const information = point.information as Vector;
    for (let at = 0; at < information.length; at++) total.information[at] += information[at];
  }
  return total;
}

async function inTurn<T, R>(items: readonly T[], work: (item: T, at: number) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const [at, item] of items.entries()) results.push(await work(item, at));
  return results;
}

async function logLikNear(likelihood: Likelihood, near: Point, parameters: Vector): Promise<number> {
  const [step, information] = [plus(parameters, near.parameters, -1), near.information as Vector];
  const bend = dot(step, times(information, step));
  if (bend < SHORT_MOVE * information[0]) return near.value + dot(step, near.gradient) - bend / 2;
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

  const folds = split
    ? await inTurn(
        sizes,
        async (_, kept) =>
          new Likelihood(
            job,
            await packed(
              job,
              casesWhere(design, (at) => split.foldOf[at] === kept),
            ),
          ),
      )
    : [whole];

  const flats = await inTurn(folds, (fold) =>
    fold.evaluate(whole.start(), true, { ...fold.design, offset: undefined }),
  );
  const moments = momentsOf(addPoints(flats), sum(whole.totals));
  const penalty = unitPenalty(design, moments, options);
  const foldPenalties = sizes.map((size, out) =>
    unitPenalty(design, momentsOf(addPoints(flats.toSpliced(out, 1)), moments.cases - size), options),
  );

  const trainings: Likelihood[] = [];
  const foldsAt = (parameters: Vector): Promise<Point[]> => inTurn(folds, (fold) => fold.evaluate(parameters, true));
  let byFold = design.offset ? await foldsAt(empty) : flats;
  const all = { evaluate: async (parameters: Vector) => addPoints((byFold = await foldsAt(parameters))) };

  const solve = async (lambda: number): Promise<PathStep> => {
    const { parameters, last } = await maximisePenalised(all, addPoints(byFold), atLambda(penalty, lambda), TOLERANCE);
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
        addPoints(byFold.toSpliced(out, 1)),
        atLambda(own, lambda),
        TOLERANCE,
      );
      return logLikNear(folds[out], byFold[out], fit.parameters);
    });
    return { parameters, logLik: last.value, heldOut };
  };
  return { moments, solve };
}
