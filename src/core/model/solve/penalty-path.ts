import { t } from '@vscode/l10n';
import { evenlySpaced } from '../../math/sigmoid';
import { plus, type Vector } from '../../math/vectors';
import { refuse } from '../../report/notice';
import { sum } from '../../stats/contingency';
import { allRows, rowsWhere } from '../../table/table';
import { casesAt } from '../design/design';
import { slotScaling } from '../design/scaling';
import { maximisePenalised, type Penalty } from './elastic-net';
import { Likelihood } from './likelihood';
import type { Point } from './objective';

export interface PathPoint {
  lambda: number;
  /** Each slope times its column's standard deviation, so that the lines can be compared. */
  standardised: number[];
  /** The mean deviance on held-out cases, and its standard error across the folds. */
  deviance?: number;
  devianceSe?: number;
}

export interface PenaltyOptions {
  alpha: number;
  standardize: boolean;
}

const PATH_LENGTH = 60;
/** Points on the path are for choosing and plotting. The chosen fit is solved in full. */
const PATH_TOLERANCE = 0.03;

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

/** Each column's standard deviation, with divisor n, from the information where all cases have one weight. */
function deviations(flat: Point): Vector {
  const [gram, size] = [flat.information as Vector, flat.parameters.length];
  return flat.parameters.map((_, j) => {
    const variance = gram[j * size + j] / gram[0] - (gram[j] / gram[0]) ** 2;
    return variance > (1e-12 * gram[j * size + j]) / gram[0] ? Math.sqrt(variance) : 0;
  });
}

/** glmnet's penalty, times the number of cases, on the solver's scale. */
export function penaltyMaker(
  { design }: Likelihood,
  flat: Point,
  cases: number,
  { alpha, standardize }: PenaltyOptions,
): (lambda: number) => Penalty {
  const { scales } = slotScaling(design);
  const spread = deviations(flat);
  const unit = spread.map((deviation, j) => (j === 0 ? 0 : standardize ? deviation : 1 / scales[design.slots[j]]));
  const fixed = Uint8Array.from(spread, (deviation, j) => Number(j > 0 && deviation === 0));
  return (lambda) => ({
    lasso: unit.map((size) => cases * lambda * alpha * size),
    ridge: unit.map((size) => cases * lambda * (1 - alpha) * size * size),
    fixed,
  });
}

/** From the least lambda at which the lasso keeps no column down to where glmnet stops. */
function lambdaGrid(start: Point, lassoAtOne: Vector, alpha: number, cases: number): number[] {
  const greatest = start.gradient.reduce(
    (most, slope, j) => (lassoAtOne[j] > 0 ? Math.max(most, Math.abs(slope) / lassoAtOne[j]) : most),
    1e-8,
  );
  const least = greatest * (cases < lassoAtOne.length ? 1e-2 : 1e-4);
  return evenlySpaced(Math.log(greatest / Math.max(alpha, 1e-3)), Math.log(least), PATH_LENGTH).map(Math.exp);
}

async function inTurn<T, R>(items: readonly T[], work: (item: T, at: number) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const [at, item] of items.entries()) results.push(await work(item, at));
  return results;
}

/**
 * The path of solutions and, given each case's fold, its cross-validated deviance. The likelihood is kept fold by
 * fold, so one pass over the data gives every training set's sums, and on large data one step then solves each.
 */
export async function penaltyPath(
  whole: Likelihood,
  options: PenaltyOptions,
  foldOf?: Uint8Array,
): Promise<PathPoint[]> {
  const { job, design } = whole;
  const foldCount = foldOf ? foldOf.reduce((most, fold) => Math.max(most, fold), 0) + 1 : 1;
  const positions = allRows(design.rows.length);
  const part = (holds: (fold?: number) => boolean): Likelihood =>
    new Likelihood(
      job,
      casesAt(
        design,
        rowsWhere(positions, (at) => holds(foldOf?.[at])),
      ),
    );
  const folds = foldOf ? Array.from({ length: foldCount }, (_, kept) => part((fold) => fold === kept)) : [whole];
  const sizes = folds.map(({ totals }) => sum(totals));
  if (foldOf && folds.some(({ totals }) => totals.some((total, k) => total === whole.totals[k]))) {
    refuse('thin-split', t('One outcome is too rare to choose lambda by cross-validation. Give lambda a value.'));
  }
  const cases = sum(sizes);
  const flats = await inTurn(folds, (fold) =>
    fold.evaluate(whole.start(), true, { ...fold.design, offset: undefined }),
  );
  const flat = addPoints(flats);
  const penaltyOf = penaltyMaker(whole, flat, cases, options);
  const foldPenalties = foldOf
    ? folds.map((_, out) => penaltyMaker(whole, addPoints(flats.toSpliced(out, 1)), cases - sizes[out], options))
    : [];
  const spread = deviations(flat);

  const trainings: Likelihood[] = [];
  let byFold: Point[] = [];
  const all = {
    evaluate: async (parameters: Vector) =>
      addPoints((byFold = await inTurn(folds, (fold) => fold.evaluate(parameters, true)))),
  };
  const lassoAtOne = penaltyMaker(whole, flat, cases, { ...options, alpha: 1 })(1);
  const { last: empty } = await maximisePenalised(
    all,
    await all.evaluate(whole.start()),
    { ...lassoAtOne, lasso: lassoAtOne.lasso.map(() => 0), fixed: new Uint8Array(whole.size).fill(1) },
    1e-8,
  );
  let point = empty;
  const path: PathPoint[] = [];
  for (const lambda of lambdaGrid(empty, lassoAtOne.lasso, options.alpha, cases)) {
    await job.pause({ stage: t('Following the penalty path'), fraction: path.length / PATH_LENGTH });
    const { parameters, last } = await maximisePenalised(all, point, penaltyOf(lambda), PATH_TOLERANCE);
    point = last;
    const shared = byFold;
    const deviances = await inTurn(foldPenalties, async (foldPenalty, out) => {
      // Built only if one step was not enough, which on large data it is.
      const training = {
        evaluate: (at: Vector) => (trainings[out] ??= part((fold) => fold !== out)).evaluate(at, true),
      };
      const fit = await maximisePenalised(
        training,
        addPoints(shared.toSpliced(out, 1)),
        foldPenalty(lambda),
        PATH_TOLERANCE,
      );
      return (-2 * (await folds[out].evaluate(fit.parameters, false)).value) / sizes[out];
    });
    const deviance = sum(deviances.map((value, fold) => value * sizes[fold])) / cases;
    const devianceSe = Math.sqrt(
      sum(deviances.map((value, fold) => sizes[fold] * (value - deviance) ** 2)) / cases / (foldCount - 1),
    );
    path.push({
      lambda,
      standardised: [...parameters.map((value, j) => value * spread[j])],
      ...(foldOf && { deviance, devianceSe }),
    });
    // As in glmnet, the path ends once the fit is all but perfect.
    if (point.value > 1e-3 * empty.value) break;
  }
  return path;
}

/** The lambda of the lowest deviance, and the largest within one standard error of it. */
export function chooseLambda(path: readonly PathPoint[]): { lambdaMin: number; lambda1se: number } {
  const best = path.reduce((least, point) => ((point.deviance ?? 0) < (least.deviance ?? 0) ? point : least));
  const limit = (best.deviance ?? 0) + (best.devianceSe ?? 0);
  return { lambdaMin: best.lambda, lambda1se: (path.find(({ deviance = 0 }) => deviance <= limit) ?? best).lambda };
}
