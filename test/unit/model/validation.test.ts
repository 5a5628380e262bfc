import { expect, test } from 'vitest';
import { sigmoid } from '../../../scripts/random.mjs';
import { preparedOf, tableOf } from '../../../src/core/analyses/context';
import { casesAt } from '../../../src/core/model/design/design';
import { equationOf } from '../../../src/core/model/predict';
import { learnOn } from '../../../src/core/model/resampling/learn';
import { equalShares, splitCases } from '../../../src/core/model/resampling/splits';
import { specOf } from '../../../src/core/settings/nesting';
import { codesOf, contextOf, expectClose, fitTo, job, setUp } from '../../support/lab';
import { generate, study } from '../../support/tables.mjs';

const rows = study(400);

async function partsOf(data, shares, group = null, seed = 1) {
  const { prepared, cases } = setUp(await preparedOf(contextOf(data)), specOf({ formula: 'ill ~ 1' }));
  return [...splitCases(prepared.table, cases, shares, group, seed).partOf];
}

test('folds are stratified and seeded, and keep groups together', async () => {
  const parts = await partsOf(rows, equalShares(5));
  const events = [0, 1, 2, 3, 4].map((fold) => rows.filter(({ ill }, at) => ill && parts[at] === fold).length);
  expect(Math.max(...events) - Math.min(...events)).toBeLessThanOrEqual(1);
  expect(await partsOf(rows, equalShares(5))).toEqual(parts);
  expect(await partsOf(rows, equalShares(5), null, 2)).not.toEqual(parts);
  const grouped = await partsOf(rows, equalShares(5), 'clinic');
  expect(new Set(rows.map(({ clinic }, at) => `${clinic} ${grouped[at]}`)).size).toBe(25);
});

test('a hold-out equals fitting and filling on the training rows alone, by hand', async () => {
  const data = rows.map((row, at) => ({ ...row, dose: at % 4 ? row.dose : '' }));
  const steps = [{ kind: 'fill-median', column: 'dose' }];
  const parts = await partsOf(data, [0.75, 0.25]);
  const trained = await fitTo(
    data.filter((_, at) => parts[at] === 0),
    'ill ~ dose',
    {},
    { steps },
  );
  const losses = data
    .filter((_, at) => parts[at] === 1)
    .map(
      ({ ill, dose }) =>
        -Math.log(
          sigmoid(
            (2 * ill - 1) *
              (trained.coefficients[0].estimate +
                trained.coefficients[1].estimate * (dose === '' ? trained.steps[0].value : dose)),
          ),
        ),
    );
  const { validation } = await fitTo(data, 'ill ~ dose', { testFraction: 0.25 }, { steps });
  expectClose([validation.cases, validation.logLoss], [100, losses.reduce((total, loss) => total + loss) / 100]);
});

test('a split by date tests on the latest rows', async () => {
  const data = rows.map((row, at) => ({
    ...row,
    day: new Date(2e12 - at * 864e5).toISOString().slice(0, 10),
    ill: at < 100 ? 1 : row.ill,
  }));
  const { confusion } = (await fitTo(data, 'ill ~ age', { testFraction: 0.25, splitDate: 'day' })).validation;
  expect([confusion.tp + confusion.fn, confusion.tn + confusion.fp]).toEqual([100, 0]);
});

test.each([{}, { lambda: 'cv' }])(
  'pure noise with many predictors cross-validates near an AUC of 0.5, with %j',
  async (options) => {
    const noise = generate(600, 7, ({ normal, below }) => ({
      y: below(2),
      ...Object.fromEntries(Array.from({ length: 100 }, (_, j) => [`x${j}`, normal().toFixed(4)])),
    }));
    const { auc, validation, suggestedThresholds } = await fitTo(noise, 'y ~ .', { folds: 5, ...options });
    if (!options.lambda) expect(auc).toBeGreaterThan(0.7);
    expect(Math.abs(validation.auc - 0.5)).toBeLessThan(0.06);
    expect(suggestedThresholds[0].unseen.accuracy).toBeLessThan(0.56);
  },
);

