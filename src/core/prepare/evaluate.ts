import { t } from '@vscode/l10n';
import { parseDate } from '../cells/dates';
import { type Expression, isComparison, type Operation, writeExpression } from '../language/expression';
import { sharedFloats, sharedInts } from '../parallel/job';
import { refuse } from '../report/notice';
import { compareText, matchLevel, requireLevel } from '../table/levels';
import { type Column, findColumn, MISSING_CODE, type Table } from '../table/table';
import { quoted } from '../text/phrases';

type RowFunction = (row: number) => number;

/** An expression as a function of the row. Truth is 1 or 0, and missing is NaN. With `levels`, the value indexes them. */
interface Compiled {
  at: RowFunction;
  levels?: string[];
  isDate?: boolean;
}

export interface Scope {
  table: Table;
  /** While learning, a level that the data lacks is a typo. In new data it is only absent. */
  checksLevels: boolean;
}

const dateOf = (days: number): Date => new Date(days * 86_400_000);

const ONE_NUMBER: Partial<Record<Operation, (x: number) => number>> = {
  log: Math.log,
  log2: Math.log2,
  log10: Math.log10,
  exp: Math.exp,
  sqrt: Math.sqrt,
  abs: Math.abs,
  floor: Math.floor,
  ceiling: Math.ceil,
  round: (x) => Math.floor(x + 0.5),
  negate: (x) => -x,
  not: (x) => (Number.isNaN(x) ? NaN : Number(x === 0)),
  year: (days) => dateOf(days).getUTCFullYear(),
  month: (days) => dateOf(days).getUTCMonth() + 1,
};

const comparison =
  (test: (a: number, b: number) => boolean) =>
  (a: number, b: number): number =>
    Number.isNaN(a) || Number.isNaN(b) ? NaN : Number(test(a, b));

const TWO_NUMBERS: Partial<Record<Operation, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '^': (a, b) => (b === 2 ? a * a : Number.isNaN(a) ? NaN : a ** b),
  min: Math.min,
  max: Math.max,
  '==': comparison((a, b) => a === b),
  '!=': comparison((a, b) => a !== b),
  '<': comparison((a, b) => a < b),
  '<=': comparison((a, b) => a <= b),
  '>': comparison((a, b) => a > b),
  '>=': comparison((a, b) => a >= b),
  // As in R and SQL, one side can settle the answer when the other is missing.
  and: (a, b) => (a === 0 || b === 0 ? 0 : Number.isNaN(a + b) ? NaN : 1),
  or: (a, b) => (Math.abs(a) > 0 || Math.abs(b) > 0 ? 1 : Number.isNaN(a + b) ? NaN : 0),
};

function numeric(expression: Expression, compiled: Compiled): RowFunction {
  if (compiled.levels)
    refuse(
      'not-numeric',
      t(
        '{0} holds categories, and numbers are needed here.',
        quoted(expression.kind === 'text' ? expression.value : writeExpression(expression)),
      ),
    );
  return compiled.at;
}

/** The text of a value that was typed into the expression, such as "East" or -1. */
export function literalText(expression: Expression): string | undefined {
  if (expression.kind === 'call' && expression.name === 'negate' && expression.args[0].kind === 'number')
    return String(-expression.args[0].value);
  return expression.kind === 'text' || expression.kind === 'number' ? String(expression.value) : undefined;
}

export function dateLiteral(text: string): number {
  const date = parseDate(text);
  if (!date || date.hasShortYear || date['day-first'] !== date['month-first'])
    refuse('syntax', t('Write the date {0} with the year first, as in "2024-01-31".', quoted(text)));
  return date['day-first'];
}

/** The right side of a comparison, in the terms of the left: a level's index, a date's day or a number. */
function comparand(left: Compiled, leftSource: Expression, right: Expression, scope: Scope): RowFunction {
  const literal = literalText(right);
  if (left.isDate && right.kind === 'text') {
    const days = dateLiteral(right.value);
    return () => days;
  }
  const { levels } = left;
  if (!levels) return numeric(right, compile(right, scope));
  if (literal !== undefined) {
    const code = scope.checksLevels
      ? requireLevel({ name: writeExpression(leftSource), levels }, literal)
      : matchLevel(levels, literal);
    return () => code;
  }
  const other = compile(right, scope);
  if (!other.levels) numeric(leftSource, left);
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const codes = other.levels?.map((level) => codeOf.get(level) ?? -1) ?? [];
  return (row) => codes[other.at(row)] ?? NaN;
}

