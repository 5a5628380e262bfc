// Table 1: some columns, described in all and by group, with the difference between the groups.
import { t } from '@vscode/l10n';
import { withoutRoundingError } from '../../cells/interpret-numbers';
import { pickInto, sum } from '../../math/vectors';
import type { Cases } from '../../model/design/design';
import type { Job } from '../../parallel/job';
import { testIndependence } from '../../stats/contingency';
import { fisherP } from '../../stats/fisher';
import {
  meanDifference,
  momentsOfValues,
  rankTest,
  shareDifference,
  welchTest,
  type GroupTest,
} from '../../stats/group-tests';
import { quantiles, repeated, valuesAt } from '../../stats/quantiles';
import { asCategory, isZeroOne, levelCounts } from '../../table/levels';
import {
  allRows,
  hasGaps,
  isMissingAt,
  rowsWhere,
  type CategoryColumn,
  type Column,
  type NumberColumn,
} from '../../table/table';

/** Rows, with the people that each stands for. */
export type People = Pick<Cases, 'rows' | 'weights'>;

interface NumberFigures {
  mean: number;
  std: number;
  q25: number;
  median: number;
  q75: number;
}

/** In each list of figures, everybody comes first and then each group. */
export type Characteristic = { name: string; missing: number[] } & (
  | { kind: 'number'; summaries: NumberFigures[]; isSkewed: boolean; isWhole: boolean }
  | { kind: 'category'; levels: { level: string; counts: number[] }[] }
);

export interface GroupComparison {
  name: string;
  smd: number;
  welch?: GroupTest;
  rank?: GroupTest;
  chiSquare?: GroupTest;
  /** Where some cell expects fewer than 5. */
  fisher?: { p: number };
}

export interface Baseline {
  totals: number[];
  characteristics: Characteristic[];
  /** There are none without groups, and no tests where the rows are not independent. */
  comparisons: GroupComparison[];
}

export const headcount = ({ rows, weights }: People): number => (weights ? sum(weights) : rows.length);

export function peopleWhere({ rows, weights }: People, keep: (row: number, position: number) => boolean): People {
  const positions = rowsWhere(allRows(rows.length), (at) => keep(rows[at], at));
  return {
    rows: pickInto(positions, rows, new Int32Array(positions.length)),
    weights: weights && pickInto(positions, weights, new Float64Array(positions.length)),
  };
}

/** Past this skewness a mean misleads, by the usual rule of thumb. */
const SKEWED = 1;

type Described = [Omit<Characteristic, 'name' | 'missing'>, Omit<GroupComparison, 'name'> | undefined];

/** A column that was rescaled for its odds ratio is described in its own units. */
function ofNumbers({ values, per = 1 }: NumberColumn, known: readonly People[], isTested: boolean): Described {
  const samples = known.map(({ rows, weights }) => ({
    values:
      per === 1 ? valuesAt(values, rows) : valuesAt(values, rows).map((value) => withoutRoundingError(value * per)),
    weights,
  }));
  const moments = samples.map(momentsOfValues);
  const summaries = samples.map(({ values: own, weights }, at) => {
    const [q25, median, q75] = quantiles(weights ? repeated(own, weights) : own.slice(), [0.25, 0.5, 0.75]);
    return { mean: moments[at].mean, std: Math.sqrt(moments[at].variance), q25, median, q75 };
  });
  const figures = {
    kind: 'number',
    summaries,
    isSkewed: Math.abs(moments[0].skewness) > SKEWED,
    isWhole: samples[0].values.every(Number.isInteger),
  } as const;
  const present = [...moments.keys()].filter((at) => at > 0 && moments[at].count > 0);
  if (present.length < 2) return [figures, undefined];
  const groups = present.map((at) => moments[at]);
  return [
    figures,
    {
      smd: meanDifference(groups),
      ...(isTested && { welch: welchTest(groups), rank: rankTest(present.map((at) => samples[at])) }),
    },
  ];
}

function ofLevels(column: CategoryColumn, known: readonly People[], isTested: boolean): Described {
  const counts = known.map(({ rows, weights }) => levelCounts(column, rows, weights));
  const codes = [...column.levels.keys()].filter((code) => counts[0][code] > 0);
  const figures = {
    kind: 'category',
    levels: codes.map((code) => ({ level: column.levels[code], counts: counts.map((own) => own[code]) })),
  } as const;
  const inGroups = codes.filter((code) => counts.slice(1).some((own) => own[code] > 0));
  const groups = counts
    .slice(1)
    .map((own) => inGroups.map((code) => own[code]))
    .filter((own) => sum(own) > 0);
  if (groups.length < 2) return [figures, undefined];
  if (!isTested) return [figures, { smd: shareDifference(groups) }];
  const test = testIndependence(groups);
  const isSparse = test.df > 0 && test.expected.some((row) => row.some((count) => count < 5));
  return [
    figures,
    {
      smd: shareDifference(groups),
      chiSquare: { statistic: test.chiSquare, p: test.p },
      ...(isSparse && { fisher: { p: fisherP(groups, test) } }),
    },
  ];
}

export interface BaselineRequest {
  columns: readonly Column[];
  everybody: People;
  groups: readonly People[];
  /** Whether a column of numbers holds codes. */
  isCategory(column: Column): boolean;
  isTested: boolean;
}

export async function baselineOf(
  job: Job,
  { columns, everybody, groups, isCategory, isTested }: BaselineRequest,
): Promise<Baseline> {
  const all = [everybody, ...groups];
  const baseline: Baseline = { totals: all.map(headcount), characteristics: [], comparisons: [] };
  for (const [at, column] of columns.entries()) {
    await job.pause({ stage: t('Describing the columns'), fraction: at / columns.length });
    const { name } = column;
    const known = hasGaps(column) ? all.map((people) => peopleWhere(people, (row) => !isMissingAt(column, row))) : all;
    const [figures, comparison] =
      column.kind === 'category' || isCategory(column) || isZeroOne(column.values)
        ? ofLevels(asCategory(column), known, isTested)
        : ofNumbers(column, known, isTested);
    const missing = known.map((people, k) => baseline.totals[k] - headcount(people));
    baseline.characteristics.push({ name, missing, ...figures } as Characteristic);
    if (comparison) baseline.comparisons.push({ name, ...comparison });
  }
  return baseline;
}