test.each([200, 4000])(
  'levels that only one fold has leak nothing into the choice of lambda, on %d rows',
  async (count) => {
    const noise = generate(count, 3, ({ below }, at) => ({ y: below(2), g: at < 40 ? `only ${at}` : 'common' }));
    const { path } = await fitTo(noise, 'y ~ g', { lambda: 'cv' });
    expect(Math.min(...path.map(({ deviance }) => deviance)) / path[0].deviance).toBeGreaterThan(0.999);
  },
);

test('validation goes on when a fold is separated or lacks a level, and says so', async () => {
  const data = rows.map((row, at) => ({
    ...row,
    town: at < 6 ? 'Rome' : at === 6 ? 'Oslo' : row.town,
    ill: at < 6 ? Number(at === 0) : row.ill,
  }));
  const result = await fitTo(data, 'ill ~ age + town', { folds: 5 });
  expect(codesOf(result)).toEqual(expect.arrayContaining(['separated-fold', 'unscored-rows']));
  expect(result.validation).toMatchObject({ cases: 399, unscored: 1 });
});

test('a dearer miss lowers the suggested threshold, and no threshold costs less', async () => {
  const cost = ({ fn, fp }) => 5 * fn + fp;
  const [, { threshold, training }] = (await fitTo(rows, 'ill ~ age + town', { with: ['performance'], missCost: 5 }))
    .suggestedThresholds;
  expect(threshold).toBeLessThan(0.35);
  for (const other of [0.05, 0.15, 0.2, 0.25, 0.3, 0.5])
    expect(cost((await fitTo(rows, 'ill ~ age + town', { threshold: other })).confusion)).toBeGreaterThanOrEqual(
      cost(training.confusion),
    );
});

test.each([
  ['choice', { family: 'multinomial' }],
  ['grade', { family: 'ordinal', levels: ['low', 'middle', 'high', 'top'] }],
])('%s cross-validates, and has a curve for each class', async (outcome, options) => {
  const { validation, logLoss, levels, curves } = await fitTo(rows, `${outcome} ~ age + town`, {
    ...options,
    folds: 4,
    curve: 'age',
  });
  expect([validation.confusionMatrix.length, validation.confusionMatrix.flat().reduce((a, b) => a + b)]).toEqual([
    levels.length,
    400,
  ]);
  expect(validation.logLoss).toBeGreaterThan(logLoss);
  expectClose(
    curves.lines.reduce((total, { probability }) => total + probability[20], 0),
    1,
  );
});

test('a row that is drawn twice counts as two rows, in the steps and in the fit', async () => {
  const data = study(150).map((row, at) => (at % 6 ? row : { ...row, dose: '' }));
  const steps = [{ kind: 'fill-median', column: 'dose' }];
  const formula = 'ill ~ rcs(age, 3) + dose';
  const drawn = Int32Array.from(data, (_, at) => (at * at) % data.length).sort();
  const context = contextOf(data, { steps });
  const whole = setUp(await preparedOf(context), specOf({ formula }));
  const { fit } = await learnOn(
    job,
    { table: await tableOf(context), steps: context.analysis.steps, whole },
    casesAt(whole.cases, drawn),
  );
  const { coefficients } = await fitTo(
    Array.from(drawn, (at) => data[at]),
    formula,
    {},
    { steps },
  );
  expectClose(
    [...equationOf(fit).estimates],
    coefficients.map(({ estimate }) => estimate),
  );
});

test('the cross-validated ROC curve ranks cases within their folds, as the AUC does', async () => {
  const { validation } = await fitTo(study(150), 'ill ~ age', { folds: 5 });
  const widest = Math.max(...validation.roc.map((point) => Math.abs(point.sensitivity - point.falsePositiveRate)));
  expectClose(widest, validation.ks, 1e-12);
  expect(validation).not.toHaveProperty('curve');
});
