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
