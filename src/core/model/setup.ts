import { t } from '@vscode/l10n';
import { type Formula, parseFormula, predictorColumns, termColumns } from '../language/formula';
import { writeName } from '../language/tokens';
import { LIMITS } from '../limits';
import type { Prepared } from '../prepare/prepare';
import { completeRows, narrow, type Sample } from '../prepare/sample';
import { info, type Notice, refuse, warning } from '../report/notice';
import type { Coding } from '../spec/coding';
import { type ModelSpec, roleColumns } from '../spec/model';
import { isIdLike, suggestsCategory } from '../table/levels';
import { allRows, asNumbers, type Column, findColumn, isMissingAt, rowsWhere, type Table } from '../table/table';
import { formatCount } from '../text/format';
import { quoted, quotedList } from '../text/phrases';
import { casesOfRows, casesOfTrials, countsIn } from './cases';
import { checkOptions } from './check-options';
import { type DesignColumn, designColumns, termWidth } from './coding/columns';
import { learnCoding, poolRareLevels, removePredictor } from './coding/learn-coding';
import { buildDesign, type VariableValues, variableValues } from './design/build-design';
import { type Cases, casesAt, classTotals, type Design } from './design/design';
import { type Outcome, outcomeCategory, refuseOneValue, resolveOutcome } from './outcome';

/** Everything that is settled before any solver runs. */
export interface Setup {
  spec: ModelSpec;
  prepared: Prepared;
  formula: Formula;
  sample: Sample;
  outcome: Outcome;
  /** The whole sample. The design has only the training cases among these. */
  cases: Cases;
  coding: Coding;
  columns: DesignColumn[];
  values: VariableValues;
  design: Design;
  notices: Notice[];
}

export interface RowChoice {
  /** The rows to learn from. The others stay in the sample, to be tested on. */
  isTraining?: Uint8Array;
  /** The rows that every model of a comparison has. */
  isShared?: Uint8Array;
}

function isIdText(column: Column, table: Table): boolean {
  return column.kind === 'category' && !column.ofNumbers && isIdLike(column.levels.length, table.rowCount);
}

/** The columns that a dot stands for: not IDs, dates or empty columns, nor those that have another role. */
export function dotColumns(table: Table, spec?: ModelSpec): { usable: string[]; passedOver: string[] } {
  const roles = spec ? roleColumns(spec) : [];
  const candidates = table.columns.filter(({ name }) => !roles.includes(name));
  const isEmpty = (column: Column): boolean =>
    !column.obstacle && table.lines.every((_, row) => isMissingAt(column, row));
  const passedOver = candidates
    .filter((column) => column.kind === 'date' || isIdText(column, table) || isEmpty(column))
    .map(({ name }) => name);
  return { usable: candidates.map(({ name }) => name).filter((name) => !passedOver.includes(name)), passedOver };
}

function readFormula(table: Table, spec: ModelSpec, notices: Notice[]): Formula {
  const { usable, passedOver } = dotColumns(table, spec);
  const formula = parseFormula(spec.formula, usable);
  const predictors = predictorColumns(formula);
  for (const name of formula.removed) findColumn(table, name);
  if (predictors.includes(formula.outcome))
    refuse(
      'outcome-as-predictor',
      t('{0} is the outcome, so it cannot also be a predictor.', quoted(formula.outcome)),
      removePredictor(formula.outcome),
    );
  const skipped = passedOver.filter(
    (name) =>
      formula.hasDot && name !== formula.outcome && !predictors.includes(name) && !formula.removed.includes(name),
  );
  if (skipped.length > 0)
    notices.push(info('id-column', t('The dot leaves out ID, date and empty columns: {0}.', quotedList(skipped))));
  return formula;
}

/** Whole numbers that all differ and fill most of their range, as row numbers do. */
function isRowNumber(values: Float64Array, rows: Int32Array): boolean {
  if (rows.length < 20 || !Number.isInteger(values[rows[0]])) return false;
  const probe = Array.from(rows.subarray(0, 2000), (row) => values[row]);
  if (!probe.every(Number.isInteger) || new Set(probe).size < probe.length) return false;
  const isRising = probe.every((value, at) => at === 0 || value > probe[at - 1]);
  return (
    (isRising && probe.at(-1) === probe[0] + rows[probe.length - 1] - rows[0]) ||
    Math.max(...probe) - Math.min(...probe) < 2 * rows.length
  );
}

