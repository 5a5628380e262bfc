import { t } from '@vscode/l10n';
import { columnsIn } from '../language/expression';
import { predictorColumns, termColumns, weighedFactors, type Formula } from '../language/formula';
import { LIMITS } from '../limits';
import { sum } from '../math/vectors';
import type { Job } from '../parallel/job';
import type { Prepared } from '../prepare/prepare';
import { completeRows, narrow, type Sample } from '../prepare/sample';
import { refuse, type Notice } from '../report/notice';
import { checkCompatible, whyNot } from '../settings/compatibility';
import { settingsOf } from '../settings/nesting';
import type { Coding } from '../spec/coding';
import { binaryOf, isBinary, withBinary, type ModelSpec } from '../spec/model';
import { roleColumns } from '../spec/roles';
import { requireLevel } from '../table/levels';
import { asNumbers, findColumn, MISSING_CODE, numbersOf, usableColumn, type Table } from '../table/table';
import { formatCount } from '../text/format';
import { quoted } from '../text/phrases';
import { casesOfRows, casesOfTrials } from './cases';
import { numberNotices, readFormula } from './choose-predictors';
import { designColumns, termWidth, type DesignColumn } from './coding/columns';
import { learnCoding } from './coding/learn-coding';
import { buildDesign, offsetValues, variableValues, type VariableValues } from './design/build-design';
import { casesWhere, classTotals, type Cases, type Design } from './design/design';
import type { Gap } from './imputation/impute';
import { checkLostOutcome } from './lost-outcome';
import { outcomeCategory, refuseOneValue, resolveOutcome, type Outcome } from './outcome';
import { poolRareLevels, predictorRemedies } from './predictor-remedies';
import { withEvidence, withoutEvidence } from './scorecard/evidence';
import type { Selection } from './selection/select';
import { withoutEmptyRows, withoutZeroWeights } from './study-design/counts';
import { samplingOf, scaledWeights } from './study-design/sampling';
import { counted } from './study-design/study-design';

/** Everything that is settled before any solver runs. */
export interface Setup extends Observations {
  coding: Coding;
  columns: DesignColumn[];
  values: VariableValues;
  /** It has only the training cases. */
  design: Design;
  /** Each completed data set, with the variables' values in it. `values` are the first's, and `prepared` still has the gaps. */
  imputed?: { table: Table; values: VariableValues }[];
  /** The columns of the file that were imputed. */
  gaps?: Gap[];
  /** Under imputation, the table with some cases that it was not fitted to completed once. */
  completeOthers?: (job: Job, cases: Cases) => Promise<Table>;
  /** How its terms were chosen. */
  selection?: Selection;
  /** The cases that were left out of a model of the training set. */
  heldOut?: Cases;
  /** Of a final fit, what was asked for: every candidate, on all the rows. */
  whole?: Observations;
}

const neededColumns = (formula: Formula, spec: ModelSpec): string[] => [
  formula.outcome,
  // A missing value has a weight of evidence of its own, or is imputed.
  ...formula.terms.flat().flatMap((factor) => (factor.isWeighed || spec.imputation ? [] : termColumns([factor]))),
  ...formula.offsets.flatMap(columnsIn),
  ...roleColumns(spec),
  ...(formula.group === undefined ? [] : [formula.group]),
];

function selectSample(prepared: Prepared, spec: ModelSpec, formula: Formula, isShared?: Uint8Array): Sample {
  for (const name of spec.imputation ? predictorColumns(formula) : termColumns(weighedFactors(formula)))
    usableColumn(prepared.table, name, prepared.rows);
  const complete = completeRows(prepared, neededColumns(formula, spec), (name) => predictorRemedies(formula, name));
  const { design } = spec;
  const sample =
    design.kind === 'survey'
      ? withoutZeroWeights(complete, prepared.table, design)
      : withoutEmptyRows(complete, prepared.table, design);
  return isShared ? narrow(sample, 'not-shared', '', (row) => isShared[row] === 1) : sample;
}

function classify(
  prepared: Prepared,
  formula: Formula,
  rows: Int32Array,
  spec: ModelSpec,
  notices: Notice[],
): { outcome: Outcome; cases: Cases } {
  const { table } = prepared;
  const name = formula.outcome;
  const frequencies = numbersOf(table, spec.design.frequencies);
  const trials = numbersOf(table, spec.design.trials);
  const checkLost = (hasAnother: (row: number) => boolean): void =>
    checkLostOutcome(prepared, formula, neededColumns(formula, spec), hasAnother);
  if (trials) {
    const classes = [t('failure'), t('success')];
    const cases = casesOfTrials(table, name, trials, rows, frequencies);
    const absent = classTotals(cases).indexOf(0);
    if (absent === -1) return { outcome: { name, family: 'binary', classes, others: [] }, cases };
    const { values } = asNumbers(findColumn(table, name));
    checkLost((row) => (absent === 1 ? values[row] > 0 : values[row] < trials[row]));
    refuseOneValue(name, classes[1 - absent]);
  }
  const column = outcomeCategory(findColumn(table, name), spec);
  const { codes } = column;
  const { event: chosen } = binaryOf(spec);
  const event = chosen === null ? undefined : requireLevel(column, chosen);
  const differs = (row: number): boolean =>
    event === undefined ? codes[row] !== codes[rows[0]] : (codes[row] === event) !== (codes[rows[0]] === event);
  if (!rows.some(differs)) checkLost((row) => codes[row] !== MISSING_CODE && differs(row));
  const outcome = resolveOutcome(column, rows, spec, notices);
  const cases = casesOfRows(outcome, column, rows, frequencies);
  return {
    outcome,
    cases:
      spec.design.kind === 'survey'
        ? { ...cases, weights: scaledWeights(samplingOf(table, spec.design).weights, rows) }
        : cases,
  };
}

