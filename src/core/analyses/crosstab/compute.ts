import { t } from '@vscode/l10n';
import { LIMITS } from '../../limits';
import { Z_95 } from '../../math/distributions';
import { rowOf, sum } from '../../math/vectors';
import { defaultEvent } from '../../model/outcome';
import { withoutEmptyRows, withoutZeroWeights } from '../../model/study-design/counts';
import { samplingOf } from '../../model/study-design/sampling';
import { raoScottTest, type DesignTest } from '../../model/study-design/survey-tests';
import { completeRows } from '../../prepare/sample';
import { info, refuse, warning, type Notice } from '../../report/notice';
import { countColumns, groupingColumns } from '../../spec/roles';
import { testIndependence, type Counts, type Independence } from '../../stats/contingency';
import { fisherP } from '../../stats/fisher';
import type { Labels } from '../../table/labels';
import { asCategory, levelCounts } from '../../table/levels';
import { findColumn, numbersOf, type CategoryColumn } from '../../table/table';
import { formatCount } from '../../text/format';
import { preparedOf, surveyOf, tableOf, type Context } from '../context';
import { labelsOf } from '../labels';
import type { RowsUsed } from '../rows-used';

export interface Ratio {
  estimate: number;
  ciLow: number;
  ciHigh: number;
}

/** In a 2 by 2 table the row is the outcome and the columns are the groups, as in `admit` by `rank`. */
export interface Comparison {
  event: string;
  group: string;
  reference: string;
  risks: [number, number];
  oddsRatio: Ratio;
  riskRatio: Ratio;
}

export interface CrosstabResult extends RowsUsed, Independence, Partial<Comparison> {
  row: string;
  column: string;
  labels: Labels;
  rowLevels: string[];
  columnLevels: string[];
  /** The column of frequencies, and the cases in the table. */
  weights: string | null;
  weightTotal: number;
  counts: number[][];
  /** Of a survey, whose `counts` are unweighted. The test is then this F, and there is no other. */
  survey?: DesignTest & { weighted: number[][] };
  /** NaN if the table is too large for it. */
  fisherP?: number;
  notices: Notice[];
}

/** A Wald interval on the log scale. Nothing is added to an empty cell, so some ratios and intervals do not exist. */
function ratio(estimate: number, variance: number): Ratio {
  const factor = Number.isFinite(variance) && variance > 0 ? Math.exp(Z_95 * Math.sqrt(variance)) : NaN;
  return { estimate: Number.isFinite(estimate) ? estimate : NaN, ciLow: estimate / factor, ciHigh: estimate * factor };
}

function compare(counts: Counts, rowLevels: readonly string[], columnLevels: readonly string[]): Comparison {
  const event = defaultEvent(rowLevels);
  const group = defaultEvent(columnLevels);
  const i = rowLevels.indexOf(event);
  const j = columnLevels.indexOf(group);
  const a = counts[i][j];
  const b = counts[1 - i][j];
  const c = counts[i][1 - j];
  const d = counts[1 - i][1 - j];
  return {
    event,
    group,
    reference: columnLevels[1 - j],
    risks: [a / (a + b), c / (c + d)],
    oddsRatio: ratio((a * d) / (b * c), 1 / a + 1 / b + 1 / c + 1 / d),
    riskRatio: ratio(a / (a + b) / (c / (c + d)), 1 / a - 1 / (a + b) + 1 / c - 1 / (c + d)),
  };
}

function present(column: CategoryColumn, rows: Int32Array): { levels: string[]; placeOf: Int32Array } {
  const levels: string[] = [];
  const placeOf = Int32Array.from(levelCounts(column, rows), (count, code) =>
    count > 0 ? levels.push(column.levels[code]) - 1 : -1,
  );
  return { levels, placeOf };
}

function testNotices(counts: Counts, { expected, df }: Independence): Notice[] {
  if (df === 0)
    return [
      warning(
        'constant-column',
        t('One of the columns has a single value on these rows, so there is no association to test.'),
      ),
    ];
  const small = expected.flat().filter((count) => count < 5).length;
  const notices =
    small > 0
      ? [
          warning(
            'small-expected',
            t(
              'Expected counts are below 5 in {0} of {1} cells, so the chi-square p-value is only rough.',
              formatCount(small),
              formatCount(expected.flat().length),
            ),
          ),
        ]
      : [];
  if (df === 1 && counts.flat().includes(0))
    notices.push(
      info(
        'zero-cell',
        t(
          'A cell is empty. Nothing was added to it, so the odds ratio is 0 or infinite and has no interval. Firth regression gives a finite estimate.',
        ),
      ),
    );
  return notices;
}

export async function crosstab(context: Context): Promise<CrosstabResult> {
  const { row, column, weights } = context.analysis.crosstab;
  if (row === null || column === null)
    refuse('incomplete', t('Choose a column for the rows and a column for the columns.'));
  const design = { frequencies: weights, trials: null };
  const prepared = await preparedOf(context, design);
  const survey = surveyOf(context.analysis);
  if (survey && weights !== null)
    refuse('options', t("A survey's weights are its only weights."), {
      label: t('Reset the option'),
      edit: { kind: 'crosstab', change: { weights: null } },
    });
  const complete = completeRows(prepared, [row, column, ...(survey ? groupingColumns(survey) : countColumns(design))]);
  const { rows, dropped, notices } = survey
    ? withoutZeroWeights(complete, prepared.table, survey)
    : withoutEmptyRows(complete, prepared.table, design);
  const frequencies = numbersOf(prepared.table, weights);
  const [side, top] = [row, column].map((name) => asCategory(findColumn(prepared.table, name)));
  const down = present(side, rows);
  const across = present(top, rows);
  if (down.levels.length * across.levels.length > LIMITS.crosstabCells) {
    refuse(
      'limit',
      t(
        'The table would be {0} by {1}, and the limit is {2} cells. Bin or pool a column first.',
        formatCount(down.levels.length),
        formatCount(across.levels.length),
        formatCount(LIMITS.crosstabCells),
      ),
    );
  }
  const width = across.levels.length;
  const cellOf = (at: number): number => down.placeOf[side.codes[at]] * width + across.placeOf[top.codes[at]];
  const tally = (amounts?: Float64Array): number[][] => {
    const cells = new Float64Array(down.levels.length * width);
    for (let at = 0; at < rows.length; at++) cells[cellOf(rows[at])] += amounts ? amounts[rows[at]] : 1;
    return down.levels.map((_, i) => [...rowOf(cells, width, i)]);
  };
  const counts = tally(frequencies);
  const test = testIndependence(counts);
  const common = {
    row: side.name,
    column: top.name,
    labels: await labelsOf(context),
    rowsRead: prepared.table.rowCount,
    rowsUsed: rows.length,
    dropped,
    rowLevels: down.levels,
    columnLevels: across.levels,
    weights,
    weightTotal: sum(test.rowTotals),
    counts,
    ...test,
    notices: [...(await tableOf(context)).notices, ...notices],
  };
  if (survey) {
    const sampling = samplingOf(prepared.table, survey);
    const weighted = tally(sampling.weights);
    const own = await raoScottTest(sampling, rows, weighted, cellOf);
    return { ...common, chiSquare: NaN, cramersV: NaN, p: own.p, survey: { ...own, weighted } };
  }
  return {
    ...common,
    ...(test.df > 0 && { fisherP: fisherP(counts, test) }),
    ...(test.df === 1 && compare(counts, down.levels, across.levels)),
    notices: [...common.notices, ...testNotices(counts, test)],
  };
}
