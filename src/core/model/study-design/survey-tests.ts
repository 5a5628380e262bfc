import { cholesky, solve } from '../../math/cholesky';
import { fTail } from '../../math/distributions';
import { ascendingOrder } from '../../math/order';
import { congruent, dot, plus, sum, times, transpose, type Vector } from '../../math/vectors';
import { testIndependence } from '../../stats/contingency';
import { midranks } from '../../stats/group-tests';
import { valuesAt } from '../../stats/quantiles';
import { waldTest } from '../inference/wald';
import { designDf, designVariance, type Sampling } from './sampling';
import { Score } from './sandwich';

// Whether groups differ in a survey, as in R's svyttest, svyranktest and svychisq.

export interface DesignTest {
  /** F. */
  statistic: number;
  df: number;
  denominatorDf: number;
  p: number;
}

const testOf = (statistic: number, df: number, denominatorDf: number): DesignTest => ({
  statistic,
  df,
  denominatorDf,
  p: denominatorDf > 0 ? fTail(statistic, df, denominatorDf) : NaN,
});

/** The covariance of some totals, to one of which each row adds its amount. */
function covarianceOfTotals(
  sampling: Sampling,
  rows: Int32Array,
  size: number,
  totalOf: (at: number) => number,
  amountOf: (at: number) => number,
): Promise<Vector> {
  return designVariance(sampling, rows, (unitOf, divisors) => {
    const order = ascendingOrder(Float64Array.from(rows, (row) => unitOf[row]));
    const score = new Score(size);
    const half = new Float64Array(size * size);
    order.forEach((at, place) => {
      score.add(totalOf(at), amountOf(at));
      if (unitOf[rows[order[place + 1]]] !== unitOf[rows[at]]) score.pourInto(half, 1 / divisors[rows[at]]);
    });
    return plus(half, transpose(half, size));
  });
}

/** Wald's test that the groups have one mean. `values` has each group's values, in the order of its rows. */
export async function designMeanTest(
  sampling: Sampling,
  groups: readonly Int32Array[],
  values: readonly Float64Array[],
): Promise<DesignTest> {
  const size = groups.length;
  const weights = groups.map((rows) => valuesAt(sampling.weights, rows));
  const totals = weights.map(sum);
  const means = Float64Array.from(values, (own, k) => dot(own, weights[k]) / totals[k]);
  const rows = Int32Array.from(groups.flatMap((own) => [...own]));
  const groupOf = groups.flatMap((own, k) => new Array<number>(own.length).fill(k));
  const pulls = values.flatMap((own, k) =>
    Array.from(own, (value, at) => (weights[k][at] * (value - means[k])) / totals[k]),
  );
  const covariance = await covarianceOfTotals(
    sampling,
    rows,
    size,
    (at) => groupOf[at],
    (at) => pulls[at],
  );
  const lessFirst = (vector: Vector): Vector => vector.map((value) => value - vector[0]);
  const { chiSquare, df } = waldTest(
    lessFirst(means),
    congruent(covariance, size, lessFirst),
    [...groups.keys()].slice(1),
  );
  return testOf(chiSquare / df, df, designDf(sampling, rows) - df);
}

/** The same on weighted midranks (Lumley and Scott 2013). */
export function designRankTest(
  sampling: Sampling,
  groups: readonly Int32Array[],
  values: readonly Float64Array[],
): Promise<DesignTest> {
  return designMeanTest(
    sampling,
    groups,
    midranks(values.map((own, k) => ({ values: own, weights: valuesAt(sampling.weights, groups[k]) }))).ranks,
  );
}

/** The cost of the test grows with the cube of this. */
const MOST_CELLS = 400;

/** Pearson's statistic with the second-order correction of Rao and Scott (1984). `cellOf` counts along the rows of `weighted`. */
export async function raoScottTest(
  sampling: Sampling,
  rows: Int32Array,
  weighted: readonly number[][],
  cellOf: (row: number) => number,
): Promise<DesignTest> {
  const width = weighted[0].length;
  const size = weighted.length * width;
  const df = (weighted.length - 1) * (width - 1);
  if (df === 0 || size > MOST_CELLS) return testOf(NaN, df, NaN);
  const total = sum(weighted.flat());
  const shares = Float64Array.from(weighted.flat(), (own) => own / total);
  const ofTotals = await covarianceOfTotals(
    sampling,
    rows,
    size,
    (at) => cellOf(rows[at]),
    (at) => sampling.weights[rows[at]] / total,
  );
  const covariance = congruent(ofTotals, size, (vector) => plus(vector, shares, -sum(vector)));
  // Each contrast is the log odds ratio of a cell against the first row and column, to first order.
  const contrasts = [...shares.keys()]
    .filter((cell) => cell >= width && cell % width > 0)
    .map((cell) => {
      const own = new Float64Array(size);
      for (const [at, sign] of [
        [cell, 1],
        [0, 1],
        [cell % width, -1],
        [cell - (cell % width), -1],
      ])
        own[at] = shares[at] > 0 ? sign / shares[at] : 0;
      return own;
    });
  const between = (apply: (contrast: Vector) => Vector): Vector[] =>
    contrasts.map(apply).map((applied) => Float64Array.from(contrasts, (own) => dot(own, applied)));
  const simple = cholesky(
    Float64Array.from(between((own) => own.map((value, at) => value * shares[at])).flatMap((row) => [...row])),
    df,
  );
  const effects = between((own) => times(covariance, own)).map((row) => solve(simple, row));
  const trace = sum(effects.map((row, i) => row[i]));
  const ownDf = trace ** 2 / sum(effects.map((row, i) => sum(row.map((value, j) => value * effects[j][i]))));
  return testOf(testIndependence(weighted).chiSquare / total / trace, ownDf, ownDf * designDf(sampling, rows));
}
