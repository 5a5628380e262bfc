import { t } from '@vscode/l10n';
import { columnsIn, parseExpression } from '../language/expression';
import { problemOf, refuse, type Notice, type Remedy } from '../report/notice';
import type { FixedStep, Step } from '../spec/steps';
import { countedValues, quantiles, valuesAt } from '../stats/quantiles';
import { asCategory, levelCounts } from '../table/levels';
import type { MissingCount } from '../table/missing-counts';
import {
  allRows,
  asNumbers,
  findColumn,
  isMissingAt,
  refuseRepeatedName,
  rowsWhere,
  usableColumn,
  withColumn,
  type Column,
  type Table,
} from '../table/table';
import { quoted } from '../text/phrases';
import { equalCuts } from './equal-groups';
import { evaluate } from './evaluate';
import { lookUp, recode } from './recode';
import { affectedNotices, goneLevelNotices, unequalGroupNotices } from './step-notices';
import { weigh } from './weigh';

export interface Dropped {
  reason: 'filter' | 'missing' | 'zero-weight' | 'not-shared' | 'held-out';
  /** The condition, or the column. */
  subject: string;
  count: number;
  /** How the missing cells were written, unless all were blank. */
  codes?: MissingCount[];
}

/** A table after its steps. Every row is still there: `rows` says which pass the filters. */
export interface Prepared {
  table: Table;
  rows: Int32Array;
  dropped: Dropped[];
  /** The steps with what they learned written in, one for each step of the analysis. */
  steps: FixedStep[];
  /** Each filter's truth on every row. */
  filters: { condition: string; truth: Column }[];
  /** How many rows each step removed or changed. */
  effects: number[];
  /** What was noticed in the columns that the filters read. */
  notices: Notice[];
}

export function stepInputs(step: Step | FixedStep): string[] {
  if ('of' in step) return [step.of];
  if (step.kind === 'filter') return columnsIn(parseExpression(step.condition));
  return step.kind === 'derive' ? columnsIn(parseExpression(step.expression)) : [step.column];
}

/** Whom the steps learn from. */
export interface Learners {
  /** The people in each row. Without it, each row is one. */
  counts?: Float64Array;
  /** Whether some rows are held out, whose levels the training rows may lack. */
  isSplit?: boolean;
}

export const learnsFromRows = ({ kind }: Step): boolean => ['pool', 'bin-quantiles', 'fill-median'].includes(kind);

function learn(step: Step, table: Table, rows: Int32Array, { counts, isSplit }: Learners): FixedStep {
  if (step.kind === 'pool') {
    const column = asCategory(findColumn(table, step.column));
    const sizes = levelCounts(column, rows, counts && valuesAt(counts, rows));
    const levels = column.levels.filter((_, code) => (sizes[code] > 0 || isSplit) && sizes[code] < step.fewerThan);
    return { kind: 'merge', column: step.column, levels, into: step.into, last: true };
  }
  if (step.kind !== 'bin-quantiles' && step.kind !== 'fill-median') return step;
  const values = countedValues(asNumbers(findColumn(table, step.column)).values, rows, counts);
  if (values.length === 0) refuse('empty-column', t('{0} has no values on the rows in use.', quoted(step.column)));
  if (step.kind === 'fill-median') return { kind: 'fill', column: step.column, value: quantiles(values, [0.5])[0] };
  return { kind: 'bin', column: step.column, cuts: equalCuts(values, step.groups) };
}

/** The column that a step makes. For a filter that is its truth on each row. */
export function stepColumn(step: FixedStep, table: Table, checksLevels: boolean): Column {
  if (step.kind === 'filter')
    return asNumbers(evaluate(parseExpression(step.condition), step.condition, { table, checksLevels }));
  if (step.kind === 'weigh') return weigh(table, step);
  if (step.kind === 'intercepts')
    return lookUp(asCategory(findColumn(table, step.of)), step.name, new Map(step.effects));
  if (step.kind !== 'derive') return recode(findColumn(table, step.column), step);
  return {
    ...evaluate(parseExpression(step.expression), step.name.normalize('NFC'), { table, checksLevels }),
    source: undefined,
  };
}

