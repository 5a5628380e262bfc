import { sortPairs } from '../../math/order';
import { scaled, sum } from '../../math/vectors';
import { scaledWeights, type Sampling } from '../../model/study-design/sampling';
import { designMeanTest, designRankTest, raoScottTest } from '../../model/study-design/survey-tests';
import { meanDifference, shareDifference, type Values } from '../../stats/group-tests';
import { valuesAt } from '../../stats/quantiles';
import { firstWhere } from '../../stats/ranking';
import { levelCounts } from '../../table/levels';
import type { CategoryColumn, NumberColumn } from '../../table/table';
import { numberFigures, type Described, type People } from './baseline';

// Table 1 of a survey: weighted figures and design-based tests, beside unweighted counts.

/** The least value below which lies each share of the weight, as in R's svyquantile. */
function weightedQuantiles({ values, weights }: Required<Values>, shares: readonly number[]): number[] {
  const sorted = sortPairs(values, weights);
  let reached = 0;
  const below = sorted.values.map((weight) => (reached += weight));
  return shares.map(
    (share) => sorted.keys[firstWhere(below.length, (at) => below[at] >= share * reached * (1 - 1e-12))] ?? NaN,
  );
}

export async function surveyNumbers(
  { values, per = 1 }: NumberColumn,
  known: readonly People[],
  sampling: Sampling,
): Promise<Described> {
  const samples = known.map(({ rows }) => ({
    values: scaled(valuesAt(values, rows), per),
    weights: scaledWeights(sampling.weights, rows),
  }));
  const { moments, figures } = numberFigures(samples, weightedQuantiles);
  const present = [...known.keys()].filter((at) => at > 0 && known[at].rows.length > 0);
  if (present.length < 2) return [figures, undefined];
  const groups = present.map((at) => known[at].rows);
  const own = present.map((at) => samples[at].values);
  return [
    figures,
    {
      smd: meanDifference(present.map((at) => moments[at])),
      welch: await designMeanTest(sampling, groups, own),
      rank: await designRankTest(sampling, groups, own),
    },
  ];
}

export async function surveyLevels(
  column: CategoryColumn,
  known: readonly People[],
  sampling: Sampling,
): Promise<Described> {
  const counts = known.map(({ rows }) => levelCounts(column, rows));
  const weighted = known.map(({ rows }) => levelCounts(column, rows, valuesAt(sampling.weights, rows)));
  const levels = [...column.levels.keys()]
    .filter((code) => counts[0][code] > 0)
    .map((code) => ({
      level: column.levels[code],
      counts: counts.map((own) => own[code]),
      shares: weighted.map((own) => own[code] / sum(own)),
    }));
  const figures = { kind: 'category', levels } as const;
  const present = [...known.keys()].filter((at) => at > 0 && known[at].rows.length > 0);
  if (present.length < 2) return [figures, undefined];
  const codes = [...column.levels.keys()].filter((code) => present.some((at) => counts[at][code] > 0));
  const table = present.map((at) => codes.map((code) => weighted[at][code]));
  const cells = new Int32Array(column.codes.length);
  present.forEach((at, k) =>
    known[at].rows.forEach((row) => (cells[row] = k * codes.length + codes.indexOf(column.codes[row]))),
  );
  const rows = Int32Array.from(present.flatMap((at) => [...known[at].rows]));
  return [
    figures,
    { smd: shareDifference(table), chiSquare: await raoScottTest(sampling, rows, table, (row) => cells[row]) },
  ];
}
