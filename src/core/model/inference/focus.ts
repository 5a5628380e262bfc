// The things in a model that have an effect of their own, and the model's values when one of them is set or moved.
import { derivative, isCondition, isStepwise, isZero, movingParts } from '../../language/derivative';
import {
  call,
  columnNamed,
  columnsIn,
  type Expression,
  numberLiteral,
  parseExpression,
  replaceIn,
  writeExpression,
} from '../../language/expression';
import { writeName } from '../../language/tokens';
import { sharedFloats, sharedInts } from '../../parallel/job';
import {
  type Derivation,
  type Derivations,
  derivationsOf,
  deriveAgain,
  rescaling,
  rootsOf,
  withSources,
} from '../../prepare/derivations';
import { evaluate } from '../../prepare/evaluate';
import { attempt } from '../../report/notice';
import type { Variable } from '../../spec/coding';
import { valuesAt } from '../../stats/quantiles';
import { fewValues, isZeroOne, levelsPresent, noteWrittenLevels } from '../../table/levels';
import { asNumbers, type CategoryColumn, type Column, findColumn, withColumn } from '../../table/table';
import { categoryNamed, codingInputs, offsetInputs } from '../coding/columns';
import { buildDesign, expressionValues, valuesOf } from '../design/build-design';
import type { Design } from '../design/design';
import type { Setup } from '../setup';

/** A column, or a stepwise part of an expression, such as a condition. */
export interface Focus {
  name: string;
  part: Expression;
  /** The levels to compare, the reference first. Without them its effect is a slope. */
  levels?: string[];
  isZeroOne?: boolean;
}

const variableExpressions = (variable: Variable): Expression[] =>
  variable.kind === 'category'
    ? [columnNamed(variable.label)]
    : variable.parts.map(({ expression }) => parseExpression(expression));

/** The derived columns that a model reads, at any remove. */
export function modelDerivations({ prepared, coding }: Setup): Derivations {
  const all = derivationsOf(prepared.steps);
  const used = withSources(all, [...codingInputs(coding), ...offsetInputs(coding)]);
  const hasNumbers = ({ expression }: Derivation): boolean =>
    // A column of numbers that became categories afterwards can no longer be computed with.
    !attempt(() => evaluate(expression, '', { table: { ...prepared.table, rowCount: 0 }, checksLevels: false }))
      .problem;
  return new Map([...all].filter(([name, derivation]) => used.has(name) && hasNumbers(derivation)));
}

/** Whether the model reads a derived column's sources through it alone, so that it can change while all else is held. */
export function standsAlone({ coding }: Setup, derivations: Derivations, name: string): boolean {
  const without = new Map([...derivations].filter(([other]) => other !== name));
  const others = rootsOf(without, codingInputs(coding));
  return !rootsOf(derivations, [name]).some((root) => others.includes(root));
}

/** What has a marginal effect, in the order of the formula. */
export function focusesOf(setup: Setup, derivations: Derivations): Focus[] {
  const {
    coding,
    prepared: { table },
    design: { rows },
  } = setup;
  const found = new Map<string, Focus>();
  const valuesIn = (part: Expression): Float64Array => valuesAt(expressionValues(writeExpression(part), table), rows);
  const isFlat = (expression: Expression): boolean => movingParts(expression).every(isStepwise);

  const add = (name: string, part: Expression): void => {
    const key = writeExpression(part);
    if (found.has(key)) return;
    const category = part.kind === 'column' ? categoryNamed(coding, part.name) : undefined;
    const column = part.kind === 'column' ? findColumn(table, part.name) : undefined;
    if (category ?? column?.kind === 'category') {
      const levels = category?.levels ?? levelsPresent(column as CategoryColumn, rows);
      return void found.set(key, { name, part, levels: [...new Set([category?.reference ?? levels[0], ...levels])] });
    }
    const values = valuesIn(part);
    if (!fewValues(values, 1))
      found.set(key, { name, part, ...(isZeroOne(values) && { levels: ['0', '1'], isZeroOne: true }) });
  };
  const visited = new Set<string>();
  const visit = (part: Expression): void => {
    if (part.kind !== 'column')
      return add(isCondition(part) ? `I(${writeExpression(part)})` : writeExpression(part), part);
    if (visited.has(part.name)) return;
    visited.add(part.name);
    const derivation = derivations.get(part.name);
    const isSmooth =
      derivation &&
      !isFlat(derivation.expression) &&
      findColumn(table, part.name).kind !== 'category' &&
      !categoryNamed(coding, part.name);
    if (!isSmooth || standsAlone(setup, derivations, part.name)) add(part.name, part);
    if (isSmooth) movingParts(derivation.expression).forEach(visit);
  };
  for (const variable of coding.variables) {
    const [expression] = variableExpressions(variable);
    if (isFlat(expression) && isZeroOne(valuesIn(expression))) add(variable.label, expression);
    else movingParts(expression).forEach(visit);
  }

  // What is settled by the levels of other columns changes with those, and cannot change alone.
  const hasLevels = (name: string): boolean => !!found.get(writeName(name))?.levels;
  const isSettled = ({ part }: Focus): boolean => {
    const definition = part.kind === 'column' ? derivations.get(part.name)?.expression : part;
    return !!definition && columnsIn(definition).every(hasLevels);
  };
  return [...found.values()].filter(
    (focus) => !isSettled(focus) || (focus.part.kind === 'column' && standsAlone(setup, derivations, focus.part.name)),
  );
}

