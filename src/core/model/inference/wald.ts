import { cholesky, solve } from '../../math/cholesky';
import { chiSquareTail, fTail, t95, twoSidedP } from '../../math/distributions';
import { dot, submatrix, sum, times, type Vector } from '../../math/vectors';

/** Figures that do not exist are NaN, which JSON writes as null. */
export interface Estimate {
  estimate: number;
  se: number;
  z: number;
  p: number;
  ciLow: number;
  ciHigh: number;
  /** Set where z is referred to Student's t. */
  df?: number;
}

export function wald(estimate: number, se: number, df = Infinity): Estimate {
  const z = estimate / se;
  const half = df > 0 ? t95(df) * se : NaN;
  return {
    estimate,
    se,
    z,
    p: df > 0 ? twoSidedP(z, df) : NaN,
    ciLow: estimate - half,
    ciHigh: estimate + half,
    ...(df < Infinity && { df }),
  };
}

export const NO_ESTIMATE = wald(NaN, NaN);

/** By the delta method. There is none where the terms of the variance cancel so far that rounding would decide it. */
export function standardErrorOf(gradient: Vector, covariance: Vector): number {
  const variance = dot(gradient, times(covariance, gradient));
  const bound = sum(gradient.map((slope, j) => Math.abs(slope) * Math.sqrt(covariance[j * gradient.length + j]))) ** 2;
  return variance >= 1e-13 * bound ? Math.sqrt(variance) : NaN;
}

export interface ChiSquareTest {
  chiSquare: number;
  df: number;
  p: number;
  /** Set where p refers chiSquare / df to F. */
  denominatorDf?: number;
}

export function likelihoodRatio(larger: number, smaller: number, df: number): ChiSquareTest {
  const chiSquare = df === 0 ? 0 : Math.max(0, 2 * (larger - smaller));
  return { chiSquare, df, p: chiSquareTail(chiSquare, df) };
}

/** b' V⁻¹ b over some of the estimates. There is no test if V is singular, as it is with no more clusters than those. */
export function waldTest(
  estimates: Vector,
  covariance: Vector,
  tested: readonly number[],
  denominatorDf?: number,
): ChiSquareTest {
  const df = tested.length;
  const factor = cholesky(submatrix(covariance, estimates.length, tested), df);
  const own = Float64Array.from(tested, (j) => estimates[j]);
  const chiSquare = factor.dependent.length > 0 ? NaN : dot(own, solve(factor, own));
  if (denominatorDf !== undefined)
    return { chiSquare, df, denominatorDf, p: denominatorDf > 0 ? fTail(chiSquare / df, df, denominatorDf) : NaN };
  return { chiSquare, df, p: chiSquareTail(chiSquare, df) };
}
