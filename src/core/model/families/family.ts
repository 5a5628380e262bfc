/** A run of cases whose linear predictors are known, with room for the likelihood's derivatives in them. */
export interface CaseBlock {
  count: number;
  outcome: Uint8Array;
  weights?: Float64Array;
  /** One vector for each linear predictor. */
  eta: Float64Array[];
  /** Out: the weighted first derivative in each linear predictor. */
  score: Float64Array[];
  /** Out: minus the weighted second derivative, for each of the family's pairs. */
  curvature: Float64Array[];
  /** When false, `curvature` may be left unfilled. */
  needsCurvature: boolean;
  /** Two vectors of working room. All the vectors lie in the kernels' memory. */
  spare: Float64Array[];
}

export interface Totals {
  logLik: number;
  /** The weight of the cases whose own class is the likeliest. */
  correct: number;
  /** About minus the log of the least probability that any case gets. */
  worst: number;
}

/** A weighted sum of logarithms. Values of one weight are multiplied together, so that few logarithms are taken. */
export class LogSum {
  private sum = 0;
  private product = 1;
  private weight = 1;

  add(value: number, given: number): void {
    // Small counts, as a bootstrap draws, change too often for that, and are taken as powers.
    const isPower = given > 1 && given <= 4 && Number.isInteger(given) && value > 1e-20 && value < 1e20;
    const weight = isPower ? 1 : given;
    if (weight !== this.weight || !(this.product > 1e-100 && this.product < 1e100) || value < 1e-100) {
      this.sum = this.total;
      this.product = 1;
      this.weight = weight;
    }
    this.product *= value;
    if (isPower) for (let power = 1; power < given; power++) this.product *= value;
  }

  get total(): number {
    return this.sum + this.weight * Math.log(this.product);
  }
}

/** Far enough that exp(-CERTAIN) is exactly 0. */
export const CERTAIN = 1000;

/**
 * A likelihood for K classes, as a function of K - 1 linear predictors that share one design. Everything else in a
 * fit, from the solver to the test for separation, is written once against this.
 */
export interface Family {
  /** Whether each predictor has its own slopes, or all share one set with this sign. */
  sharedSlopeSign?: 1 | -1;
  /** The pairs of predictors whose second derivative can be non-zero, the later one first. */
  pairs(classCount: number): [number, number][];
  /** The intercepts that reproduce these class totals. */
  intercepts(totals: readonly number[]): number[];
  derive(block: CaseBlock, totals: Totals): void;
  /** Fills the probability of each class. */
  probabilities(eta: Float64Array, into: Float64Array): void;
  /** The derivative of one class's probability in one predictor. */
  slope(eta: Float64Array, probabilities: Float64Array, ofClass: number, linearPredictor: number): number;
  /** The derivative of that slope in another predictor, or in the same one. */
  bend(eta: Float64Array, probabilities: Float64Array, ofClass: number, linearPredictor: number, other: number): number;
  /** The classes that a case of this class can be separated from, one bit each. */
  rivals(outcome: number, classCount: number): number;
  /** A linear function of the predictors, whose growth takes a case away from one rival. */
  margin(eta: Float64Array, outcome: number, rival: number): number;
  /** Moves the predictors to where the margins against some rivals are infinite. */
  settle(eta: Float64Array, outcome: number, rivals: number): void;
  /** The rivals that a group of cases is separated from by its own dummy, given the classes that it holds. */
  escaped(present: number, classCount: number): number;
}
