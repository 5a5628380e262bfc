// The elastic net as Friedman, Hastie and Tibshirani (2010) fit it: one coefficient at a time, on the cases themselves.
import { kernels, roundUp, workspace } from '../../math/kernels';
import { sum, type Vector } from '../../math/vectors';
import { binary } from '../families/binary';
import { softThreshold, type Penalty } from './penalty';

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
  /** At a lambda of 1. */
  penalty: Penalty;
}

const MOST_SWEEPS = 1000;

/** One fit, taken down the lambdas. It lives in the kernels' memory, so it must not outlive its task. */
export class CoordinateDescent {
  /** Of the fit as it stands. */
  logLik: number;
  private readonly x: Vector;
  private readonly bytes: number;
  /** The quadratic model of the log-likelihood: its curvature and its slope in each case's linear predictor. */
  private readonly curvature: Vector;
  private readonly residuals: Vector;
  private readonly move: Vector;
  private readonly trial: Vector;
  private readonly sums: Vector;
  private readonly steps: Vector;
  private readonly spare: Vector[];
  /** The residuals at the last search for slopes to bring into play, and how far they have moved over all searches. */
  private readonly scanned: Vector;
  private drift = 0;
  /** No column pulls harder than its `pulls` plus its length times the drift, so most need no new product. */
  private readonly pulls: Vector;
  private readonly lengths: Vector;
  /** The model's maximum so far, with the intercept always at its best. */
  private readonly b: Vector;
  /** Each column's mean and its sum of squares about that, under the curvature. */
  private readonly means: Vector;
  private readonly squares: Vector;
  /** The slopes that are in play. All others are 0. */
  private members: number[];
  private lambda = 0;
  private stirring = 1;

  constructor(
    private readonly data: Columns,
    private readonly fit: Descent,
  ) {
    const { columns, stride } = data;
    const size = roundUp(fit.parameters.length, 4);
    [
      this.x,
      this.steps,
      this.sums,
      this.curvature,
      this.residuals,
      this.scanned,
      this.move,
      this.trial,
      ...this.spare
    ] = workspace(size * stride, size, 2, ...new Array<number>(7).fill(stride));
    this.x.set(columns);
    this.bytes = 8 * stride;
    this.b = fit.parameters.slice();
    this.means = new Float64Array(this.b.length);
    this.squares = new Float64Array(this.b.length);
    this.pulls = new Float64Array(this.b.length).fill(Infinity);
    this.lengths = this.b.map((_, j) => Math.sqrt(kernels().dot(this.columnAt(j), this.columnAt(j), this.bytes)));
    this.members = [];
    for (let j = 1; j < this.b.length; j++) if (this.b[j] !== 0) this.members.push(j);
    this.trial.set(fit.eta);
    this.logLik = this.derive(fit.weights);
  }

  /** The log-likelihood at the trial predictors, whose derivatives become the quadratic model. */
  private derive(weights: Vector, score = this.residuals, curvature = this.curvature): number {
    const totals = { logLik: 0, correct: 0, worst: 0 };
    const { length: count } = weights;
    const { outcome } = this.data;
    binary.derive(
      {
        count,
        outcome,
        weights,
        eta: [this.trial],
        score: [score],
        curvature: [curvature],
        needsCurvature: true,
        spare: this.spare,
      },
      totals,
    );
    return totals.logLik;
  }

  /** The log-likelihood of other cases under the fit as it stands. */
  logLikOf(weights: Vector): number {
    return this.derive(weights, this.move, this.move);
  }

  private columnAt(j: number): number {
    return this.x.byteOffset + j * this.bytes;
  }

  private dot(j: number, vector: Vector): number {
    return kernels().dot(this.columnAt(j), vector.byteOffset, this.bytes);
  }

  /** out += factor * weights * (column j - centre) */
  private add(j: number, centre: number, factor: number, weights: Vector, out: Vector): void {
    kernels().addWeighted(this.columnAt(j), this.bytes, centre, factor, weights.byteOffset, out.byteOffset);
  }

  /** The slopes that are not 0, or that the residuals would move off it. */
  private findMembers(): void {
    const { b, residuals, scanned, pulls, lengths, lambda } = this;
    const { lasso, fixed } = this.fit.penalty;
    let squares = 0;
    for (let at = 0; at < scanned.length; at++) squares += (residuals[at] - scanned[at]) ** 2;
    scanned.set(residuals);
    const drift = (this.drift += Math.sqrt(squares));
    this.members = [];
    for (let j = 1; j < b.length; j++) {
      if (b[j] === 0) {
        if (fixed[j] || pulls[j] + lengths[j] * drift <= lambda * lasso[j]) continue;
        const pull = Math.abs(this.dot(j, residuals));
        pulls[j] = pull - lengths[j] * drift;
        if (pull <= lambda * lasso[j]) continue;
      }
      this.members.push(j);
    }
  }

