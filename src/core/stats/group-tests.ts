import { cholesky, solve } from '../math/cholesky';
import { chiSquareTail, fTail, twoSidedNormalP } from '../math/distributions';
import { ascendingOrder } from '../math/order';
import { dot, plus, sum } from '../math/vectors';

// Whether groups differ, and by how much. Weights are frequencies.

export interface Values {
  values: Float64Array;
  weights?: Float64Array;
}

export interface Moments {
  count: number;
  mean: number;
  variance: number;
  /** The third moment over the 3/2 power of the second. */
  skewness: number;
}

export function momentsOfValues({ values, weights }: Values): Moments {
  const count = weights ? sum(weights) : values.length;
  const mean = (weights ? dot(values, weights) : sum(values)) / count;
  let squares = 0;
  let cubes = 0;
  for (let at = 0; at < values.length; at++) {
    const gap = values[at] - mean;
    squares += (weights ? weights[at] : 1) * gap * gap;
    cubes += (weights ? weights[at] : 1) * gap * gap * gap;
  }
  return { count, mean, variance: squares / (count - 1), skewness: cubes / count / (squares / count) ** 1.5 };
}

export interface GroupTest {
  statistic: number;
  p: number;
}

/** Welch's (1951) test of equal means with unequal variances. For two groups it is the square of his t. */
export function welchTest(groups: readonly Moments[]): GroupTest {
  const k = groups.length;
  const precisions = groups.map(({ count, variance }) => count / variance);
  const total = sum(precisions);
  const centre = sum(groups.map(({ mean }, at) => precisions[at] * mean)) / total;
  const spread = sum(groups.map(({ count }, at) => (1 - precisions[at] / total) ** 2 / (count - 1))) / (k * k - 1);
  const between = sum(groups.map(({ mean }, at) => precisions[at] * (mean - centre) ** 2)) / (k - 1);
  const statistic = between / (1 + 2 * (k - 2) * spread);
  return { statistic, p: fTail(statistic, k - 1, 1 / (3 * spread)) };
}

/** Each value's rank among all the groups, with ties at their mean, and the sum of t³ - t over the runs of t ties. */
export function midranks(groups: readonly Values[]): { ranks: Float64Array[]; ties: number } {
  const all = new Float64Array(sum(groups.map(({ values }) => values.length)));
  const counts = new Float64Array(all.length).fill(1);
  const starts = groups.map((_, at) => sum(groups.slice(0, at).map(({ values }) => values.length)));
  groups.forEach(({ values, weights }, at) => {
    all.set(values, starts[at]);
    if (weights) counts.set(weights, starts[at]);
  });
  const order = ascendingOrder(all);
  const ranks = new Float64Array(all.length);
  let below = 0;
  let ties = 0;
  for (let from = 0, to = 0; from < order.length; from = to) {
    let run = 0;
    for (; to < order.length && all[order[to]] === all[order[from]]; to++) run += counts[order[to]];
    for (let at = from; at < to; at++) ranks[order[at]] = below + (run + 1) / 2;
    below += run;
    ties += run ** 3 - run;
  }
  return { ranks: groups.map(({ values }, at) => ranks.subarray(starts[at], starts[at] + values.length)), ties };
}

/** Wilcoxon's rank-sum test by the normal approximation with a continuity correction, or for more groups Kruskal and Wallis's. */
export function rankTest(groups: readonly Values[]): GroupTest {
  const { ranks, ties } = midranks(groups);
  const own = groups.map(({ weights }, at) => momentsOfValues({ values: ranks[at], weights }));
  const n = sum(own.map(({ count }) => count));
  const variance = ((n * (n + 1)) / 12) * (1 - ties / (n ** 3 - n));
  if (groups.length > 2) {
    const statistic = sum(own.map(({ count, mean }) => count * (mean - (n + 1) / 2) ** 2)) / variance;
    return { statistic, p: chiSquareTail(statistic, groups.length - 1) };
  }
  const excess = Math.abs(own[0].count * (own[0].mean - (n + 1) / 2));
  const statistic = Math.max(0, excess - 0.5) / Math.sqrt((own[0].count * own[1].count * variance) / n);
  return { statistic, p: twoSidedNormalP(statistic) };
}

/** With more than two groups, the mean over their pairs, as in R's tableone. */
function overPairs<Group>(groups: readonly Group[], between: (a: Group, b: Group) => number): number {
  const pairs = groups.flatMap((a, at) => groups.slice(0, at).map((b) => between(a, b)));
  return sum(pairs) / pairs.length;
}

export const meanDifference = (groups: readonly Moments[]): number =>
  overPairs(groups, (a, b) => Math.abs(a.mean - b.mean) / Math.sqrt((a.variance + b.variance) / 2));

/** The Mahalanobis distance between groups' shares of each level (Yang and Dalton 2012). */
export function shareDifference(groups: readonly (readonly number[])[]): number {
  return overPairs(groups, (...pair) => {
    const used = pair[0].flatMap((count, at) => (count + pair[1][at] > 0 ? at : [])).slice(1);
    const [a, b] = pair.map((counts) => Float64Array.from(used, (at) => counts[at] / sum(counts)));
    const size = used.length;
    const spread = Float64Array.from({ length: size * size }, (_, at) => {
      const i = Math.floor(at / size);
      const j = at % size;
      return (Number(i === j) * (a[i] + b[i]) - a[i] * a[j] - b[i] * b[j]) / 2;
    });
    const gap = plus(a, b, -1);
    const factor = cholesky(spread, size);
    // Groups that share no level are infinitely far apart.
    return factor.dependent.length > 0 ? NaN : Math.sqrt(dot(gap, solve(factor, gap)));
  });
}

/** Holm's (1979) step-down adjustment, over those that exist. */
export function holm(ps: readonly number[]): number[] {
  const order = [...ps.keys()].filter((at) => !Number.isNaN(ps[at])).sort((a, b) => ps[a] - ps[b]);
  const adjusted = ps.map(() => NaN);
  order.reduce((most, at, place) => (adjusted[at] = Math.min(1, Math.max(most, (order.length - place) * ps[at]))), 0);
  return adjusted;
}
