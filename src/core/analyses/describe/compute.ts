import { t } from '@vscode/l10n';
import { sum } from '../../math/vectors';
import { dotUseOf, suitsTableOne } from '../../model/choose-predictors';
import { withoutZeroWeights } from '../../model/study-design/counts';
import { samplingOf } from '../../model/study-design/sampling';
import type { Job } from '../../parallel/job';
import type { Prepared } from '../../prepare/prepare';
import { completeRows } from '../../prepare/sample';
import { info, refuse, type Notice } from '../../report/notice';
import type { Summary } from '../../spec/analysis';
import { groupingColumns } from '../../spec/roles';
import { correlationMatrix } from '../../stats/correlation';
import { summariseAll, type NumberSummary } from '../../stats/summary';
import { labelEntry, type Labels } from '../../table/labels';
import { asCategory, levelCounts, levelsPresent } from '../../table/levels';
import { missingCounts, type MissingCount } from '../../table/missing-counts';
import type { Origin } from '../../table/places';
import { findColumn, rowsWhere, usableColumn, type CategoryColumn, type NumberColumn } from '../../table/table';
import { formatCount } from '../../text/format';
import { quoted } from '../../text/phrases';
import type { Baseline, GroupComparison } from '../baseline/baseline';
import { baselineOf, peopleWhere } from '../baseline/compute';
import { preparationKey, preparedOf, surveyOf, tableOf, type Context } from '../context';
import { labelsOf } from '../labels';
import type { RowsUsed } from '../rows-used';

export interface NumberDescription extends NumberSummary {
  name: string;
}

export interface TextDescription {
  name: string;
  count: number;
  missing: number;
  distinct: number;
  /** The commonest levels, in the column's order. */
  levels: { level: string; count: number }[];
}

export interface Description {
  columns: NumberDescription[];
  /** In days since 1970. */
  dateColumns: NumberDescription[];
  textColumns: TextDescription[];
}

export interface DescribeResult extends RowsUsed, Description {
  delimiter: string;
  origin: Origin;
  labels: Labels;
  /** Cells of number and date columns that are neither, the first few of each column. */
  strayCells: { column: string; line: number; cell: string }[];
  /** How often each column has each missing code. */
  missingCodes: (MissingCount & { column: string })[];
  by?: string;
  groups?: (Description & { level: string; rows: number })[];
  summary: Summary | null;
  baseline?: Baseline;
  comparisons?: GroupComparison[];
  correlations?: { names: string[]; matrix: number[][] };
  notices: Notice[];
}

const MOST_LEVELS = 20;
const MOST_GROUPS = 20;
const MOST_STRAYS = 20;
const MOST_CORRELATED = 50;

function commonestCodes(counts: Float64Array): number[] {
  const top: number[] = [];
  for (let code = 0; code < counts.length; code++) {
    if (counts[code] <= (top.length === MOST_LEVELS ? counts[top[MOST_LEVELS - 1]] : 0)) continue;
    top.splice(top.findLastIndex((other) => counts[other] >= counts[code]) + 1, 0, code);
    top.length = Math.min(top.length, MOST_LEVELS);
  }
  return top.sort((a, b) => a - b);
}

function describeText(column: CategoryColumn, rows: Int32Array, shown?: readonly string[]): TextDescription {
  const counts = levelCounts(column, rows);
  const count = sum(counts);
  const codes = shown ? shown.map((level) => column.levels.indexOf(level)) : commonestCodes(counts);
  const levels = codes.map((code) => ({ level: column.levels[code], count: counts[code] }));
  return {
    name: column.name,
    count,
    missing: rows.length - count,
    distinct: counts.reduce((total, times) => total + Number(times > 0), 0),
    levels,
  };
}

/** With `whole`, text columns report the same levels as there, so that groups line up. */
async function describeRows(
  job: Job,
  { table }: Prepared,
  rows: Int32Array,
  whole?: Description,
): Promise<Description> {
  const figures = table.columns.filter((column): column is NumberColumn => column.kind !== 'category');
  const summaries = await summariseAll(
    job,
    figures.map(({ values }) => ({ values, rows })),
    t('Describing the columns'),
  );
  const ofKind = (kind: NumberColumn['kind']): NumberDescription[] =>
    figures.flatMap((column, at) => (column.kind === kind ? [{ name: column.name, ...summaries[at] }] : []));
  const categories = table.columns.filter((column) => column.kind === 'category');
  const textColumns = categories.map((column, at) =>
    describeText(
      column,
      rows,
      whole?.textColumns[at].levels.map(({ level }) => level),
    ),
  );
  return { columns: ofKind('number'), dateColumns: ofKind('date'), textColumns };
}