  /** Readies the quadratic model for sweeps, and returns the gain from moving the intercept. */
  private approximate(): number {
    const { b, curvature, residuals, sums } = this;
    const { weights } = this.fit;
    for (let at = 0; at < weights.length; at++) curvature[at] = Math.max(curvature[at], 1e-10 * weights[at]);
    const total = this.dot(0, curvature);
    const shift = this.dot(0, residuals) / total;
    this.add(0, 0, -shift, curvature, residuals);
    b[0] += shift;
    this.findMembers();
    for (const j of this.members) {
      kernels().weightedSums(this.columnAt(j), this.bytes, curvature.byteOffset, sums.byteOffset);
      this.means[j] = sums[0] / total;
      this.squares[j] = Math.max(1e-14 * sums[1], 1e-300, sums[1] - sums[0] * this.means[j]);
    }
    return (total * shift * shift) / 2;
  }

  /** Moves each slope in play to its best value, and returns the greatest gain of any one move. */
  private sweep(): number {
    const { b, residuals, curvature, means, squares, members, lambda } = this;
    const { lasso, ridge } = this.fit.penalty;
    let greatest = 0;
    for (let left = members.length; left > 0; left--) {
      // On correlated columns, a fixed order takes many times as many sweeps as a shuffled one. Any shuffle will do.
      this.stirring = (Math.imul(this.stirring, 1_664_525) + 1_013_904_223) | 0;
      const pick = (this.stirring >>> 8) % left;
      const j = members[pick];
      members[pick] = members[left - 1];
      members[left - 1] = j;
      const bend = squares[j] + lambda * ridge[j];
      const change = softThreshold(this.dot(j, residuals) + squares[j] * b[j], lambda * lasso[j], bend) - b[j];
      if (change === 0) continue;
      this.add(j, means[j], -change, curvature, residuals);
      b[j] += change;
      b[0] -= change * means[j];
      greatest = Math.max(greatest, (bend * change * change) / 2);
    }
    return greatest;
  }

  /** The penalty some of the way from the fit to the model's maximum. */
  private penaltyAlong(length: number): number {
    const { parameters, penalty } = this.fit;
    let total = 0;
    for (const j of this.members) {
      const value = parameters[j] + length * (this.b[j] - parameters[j]);
      total += penalty.lasso[j] * Math.abs(value) + (penalty.ridge[j] * value * value) / 2;
    }
    return this.lambda * total;
  }

  /** Moves the fit towards the model's maximum, by halves if the whole way would lose ground. */
  private advance(tries: number): void {
    const { b, move, trial, steps, bytes } = this;
    const { eta, parameters, weights } = this.fit;
    move.fill(b[0] - parameters[0]);
    for (const j of this.members) steps[j] = b[j] - parameters[j];
    for (const j of this.members) {
      if (steps[j] === 0) continue;
      const first = j - (j % 4);
      kernels().addCombination(this.columnAt(first), bytes, 4, bytes, steps.byteOffset + 8 * first, move.byteOffset);
      steps.fill(0, first, first + 4);
    }
    const least = this.logLik - this.penaltyAlong(0) - 1e-12 * Math.abs(this.logLik);
    let length = 1;
    for (; ; length = --tries > 0 ? length / 2 : 0) {
      for (let at = 0; at < eta.length; at++) trial[at] = eta[at] + length * move[at];
      this.logLik = this.derive(weights);
      if (length === 0 || this.logLik - this.penaltyAlong(length) >= least) break;
    }
    eta.set(trial.subarray(0, eta.length));
    for (const j of [0, ...this.members]) b[j] = parameters[j] += length * (b[j] - parameters[j]);
  }

  /** Goes on to the next lambda, and says whether it got to where no coefficient would gain `settled` for each case. */
  descendTo(lambda: number, settled: number): boolean {
    const { b } = this;
    const { parameters, previous, weights } = this.fit;
    this.lambda = lambda;
    // Lambdas fall in equal ratios, so the last move is a good guess at the next, short of changing a sign.
    for (const j of this.members) b[j] = b[j] * (2 * b[j] - previous[j]) > 0 ? 2 * b[j] - previous[j] : 0;
    b[0] = 2 * b[0] - previous[0];
    previous.set(parameters);
    this.advance(1);

    const least = settled * sum(weights);
    let gain = Infinity;
    for (let sweeps = 0; gain > least && sweeps < MOST_SWEEPS; sweeps++) {
      gain = this.approximate() + this.sweep();
      // The model holds only near its point, so it is not worth solving to the end.
      const enough = Math.max(least, gain / 1000);
      while (gain > least && sweeps < MOST_SWEEPS && this.sweep() > enough) sweeps++;
      this.advance(30);
    }
    return gain <= least;
  }
}
