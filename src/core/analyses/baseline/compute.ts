// Table 1: some columns, described in all and by group, with the difference between the groups.
import { t } from '@vscode/l10n';
import { withoutRoundingError } from '../../cells/interpret-numbers';
import { pickInto, sum } from '../../math/vectors';
import type { Sampling } from '../../model/study-design/sampling';
import type { Job } from '../../parallel/job';
import { testIndependence } from '../../stats/contingency';
import { fisherP } from '../../stats/fisher';
import { meanDifference, rankTest, shareDifference, welchTest } from '../../stats/group-tests';
import { quantiles, repeated, valuesAt } from '../../stats/quantiles';
import { asCategory, fewValues, levelCounts } from '../../table/levels';
import {
  allRows,
  hasGaps,
  isMissingAt,
  rowsWhere,
  type CategoryColumn,
  type Column,
  type NumberColumn,
} from '../../table/table';
import { numberFigures, type Baseline, type Characteristic, type Described, type People } from './baseline';
import { surveyLevels, surveyNumbers } from './survey';

export const headcount = ({ rows, weights }: People): number => (weights ? sum(weights) : rows.length);

export function peopleWhere({ rows, weights }: People, keep: (row: number, position: number) => boolean): People {
  const positions = rowsWhere(allRows(rows.length), (at) => keep(rows[at], at));
  return {
    rows: pickInto(positions, rows, new Int32Array(positions.length)),
    weights: weights && pickInto(positions, weights, new Float64Array(positions.length)),
  };
}

/** A column that was rescaled for its odds ratio is described in its own units. */
function ofNumbers({ values, per = 1 }: NumberColumn, known: readonly People[], isTested: boolean): Described {
  const samples = known.map(({ rows, weights }) => ({
    values:
      per === 1 ? valuesAt(values, rows) : valuesAt(values, rows).map((value) => withoutRoundingError(value * per)),
    weights,
  }));
  const { moments, figures } = numberFigures(samples, ({ values: own, weights }, shares) =>
    quantiles(weights ? repeated(own, weights) : own.slice(), shares),
  );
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
  isCategory: (column: Column) => boolean;
  isTested: boolean;
  /** With this, the people's own weights are not read. */
  sampling?: Sampling;
}

export async function baselineOf(
  job: Job,
  { columns, everybody, groups, isCategory, isTested, sampling }: BaselineRequest,
): Promise<Baseline> {
  const all = [everybody, ...groups].map((people) => (sampling ? { rows: people.rows } : people));
  const baseline: Baseline = {
    totals: all.map(headcount),
    ...(sampling && { isSurvey: true }),
    characteristics: [],
    comparisons: [],
  };
  for (const [at, column] of columns.entries()) {
    await job.pause({ stage: t('Describing the columns'), fraction: at / columns.length });
    const { name } = column;
    const known = hasGaps(column) ? all.map((people) => peopleWhere(people, (row) => !isMissingAt(column, row))) : all;
    const [figures, comparison] =
      column.kind === 'category' || isCategory(column) || fewValues(column.values, 2)
        ? await (sampling
            ? surveyLevels(asCategory(column), known, sampling)
            : ofLevels(asCategory(column), known, isTested))
        : await (sampling ? surveyNumbers(column, known, sampling) : ofNumbers(column, known, isTested));
    const missing = known.map((people, k) => baseline.totals[k] - headcount(people));
    baseline.characteristics.push({ name, missing, ...figures } as Characteristic);
    if (comparison) baseline.comparisons.push({ name, ...comparison });
  }
  return baseline;
}
