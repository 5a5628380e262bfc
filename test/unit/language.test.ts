import fc from 'fast-check';
import { expect, test } from 'vitest';
import { call, parseExpression, writeExpression } from '../../src/core/language/expression';
import { termLabel } from '../../src/core/language/formula';
import { parseFormula } from '../../src/core/language/parse-formula';
import { writeName } from '../../src/core/language/tokens';
import { refusalOf } from '../support/lab';

const terms = (formula) => parseFormula(formula, ['y', 'a', 'b', 'c']).terms.map(termLabel).join(' ');

test.each([
  ['y ~ a*b*c - a:b:c', 'a b c a:b a:c b:c'],
  ['y ~ b:a + a + b', 'a b b:a'],
  ['y ~ . - b', 'a c'],
  ['y ~ (a + b):c', 'a:c b:c'],
  ['y ~ . + C(a)', 'a b c'],
  ['y~log(a+1)+I(b^2)+I(a*b/2)', 'log(a + 1) I(b^2) I(a * b/2)'],
  ['y ～ a ＋ C（b）', 'a b'],
  ['y ~ 1', ''],
  ['y ~ (a + b + c)^2', 'a b c a:b a:c b:c'],
  ['y ~ .^3 - a:b + offset(log(a))', 'a b c a:c b:c a:b:c'],
  ['y ~ . - as.factor(b) + a:factor(c)', 'a c a:c'],
])('%s has the terms %s, as in R', (formula, labels) => expect(terms(formula)).toBe(labels));

test.each([
  ['y ~ a - 1', /intercept/],
  ['y ~ a^2', /I\(x\^2\)/],
  ['y ~ (a + b)^0.5', /whole number/],
  ['y ~ a:offset(b)', /by itself/],
  ['y ~ home town', /backticks/],
  ['y ~ a +', /ends too early/],
  ['~ a', /outcome/],
  ['y ~ lgo(a)', /log/],
  [`y ~ ${'('.repeat(5000)}a`, /nested/],
  [`y ~ ${Array.from({ length: 30 }, (_, at) => `x${at}`).join('*')}`, /terms/],
])('%.20s is refused with a reason', async (formula, message) =>
  expect((await refusalOf(() => terms(formula))).message).toMatch(message),
);

test('a chain of comparisons is refused', async () =>
  expect((await refusalOf(() => parseExpression('1 < x < 5'))).message).toMatch(/and/));

test('any name and any expression can be written and read back', () => {
  const name = fc.string({ unit: 'grapheme', minLength: 1 }).map((text) => text.normalize('NFC'));
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { depthSize: 'medium', maxDepth: 5 },
      name.map((own) => ({ kind: 'column', name: own })),
      name.map((value) => ({ kind: 'text', value })),
      fc.nat().map((value) => ({ kind: 'number', value })),
      fc.tuple(fc.constantFrom('not', 'negate', 'log'), tie('expression')).map((parts) => call(...parts)),
      fc
        .tuple(
          fc.constantFrom('+', '-', '*', '/', '^', 'and', 'or', '<', '==', 'in', 'max'),
          tie('expression'),
          tie('expression'),
        )
        .map((parts) => call(...parts)),
    ),
  }));
  fc.assert(
    fc.property(expression, (tree) => expect(parseExpression(writeExpression(tree))).toEqual(tree) && true),
    { seed: 1, numRuns: 3000 },
  );
  fc.assert(
    fc.property(name, (own) => parseFormula(`${writeName(own)} ~ 1`).outcome === own),
    { seed: 1 },
  );
});
