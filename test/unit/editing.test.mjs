import { expect, test } from 'vitest';
import { applyEdit } from '../../src/core/editing/apply-edit';
import { newAnalysis } from '../../src/core/spec/analysis';

const shape = (column, to) => ({ kind: 'shape-predictor', column, shape: to });

test.each([
  ['y ~ a + b', shape('a', 'log'), 'y ~ log(a) + b'],
  ['y ~ a * b', shape('a', 'square'), 'y ~ a + I(a^2) + b + a:b'],
  ['y ~ C(a) * b', shape('a', 'spline'), 'y ~ rcs(a, 4) + b + rcs(a, 4):b'],
  ['y ~ a + I(a^2) + b', shape('a', 'category'), 'y ~ C(a) + b'],
  ['y ~ .', { kind: 'remove-predictor', column: 'a' }, 'y ~ b'],
  ['y ~ log(a) * b', { kind: 'outcome', column: 'a', change: {} }, 'a ~ b'],
  ['y ~ a * b', { kind: 'remove-term', term: 'b:a' }, 'y ~ a + b'],
  ['y ~ log(a)  +b', { kind: 'rename', from: 'a', to: 'my a' }, 'y ~ log(`my a`)  +b'],
])('%s under %j becomes %s', (formula, edit, wanted) => {
  const analysis = newAnalysis({ data: 'd.csv', models: [{ formula }] });
  expect(applyEdit(analysis, edit, 0, ['y', 'a', 'b']).models[0].formula).toBe(wanted);
});
