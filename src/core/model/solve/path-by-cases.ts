import { roundUp } from '../../math/kernels';
import { dot, plus, rowOf, sum, type Vector } from '../../math/vectors';
import { sharedFloats, type Task } from '../../parallel/job';
import type { Design } from '../design/design';
import { Tile } from '../design/tile';
import { type Columns, descendByCoordinates, type Descent, logLikOf } from './coordinate-descent';
import { Likelihood } from './likelihood';
import type { Folds, PathSolution, PathSolver } from './path-solver';
import { atLambda, deviationOf, type Moments, type Penalty, type PenaltyOptions, unitPenalty } from './penalty';

interface PathInput {
  data: Columns;
  fits: { descent: Descent; penalty: Penalty }[];
  lambda: number;
}

export const coordinatePathTask: Task<PathInput, void> = {
  name: 'coordinate-path',
  run: ({ data, fits, lambda }, part) =>
    descendByCoordinates(data, fits[part].descent, atLambda(fits[part].penalty, lambda)),
};

function writtenOut(design: Design): Columns {
  const stride = roundUp(design.rows.length, 8);
  const columns = sharedFloats(stride * design.width);
  const tile = new Tile(design, 0);
  const slots = new Int32Array(tile.entryCount);
  const values = new Float64Array(tile.entryCount);
  const columnOf = new Int32Array(design.width + 1);
  design.slots.forEach((slot, column) => (columnOf[slot] = column));
  tile.sweep(0, 1, () => {
    for (let r = 0; r < tile.count; r++) {
      tile.entries(r, slots, values);
      for (let j = 0; j < slots.length; j++) columns[columnOf[slots[j]] * stride + tile.from + r] += values[j];
    }
  });
  return { columns, stride, outcome: design.outcome };
}

function momentsUnder({ columns, stride }: Columns, weights: Vector): Moments {
  const cases = sum(weights);
  const count = weights.length;
  const deviations = new Float64Array(columns.length / stride).map((_, j) => {
    const column = rowOf(columns, stride, j);
    let squares = 0;
    for (let at = 0; at < count; at++) squares += weights[at] * column[at] * column[at];
    return deviationOf(dot(weights, column) / cases, squares / cases);
  });
  return { cases, deviations };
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
): PathSolver {
  const { rows, outcome, offset } = design;
  const data = writtenOut(design);
  const weights = design.weights ?? new Float64Array(rows.length).fill(1);
  const held = (split?.sizes ?? []).map((_, fold) =>
    weights.map((weight, at) => weight * Number(split?.foldOf[at] === fold)),
  );
  const eta = Float64Array.from(rows, (row) => empty[0] + (offset?.[row] ?? 0));
  const weightings = [weights, ...held.map((own) => plus(weights, own, -1))];
  const moments = weightings.map((own) => momentsUnder(data, own));
  const fits = weightings.map((own, at) => ({
    descent: {
      weights: sharedCopy(own),
      parameters: sharedCopy(empty),
      previous: sharedCopy(empty),
      eta: sharedCopy(eta),
    },
    penalty: unitPenalty(design, moments[at], options),
  }));
  const [whole, ...trained] = fits.map(({ descent }) => descent);

  const solve = async (lambda: number): Promise<PathSolution> => {
    await job.map(coordinatePathTask, { data, fits, lambda }, fits.length);
    return {
      parameters: whole.parameters.slice(),
      logLik: logLikOf(outcome, whole.eta, weights),
      heldOut: trained.map((descent, fold) => logLikOf(outcome, descent.eta, held[fold])),
    };
  };
  return { moments: moments[0], solve };
}