export const passes = (truth: Column, row: number): boolean =>
  truth.kind !== 'category' && Math.abs(truth.values[row]) > 0;

function countAffected(step: FixedStep, inputs: readonly Column[], column: Column, rows: Int32Array): number {
  if (step.kind === 'fill' || step.kind === 'missing-level')
    return rowsWhere(rows, (row) => isMissingAt(inputs[0], row)).length;
  if (step.kind === 'derive')
    return rowsWhere(rows, (row) => isMissingAt(column, row) && !inputs.some((input) => isMissingAt(input, row)))
      .length;
  return 0;
}

/** In `town == West`, the unknown column is most likely a value that lacks its quotes. */
function checkQuoting({ columns }: Table, names: readonly string[]): void {
  const named = columns.filter(({ name }) => names.includes(name));
  const isValue = (name: string): boolean =>
    named.some((column) => column.kind === 'category' && column.levels.includes(name));
  const bare = names.find((name) => !named.some((column) => column.name === name) && isValue(name));
  if (bare !== undefined)
    refuse('syntax', t('Put quotes around the value {0}, or it is taken for a column.', quoted(bare)));
}

function applyStep(prepared: Prepared, step: Step, learners: Learners): Prepared {
  const { table, rows } = prepared;
  checkQuoting(table, stepInputs(step));
  const inputs = stepInputs(step).map((name) => usableColumn(table, name, rows));
  if (step.kind === 'derive' && table.columns.some(({ name }) => name === step.name)) {
    refuseRepeatedName(step.name);
  }
  const fixed = learn(step, table, rows, learners);
  const column = stepColumn(fixed, table, !learners.isSplit);
  const inherited = inputs.flatMap(({ notices }) => notices);
  const steps = [...prepared.steps, fixed];
  if (fixed.kind === 'filter') {
    const kept = rowsWhere(rows, (row) => passes(column, row));
    const count = rows.length - kept.length;
    const dropped = [...prepared.dropped, { reason: 'filter', subject: fixed.condition, count } as const];
    return {
      table,
      rows: kept,
      dropped,
      steps,
      filters: [...prepared.filters, { condition: fixed.condition, truth: column }],
      effects: [...prepared.effects, count],
      notices: [...prepared.notices, ...inherited],
    };
  }
  const affected = countAffected(fixed, inputs, column, rows);
  const changed = {
    ...column,
    obstacle: undefined,
    strayAt: undefined,
    missingCodeAt: fixed.kind === 'derive' ? undefined : inputs[0].missingCodeAt,
    notices: [
      ...inherited,
      ...affectedNotices(fixed, affected),
      ...goneLevelNotices(step, prepared.steps.length, inputs[0]),
      ...(step.kind === 'bin-quantiles'
        ? unequalGroupNotices(
            step.column,
            step.groups,
            levelCounts(asCategory(column), rows, learners.counts && valuesAt(learners.counts, rows)),
          )
        : []),
    ],
  };
  return { ...prepared, table: withColumn(table, changed), steps, effects: [...prepared.effects, affected] };
}

/** Applies the steps in order. */
export function prepare(table: Table, steps: readonly Step[], learners: Learners = {}): Prepared {
  const start: Prepared = {
    table,
    rows: allRows(table.rowCount),
    dropped: [],
    steps: [],
    filters: [],
    effects: [],
    notices: [],
  };
  return steps.reduce((prepared, step, index) => {
    try {
      return applyStep(prepared, step, learners);
    } catch (error) {
      const { code, message, remedies } = problemOf(error);
      const remove: Remedy = { label: t('Remove the step'), edit: { kind: 'remove-step', index } };
      return refuse(code, t('Step {0}: {1}', index + 1, message), ...remedies, remove);
    }
  }, start);
}
