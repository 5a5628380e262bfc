import { kernels, roundUp, workspace } from '../../math/kernels';
import { plus, sum, type Vector } from '../../math/vectors';
import { sharedFloats, type Task } from '../../parallel/job';
import type { Design } from '../design/design';
import { Tile, TILE_ROWS } from '../design/tile';
import { CoordinateDescent, type Columns, type Descent } from './coordinate-descent';
import { Likelihood } from './likelihood';
import type { Folds, PathSolution, PathSolver } from './path-solver';
import { deviationOf, unitPenalty, type Moments, type PenaltyOptions } from './penalty';

interface PathInput {
  data: Columns;
  /** The first is of all the cases, and each of the others holds some out. */
  fits: { descent: Descent; heldOut?: Vector }[];
  lambdas: readonly number[];
  settled: number;
}

export const coordinatePathTask: Task<PathInput, { parameters?: Vector; logLik: number; isSettled: boolean }[]> = {
  name: 'coordinate-path',
  run({ data, fits, lambdas, settled }, part) {
    const { descent, heldOut } = fits[part];
    const solver = new CoordinateDescent(data, descent);
    return lambdas.map((lambda) => {
      const isSettled = solver.descendTo(lambda, settled);
      return heldOut
        ? { isSettled, logLik: solver.logLikOf(heldOut) }
        : { isSettled, logLik: solver.logLik, parameters: descent.parameters.slice() };
    });
  },
};

/** On the path, a fit has settled when no coefficient gains more than this in log-likelihood for each case. */
const SETTLED = 1e-8;

function writtenOut(design: Design): Columns {
  const stride = roundUp(design.rows.length, 8);
  const columns = sharedFloats(stride * design.width);
  const tile = new Tile(design, 0);
  const columnOf = new Int32Array(design.width + 1);
  design.slots.forEach((slot, column) => (columnOf[slot] = column));
  tile.sweep(0, 1, () => {
    const { x, from, count, values } = tile;
    for (let j = 0; j < tile.denseCount; j++)
      columns.set(x.subarray(j * TILE_ROWS, j * TILE_ROWS + count), columnOf[j] * stride + from);
    tile.slots.forEach((slots, g) => {
      for (let r = 0; r < count; r++)
        if (slots[r] < design.width) columns[columnOf[slots[r]] * stride + from + r] = values[g][r];
    });
  });
  return { columns, stride, outcome: design.outcome };
}

function momentsUnder({ columns, stride }: Columns, weightings: readonly Vector[]): Moments[] {
  const [x, weights, sums] = workspace(columns.length, stride, 2);
  x.set(columns);
  return weightings.map((own) => {
    const cases = sum(own);
    const deviations = new Float64Array(columns.length / stride);
    weights.set(own);
    for (let j = 0; j < deviations.length; j++) {
      kernels().weightedSums(x.byteOffset + 8 * j * stride, 8 * stride, weights.byteOffset, sums.byteOffset);
      deviations[j] = deviationOf(sums[0] / cases, sums[1] / cases);
    }
    return { cases, deviations };
  });
}

function sharedCopy(vector: Vector): Vector {
  const copy = sharedFloats(vector.length);
  copy.set(vector);
  return copy;
}

/** For data with many columns and few cases, whose matrix of information would be larger work than the cases. */
export function pathByCases(
  { job, design }: Likelihood,
  empty: Vector,
  options: PenaltyOptions,
  split?: Folds,
  settled = SETTLED,
): PathSolver {
  const { rows, offset } = design;
  const data = writtenOut(design);
  const weights = design.weights ?? new Float64Array(rows.length).fill(1);
  const held = (split?.sizes ?? []).map((_, fold) =>
    weights.map((weight, at) => weight * Number(split?.foldOf[at] === fold)),
  );
  const eta = Float64Array.from(rows, (row) => empty[0] + (offset?.[row] ?? 0));
  const weightings = [weights, ...held.map((own) => plus(weights, own, -1))];
  const moments = momentsUnder(data, weightings);
  const fits = weightings.map((own, at) => ({
    descent: {
      weights: sharedCopy(own),
      parameters: sharedCopy(empty),
      previous: sharedCopy(empty),
      eta: sharedCopy(eta),
      penalty: unitPenalty(design, moments[at], options),
    },
    heldOut: held[at - 1],
  }));

  const solve = async (lambdas: readonly number[]): Promise<PathSolution[]> => {
    const [whole, ...trained] = await job.map(coordinatePathTask, { data, fits, lambdas, settled }, fits.length);
    return whole.map((own, at) => ({
      ...own,
      parameters: own.parameters as Vector,
      heldOut: trained.map((fold) => fold[at].logLik),
    }));
  };
  // Each part copies the design, and a cancellation waits for it to end.
  return { moments: moments[0], solve, lambdasAtOnce: Math.min(20, Math.ceil(6e6 / data.columns.length)) };
}
