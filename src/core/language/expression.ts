import { t } from '@vscode/l10n';
import { refuse } from '../report/notice';
import { quoted, suggestion } from '../text/phrases';
import { Cursor, writeName, writeText } from './tokens';

/** How tightly each infix operator binds. */
const INFIX = {
  or: 1,
  and: 2,
  '==': 4,
  '!=': 4,
  '<': 4,
  '<=': 4,
  '>': 4,
  '>=': 4,
  in: 4,
  '+': 5,
  '-': 5,
  '*': 6,
  '/': 6,
  '^': 8,
} as const;
const PREFIX = { not: 3, negate: 7 } as const;
/** How many arguments each function takes. */
const FUNCTIONS = {
  log: 1,
  log2: 1,
  log10: 1,
  exp: 1,
  sqrt: 1,
  abs: 1,
  floor: 1,
  ceiling: 1,
  round: 1,
  min: 2,
  max: 2,
  if: 3,
  missing: 1,
  year: 1,
  month: 1,
} as const;

export type Operation = keyof typeof INFIX | keyof typeof PREFIX | keyof typeof FUNCTIONS;

export type Expression =
  | { kind: 'number'; value: number }
  | { kind: 'text'; value: string }
  | { kind: 'column'; name: string }
  | { kind: 'call'; name: Operation; args: Expression[] };

export const call = (name: Operation, ...args: Expression[]): Expression => ({ kind: 'call', name, args });

export const numberLiteral = (value: number): Expression => ({ kind: 'number', value });
export const textLiteral = (value: string): Expression => ({ kind: 'text', value });

export const columnNamed = (name: string): Expression => ({ kind: 'column', name });

export const isComparison = (name: Operation): boolean => isKeyOf(INFIX, name) && INFIX[name] === INFIX['<'];

const isKeyOf = <T extends object>(table: T, key: string): key is keyof T & string => Object.hasOwn(table, key);

function readArguments(cursor: Cursor, depth: number): Expression[] {
  cursor.expect('(');
  const args = [readExpression(cursor, depth + 1)];
  while (cursor.takes(',')) args.push(readExpression(cursor, depth + 1));
  cursor.expect(')');
  return args;
}

/** A number, a text, a column, a function call or something in brackets. */
export function readOperand(cursor: Cursor, depth: number): Expression {
  cursor.checkDepth(depth);
  if (cursor.takes('-')) return call('negate', readExpression(cursor, depth + 1, PREFIX.negate));
  if (cursor.takes('not')) return call('not', readExpression(cursor, depth + 1, PREFIX.not));
  if (cursor.takes('(')) {
    const inner = readExpression(cursor, depth + 1);
    cursor.expect(')');
    return inner;
  }
  const { kind, text } = cursor.peek();
  if (kind === 'symbol' || kind === 'end' || (kind === 'number' && !Number.isFinite(Number(text))))
    cursor.fail(t('a column or a value'));
  cursor.next();
  if (kind === 'number') return { kind, value: Number(text) };
  if (kind === 'text') return { kind, value: text };
  if (!cursor.sees('(')) return { kind: 'column', name: text };
  if (!isKeyOf(FUNCTIONS, text))
    refuse('syntax', `${t('There is no function {0}.', quoted(text))} ${suggestion(text, Object.keys(FUNCTIONS))}`);
  const args = readArguments(cursor, depth);
  if (args.length !== FUNCTIONS[text])
    refuse('syntax', t('The number of arguments to {0} must be {1}.', quoted(text), FUNCTIONS[text]));
  return call(text, ...args);
}

export function readExpression(cursor: Cursor, depth: number, above = 0): Expression {
  let left = readOperand(cursor, depth);
  for (let chain = depth + 1; ; chain++) {
    const { kind, text } = cursor.peek();
    if (kind !== 'symbol' || !isKeyOf(INFIX, text) || INFIX[text] <= above) return left;
    // 1 < x < 5 would compare a truth value with 5, which nobody means.
    if (INFIX[text] === INFIX['<'] && chain > depth + 1 && left.kind === 'call' && strength(left) === INFIX['<'])
      cursor.fail(quoted('and'));
    cursor.checkDepth(chain);
    cursor.next();
    if (text === 'in') left = call(text, left, ...readArguments(cursor, chain));
    else left = call(text, left, readExpression(cursor, chain, text === '^' ? PREFIX.negate : INFIX[text]));
  }
}

export function parseExpression(source: string): Expression {
  const cursor = new Cursor(source);
  const expression = readExpression(cursor, 0);
  cursor.expectEnd();
  return expression;
}

function strength(expression: Expression): number {
  if (expression.kind === 'number' && expression.value < 0) return PREFIX.negate;
  if (expression.kind !== 'call') return Infinity;
  const { name } = expression;
  return isKeyOf(INFIX, name) ? INFIX[name] : isKeyOf(PREFIX, name) ? PREFIX[name] : Infinity;
}

/** Spaced as R prints it, so that terms have R's names. */
export function writeExpression(expression: Expression): string {
  if (expression.kind === 'number') return String(expression.value);
  if (expression.kind === 'text') return writeText(expression.value);
  if (expression.kind === 'column') return writeName(expression.name);
  const { name, args } = expression;
  const own = strength(expression);
  const operand = (arg: Expression, least: number): string =>
    strength(arg) < least ? `(${writeExpression(arg)})` : writeExpression(arg);
  const list = (items: Expression[]): string => `(${items.map(writeExpression).join(', ')})`;
  if (isKeyOf(FUNCTIONS, name)) return name + list(args);
  if (isKeyOf(PREFIX, name)) return (name === 'not' ? 'not ' : '-') + operand(args[0], own);
  const left = operand(args[0], name === '^' || own === INFIX['<'] ? own + 1 : own);
  if (name === 'in') return `${left} in ${list(args.slice(1))}`;
  return [left, name, operand(args[1], name === '^' ? own : own + 1)].join(name === '^' || name === '/' ? '' : ' ');
}

export function columnsIn(expression: Expression): string[] {
  if (expression.kind === 'column') return [expression.name];
  return expression.kind === 'call' ? [...new Set(expression.args.flatMap(columnsIn))] : [];
}

/** The expression with some of its parts replaced, outermost first. */
export function replaceIn(
  expression: Expression,
  replacement: (part: Expression) => Expression | undefined,
): Expression {
  const replaced = replacement(expression);
  if (replaced || expression.kind !== 'call') return replaced ?? expression;
  return call(expression.name, ...expression.args.map((arg) => replaceIn(arg, replacement)));
}
