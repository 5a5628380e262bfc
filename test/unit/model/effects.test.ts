import { expect, test } from 'vitest';
import { call, parseExpression } from '../../../src/core/language/expression';
import { derivative } from '../../../src/core/language/derivative';
import { FAMILY } from '../../../src/core/model/families/families';
import { evaluate } from '../../../src/core/prepare/evaluate';
import { byTerm, codesOf, expectClose, fitTo, messageOf } from '../../support/lab';
import { study } from '../../support/tables.mjs';

const rows = study(400).map((row) => ({ ...row, smokes: Number(row.smoker === 'yes') }));
const derive = (name, expression) => ({ kind: 'derive', name, expression });
const marginsOf = async (formula, steps = [], options = {}, data = rows) =>
  (await fitTo(data, formula, { with: ['margins'], ...options }, { steps })).marginalEffects;
const numbers = (effects) => effects.map(({ estimate, se }) => [estimate, se]);

test.each([
  'x^3 / (1 + x)',
  '2^x - x^x',
  'log2(x) * log10(x) - exp(-x)',
  'sqrt(abs(x - 2))',
  'min(x, 1) + max(x^2, 2)',
  'if(x > 1, log(x - 1), floor(x) * x)',
])('the derivative of %s agrees with finite differences', (text) => {
  const at = (expression, shift) => {
    const x = {
      kind: 'number',
      name: 'x',
      values: Float64Array.of(0.4, 1.3, 2.7).map((value) => value + shift),
      notices: [],
    };
    return [...evaluate(expression, '', { table: { rowCount: 3, columns: [x] } }).values];
  };
  const expression = parseExpression(text);
  const slope = derivative(expression, (part) => (part.kind === 'column' ? { kind: 'number', value: 1 } : undefined));
  expectClose(
    at(call('+', slope, parseExpression('0 * x')), 0),
    at(expression, 1e-6).map((up, row) => (up - at(expression, -1e-6)[row]) / 2e-6),
    1e-6,
  );
});

test.each([
  ['binary', [0.7]],
  ['multinomial', [0.7, -0.2, 1.1]],
  ['ordinal', [-0.4, 0.3, 1.5]],
])('so do the second derivatives of a %s probability', (name, values) => {
  const family = FAMILY[name];
  const on = (eta, figure) => {
    const p = new Float64Array(eta.length + 1);
    family.probabilities(eta, p);
    return figure(eta, p);
  };
  const eta = Float64Array.from(values);
  for (let k = 0; k <= eta.length; k++)
    for (const a of eta.keys())
      for (const b of eta.keys()) {
        const slopeAt = (shift) => on(eta.with(b, eta[b] + shift), (own, p) => family.slope(own, p, k, a));
        expect(on(eta, (own, p) => family.bend(own, p, k, a, b))).toBeCloseTo(
          (slopeAt(1e-6) - slopeAt(-1e-6)) / 2e-6,
          8,
        );
      }
});

test.each([
  ['ill', {}],
  ['choice', { family: 'multinomial' }],
])('for %s, the short cuts for plain columns change no effect', async (outcome, options) => {
  expectClose(
    numbers(await marginsOf(`${outcome} ~ age + smokes + town`, [], options)),
    numbers(await marginsOf(`${outcome} ~ I(2 * age) + I(2 * smokes) + town + I(0 * (town == "East"))`, [], options)),
  );
});

test('a 0/1 column, a category and a condition give the same contrast', async () => {
  const [wanted] = numbers(await marginsOf('ill ~ smoker * age'));
  for (const [term, name] of [
    ['smokes', 'smokes'],
    ['C(smokes)', 'smokes[1]'],
    ['I(smoker == "yes")', 'I(smoker == "yes")'],
    ['I(if(smoker == "no", 0, 1))', 'I(if(smoker == "no", 0, 1))'],
  ]) {
    const effects = await marginsOf(`ill ~ ${term} * age`);
    expect(effects.map(({ term }) => term)).toEqual([name, 'age']);
    expectClose(numbers(effects)[0], wanted);
  }
});

test('a condition on a category that is in the model changes with its levels', async () => {
  const effects = await marginsOf('ill ~ town + age + I(town == "West"):age');
  expect(effects.map(({ term }) => term)).toEqual(['town[North]', 'town[West]', 'age']);
});

test('a derived column that stands alone has an effect, and so have its sources', async () => {
  const effects = byTerm(await marginsOf('ill ~ load', [derive('load', 'dose * age')]));
  const given = rows.map((row) => ({ ...row, load: row.dose * row.age }));
  expectClose(effects, {
    ...byTerm(await marginsOf('ill ~ I(dose * age)')),
    ...byTerm(await marginsOf('ill ~ load', [], {}, given)),
  });
});

test('rescaling a source after deriving from it only changes the unit', async () => {
  const square = derive('square', 'age^2');
  const [plain] = await marginsOf('ill ~ age + square', [square]);
  const tens = await marginsOf('ill ~ age + square', [
    square,
    { kind: 'rescale', column: 'age', per: 10 },
    { kind: 'rescale', column: 'square', per: 7 },
  ]);
  expectClose(numbers(tens), [[10 * plain.estimate, 10 * plain.se]]);
});

test('an offset moves with the predictor that it is made of', async () => {
  expectClose(
    numbers(await marginsOf('ill ~ log(dose) + offset(log(dose))')),
    numbers(await marginsOf('ill ~ log(dose)')),
    1e-7,
  );
});

test('no effect or curve passes through an empty cell', async () => {
  const data = rows.filter(({ town, smoker }) => town !== 'West' || smoker !== 'yes');
  const { marginalEffects, curves } = await fitTo(data, 'ill ~ town * smoker + age', {
    with: ['margins'],
    curve: 'town',
    curveBy: 'smoker',
  });
  expect(marginalEffects.map(({ estimate }) => Number.isNaN(estimate))).toEqual([false, true, true, false]);
  expect(curves.lines.flatMap(({ probability }) => probability.map(Number.isNaN))).toEqual([
    false,
    false,
    false,
    false,
    false,
    true,
  ]);
});

test('a derived column has no curve apart from a source that the model also uses', async () => {
  const result = await fitTo(rows, 'ill ~ age + square', { curve: 'square' }, { steps: [derive('square', 'age^2')] });
  expect([codesOf(result), messageOf(result, 'options')]).toEqual([
    ['options'],
    expect.stringMatching(/derived from “age”/),
  ]);
});
