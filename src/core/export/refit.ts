// What a script that refits a model must compute, in terms of its language.
import { t } from '@vscode/l10n';
import { parseExpression } from '../language/expression';
import { listParameters } from '../model/design/parameters';
import { lineageOf } from '../prepare/lineage';
import { outcomeInputs, roleInputs, scoringLineage } from '../scoring/lineage';
import { settingsOf } from '../settings/nesting';
import type { CodedTerm } from '../spec/coding';
import { binaryOf } from '../spec/model';
import { countColumns, splitColumns } from '../spec/roles';
import type { SavedModel } from '../spec/saved-model';
import { designCode } from './design-code';
import type { Names } from './names';
import { Program, type Assignment } from './program';
import { refuseExport, type Spelling } from './spelling';

export interface FrameColumn extends Assignment {
  /** For a category, its levels as literals, the reference first. */
  levels?: string[];
}

/** A table computed from the rows of a file. A row counts if it meets the conditions and has every value. */
export interface Frame {
  assignments: Assignment[];
  columns: FrameColumn[];
  conditions: string[];
}

type Role = 'outcome' | 'weights' | 'trials' | 'cluster' | 'offset';

export interface Refit {
  /** All that scoring needs. */
  predictors: Frame;
  /** What only training needs. */
  outcomes: Frame;
  /** The terms of the formula, in the names of the predictors' columns. */
  terms: string[];
  /** The name of the column in each role that the model has. */
  roles: Partial<Record<Role, string>> & { outcome: string };
}

type Predictors = Pick<Frame, 'columns' | 'conditions'> & Pick<Refit, 'terms'>;

/** Whether every library's formula gives this design: no column is aliased, and each term has those below it. */
function fitsFormula({ coding: { terms, variables }, coefficients }: SavedModel): boolean {
  const keyOf = (factors: CodedTerm['factors']): string =>
    factors
      .map(({ variable }) => variable)
      .sort()
      .join();
  const present = new Set(['', ...terms.map(({ factors }) => keyOf(factors))]);
  return (
    coefficients.every(({ estimate }) => estimate !== null) &&
    terms.every(({ factors }) =>
      factors.every(
        (own) =>
          variables[own.variable].kind === 'number' ||
          (!own.allLevels && present.has(keyOf(factors.filter((other) => other !== own)))),
      ),
    )
  );
}

function byVariable({ coding }: SavedModel, program: Program, names: Names): Predictors {
  const ofVariable = coding.variables.map((variable): FrameColumn[] => {
    if (variable.kind === 'number')
      return variable.parts.map(({ name, expression }) => {
        const parsed = parseExpression(expression);
        const column = parsed.kind === 'column' ? parsed.name : name;
        return { name: names.of(column), column, code: program.expression(expression) };
      });
    const { label, reference, levels } = variable;
    const { code, literals } = program.levelsOf(label, [reference, ...levels.filter((level) => level !== reference)]);
    return [{ name: names.of(label), column: label, code, levels: literals }];
  });
  const factor = (columns: FrameColumn[]): string =>
    columns.length === 1 ? columns[0].name : `(${columns.map(({ name }) => name).join(' + ')})`;
  const terms = coding.terms.map(({ factors }) =>
    factors.map(({ variable }) => factor(ofVariable[variable])).join(':'),
  );
  return { columns: ofVariable.flat(), conditions: [], terms };
}

/** Each column of the design that has a coefficient, as a term of its own. */
function byDesignColumn(model: SavedModel, program: Program, names: Names): Predictors {
  const { outcome, coefficients } = model;
  const { columns: all, conditions } = designCode(model, program);
  const parameters = listParameters(outcome.family, outcome.classes.length, all.length);
  const estimated = new Set(parameters.flatMap(({ column }, j) => (coefficients[j].estimate === null ? [] : [column])));
  const columns = all.flatMap(({ name, code }, at) =>
    at > 0 && estimated.has(at) ? [{ name: names.of(name), column: name, code }] : [],
  );
  const { not, missing } = program.spelling.operations;
  const present = all.flatMap(({ code }, at) => (estimated.has(at) ? [] : [not(missing(code))]));
  return { columns, conditions: [...conditions, ...present], terms: columns.map(({ name }) => name) };
}