/** A column of the same name and kind that has the given level on each row. */
export function columnAtLevels(column: Column, levels: readonly string[], codes: Int32Array): Column {
  const { name } = column;
  if (column.kind !== 'number') return { kind: 'category', name, notices: [], levels: [...levels], codes };
  const values = sharedFloats(codes.length);
  const numbers = levels.map(Number);
  for (let row = 0; row < codes.length; row++) values[row] = numbers[codes[row]];
  noteWrittenLevels(values, { codes, levels: [...levels] });
  return { kind: 'number', name, notices: [], values };
}

const contains = (expression: Expression, key: string): boolean =>
  writeExpression(expression) === key ||
  (expression.kind === 'call' && expression.args.some((arg) => contains(arg, key)));

/** The indices of the variables that change with a focus, and whether the offset does. */
export function dependentsOf(
  { coding }: Setup,
  derivations: Derivations,
  { part }: Focus,
): { variables: number[]; offset: boolean } {
  const key = writeExpression(part);
  const moves = (expression: Expression): boolean =>
    contains(expression, key) ||
    [...withSources(derivations, columnsIn(expression))].some((name) => {
      const derivation = derivations.get(name);
      return !!derivation && contains(derivation.expression, key);
    });
  return {
    variables: coding.variables.flatMap((variable, at) => (moves(variableExpressions(variable)[0]) ? [at] : [])),
    offset: coding.offset !== null && moves(parseExpression(coding.offset)),
  };
}

/** The model's design, on the original scale, with a focus at one level on every row. */
export function designAtLevel(setup: Setup, derivations: Derivations, focus: Focus, level: string): Design {
  const { coding, values, design } = setup;
  const { part } = focus;
  const key = writeExpression(part);
  const set = (expression: Expression): Expression =>
    part.kind === 'column'
      ? expression
      : replaceIn(expression, (own) => (writeExpression(own) === key ? numberLiteral(Number(level)) : undefined));
  let { table } = setup.prepared;
  if (part.kind === 'column')
    table = withColumn(table, columnAtLevels(findColumn(table, part.name), [level], sharedInts(table.rowCount)));
  const moved = new Set<string>();
  for (const [name, { expression, recodings }] of derivations) {
    if (!contains(expression, key) && !columnsIn(expression).some((source) => moved.has(source))) continue;
    table = withColumn(table, deriveAgain(table, name, { expression: set(expression), recodings }));
    moved.add(name);
  }
  const valuesAfter = (expression: string): Float64Array =>
    expressionValues(writeExpression(set(parseExpression(expression))), table);
  const dependents = dependentsOf(setup, derivations, focus);
  const changed = coding.variables.map((variable, at) => {
    if (!dependents.variables.includes(at)) return values[at];
    return variable.kind === 'category'
      ? valuesOf(variable, table)
      : variable.parts.map(({ expression }) => valuesAfter(expression));
  });
  return buildDesign(coding, changed, design, dependents.offset ? valuesAfter(coding.offset ?? '') : design.offset);
}

/** Returns a function that gives an expression's derivative in a focus on every row, or nothing if that is 0 throughout. */
export function derivativeIn(
  setup: Setup,
  derivations: Derivations,
  { part }: Focus,
): (expression: string) => Float64Array | undefined {
  const key = writeExpression(part);
  let { table } = setup.prepared;
  // The derivative of each derived column is kept in the table, under a name that no column of a file can have.
  const slopeName = (name: string): string => `\n${name}`;
  const sloped = new Set<string>();
  const seed = (own: Expression): Expression | undefined => {
    if (writeExpression(own) === key) return numberLiteral(1);
    return own.kind === 'column' && sloped.has(own.name) ? columnNamed(slopeName(own.name)) : undefined;
  };
  for (const [name, { expression, recodings }] of derivations) {
    const slope = findColumn(table, name).kind === 'category' ? numberLiteral(0) : derivative(expression, seed);
    if (isZero(slope)) continue;
    // A value that was filled in does not move.
    const filled = call(
      'if',
      call('missing', expression),
      numberLiteral(0),
      call('/', slope, numberLiteral(rescaling(recodings))),
    );
    table = withColumn(table, evaluate(filled, slopeName(name), { table, checksLevels: false }));
    sloped.add(name);
  }
  return (expression) => {
    const slope = derivative(parseExpression(expression), seed);
    return isZero(slope) ? undefined : asNumbers(evaluate(slope, expression, { table, checksLevels: false })).values;
  };
}
