// Two ways of saying the same thing give the same numbers, under random combinations of the other options.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attemptAsync } from '../../../src/core/report/notice';
import { expectClose, fitTo } from '../../support/lab';
import { repeatRows, study } from '../../support/tables.mjs';

const GRADES = { family: 'ordinal', levels: ['low', 'middle', 'high', 'top'] };
const merged = (...arbitraries) => fc.tuple(...arbitraries).map((parts) => Object.assign({}, ...parts));
const pluck = (list, ...keys) => list?.map((row) => keys.map((key) => row[key]));

const estimator = fc.constantFrom(
  {},
  { interval: 'profile' },
  { method: 'firth' },
  { se: 'cluster', cluster: 'clinic' },
  { lambda: 0.02, alpha: 0.5 },
  { lambda: 'cv' },
);
const validation = fc.constantFrom(
  {},
  { folds: 4 },
  { folds: 3, splitGroup: 'clinic' },
  { testFraction: 0.3, seed: 5 },
  { testFraction: 0.3, splitDate: 'day' },
);
const steps = fc.subarray([
  { kind: 'filter', condition: 'age > 24' },
  { kind: 'fill-median', column: 'dose' },
  { kind: 'bin-quantiles', column: 'size', groups: 3 },
  { kind: 'pool', column: 'ward', fewerThan: 45, into: 'rest' },
]);
const withExtras = (model) =>
  model.lambda ? model : { ...model, with: ['term-tests', 'margins', 'tables'], curve: 'age' };

function figures(result) {
  const { coefficients, termTests, marginalEffects, validation: unseen, tables, curves } = result;
  const measures = (own) =>
    own && pluck([own], 'cases', 'accuracy', 'baselineAccuracy', 'auc', 'aucLow', 'logLoss', 'brier', 'ks');
  return {
    coefficients: pluck(coefficients, 'term', 'estimate', 'se', 'ciLow'),
    learned: [result.steps, result.lambda, result.threshold, result.weightTotal, result.modelTest.chiSquare],
    termTests: pluck(termTests, 'chiSquare'),
    margins: pluck(marginalEffects, 'term', 'estimate', 'se'),
    tables: tables && [tables.totals, tables.profiles, pluck(tables.rows, 'cases', 'events')],
    curve: curves?.lines.map(({ probability }) => probability[20]),
    training: measures(result),
    unseen: unseen && [measures(unseen), pluck(unseen.folds, 'trainingRows', 'cases', 'auc')],
  };
}

const people = (seed, count) =>
  study(count, seed).map((row, at) => ({
    ...row,
    copies: at % 13 === 0 ? 0 : row.copies * (1 + (at % 3)),
    dose: at % 11 === 0 ? '' : row.dose,
    size: (at * 37) % 101,
    ward: `w${Math.floor(Math.sqrt(at % 30))}`,
    day: (at * 7) % 90,
  }));
const PREDICTORS = 'rcs(age, 3) + dose + town + size + ward';

test('weighted rows equal the same rows written out', async () => {
  const binary = merged(estimator, validation, fc.constantFrom({}, { threshold: 'youden' }, { offset: 'shift' }));
  const robust = fc.constantFrom({}, { se: 'hc1' }, { se: 'cluster', cluster: 'clinic' });
  const model = fc.oneof(
    { weight: 4, arbitrary: binary.map((options) => ['ill', options]) },
    merged(robust, validation).map((options) => ['ill', options]),
    merged(robust, validation).map((options) => ['choice', { ...options, family: 'multinomial' }]),
    merged(robust, validation).map((options) => ['grade', { ...options, ...GRADES }]),
  );
  const property = fc.asyncProperty(fc.nat(1e6), model, steps, async (seed, [outcome, options], own) => {
    const data = people(seed, 150).map((row, at) => ({ ...row, shift: (at % 5) / 10 }));
    const fitWith = async (rows, weights) =>
      figures(await fitTo(rows, `${outcome} ~ ${PREDICTORS}`, { ...withExtras(options), weights }, { steps: own }));
    expectClose(await fitWith(data, 'copies'), await fitWith(repeatRows(data, 'copies'), null), 1e-5);
  });
  await fc.assert(property, { seed: 1, numRuns: 50, endOnFailure: true });
});

test('successes out of trials equal one row a trial', async () => {
  const property = fc.asyncProperty(fc.nat(1e6), merged(estimator, validation), steps, async (seed, options, own) => {
    const data = people(seed, 100);
    const single = data.flatMap((row) =>
      Array.from({ length: row.trials }, (_, trial) => ({ ...row, hits: Number(trial >= row.trials - row.hits) })),
    );
    const fitWith = async (rows, trials) =>
      figures(await fitTo(rows, `hits ~ ${PREDICTORS}`, { ...withExtras(options), trials }, { steps: own }));
    expectClose(await fitWith(data, 'trials'), await fitWith(single, null), 1e-5);
  });
  await fc.assert(property, { seed: 1, numRuns: 25, endOnFailure: true });
});

test('a derived column equals the same expression in the formula', async () => {
  const expression = fc.constantFrom(
    'age^2',
    'log(age + dose)',
    'sqrt(dose) / age',
    'age >= 50',
    'town == "East" and age < 60',
    'if(smoker == "yes", age, exp(dose / 9))',
    'max(age, 45) * (dose > 3)',
    'floor(age / 15)',
  );
  const shape = fc.constantFrom('age + dose + #', 'age + dose + smoker * #', 'rcs(age, 3) + log(dose) + town + #:dose');
  const model = fc.oneof(
    merged(estimator, validation).map((options) => ['ill', options]),
    fc.constantFrom(['choice', { family: 'multinomial' }], ['grade', GRADES], ['ill', { weights: 'copies' }]),
  );
  const property = fc.asyncProperty(
    fc.nat(1e6),
    expression,
    shape,
    model,
    fc.boolean(),
    async (seed, typed, terms, [outcome, options], isChained) => {
      const derived = isChained
        ? [
            { kind: 'derive', name: 'years', expression: 'age + 0' },
            { kind: 'derive', name: 'made', expression: typed.replaceAll('age', 'years') },
          ]
        : [{ kind: 'derive', name: 'made', expression: typed }];
      const fitWith = async (term, own) => {
        const data = study(300, seed).map((row, at) => ({ ...row, day: at % 50 }));
        const { value, problem } = await attemptAsync(() =>
          fitTo(data, `${outcome} ~ ${terms.replace('#', term)}`, withExtras(options), { steps: own }),
        );
        expect(problem).toBeUndefined();
        const { training, unseen, curve, termTests } = figures(value);
        const hasReading = value.coefficients.map(({ reading }) => /move together/.test(reading));
        return {
          training,
          unseen,
          curve,
          termTests,
          hasReading,
          estimates: pluck(value.coefficients, 'estimate', 'se'),
          margins: pluck(value.marginalEffects, 'estimate', 'se'),
        };
      };
      expectClose(await fitWith('made', derived), await fitWith(`I(${typed})`, []), 1e-6);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 80, endOnFailure: true });
});
