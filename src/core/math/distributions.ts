import betainc from '@stdlib/math-base-special-betainc';
import erfc from '@stdlib/math-base-special-erfc';
import gammainc from '@stdlib/math-base-special-gammainc';
import gammaln from '@stdlib/math-base-special-gammaln';

/** The 97.5% point of the standard normal distribution. */
export const Z_95 = 1.959963984540054;

export const twoSidedNormalP = (z: number): number => erfc(Math.abs(z) / Math.SQRT2);

export function chiSquareTail(statistic: number, df: number): number {
  if (!(df > 0) || Number.isNaN(statistic)) return NaN;
  if (statistic <= 0) return 1;
  // Far beyond the mean the tail is below the least double, and the series need not be tried.
  return statistic > 4 * df + 4000 ? 0 : gammainc(statistic / 2, df / 2, true, true);
}

export const logChoose = (n: number, k: number): number => gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1);

/** With infinite `denominatorDf` it is the chi-square's tail at `df` times the statistic. */
export function fTail(statistic: number, df: number, denominatorDf: number): number {
  if (denominatorDf > 1e9) return chiSquareTail(df * statistic, df);
  if (!(df > 0 && denominatorDf > 0) || Number.isNaN(statistic)) return NaN;
  return statistic <= 0
    ? 1
    : betainc(denominatorDf / (denominatorDf + df * statistic), denominatorDf / 2, df / 2, true, false);
}

export const twoSidedP = (t: number, df: number): number => (df > 1e9 ? twoSidedNormalP(t) : fTail(t * t, 1, df));

/** The 97.5% point of Student's t, by bisection. */
export function t95(df: number): number {
  if (df > 1e9) return Z_95;
  if (!(df > 0)) return NaN;
  let low = Z_95;
  let high = 4;
  while (twoSidedP(high, df) > 0.05 && high < 1e100) high *= 4;
  while (high - low > 1e-12 * high) {
    const middle = (low + high) / 2;
    if (twoSidedP(middle, df) > 0.05) low = middle;
    else high = middle;
  }
  return high;
}
