// The elastic net as Friedman, Hastie and Tibshirani (2010) fit it: one coefficient at a time, on the cases themselves.
import { kernels, workspace } from '../../math/kernels';
import { seeded, shuffle } from '../../math/random';
import { logSigmoid, sigmoid } from '../../math/sigmoid';
import { plus, sum, type Vector } from '../../math/vectors';
import { type Penalty, penaltyAt, softThreshold } from './penalty';

/** The design written out, the intercept first. Each column is padded with zeros to `stride`, a multiple of 8. */
export interface Columns {
  columns: Vector;
  stride: number;
  outcome: Uint8Array;
}

/** A fit in progress, on shared memory. A case of weight 0 takes no part in it, but is still predicted. */
export interface Descent {
  weights: Vector;
  parameters: Vector;
  /** The parameters at the lambda before. */
  previous: Vector;
  eta: Vector;
}

/** A sweep has settled when no coefficient gains more than this in log-likelihood for each case. */
const SETTLED = 1e-8;
const MOST_SWEEPS = 1000;

export function logLikOf(outcome: Uint8Array, eta: Vector, weights: Vector): number {
  let total = 0;
  for (let at = 0; at < weights.length; at++)
    if (weights[at] > 0) total += weights[at] * logSigmoid((2 * outcome[at] - 1) * eta[at]);
  return total;
}

/** One fit at one lambda. It lives in the kernels' memory, so it must not outlive its task. */
class Solver {
  private readonly x: Vector;
  private readonly bytes: number;
  private readonly ones: Vector;
  private readonly spare: Vector;
  /** The quadratic model of the log-likelihood: its curvature and its slope in each case's linear predictor. */
  private readonly curvature: Vector;
  private readonly residuals: Vector;
  /** The model's maximum so far, with the intercept always at its best. */
  private readonly b: Vector;
  /** Each column's mean and its sum of squares about that, under the curvature. NaN until they are needed. */
  private readonly means: Vector;
  private readonly squares: Vector;
  private total = 0;
  private worth: number;

  constructor(
    private readonly data: Columns,
    private readonly fit: Descent,
    private readonly penalty: Penalty,
  ) {
    const { columns, stride } = data;
    const size = fit.parameters.length;
    [this.x, this.curvature, this.residuals, this.spare] = workspace(columns.length, stride, stride, stride);
    this.x.set(columns);
    this.ones = this.x.subarray(0, stride);
    this.bytes = 8 * stride;
    this.b = new Float64Array(size);
    this.means = new Float64Array(size);
    this.squares = new Float64Array(size);
    this.worth = this.worthAt(fit.eta, fit.parameters);
  }

  private worthAt(eta: Vector, parameters: Vector): number {
    return logLikOf(this.data.outcome, eta, this.fit.weights) - penaltyAt(this.penalty, parameters);
  }

  private dot(j: number, vector: Vector): number {
    return kernels().dot(this.x.byteOffset + j * this.bytes, vector.byteOffset, this.bytes);
  }

  private add(j: number, centre: number, factor: number, weights: Vector, out: Vector): void {
    kernels().addWeighted(
      this.x.byteOffset + j * this.bytes,
      this.bytes,
      centre,
      factor,
      weights.byteOffset,
      out.byteOffset,
    );
  }

  /** Takes the quadratic model at the fit's present point, and returns the gain from moving the intercept. */
  approximate(): number {
    const { weights, eta, parameters } = this.fit;
    for (let at = 0; at < weights.length; at++) {
      const p = sigmoid(eta[at]);
      this.curvature[at] = weights[at] * Math.max(1e-10, p * (1 - p));
      this.residuals[at] = weights[at] * (this.data.outcome[at] - p);
    }
    this.total = this.dot(0, this.curvature);
    const shift = this.dot(0, this.residuals) / this.total;
    this.add(0, 0, -shift, this.curvature, this.residuals);
    this.b.set(parameters);
    this.b[0] += shift;
    this.means.fill(NaN);
    return (this.total * shift * shift) / 2;
  }

  /** Moves each of some coefficients to its best value, and returns the greatest gain of any one move. */
  sweep(order: Int32Array): number {
    const { b, residuals, curvature, means, squares } = this;
    const { lasso, ridge } = this.penalty;
    let greatest = 0;
    for (let at = 0; at < order.length; at++) {
      const j = order[at];
      const slope = this.dot(j, residuals);
      if (b[j] === 0 && Math.abs(slope) <= lasso[j]) continue;
      if (Number.isNaN(means[j])) {
        means[j] = this.dot(j, curvature) / this.total;
        this.add(j, means[j], 1, curvature, this.spare.fill(0));
        squares[j] = Math.max(1e-300, this.dot(j, this.spare));
      }
      const change = softThreshold(slope + squares[j] * b[j], lasso[j], squares[j] + ridge[j]) - b[j];
      this.add(j, means[j], -change, curvature, residuals);
      b[j] += change;
      b[0] -= change * means[j];
      greatest = Math.max(greatest, ((squares[j] + ridge[j]) * change * change) / 2);
    }
    return greatest;
  }

  nonZero(among: Int32Array): Int32Array {
    return among.filter((j) => this.b[j] !== 0);
  }

  /** Moves the fit towards a target, by halves if the whole way would lose ground. */
  advance(target = this.b, tries = 30): void {
    const { eta, parameters } = this.fit;
    const step = plus(target, parameters, -1);
    const move = this.spare.fill(0);
    for (let j = 0; j < step.length; j++) if (step[j] !== 0) this.add(j, 0, step[j], this.ones, move);
    for (let length = 1; length > 2 ** -tries; length /= 2) {
      const nextEta = plus(eta, move, length);
      const next = plus(parameters, step, length);
      const worth = this.worthAt(nextEta, next);
      if (!(worth >= this.worth - 1e-12 * Math.abs(worth))) continue;
      eta.set(nextEta);
      parameters.set(next);
      this.worth = worth;
      return;
    }
  }
}

/** Takes a fit from its solution at the lambda before to that under this penalty. */
export function descendByCoordinates(data: Columns, fit: Descent, penalty: Penalty): void {
  const { parameters, previous, weights } = fit;
  const solver = new Solver(data, fit, penalty);
  // Lambdas fall in equal ratios, so the last move is a good guess at the next, short of changing a sign.
  const guess = parameters.map((value, j) =>
    value * (2 * value - previous[j]) > 0 || j === 0 ? 2 * value - previous[j] : 0,
  );
  previous.set(parameters);
  solver.advance(guess, 1);

  // On correlated columns, a fixed order takes many times as many sweeps as a shuffled one.
  const random = seeded(1);
  const settled = SETTLED * sum(weights);
  const free = Int32Array.from(parameters.keys()).filter((j) => j > 0 && !penalty.fixed[j]);
  for (let sweeps = 0, gain = Infinity; gain > settled && sweeps < MOST_SWEEPS; sweeps++) {
    gain = solver.approximate() + solver.sweep(shuffle(free, random));
    // The model holds only near its point, so it is not worth solving to the end.
    const active = solver.nonZero(free);
    const enough = Math.max(settled, gain / 1000);
    while (gain > settled && sweeps < MOST_SWEEPS && solver.sweep(shuffle(active, random)) > enough) sweeps++;
    solver.advance();
  }
}
