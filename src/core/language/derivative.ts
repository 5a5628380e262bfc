import { call, columnsIn, type Expression, isComparison, numberLiteral, type Operation } from './expression';

const ZERO = numberLiteral(0);
const ONE = numberLiteral(1);
const ROUNDINGS: readonly Operation[] = ['floor', 'ceiling', 'round', 'year', 'month'];

export const isCondition = (expression: Expression): boolean =>
  expression.kind === 'call' &&
  (isComparison(expression.name) || ['and', 'or', 'not', 'missing'].includes(expression.name));

/** Whether the outermost operation changes only in jumps. */
export const isStepwise = (expression: Expression): boolean =>
  isCondition(expression) || (expression.kind === 'call' && ROUNDINGS.includes(expression.name));

export const isZero = (expression: Expression): boolean => expression.kind === 'number' && expression.value === 0;

// Zeros are folded away, so that a part which does not move cannot make the whole undefined.
const add = (a: Expression, b: Expression): Expression => (isZero(a) ? b : isZero(b) ? a : call('+', a, b));
const multiply = (a: Expression, b: Expression): Expression => (isZero(a) || isZero(b) ? ZERO : call('*', a, b));
const divide = (a: Expression, b: Expression): Expression => (isZero(a) ? ZERO : call('/', a, b));
const negate = (a: Expression): Expression => (isZero(a) ? ZERO : call('negate', a));
const choose = (test: Expression, yes: Expression, no: Expression): Expression =>
  isZero(yes) && isZero(no) ? ZERO : call('if', test, yes, no);

/**
 * The exact derivative of an expression. `seed` gives that of any part which is known, such as 1 for the column that
 * moves. Other columns are constant, jumps are flat, and at a corner the two sides are averaged.
 */
export function derivative(expression: Expression, seed: (part: Expression) => Expression | undefined): Expression {
  const known = seed(expression);
  if (known || expression.kind !== 'call' || isStepwise(expression)) return known ?? ZERO;
  const { name, args } = expression;
  if (name === 'if') return choose(args[0], derivative(args[1], seed), derivative(args[2], seed));
  const [a, b] = args;
  const [da, db] = args.map((arg) => derivative(arg, seed));
  const sides = (isFirst: Expression, isSecond: Expression, first: Expression, second: Expression): Expression =>
    choose(isFirst, first, choose(isSecond, second, divide(add(first, second), numberLiteral(2))));
  switch (name) {
    case '+':
      return add(da, db);
    case '-':
      return add(da, negate(db));
    case 'negate':
      return negate(da);
    case '*':
      return add(multiply(da, b), multiply(a, db));
    case '/':
      return divide(add(da, negate(multiply(expression, db))), b);
    case '^':
      return add(
        multiply(multiply(b, call('^', a, call('-', b, ONE))), da),
        multiply(multiply(expression, call('log', a)), db),
      );
    case 'log':
      return divide(da, a);
    case 'log2':
    case 'log10':
      return divide(da, multiply(a, numberLiteral(name === 'log2' ? Math.LN2 : Math.LN10)));
    case 'exp':
      return multiply(expression, da);
    case 'sqrt':
      return divide(da, multiply(numberLiteral(2), expression));
    case 'abs':
      return sides(call('>', a, ZERO), call('<', a, ZERO), da, negate(da));
    case 'min':
      return sides(call('<', a, b), call('>', a, b), da, db);
    case 'max':
      return sides(call('>', a, b), call('<', a, b), da, db);
    default:
      throw new Error(`No derivative for ${name}`);
  }
}

/** The parts that an expression moves with: its columns, except that a stepwise part stands for all within it. */
export function movingParts(expression: Expression): Expression[] {
  if (expression.kind === 'column') return [expression];
  if (expression.kind !== 'call' || columnsIn(expression).length === 0) return [];
  return isStepwise(expression) ? [expression] : expression.args.flatMap(movingParts);
}