/** The count of successes, 0 or 1 for a binary outcome, and otherwise the classes. */
function outcomeCode(
  { outcome: { name, family, classes }, options }: SavedModel,
  program: Program,
): Pick<FrameColumn, 'code' | 'levels'> {
  if (options.design.trials !== null) return { code: program.column(name) };
  const { code, literals } = program.levelsOf(name, classes);
  if (family !== 'binary') return { code, levels: literals };
  const { number, operations } = program.spelling;
  const isCoded = literals.join() === [number(0), number(1)].join() && binaryOf(options).event === null;
  return { code: isCoded ? code : operations['as-number'](program.hasLevel(name, [classes[1]])) };
}

/** Whether a frame is no more than its columns, and so needs no function of its own. */
export const isShort = ({ assignments, conditions }: Frame): boolean => assignments.length + conditions.length === 0;

/** With `spellsOut`, the design is always written column by column. */
export function planRefit(model: SavedModel, spelling: Spelling, names: Names, spellsOut = false): Refit {
  const { options, outcome, steps, coding } = model;
  const { weights, trials, cluster } = settingsOf(options);
  const roles: Refit['roles'] = { outcome: names.of(outcome.name) };
  const inRole = (role: Role, column: string, code: string): FrameColumn => ({
    name: (roles[role] = names.fresh(role)),
    column,
    code,
  });

  const scoring = scoringLineage(model);
  const program = new Program(model, scoring, spelling, names);
  const { columns, conditions, terms } = (!spellsOut && fitsFormula(model) ? byVariable : byDesignColumn)(
    model,
    program,
    names,
  );
  if (coding.offset !== null) columns.push(inRole('offset', coding.offset, program.expression(coding.offset)));

  const lineage = lineageOf(
    steps,
    [...outcomeInputs(model), ...roleInputs(model)],
    (at) => !scoring.steps.includes(steps[at]),
  );
  const training = new Program(model, lineage, spelling, names);
  const { not, missing, '>': above } = spelling.operations;
  const each = (codeOf: (column: string) => string, ...given: string[]): string[] =>
    given.map((name) => codeOf(training.column(name)));
  const known = [
    { name: roles.outcome, column: outcome.name, ...outcomeCode(model, training) },
    ...Object.entries({ weights, trials, cluster }).flatMap(([role, column]) =>
      column === null ? [] : [inRole(role as Role, column, training.column(column))],
    ),
  ];
  return {
    predictors: { assignments: program.assignments, columns, conditions: [...program.conditions, ...conditions] },
    outcomes: {
      assignments: training.assignments,
      columns: known,
      conditions: [
        ...training.conditions,
        ...each((code) => above(code, spelling.number(0)), ...countColumns(options.design)),
        ...each((code) => not(missing(code)), ...splitColumns(options.validation)),
      ],
    },
    terms,
    roles,
  };
}

export function introduction({ options, steps, coding }: SavedModel): string[] {
  const hasLearned =
    options.estimator.method === 'elastic-net' ||
    steps.some(({ kind }) => ['fill', 'bin', 'merge'].includes(kind)) ||
    coding.variables.some((variable) => variable.kind === 'number' && variable.parts.length > 1);
  return [
    t('Refits the Logit Lab model {0}.', options.formula),
    t('Run it from its own folder, or give the path of the data as an argument.'),
    t('To score new rows: {0}', 'score(read("new.csv"))'),
    ...(hasLearned
      ? [t('Fills, bins, pooled levels, knots and lambda have the values that were learned in training.')]
      : []),
  ];
}

export const rowCountWarning = ({ training }: SavedModel): string =>
  t('The data differ from training, which used {0} rows.', String(training.rows));

export function refuseRobustClasses({ outcome, options }: SavedModel): void {
  if (outcome.family !== 'binary' && settingsOf(options).se !== 'model')
    refuseExport(t('this script has robust and cluster errors only for a binary outcome.'));
}