async function describeGroups(
  job: Job,
  prepared: Prepared,
  by: string,
  whole: Description,
  notices: Notice[],
): Promise<DescribeResult['groups']> {
  const column = asCategory(usableColumn(prepared.table, by, prepared.rows));
  const levels = levelsPresent(column, prepared.rows);
  if (levels.length > MOST_GROUPS)
    refuse(
      'limit',
      t(
        '{0} has more than {1} values, too many to split by. Bin it or choose another column.',
        quoted(by),
        MOST_GROUPS,
      ),
    );
  const groups = [];
  for (const level of levels) {
    const code = column.levels.indexOf(level);
    const rows = rowsWhere(prepared.rows, (row) => column.codes[row] === code);
    groups.push({ level, rows: rows.length, ...(await describeRows(job, prepared, rows, whole)) });
  }
  const ungrouped = prepared.rows.length - sum(groups.map(({ rows }) => rows));
  if (ungrouped > 0)
    notices.push(
      info('no-group', t('Rows with no value of {0} are in no group: {1}.', quoted(by), formatCount(ungrouped)), {
        label: t('Make missing a level'),
        edit: { kind: 'add-step', step: { kind: 'missing-level', column: by, level: t('Missing') } },
      }),
    );
  return groups;
}

async function correlate(
  job: Job,
  { table, rows }: Prepared,
  all: readonly NumberDescription[],
  notices: Notice[],
): Promise<DescribeResult['correlations']> {
  if (all.length > MOST_CORRELATED)
    notices.push(info('many-columns', t('Correlations are shown for the first {0} number columns.', MOST_CORRELATED)));
  const described = all.slice(0, MOST_CORRELATED);
  const columns = table.columns
    .filter((column): column is NumberColumn => column.kind === 'number')
    .slice(0, MOST_CORRELATED)
    .map(({ values }) => values);
  return {
    names: described.map(({ name }) => name),
    matrix: await correlationMatrix(job, { columns, centres: described.map(({ median }) => median), rows }),
  };
}

function findStrays({ table, rows }: Prepared): DescribeResult['strayCells'] {
  return table.columns.flatMap(({ name, strayAt, obstacle }) => {
    if (!strayAt || obstacle?.(rows)?.code !== 'stray-cells') return [];
    const found = rows.filter((row) => strayAt(row) !== undefined).subarray(0, MOST_STRAYS);
    return Array.from(found, (row) => ({ column: name, line: table.lines[row], cell: strayAt(row) ?? '' }));
  });
}

function tableOneOf(context: Context, prepared: Prepared, labels: Labels): Promise<Baseline> {
  const { table } = prepared;
  const survey = surveyOf(context.analysis);
  const ofDesign = survey ? groupingColumns(survey) : [];
  const { rows } = survey ? withoutZeroWeights(completeRows(prepared, ofDesign), table, survey) : prepared;
  const { by, columns: chosen } = context.analysis.describe;
  const usable = table.columns.filter(
    (column) =>
      !ofDesign.includes(column.name) &&
      suitsTableOne({
        dotUse: dotUseOf(column, table),
        levelCount: column.kind === 'category' ? column.levels.length : 0,
      }),
  );
  const grouping = by === null ? undefined : asCategory(findColumn(table, by));
  const codes = grouping ? levelsPresent(grouping, rows).map((level) => grouping.levels.indexOf(level)) : [];
  return baselineOf(context.job, {
    columns: (chosen?.map((name) => usableColumn(table, name, rows)) ?? usable).filter(({ name }) => name !== by),
    everybody: { rows },
    groups: codes.map((code) => peopleWhere({ rows }, (row) => grouping?.codes[row] === code)),
    isCategory: ({ name }) => !!labelEntry(labels, name)?.codes.length,
    isTested: true,
    sampling: survey && samplingOf(table, survey),
  });
}

export async function describe(context: Context): Promise<DescribeResult> {
  const read = await tableOf(context);
  const prepared = await preparedOf(context);
  const { table, rows, dropped } = prepared;
  const { by, correlations, tests, summary } = context.analysis.describe;
  const whole = await context.remember('description', preparationKey(context.analysis), 1, ({ job }) =>
    describeRows(job, prepared, rows),
  );
  const obstacles = table.columns
    .flatMap((column) => column.obstacle?.(rows) ?? [])
    .map((notice): Notice => ({ ...notice, severity: 'warning' }));
  const notices = [...new Set([...read.notices, ...obstacles, ...table.columns.flatMap((column) => column.notices)])];
  if (surveyOf(context.analysis))
    notices.push(info('unweighted', t('These summaries describe the sample, unweighted. Only Table 1 is weighted.')));
  const labels = await labelsOf(context);
  const groups = by === null ? undefined : await describeGroups(context.job, prepared, by, whole, notices);
  const baseline = tests ? await tableOneOf(context, prepared, labels) : undefined;
  return {
    summary,
    baseline,
    comparisons: baseline?.comparisons,
    delimiter: read.file.layout.delimiter,
    origin: table.origin,
    labels,
    rowsRead: table.rowCount,
    rowsUsed: rows.length,
    dropped,
    ...whole,
    strayCells: findStrays(prepared),
    missingCodes: table.columns.flatMap((column) =>
      missingCounts(column, rows).map((own) => ({ column: column.name, ...own })),
    ),
    ...(by !== null && { by, groups }),
    ...(correlations && { correlations: await correlate(context.job, prepared, whole.columns, notices) }),
    notices,
  };
}