function checkSize(coding: Coding, classCount: number): void {
  const widths = coding.terms.map((term) => termWidth(coding, term));
  const parameters = (1 + sum(widths)) * (classCount - 1);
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

/** A model's rows and outcome, before anything is learned from them. */
export interface Observations {
  spec: ModelSpec;
  prepared: Prepared;
  formula: Formula;
  sample: Sample;
  outcome: Outcome;
  /** The whole sample. */
  cases: Cases;
  notices: Notice[];
}

/** `isShared` marks the rows that every model of a comparison has. */
export function observationsOf(given: Prepared, spec: ModelSpec, isShared?: Uint8Array): Observations {
  checkCompatible(settingsOf(spec));
  const prepared = withoutEvidence(given);
  const { table } = prepared;
  const notices: Notice[] = [];
  const formula = readFormula(table, spec, notices);
  const sample = selectSample(prepared, spec, formula, isShared);
  if (formula.offsets.length > 0 && !isBinary(spec))
    refuse('options', t('An offset applies only to a binary outcome.'));
  const weighed = termColumns(weighedFactors(formula));
  if (weighed.length > 0 && !isBinary(spec))
    refuse('options', t('A weight of evidence applies only to a binary outcome.'));
  const lack = weighed.length > 0 && whyNot(settingsOf(spec), 'evidence');
  if (lack) refuse('options', t('{0}: {1}', 'woe()', lack));
  const { outcome, cases } = classify(prepared, formula, sample.rows, spec, notices);
  const ofGappy = (spec.imputation ? predictorColumns(formula) : weighed).flatMap(
    (name) => findColumn(table, name).notices,
  );
  notices.push(...new Set([...sample.notices, ...ofGappy]), ...numberNotices(table, formula, spec));
  return { spec, prepared, formula, sample, outcome, cases, notices };
}

/** Learns the coding from some cases. The others stay in the sample, to be tested on. */
export function codedOn(observed: Observations, training = observed.cases): Setup {
  const { spec, formula, sample, outcome, cases } = observed;
  const absent = classTotals(training).indexOf(0);
  if (absent !== -1)
    refuse(
      'thin-split',
      t(
        'A training split has no row with {0} equal to {1}. Hold out fewer rows, or use more data.',
        quoted(outcome.name),
        quoted(outcome.classes[absent]),
      ),
    );

  const prepared = withEvidence(withoutEvidence(observed.prepared), formula, training, spec);
  const { table } = prepared;
  const learned = learnCoding(formula, { table, rows: training.rows, weights: counted(spec, training).weights }, spec);
  const { coding } = learned;
  checkSize(coding, cases.classCount);
  const values = variableValues(coding, table);
  const design = buildDesign(coding, values, training, offsetValues(coding, table));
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
    notices: [...observed.notices, ...learned.notices],
  };
}

/** The options with the event written in, so that it stays the same on other rows. */
export const specWithEvent = ({ spec, outcome }: Observations): ModelSpec =>
  withBinary(spec, { event: spec.design.trials === null ? outcome.classes[1] : null });

/** The same cases, coded otherwise. `valuesFrom` gives the new variables' values from the old ones'. */
export function recoded(
  setup: Setup,
  coding: Coding,
  valuesFrom: (values: VariableValues, table: Table) => VariableValues = (values) => values,
): Setup {
  const imputed = setup.imputed?.map(({ table, values }) => ({ table, values: valuesFrom(values, table) }));
  const values = imputed?.[0].values ?? valuesFrom(setup.values, setup.prepared.table);
  return {
    ...setup,
    imputed,
    coding,
    values,
    columns: designColumns(coding),
    design: buildDesign(coding, values, setup.design, setup.design.offset),
  };
}

/** The model on each completed data set, or else just itself. */
export const completions = (setup: Setup): Setup[] =>
  setup.imputed?.map(({ values }) => ({
    ...setup,
    imputed: undefined,
    values,
    design: buildDesign(setup.coding, values, setup.design, setup.design.offset),
  })) ?? [setup];

export const withTerms = (setup: Setup, terms: Coding['terms']): Setup => recoded(setup, { ...setup.coding, terms });

/** The same model on the rows that pass a test. */
export const withRows = (setup: Setup, keep: (row: number) => boolean): Setup => ({
  ...setup,
  design: casesWhere(setup.design, (at) => keep(setup.design.rows[at])),
});
