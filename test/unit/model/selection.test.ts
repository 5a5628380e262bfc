import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sigmoid } from '../../../scripts/random.mjs';
import answers from '../../reference/prediction.json';
import { byTerm, codesOf, expectClose, fitTo, refusalOf } from '../../support/lab';
import { scoreWith, train } from '../../support/scoring';
import { generate, repeatRows, study } from '../../support/tables.mjs';

const rows = study();
const UPPER = 'ill ~ age * smoker + town * smoker + dose + copies + trials + choice';
const asSet = (terms) => terms.map((term) => term.split(':').sort().join(':')).sort();

test.each([
  ['backward', { select: 'backward' }],
  ['both', { select: 'both', criterion: 'bic' }],
  ['forward', { select: 'forward' }],
  ['forced', { select: 'backward', force: ['copies', 'town:smoker'] }],
])("the %s search takes the steps of R's step()", async (name, settings) => {
  const { selection } = await fitTo(rows, UPPER, settings);
  expect(asSet(selection.kept)).toEqual(asSet(answers.step[name].terms));
  expectClose(
    selection.steps.map(({ criterion }) => criterion),
    answers.step[name].criteria,
  );
});

test('selection by p, of an ordinal model and by a screen agrees with R', async () => {
  expect(
    asSet((await fitTo(rows, UPPER, { select: 'backward', criterion: 'p', selectP: 0.1 })).selection.kept),
  ).toEqual(asSet(answers.byP));
  const ordinal = await fitTo(rows, 'grade ~ age + dose + town + smoker + copies + trials', {
    select: 'backward',
    family: 'ordinal',
    levels: ['low', 'middle', 'high', 'top'],
  });
  expect(asSet(ordinal.selection.kept)).toEqual(answers.ordinal);
  const screened = await fitTo(rows, 'ill ~ age + dose + town + copies', { select: 'univariable' });
  expectClose(byTerm(screened.selection.steps, 'p'), answers.screen, 1e-6);
  expect(screened.selection.kept).toEqual(Object.keys(answers.screen).filter((term) => answers.screen[term] < 0.05));
  expect(codesOf(screened)).toContain('after-selection');
});

test('sparing refits never changes the term that is dropped, with rare levels and wild values', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const data = generate(90, seed, ({ uniform, normal }) => {
        const own = {
          a: normal(),
          b: Math.exp(2 * normal()),
          c: Number(uniform() < 0.08),
          d: normal() ** 3,
          e: normal(),
        };
        return { ...own, y: Number(uniform() < sigmoid(own.a + own.c)) };
      });
      const all = ['a', 'b', 'c', 'd', 'e'];
      const { selection, aic } = await fitTo(data, `y ~ ${all.join('+')}`, { select: 'backward' });
      let kept = all;
      let best = (await fitTo(data, `y ~ ${all.join('+')}`)).aic;
      for (;;) {
        const tried = [];
        for (const term of kept)
          tried.push((await fitTo(data, `y ~ ${[1, ...kept.filter((other) => other !== term)].join('+')}`)).aic);
        if (!(Math.min(...tried) < best)) break;
        best = Math.min(...tried);
        kept = kept.toSpliced(tried.indexOf(best), 1);
      }
      expect(selection.kept).toEqual(kept);
      expectClose(aic, best);
    }),
    { numRuns: 15, seed: 1 },
  );
});

test.each(['cv', '1se'])('what the lasso keeps at lambda %s is refitted in whole terms', async (lambda) => {
  const formula = 'ill ~ age + dose + town + smoker + copies + trials';
  const lasso = await fitTo(rows, formula, { lambda });
  expect(lasso.lambda).toBe(lambda === 'cv' ? lasso.lambdaMin : lasso.lambda1se);
  const kept = new Set(
    lasso.coefficients.slice(1).flatMap(({ term, estimate }) => (estimate === 0 ? [] : term.replace(/\[.*/, ''))),
  );
  const refitted = await fitTo(rows, formula, { select: 'lasso', lambda });
  expectClose(
    byTerm(refitted.coefficients, 'se'),
    byTerm((await fitTo(rows, `ill ~ ${[...kept].join('+')}`)).coefficients, 'se'),
  );
});

test('under clusters the search goes by their Wald tests, and weights count as people', async () => {
  const settings = { se: 'cluster', cluster: 'clinic' };
  const formula = 'ill ~ age + dose + copies + trials';
  const [, first] = (await fitTo(rows, formula, { ...settings, select: 'backward' })).selection.steps;
  const tests = byTerm((await fitTo(rows, formula, { ...settings, with: ['term-tests'] })).termTests, 'p');
  expectClose(first.p, Math.max(...Object.values(tests)));
  const byBic = { select: 'both', criterion: 'bic' };
  const others = 'ill ~ age + dose + town + smoker + trials';
  expectClose(
    (await fitTo(rows, others, { ...byBic, weights: 'copies' })).selection.steps,
    (await fitTo(repeatRows(rows, 'copies'), others, byBic)).selection.steps,
    1e-6,
  );
});

test('an exposure is kept, and a forced term must be a candidate', async () => {
  expect(
    (await fitTo(rows, 'ill ~ age + copies', { select: 'backward', criterion: 'bic', exposure: 'copies' })).selection
      .kept,
  ).toEqual(['age', 'copies']);
  expect((await refusalOf(fitTo(rows, 'ill ~ age + dose', { select: 'both', force: ['agee'] }))).message).toContain(
    'Did you mean “age”?',
  );
});

test('a saved model needs only the chosen columns, and scores the rows that lacked a dropped one', async () => {
  const gappy = rows.map((row, at) => ({ ...row, copies: at % 10 === 0 ? '' : row.copies }));
  const { model, fitted } = await train(gappy, { formula: 'ill ~ age + copies', select: 'backward', criterion: 'bic' });
  expect([fitted.rowsUsed, model.options.formula]).toEqual([540, 'ill ~ age']);
  expect(
    (
      await scoreWith(
        model,
        rows.map(({ age, ill }) => ({ age, ill })),
      )
    ).rowsScored,
  ).toBe(600);
});
