import { t } from '@vscode/l10n';
import { evenlySpaced } from '../../math/sigmoid';
import { sum, type Vector } from '../../math/vectors';
import { refuse } from '../../report/notice';
import { maximisePenalised } from './elastic-net';
import { emptyFit } from './empty-model';
import { Likelihood } from './likelihood';
import type { Point } from './objective';
import { pathByCases } from './path-by-cases';
import { pathBySums } from './path-by-sums';
import type { Folds } from './path-solver';
import { atLambda, momentsOf, unitPenalty, type Moments, type Penalty, type PenaltyOptions } from './penalty';

export interface PathPoint {
  lambda: number;
  /** Each slope times its column's standard deviation, so that the lines can be compared. */
  standardised: number[];
  /** The mean deviance on held-out cases, and its standard error across the folds. */
  deviance?: number;
  devianceSe?: number;
}

const PATH_LENGTH = 60;

/** From the least lambda at which the lasso keeps no column down to where glmnet stops. */
function lambdaGrid(start: Point, lassoAtOne: Vector, alpha: number, cases: number): number[] {
  const greatest = start.gradient.reduce(
    (most, slope, j) => (lassoAtOne[j] > 0 ? Math.max(most, Math.abs(slope) / lassoAtOne[j]) : most),
    1e-8,
  );
  const least = greatest * (cases < lassoAtOne.length ? 1e-2 : 1e-4);
  // A hair above the edge. On it, rounding may let in a slope of 1e-17, which is enough to rank the cases.
  const first = (greatest * (1 + 1e-7)) / Math.max(alpha, 1e-3);
  return evenlySpaced(Math.log(first), Math.log(least), PATH_LENGTH).map(Math.exp);
}

function foldsOf({ design: { outcome, weights } }: Likelihood, foldOf: Uint8Array): Folds {
  const totals = Array.from({ length: foldOf.reduce((most, fold) => Math.max(most, fold), 0) + 1 }, () => [0, 0]);
  for (let at = 0; at < foldOf.length; at++) totals[foldOf[at]][outcome[at]] += weights?.[at] ?? 1;
  if ([0, 1].some((k) => totals.filter((own) => own[k] > 0).length < 2))
    refuse('thin-split', t('One outcome is too rare to choose lambda by cross-validation. Give lambda a value.'));
  return { foldOf, sizes: totals.map(sum) };
}

function crossValidated(heldOut: readonly number[], { sizes }: Folds): Pick<PathPoint, 'deviance' | 'devianceSe'> {
  const deviance = (-2 * sum(heldOut)) / sum(sizes);
  const squares = sum(sizes.map((size, fold) => size * ((-2 * heldOut[fold]) / size - deviance) ** 2));
  return { deviance, devianceSe: Math.sqrt(squares / sum(sizes) / (sizes.length - 1)) };
}

/** Where working on the cases is the quicker way, and the design can be written out in 160 MB. */
const isWide = ({ totals, size }: Likelihood): boolean => sum(totals) < 50 * size && sum(totals) * size <= 2e7;

/** The path of solutions and, given each case's fold, its cross-validated deviance. */
export async function penaltyPath(
  whole: Likelihood,
  options: PenaltyOptions,
  foldOf?: Uint8Array,
): Promise<PathPoint[]> {
  const { job, design } = whole;
  const folds = foldOf && foldsOf(whole, foldOf);
  const empty = await whole.evaluate(await emptyFit(whole), false);
  const { moments, solve, lambdasAtOnce } = await (isWide(whole) ? pathByCases : pathBySums)(
    whole,
    empty.parameters,
    options,
    folds,
  );
  const { lasso } = unitPenalty(design, moments, { ...options, alpha: 1 });

  const path: PathPoint[] = [];
  const grid = lambdaGrid(empty, lasso, options.alpha, moments.cases);
  while (path.length < grid.length) {
    await job.pause({ stage: t('Following the penalty path'), fraction: path.length / PATH_LENGTH });
    for (const { parameters, logLik, heldOut } of await solve(grid.slice(path.length, path.length + lambdasAtOnce))) {
      const standardised = new Array<number>(parameters.length);
      for (let j = 0; j < parameters.length; j++) standardised[j] = parameters[j] * moments.deviations[j];
      path.push({ lambda: grid[path.length], standardised, ...(folds && crossValidated(heldOut, folds)) });
      // As in glmnet, the path ends once the fit is all but perfect.
      if (logLik > 1e-3 * empty.value) return path;
    }
  }
  return path;
}

/** Coefficients then move by about 1e-10 in a sweep. */
const FULLY_SETTLED = 1e-21;

/**
 * The solution at one lambda, in full. On wide data that is by coordinate descent, which needs no
 * matrix of information. Newton steps do the rest, and finish where the descent crawls.
 */
export async function solveAt(
  likelihood: Likelihood,
  options: PenaltyOptions,
  lambda: number,
  onPoint: (point: Point) => void,
): Promise<{ parameters: Vector; penalty: Penalty; converged: boolean }> {
  const { design, informationCost, totals } = likelihood;
  const penaltyBy = (moments: Moments): Penalty => atLambda(unitPenalty(design, moments, options), lambda);
  let parameters = await emptyFit(likelihood);
  const descends = isWide(likelihood) && informationCost > 0;
  if (descends) {
    const { moments, solve } = pathByCases(likelihood, parameters, options, undefined, FULLY_SETTLED);
    onPoint(await likelihood.evaluate(parameters, false));
    const [solution] = await solve([lambda]);
    ({ parameters } = solution);
    if (solution.isSettled) {
      onPoint(await likelihood.evaluate(parameters, false));
      return { parameters, penalty: penaltyBy(moments), converged: true };
    }
  }
  const flat = await likelihood.evaluateAtStart();
  const penalty = penaltyBy(momentsOf(flat, sum(totals)));
  const start = design.offset || descends ? await likelihood.evaluate(parameters, true) : flat;
  return { ...(await maximisePenalised(likelihood, start, penalty, 1e-7, onPoint)), penalty };
}

/** The lambda of the lowest deviance, and the largest within one standard error of it. */
export function chooseLambda(path: readonly PathPoint[]): { lambdaMin: number; lambda1se: number } {
  const best = path.reduce((least, point) => ((point.deviance ?? 0) < (least.deviance ?? 0) ? point : least));
  const limit = (best.deviance ?? 0) + (best.devianceSe ?? 0);
  return { lambdaMin: best.lambda, lambda1se: (path.find(({ deviance = 0 }) => deviance <= limit) ?? best).lambda };
}
