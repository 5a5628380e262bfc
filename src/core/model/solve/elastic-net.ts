import { cholesky, flatDirection, solve } from '../../math/cholesky';
import { dot, largest, pickInto, plus, rowOf, scaled, times, type Vector } from '../../math/vectors';
import { worstAllowed, type Objective, type Point } from './objective';
import { penaltyAt, softThreshold, type Penalty } from './penalty';

/** A quadratic to maximise, linear . b - b' curvature b / 2, with the ridge folded in and the intercept solved out. */
interface Quadratic {
  curvature: Vector;
  linear: Vector;
}

function sweep({ curvature }: Quadratic, { lasso, fixed }: Penalty, b: Vector, slope: Vector): number {
  const size = b.length;
  let moved = 0;
  for (let j = 1; j < size; j++) {
    const own = curvature[j * size + j];
    if (fixed[j] || !(own > 0)) continue;
    const change = softThreshold(slope[j] + own * b[j], lasso[j], own) - b[j];
    if (change === 0) continue;
    b[j] += change;
    for (let k = 1; k < size; k++) slope[k] -= change * curvature[j * size + k];
    moved = Math.max(moved, Math.abs(change));
  }
  return moved;
}

/** Moves the non-zero coefficients straight to their joint optimum, or until the first of them reaches 0. */
function polish({ curvature }: Quadratic, { lasso }: Penalty, b: Vector, slope: Vector): void {
  const idle = Uint8Array.from(b, (value, j) => Number(j === 0 || value === 0));
  const factor = cholesky(curvature, b.length, idle);
  const pull = slope.map((value, j) => (idle[j] ? 0 : value - Math.sign(b[j]) * lasso[j]));
  // Among columns that are combinations of one another only the penalty changes, and it falls until one of them is 0.
  const slide = factor.dependent
    .map((j) => flatDirection(curvature, factor, j))
    .find((direction) => Math.abs(dot(direction, pull)) > 1e-9 * dot(direction.map(Math.abs), lasso));
  const step =
    slide && largest(lasso) > 0 ? scaled(slide, Math.sign(dot(slide, pull)) * largest(b)) : solve(factor, pull);
  const reach = (j: number): number => (lasso[j] > 0 && step[j] * b[j] < 0 ? -b[j] / step[j] : Infinity);
  const length = b.reduce((least, _, j) => Math.min(least, reach(j)), 1);
  b.set(b.map((value, j) => (reach(j) === length ? 0 : value + length * step[j])));
}

/** Maximises the objective's quadratic model at a point, less the penalty, by coordinate descent. */
function descend({ parameters, gradient, information }: Point, penalty: Penalty, precision: number): Vector {
  const size = parameters.length;
  const full = information as Vector;
  const first = rowOf(full, size, 0);
  const pull = plus(gradient, times(full, parameters));
  const curvature = new Float64Array(size * size);
  for (let i = 1; i < size; i++) {
    for (let j = 1; j < size; j++) curvature[i * size + j] = full[i * size + j] - (first[i] * first[j]) / first[0];
    curvature[i * size + i] += penalty.ridge[i];
  }
  const quadratic = { curvature, linear: plus(pull, first, -pull[0] / first[0]) };
  // A level that only the held-out fold has must not keep the coefficient that all the cases gave it.
  const b = parameters.map((value, j) => (j === 0 || penalty.fixed[j] ? 0 : value));
  for (let round = 0; round < 2000; round++) {
    const slope = plus(quadratic.linear, times(curvature, b), -1);
    let moved = Infinity;
    for (let sweeps = 0; sweeps < 5 + size / 20 && moved > precision; sweeps++)
      moved = sweep(quadratic, penalty, b, slope);
    if (moved <= precision * Math.max(1, largest(b))) break;
    // Coordinate descent finds which coefficients are zero quickly, but crawls on correlated columns.
    polish(quadratic, penalty, b, slope);
  }
  b[0] = (pull[0] - dot(first, b)) / first[0];
  return b;
}

/** Descends over the coefficients that are in play, and adds any other that the result would move off 0. */
function modelMaximum(point: Point, penalty: Penalty, precision: number): Vector {
  const { parameters, gradient } = point;
  const size = parameters.length;
  const information = point.information as Vector;
  const all = [...parameters.keys()];
  const pulled = (slope: Vector): number[] =>
    all.filter((j) => !penalty.fixed[j] && Math.abs(slope[j]) > penalty.lasso[j]);
  for (let inPlay = new Set([0, ...all.filter((j) => parameters[j] !== 0), ...pulled(gradient)]); ;) {
    const members = Int32Array.from(inPlay);
    const pick = (vector: Vector): Vector => pickInto(members, vector, new Float64Array(members.length));
    const block = new Float64Array(members.length ** 2);
    members.forEach((j, at) => pickInto(members, rowOf(information, size, j), rowOf(block, members.length, at)));
    const found = descend(
      { ...point, parameters: pick(parameters), gradient: pick(gradient), information: block },
      {
        lasso: pick(penalty.lasso),
        ridge: pick(penalty.ridge),
        fixed: pickInto(members, penalty.fixed, new Uint8Array(members.length)),
      },
      precision,
    );
    const b = new Float64Array(size);
    members.forEach((j, at) => (b[j] = found[at]));
    inPlay = new Set([...members, ...pulled(plus(gradient, times(information, plus(b, parameters, -1)), -1))]);
    if (inPlay.size === members.length) return b;
  }
}

/**
 * Proximal Newton steps from a point with information. It ends on a step shorter than `tolerance`, which it takes
 * unseen: the error left is about its square. `last` is the last point that was evaluated.
 */
export async function maximisePenalised(
  objective: Pick<Objective, 'evaluate'>,
  start: Point,
  penalty: Penalty,
  tolerance: number,
  onPoint?: (point: Point) => void,
): Promise<{ parameters: Vector; last: Point; converged: boolean }> {
  const worth = (point: Point): number => point.value - penaltyAt(penalty, point.parameters);
  let point = start;
  for (let steps = 0; steps < 200; steps++) {
    onPoint?.(point);
    const target = modelMaximum(point, penalty, Math.max(1e-12, tolerance ** 2 / 100));
    const step = plus(target, point.parameters, -1);
    if (largest(step) < tolerance) return { parameters: target, last: point, converged: true };
    let next = await objective.evaluate(target, true);
    const isWorse = (): boolean =>
      !(worth(next) >= worth(point) - 1e-12 * Math.abs(point.value)) || next.worst > worstAllowed(point);
    for (let length = 0.5; isWorse() && length > 1e-9; length /= 2)
      next = await objective.evaluate(plus(point.parameters, step, length), true);
    point = next;
  }
  return { parameters: point.parameters, last: point, converged: false };
}
