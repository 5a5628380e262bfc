import { expect, test } from 'vitest';
import { applyEdit } from '../../src/core/editing/apply-edit';
import { shapeOf, withShape } from '../../src/core/editing/shapes';
import { writeFormula } from '../../src/core/language/formula';
import { parseFormula } from '../../src/core/language/parse-formula';
import { analysisOf } from '../support/lab';

const shape = (column, to) => ({ kind: 'shape-predictor', column, shape: to });

test.each([
  ['y ~ a + b', shape('a', 'log'), 'y ~ log(a) + b'],
  ['y ~ a * b', shape('a', 'square'), 'y ~ a + I(a^2) + b + a:b'],
  ['y ~ C(a) * b', shape('a', 'spline'), 'y ~ rcs(a, 4) + b + rcs(a, 4):b'],
  ['y ~ a + I(a^2) + b', shape('a', 'category'), 'y ~ C(a) + b'],
  ['y ~ a * b', { kind: 'remove-term', term: 'b:a' }, 'y ~ a + b'],
  ['y ~ log(a)  +b', { kind: 'rename', from: 'a', to: 'my a' }, 'y ~ log(`my a`)  +b'],
])('%s under %j becomes %s', (formula, edit, wanted) => {
  const analysis = analysisOf({ data: 'd.csv', models: [{ formula }] });
  expect(applyEdit(analysis, edit, 0, ['y', 'a', 'b']).models[0].formula).toBe(wanted);
});

test('a rename follows the column everywhere, and renaming back leaves no trace', () => {
  const before = analysisOf({
    data: 'd.csv',
    steps: [
      { kind: 'filter', condition: 'log > 1 and town != "log"' },
      { kind: 'rescale', column: 'log', per: 2 },
    ],
    crosstab: { row: 'log' },
    models: [
      { formula: 'y ~ log(log) + C(log)', references: [{ column: 'log', level: '2' }], se: 'cluster', cluster: 'log' },
    ],
  });
  const after = applyEdit(before, { kind: 'rename', from: 'log', to: 'tree trunk' }, 0);
  expect(after).toMatchObject({
    columns: [{ source: 'log', name: 'tree trunk' }],
    steps: [{ condition: '`tree trunk` > 1 and town != "log"' }, { column: 'tree trunk' }],
    crosstab: { row: 'tree trunk' },
    models: [
      {
        formula: 'y ~ log(`tree trunk`) + C(`tree trunk`)',
        references: [{ column: 'tree trunk' }],
        design: { cluster: 'tree trunk' },
      },
    ],
  });
  expect(applyEdit(after, { kind: 'rename', from: 'tree trunk', to: 'log' }, 0)).toEqual(before);
});

test('edits of the form keep the formula whole, and drop options that no longer apply', () => {
  const edited = (edit) =>
    applyEdit(analysisOf({ data: '', models: [{ formula: 'y ~ . + a:b', lambda: 0.1 }] }), edit, 0, [
      'y',
      'a',
      'b',
      'c',
    ]).models[0];
  expect(edited({ kind: 'remove-predictor', column: 'a' }).formula).toBe('y ~ b + c');
  expect(edited({ kind: 'outcome', column: 'c', change: {} }).formula).toBe('c ~ a + b + a:b');
  expect(edited({ kind: 'code-predictor', column: 'b', categorical: true }).formula).toBe('y ~ a + C(b) + c + a:C(b)');
  expect(edited({ kind: 'model', change: { family: 'ordinal' } }).estimator.method).toBe('newton');
});

test.each(['number', 'category', 'log', 'square', 'spline'])(
  'a predictor given the shape %s is seen to have it',
  (shape) => {
    const formula = parseFormula(withShape(parseFormula('y ~ `a b` + I(`a b`^2) + c + `a b`:c'), 'a b', shape));
    expect(shapeOf(formula, 'a b')).toBe(shape);
    expect(writeFormula(formula)).toMatch(/a b.*:c$/);
  },
);
