import { t } from '@vscode/l10n';
import { columnsIn } from '../../language/expression';
import { predictorColumns } from '../../language/formula';
import { LIMITS } from '../../limits';
import { pickInto } from '../../math/vectors';
import { sharedFloats, sharedInts, type Job } from '../../parallel/job';
import { lineageOf } from '../../prepare/lineage';
import { stepColumn } from '../../prepare/prepare';
import { attemptAsync, info, modelRemedy, refuse } from '../../report/notice';
import { momentsOfValues } from '../../stats/group-tests';
import { valuesAt } from '../../stats/quantiles';
import { asCategory, levelCounts, mapCodes, writtenLevels } from '../../table/levels';
import {
  allRows,
  findColumn,
  hasGaps,
  isMissingAt,
  MISSING_CODE,
  rowsWhere,
  usableColumn,
  withColumn,
  type Column,
  type Table,
} from '../../table/table';
import { formatCount } from '../../text/format';
import { quoted } from '../../text/phrases';
import { variableInputs } from '../coding/columns';
import { checkLevelCount } from '../coding/learn-coding';
import { isKnownAt, valuesOf } from '../design/build-design';
import type { Cases } from '../design/design';
import { removePredictor } from '../predictor-remedies';
import { asPeople } from '../resampling/splits';
import { codedOn, type Observations, type Setup } from '../setup';
import { chainTask, type Variate } from './chained';

// Completes the file's own columns, and takes each completed table through the steps again.

export interface Gap {
  /** As it is in the file. */
  column: Column;
  isCategory: boolean;
  /** The sample's rows that lack it, and for each imputation the rows whose values they took. */
  rows: Int32Array;
  donors: Int32Array[];
}

const MOST_LEVELS = 20;
const MOST_STRATA = 100;

function variateOf(column: Column, rows: Int32Array, isCategory: boolean): Variate {
  if (column.kind !== 'category' && !isCategory) {
    const { mean, variance } = momentsOfValues({ values: valuesAt(column.values, rows) });
    const values = sharedFloats(rows.length);
    for (let at = 0; at < rows.length; at++) values[at] = (column.values[rows[at]] - mean) / (Math.sqrt(variance) || 1);
    return { values };
  }
  const category = asCategory(column);
  let levelCount = 0;
  const codeOf = Int32Array.from(levelCounts(category, rows), (count) => (count > 0 ? levelCount++ : MISSING_CODE));
  checkLevelCount(column.name, levelCount, { rows });
  return { codes: mapCodes(pickInto(rows, category.codes, sharedInts(rows.length)), codeOf), levelCount };
}

/** The outcome helps to impute, or the odds ratios would be drawn towards 1. So do a survey's weights and strata. */
function givenVariates({ spec: { design }, prepared: { table }, formula }: Observations, cases: Cases): Variate[] {
  const { rows, outcome, classCount } = cases;
  const codes = sharedInts(rows.length);
  codes.set(outcome);
  const strata =
    design.kind === 'survey' && design.strata !== null ? [asCategory(findColumn(table, design.strata))] : [];
  const others = [
    ...(design.kind === 'survey' ? [findColumn(table, design.weights)] : []),
    ...strata.filter(({ levels }) => levels.length <= MOST_STRATA),
    ...formula.offsets.flatMap(columnsIn).map((name) => findColumn(table, name)),
  ];
  return [{ codes, levelCount: classCount }, ...others.map((column) => variateOf(column, rows, false))];
}

function filled({ column: given, rows, donors }: Gap, turn: number): Column {
  const column = given.kind !== 'category' && writtenLevels(given) ? asCategory(given) : given;
  const from = column.kind === 'category' ? column.codes : column.values;
  const cells = from instanceof Int32Array ? sharedInts(from.length) : sharedFloats(from.length);
  cells.set(from);
  rows.forEach((row, at) => (cells[row] = from[donors[turn][at]]));
  return { ...column, [column.kind === 'category' ? 'codes' : 'values']: cells };
}

/** Whom to impute from whom, how often, and with which draws. */
interface Request {
  cases: Cases;
  count: number;
  seed: number;
}

async function imputedGaps(
  job: Job,
  file: Table,
  observed: Observations,
  incomplete: readonly string[],
  { cases, count, seed }: Request,
): Promise<Gap[]> {
  const { spec, prepared, formula } = observed;
  const { rows } = cases;
  const { auxiliary = [] } = spec.imputation ?? {};
  // In the table's order, so that the order of the formula changes no draw.
  const among = (table: Table, names: readonly string[]): Column[] =>
    names
      .map((name) => usableColumn(table, name, rows))
      .sort((a, b) => table.columns.indexOf(a) - table.columns.indexOf(b));
  const sources = among(file, lineageOf(prepared.steps, incomplete).inputs);
  const others = [...new Set([...predictorColumns(formula), ...auxiliary])].filter(
    (name) => name !== formula.outcome && !incomplete.includes(name) && !sources.some((column) => column.name === name),
  );
  const columns = [...sources, ...among(prepared.table, others)];
  const isCategory = (column: Column): boolean =>
    column.kind === 'category' ||
    formula.terms.flat().some(({ label, isCategorical }) => isCategorical && label === column.name);
  const variates = columns.map((column) => variateOf(column, rows, isCategory(column)));
  const positions = allRows(rows.length);
  const targets = columns.flatMap((column, variate) => {
    const unknown = rowsWhere(positions, (at) => isMissingAt(column, rows[at]));
    if (unknown.length === 0) return [];
    const own = variates[variate];
    if (unknown.length === rows.length)
      refuse(
        'empty-column',
        t('{0} has no values on the rows in use.', quoted(column.name)),
        removePredictor(column.name),
      );
    if ('codes' in own && own.levelCount > MOST_LEVELS)
      refuse(
        'limit',
        t(
          '{0} has {1} levels, and at most {2} can be imputed. Make its missing values a level on the Data page.',
          quoted(column.name),
          own.levelCount,
          MOST_LEVELS,
        ),
      );
    return { variate, unknown, known: rowsWhere(positions, (at) => !isMissingAt(column, rows[at])) };
  });
  const chains = await job.map(
    chainTask,
    { variates: [...variates, ...givenVariates(observed, cases)], targets, seed },
    count,
    t('Imputing'),
  );
  const inTable = (own: Int32Array): Int32Array => pickInto(own, rows, new Int32Array(own.length));
  return targets.flatMap(({ variate, unknown }, at) =>
    variate < sources.length
      ? {
          column: columns[variate],
          isCategory: isCategory(columns[variate]),
          rows: inTable(unknown),
          donors: chains.map((donors) => inTable(donors[at])),
        }
      : [],
  );
}

