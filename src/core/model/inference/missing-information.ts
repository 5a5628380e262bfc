import { cholesky, solve } from '../../math/cholesky';
import { dot, plus, rowOf, scaled, submatrix, sum, times, type Vector } from '../../math/vectors';
import type { Pooling } from '../imputation/pool';
import type { Equation } from '../predict';
import { waldTest, type ChiSquareTest } from './wald';

// What missing values cost an estimate or a test that is pooled over imputations.

/** The share of an estimate's variance that is owed to missing values. */
const missingShare = ({ between }: Pooling, covariance: Vector, gradient: Vector): number =>
  dot(gradient, times(between, gradient)) / dot(gradient, times(covariance, gradient));

/** Of a function of the coefficients: a survey's, or under imputation those of Barnard and Rubin (1999). */
export function degreesOfFreedom({ covariance, residualDf = Infinity, pooling }: Equation, gradient: Vector): number {
  if (!pooling || !covariance) return residualDf;
  const { count, completeDf } = pooling;
  const share = missingShare(pooling, covariance, gradient);
  const observed = ((completeDf + 1) / (completeDf + 3)) * completeDf * (1 - share);
  return 1 / (share ** 2 / (count - 1) + 1 / observed);
}

export function missingInformation(equation: Equation, gradient: Vector): number {
  const share =
    equation.pooling && equation.covariance ? missingShare(equation.pooling, equation.covariance, gradient) : 0;
  return share + (2 * (1 - share)) / (degreesOfFreedom(equation, gradient) + 3);
}

/** The test D1 of Li, Raghunathan and Rubin (1991), on no more degrees of freedom than complete data would have. */
export function pooledTest(
  estimates: Vector,
  covariance: Vector,
  { between, count, completeDf }: Pooling,
  tested: readonly number[],
): ChiSquareTest {
  const df = tested.length;
  const size = estimates.length;
  const within = plus(covariance, between, -1);
  const factor = cholesky(submatrix(within, size, tested), df);
  const own = submatrix(between, size, tested);
  const increase = sum(tested.map((_, i) => solve(factor, rowOf(own, df, i))[i])) / df;
  const spare = df * (count - 1);
  const large =
    spare > 4
      ? 4 + (spare - 4) * (1 + (1 - 2 / spare) / increase) ** 2
      : (spare * (1 + 1 / df) * (1 + 1 / increase) ** 2) / 2;
  return waldTest(estimates, scaled(within, 1 + increase), tested, Math.min(large, completeDf));
}