function compileComparison(name: Operation, args: Expression[], scope: Scope): Compiled {
  if (args[0].kind === 'text' && args[1].kind !== 'text' && (name === '==' || name === '!='))
    return compileComparison(name, args.toReversed(), scope);
  const left = compile(args[0], scope);
  if (name !== '==' && name !== '!=' && name !== 'in') numeric(args[0], left);
  const rights = args.slice(1).map((right) => comparand(left, args[0], right, scope));
  const test = TWO_NUMBERS[name];
  if (test) return { at: (row) => test(left.at(row), rights[0](row)) };
  return {
    at: (row) => {
      const value = left.at(row);
      return Number.isNaN(value) ? NaN : Number(rights.some((right) => right(row) === value));
    },
  };
}

function compileIf([condition, ...branches]: Expression[], scope: Scope): Compiled {
  const test = numeric(condition, compile(condition, scope));
  const [yes, no] = branches.map((branch) => compile(branch, scope));
  const choose =
    (a: RowFunction, b: RowFunction): RowFunction =>
    (row) => {
      const truth = test(row);
      return Number.isNaN(truth) ? NaN : truth === 0 ? b(row) : a(row);
    };
  if (!yes.levels || !no.levels)
    return { at: choose(numeric(branches[0], yes), numeric(branches[1], no)), isDate: yes.isDate && no.isDate };
  const levels = [...new Set([...yes.levels, ...no.levels])].sort(compareText);
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const recoded =
    ({ at, levels: own = [] }: Compiled): RowFunction =>
    (row) =>
      codeOf.get(own[at(row)]) ?? NaN;
  return { at: choose(recoded(yes), recoded(no)), levels };
}

function compile(expression: Expression, scope: Scope): Compiled {
  if (expression.kind === 'number') return { at: () => expression.value };
  if (expression.kind === 'text') return { at: () => 0, levels: [expression.value] };
  if (expression.kind === 'column') {
    const column = findColumn(scope.table, expression.name);
    if (column.kind !== 'category') return { at: (row) => column.values[row], isDate: column.kind === 'date' };
    return { at: (row) => (column.codes[row] === MISSING_CODE ? NaN : column.codes[row]), levels: column.levels };
  }
  const { name, args } = expression;
  if (isComparison(name)) return compileComparison(name, args, scope);
  if (name === 'if') return compileIf(args, scope);
  const compiled = args.map((arg) => compile(arg, scope));
  if (name === 'missing') return { at: (row) => Number(!Number.isFinite(compiled[0].at(row))) };
  if ((name === 'year' || name === 'month') && !compiled[0].isDate)
    refuse('not-a-date', t('{0} needs a date.', quoted(writeExpression(expression))));
  const [a, b] = args.map((arg, at) => numeric(arg, compiled[at]));
  const one = ONE_NUMBER[name];
  const two = TWO_NUMBERS[name];
  if (one) return { at: (row) => one(a(row)) };
  if (two) return { at: (row) => two(a(row), b(row)) };
  throw new Error(`No rule for ${name}`);
}

/** A column computed from others. A result that is not finite, such as log(0), is missing. */
export function evaluate(expression: Expression, name: string, scope: Scope): Column {
  if (expression.kind === 'column') return { ...findColumn(scope.table, expression.name), name };
  const { at, levels, isDate } = compile(expression, scope);
  const { rowCount } = scope.table;
  const cells = levels ? sharedInts(rowCount) : sharedFloats(rowCount);
  const missing = levels ? MISSING_CODE : NaN;
  for (let row = 0; row < rowCount; row++) {
    const value = at(row);
    cells[row] = Number.isFinite(value) ? value : missing;
  }
  if (cells instanceof Float64Array) return { kind: isDate ? 'date' : 'number', name, values: cells, notices: [] };
  return { kind: 'category', name, codes: cells, levels: levels ?? [], notices: [] };
}