function refuseUndefined(name: string): never {
  refuse(
    'undefined-term',
    t(
      '{0} has no usable value on some rows even after imputation. Filter out such rows, or change the term.',
      quoted(name),
    ),
  );
}

/** The prepared table with some cases completed, from one another alone. There is none if they have no gaps. */
async function completed(
  job: Job,
  file: Table,
  observed: Observations,
  request: Request,
): Promise<{ tables: Table[]; gaps: Gap[]; incomplete: string[] } | undefined> {
  const { prepared, formula } = observed;
  const { rows } = request.cases;
  const lacks = (table: Table, name: string): boolean => {
    const column = findColumn(table, name);
    return hasGaps(column) && rows.some((row) => isMissingAt(column, row));
  };
  const incomplete = predictorColumns(formula).filter((name) => lacks(prepared.table, name));
  if (incomplete.length === 0) return undefined;
  if (rows.length * incomplete.length * request.count > LIMITS.imputedCells)
    refuse(
      'limit',
      t(
        'The rows times the incomplete columns times the imputations may be at most {0}. Use fewer imputations.',
        formatCount(LIMITS.imputedCells),
      ),
    );
  const gaps = await imputedGaps(job, file, observed, incomplete, request);
  const { steps } = lineageOf(prepared.steps, incomplete);
  const tables = Array.from({ length: request.count }, (_, turn) => {
    const whole = gaps.reduce((table, gap) => withColumn(table, filled(gap, turn)), file);
    const derived = steps.reduce((table, step) => withColumn(table, stepColumn(step, table, false)), whole);
    return incomplete.reduce((table, name) => withColumn(table, findColumn(derived, name)), prepared.table);
  });
  for (const name of incomplete) if (lacks(tables[0], name)) refuseUndefined(name);
  return { tables, gaps, incomplete };
}

/** Each of many resamples needs only enough imputations to pool. */
export const MOST_IN_RESAMPLE = 5;

/**
 * `file` is the table before the steps. The coding is learned on the first completed table. Training and test cases are
 * imputed apart, so that neither learns the other's outcomes.
 */
export async function withImputations(
  job: Job,
  file: Table,
  observed: Observations,
  training = observed.cases,
  isFinal = true,
): Promise<Setup> {
  const { prepared, spec } = observed;
  const { rows } = training;
  const count = Math.min(spec.imputation?.count ?? 0, isFinal ? Infinity : MOST_IN_RESAMPLE);
  // Each resample has draws of its own, so that their noise averages out.
  const seed =
    training === observed.cases ? spec.seed : rows.reduce((hash, row) => (31 * hash + row) % 1_000_003, spec.seed);
  const completeOthers: Setup['completeOthers'] = async (own, cases) => {
    const { value, problem } = await attemptAsync(() =>
      completed(own, file, observed, { cases, count: 1, seed: seed + 1 }),
    );
    if (problem)
      refuse(
        problem.code,
        t('The rows that test the model cannot be imputed. {0}', problem.message),
        ...problem.remedies,
      );
    return value?.tables[0] ?? prepared.table;
  };
  // A person who was drawn twice counts twice in the imputation models. A survey's weights are not such counts.
  const people = spec.design.kind === 'survey' ? training : asPeople(training);
  const made = await completed(job, file, observed, { cases: people, count, seed });
  if (!made) {
    const notice = info(
      'unused-option',
      t('No predictor has a missing value, so nothing was imputed.'),
      modelRemedy(t('Reset the option'), { impute: null }),
    );
    return { ...codedOn({ ...observed, notices: [...observed.notices, notice] }, training), completeOthers };
  }
  const { tables, gaps, incomplete } = made;
  const setup = codedOn({ ...observed, prepared: { ...prepared, table: tables[0] } }, training);
  const { variables } = setup.coding;
  const imputed = tables.map((table) => ({
    table,
    values: variables.map((variable, at) => {
      if (!variableInputs(variable).some((name) => incomplete.includes(name))) return setup.values[at];
      const own = valuesOf(variable, table);
      return rows.every((row) => isKnownAt(own, row)) ? own : refuseUndefined(variable.label);
    }),
  }));
  return { ...setup, prepared, imputed, gaps, completeOthers };
}
