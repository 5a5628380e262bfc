import { scaled, type Vector } from '../../math/vectors';
import type { Design } from '../design/design';
import { slotScaling } from '../design/scaling';
import type { Point } from './objective';

/** The penalty is the sum of lasso[j] |b[j]| + ridge[j] b[j]^2 / 2. The intercept, parameter 0, has none. */
export interface Penalty {
  lasso: Vector;
  ridge: Vector;
  /** Constant columns, which stay at 0. */
  fixed: Uint8Array;
}

export const penaltyAt = ({ lasso, ridge }: Penalty, b: Vector): number =>
  b.reduce((total, value, j) => total + lasso[j] * Math.abs(value) + (ridge[j] * value * value) / 2, 0);

export interface PenaltyOptions {
  alpha: number;
  standardize: boolean;
}

/** What a penalty needs to know of the cases that it is fitted to. */
export interface Moments {
  cases: number;
  /** Each column's standard deviation with divisor n, or 0 for a constant one. */
  deviations: Vector;
}

export function deviationOf(mean: number, meanSquare: number): number {
  const variance = meanSquare - mean ** 2;
  return variance > 1e-12 * meanSquare ? Math.sqrt(variance) : 0;
}

/** `flat` has the information where every case has the same probability. */
export function momentsOf(flat: Point, cases: number): Moments {
  const gram = flat.information as Vector;
  const size = flat.parameters.length;
  return {
    cases,
    deviations: flat.parameters.map((_, j) => deviationOf(gram[j] / gram[0], gram[j * size + j] / gram[0])),
  };
}

/** glmnet's penalty at a lambda of 1, times the number of cases, on the solver's scale. */
export function unitPenalty(
  design: Design,
  { cases, deviations }: Moments,
  { alpha, standardize }: PenaltyOptions,
): Penalty {
  const { scales } = slotScaling(design);
  const units = deviations.map((deviation, j) => (j === 0 ? 0 : standardize ? deviation : 1 / scales[design.slots[j]]));
  return {
    lasso: units.map((unit) => cases * alpha * unit),
    ridge: units.map((unit) => cases * (1 - alpha) * unit * unit),
    fixed: Uint8Array.from(deviations, (deviation, j) => Number(j > 0 && deviation === 0)),
  };
}

export const atLambda = ({ lasso, ridge, fixed }: Penalty, lambda: number): Penalty => ({
  lasso: scaled(lasso, lambda),
  ridge: scaled(ridge, lambda),
  fixed,
});

/** The best value of one coefficient, given the slope at 0 and the curvature of the rest of the objective. */
export const softThreshold = (pull: number, lasso: number, curvature: number): number =>
  (Math.sign(pull) * Math.max(0, Math.abs(pull) - lasso)) / curvature;
