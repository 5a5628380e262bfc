import { cholesky, invert, logDeterminant } from '../../math/cholesky';
import { congruent, submatrix, type Vector } from '../../math/vectors';
import { ParameterMap } from '../design/parameters';
import { type Fit, isFinite } from '../fit';

/**
 * Generalised variance inflation, as in car::vif: det(term) det(others) / det(all) of the slopes' covariance, which
 * is also det(term) times the determinant of the term's block of the inverse.
 */
export function varianceInflation(fit: Fit, inverseInformation: Vector): { term: string; df: number; vif: number }[] {
  const { list, size, toOriginal } = new ParameterMap(fit.design);
  const covariance = congruent(inverseInformation, size, toOriginal);
  const slopes = list.flatMap(({ column }, j) => (column > 0 && isFinite(fit, j) ? [j] : []));
  const ofSlopes = submatrix(covariance, size, slopes);
  const inverse = invert(cholesky(ofSlopes, slopes.length, undefined, 0));
  return fit.setup.coding.terms.flatMap(({ label }, term) => {
    const own = slopes.flatMap((j, at) => (fit.setup.columns[list[j].column].term === term ? [at] : []));
    const logSize = (matrix: Vector): number =>
      logDeterminant(cholesky(submatrix(matrix, slopes.length, own), own.length, undefined, 0));
    return own.length === 0
      ? []
      : [{ term: label, df: own.length, vif: Math.exp(logSize(ofSlopes) + logSize(inverse)) }];
  });
}