function numberNotices(table: Table, formula: Formula, rows: Int32Array): Notice[] {
  const plain = formula.terms
    .filter((term) => term.length === 1 && term[0].expression.kind === 'column')
    .flatMap(termColumns);
  return plain.flatMap((name) => {
    const column = findColumn(table, name);
    if (column.kind !== 'number' || formula.categorical.includes(name)) return [];
    if (isRowNumber(column.values, rows))
      return [
        warning(
          'id-column',
          t('{0} looks like an ID or a row number, which cannot predict new rows.', quoted(name)),
          removePredictor(name),
        ),
      ];
    if (!suggestsCategory(column)) return [];
    const message = t(
      '{0} has only a few whole values and is treated as a number. If they are codes, write C({1}).',
      quoted(name),
      writeName(name),
    );
    return [
      info('few-values', message, {
        label: t('Treat it as categories'),
        edit: { kind: 'code-predictor', column: name, categorical: true },
      }),
    ];
  });
}

export function selectSample(prepared: Prepared, spec: ModelSpec, formula: Formula, isShared?: Uint8Array): Sample {
  let sample = completeRows(prepared, [formula.outcome, ...predictorColumns(formula), ...roleColumns(spec)]);
  for (const name of [spec.weights, spec.trials]) {
    const counts = name === null ? undefined : countsIn(prepared.table, name, sample.rows);
    if (counts) sample = narrow(sample, 'zero-weight', name ?? '', (row) => counts[row] > 0);
  }
  return isShared ? narrow(sample, 'not-shared', '', (row) => isShared[row] === 1) : sample;
}

function classify(
  table: Table,
  name: string,
  rows: Int32Array,
  spec: ModelSpec,
  notices: Notice[],
): { outcome: Outcome; cases: Cases } {
  const frequencies = numbersOf(table, spec.weights);
  const trials = numbersOf(table, spec.trials);
  if (trials)
    return {
      outcome: { name, family: 'binary', classes: [t('failure'), t('success')], others: [] },
      cases: casesOfTrials(table, name, trials, rows, frequencies),
    };
  const column = outcomeCategory(findColumn(table, name), spec);
  const outcome = resolveOutcome(column, rows, spec, notices);
  return { outcome, cases: casesOfRows(outcome, column, rows, frequencies) };
}

export const numbersOf = (table: Table, name: string | null): Float64Array | undefined =>
  name === null ? undefined : asNumbers(findColumn(table, name)).values;

function checkSize(coding: Coding, classCount: number): void {
  const widths = coding.terms.map((term) => termWidth(coding, term));
  const parameters = (1 + widths.reduce((total, width) => total + width, 0)) * (classCount - 1);
  if (parameters <= LIMITS.parameters) return;
  const widest = coding.terms[widths.indexOf(Math.max(...widths))];
  const remedies = widest.factors
    .map(({ variable }) => coding.variables[variable])
    .filter(({ kind }) => kind === 'category')
    .map(({ label }) => poolRareLevels(label));
  refuse(
    'limit',
    t(
      'The model would have {0} coefficients, and the limit is {1}. Its largest term is {2}. Pool rare levels or remove terms.',
      formatCount(parameters),
      formatCount(LIMITS.parameters),
      quoted(widest.label),
    ),
    ...remedies,
  );
}

export function setUp(prepared: Prepared, spec: ModelSpec, { isTraining, isShared }: RowChoice = {}): Setup {
  checkOptions(spec);
  const { table } = prepared;
  const notices: Notice[] = [];
  const formula = readFormula(table, spec, notices);
  const sample = selectSample(prepared, spec, formula, isShared);
  const { outcome, cases } = classify(table, formula.outcome, sample.rows, spec, notices);
  const training = isTraining
    ? casesAt(
        cases,
        rowsWhere(allRows(cases.rows.length), (at) => isTraining[cases.rows[at]] === 1),
      )
    : cases;
  const absent = classTotals(training).indexOf(0);
  if (absent !== -1 && !isTraining) refuseOneValue(outcome.name, outcome.classes[1 - absent]);
  if (absent !== -1)
    refuse(
      'thin-split',
      t(
        'A training split has no row with {0} equal to {1}. Hold out fewer rows, or use more data.',
        quoted(outcome.name),
        quoted(outcome.classes[absent]),
      ),
    );

  const learned = learnCoding(formula, { table, rows: training.rows, weights: training.weights }, spec);
  const { coding } = learned;
  checkSize(coding, cases.classCount);
  const values = variableValues(coding, table);
  const design = buildDesign(coding, values, training, numbersOf(table, spec.offset));
  notices.push(...sample.notices, ...learned.notices, ...numberNotices(table, formula, sample.rows));
  return {
    spec,
    prepared,
    formula,
    sample,
    outcome,
    cases,
    coding,
    columns: designColumns(coding),
    values,
    design,
    notices,
  };
}

/** The same cases with only some of the terms. */
export function withTerms(setup: Setup, terms: Coding['terms']): Setup {
  const coding = { ...setup.coding, terms };
  return {
    ...setup,
    coding,
    columns: designColumns(coding),
    design: buildDesign(coding, setup.values, setup.design, setup.design.offset),
  };
}
