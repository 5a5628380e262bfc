// Validation of everything that was learned, calibration, and the comparison of scores.
import { expect, test } from 'vitest';
import { compare } from '../../../src/core/analyses/compare/compute';
import answers from '../../reference/prediction.json';
import { byTerm, codesOf, contextOf, expectClose, fitTo, messageOf, refusalOf } from '../../support/lab';
import { scoreWith, train } from '../../support/scoring';
import { generate, repeatRows, study } from '../../support/tables.mjs';

const rows = study();

test("external validation gives R's calibration, intervals and DeLong test", async () => {
  const { model } = await train(rows.slice(0, 300), { formula: 'ill ~ age + dose + town', markers: ['age'] });
  const { metrics, markers } = await scoreWith(model, rows.slice(300), { rangeBytes: 4000 });
  const { slopeLimits, interceptLimits, ends, limits, marker } = answers.external;
  const { curve, ...line } = metrics.calibration;
  expectClose(line, { slopeLimits, interceptLimits }, 1e-4);
  expectClose([curve[0], curve.at(-1)], ends, 1e-5);
  expectClose(metrics.rateLimits, limits);
  expectClose(markers.aucTests[0], marker);
});

test('the bootstrap repeats the selection, as a plain loop around step() does', async () => {
  const result = await fitTo(rows.slice(0, 150), 'ill ~ age + dose + smoker + copies + trials', {
    select: 'backward',
    bootstrap: 1500,
    threshold: 0.4,
  });
  const { auc, brier, sensitivity, dose } = answers.optimism;
  // Four standard errors of the two simulations.
  expect(Math.abs(result.auc - result.validation.auc - auc)).toBeLessThan(0.005);
  expect(Math.abs(result.brier - result.validation.brier - brier)).toBeLessThan(0.002);
  expect(Math.abs(result.sensitivity - result.validation.sensitivity - sensitivity)).toBeLessThan(0.007);
  expect(Math.abs(byTerm(result.validation.selected, 'share').dose - dose)).toBeLessThan(0.065);
});

const noiseOf = (seed) =>
  generate(500, seed, ({ normal, below }) => ({
    y: below(2),
    ...Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`x${at}`, normal()])),
  }));
const noise = noiseOf(5);
const WEIGHED = `y ~ ${Object.keys(noise[0])
  .slice(1)
  .map((name) => `woe(${name})`)
  .join(' + ')}`;

test.each([
  ['y ~ .', { select: 'backward' }],
  ['y ~ .', { select: 'univariable' }],
  [WEIGHED, {}],
  [WEIGHED, { select: 'univariable' }],
])('on pure noise, what is learned validates to chance (%#)', async (formula, settings) => {
  // One file's cross-validated AUC has a standard deviation of about 0.04.
  const validated = async (scheme) => {
    const files = [];
    for (const seed of [1, 2, 3, 4, 5]) files.push(await fitTo(noiseOf(seed), formula, { ...settings, ...scheme }));
    return { files, lead: (pick) => files.reduce((total, own) => total + pick(own), 0) / files.length - 0.5 };
  };
  const folded = await validated({ folds: 5 });
  expect(folded.lead(({ auc }) => auc)).toBeGreaterThan(0.06);
  expect(Math.abs(folded.lead(({ validation }) => validation.auc))).toBeLessThan(0.04);
  const { files, lead } = await validated({ bootstrap: 20 });
  expect(Math.abs(lead(({ validation }) => validation.auc))).toBeLessThan(0.04);
  for (const { validation, notices } of files) {
    const usual = validation.bootstrap.measures.find(({ name }) => name === 'auc').corrected;
    expect(codesOf({ notices }).includes('optimism-left')).toBe(usual !== validation.auc);
  }
});

test('the bootstrap draws people, so weights give what their rows written out give', async () => {
  const settings = { bootstrap: 30, threshold: 'youden' };
  const figures = ({ validation: { auc, brier, sensitivity, calibrationSlope } }) => ({
    auc,
    brier,
    sensitivity,
    calibrationSlope,
  });
  expectClose(
    figures(await fitTo(rows, 'ill ~ age + woe(dose)', { ...settings, weights: 'copies' })),
    figures(await fitTo(repeatRows(rows, 'copies'), 'ill ~ age + woe(dose)', settings)),
    1e-6,
  );
});

test('the bootstrap draws whole groups, so copies of a row cannot flatter it', async () => {
  const few = noise
    .slice(0, 80)
    .map(({ y, x0, x1, x2, x3, x4, x5 }, person) => ({ y, x0, x1, x2, x3, x4, x5, person, copies: 4 }));
  const formula = 'y ~ x0 + x1 + x2 + x3 + x4 + x5';
  const grouped = await fitTo(repeatRows(few, 'copies'), formula, { bootstrap: 40, splitGroup: 'person' });
  expectClose(grouped.validation.auc, (await fitTo(few, formula, { bootstrap: 40 })).validation.auc, 1e-6);
  expect(grouped.validation.auc).toBeLessThan(grouped.auc - 0.03);
});

test('with an offset, the bootstrap corrects the slope that the model has, which is not 1', async () => {
  const result = await fitTo(rows, 'ill ~ age + offset(dose)', { bootstrap: 30 });
  expect(result.calibrationSlope).toBeLessThan(0.6);
  expect(
    Math.abs(
      result.validation.bootstrap.measures.find(({ name }) => name === 'calibrationSlope').apparent -
        result.calibrationSlope,
    ),
  ).toBeLessThan(0.005);
});

test('resamples that fail are counted, and too many are refused', async () => {
  const rare = (events) => rows.slice(0, 60).map((row, at) => ({ ...row, ill: Number(at < events) }));
  const result = await fitTo(rare(2), 'ill ~ age', { bootstrap: 100 });
  const [{ count }] = result.validation.bootstrap.failures;
  expect(count).toBeGreaterThan(4);
  expect(messageOf(result, 'failed-resamples')).toBe(
    `${count} of 100 resamples failed, and are left out. The commonest cause: A class of the outcome was not drawn.`,
  );
  const scattered = rows.slice(0, 40).map((row, at) => ({ ...row, grade: at < 4 ? `g${at}` : 'common' }));
  expect((await refusalOf(fitTo(scattered, 'grade ~ 1', { family: 'multinomial', bootstrap: 40 }))).message).toContain(
    'too many to correct by',
  );
});

test('the model of the training set is that of a file with no other rows, and is the one saved', async () => {
  const dated = rows.map((row, day) => ({ ...row, day, dose: day % 7 === 0 ? '' : row.dose }));
  const formula = 'ill ~ rcs(age, 3) + dose + woe(town) + copies';
  const settings = { steps: [{ kind: 'fill-median', column: 'dose' }] };
  const split = await train(
    dated,
    { formula, select: 'backward', testFraction: 0.25, splitDate: 'day', fitOn: 'training', with: ['tables'] },
    settings,
  );
  const alone = await train(dated.slice(0, 450), { formula, select: 'backward', with: ['tables'] }, settings);
  const figures = ({ fitted: { coefficients, rowsUsed, aic, auc, tables }, model }) => [
    coefficients,
    rowsUsed,
    aic,
    auc,
    tables.totals,
    model.coefficients,
    model.steps,
  ];
  expectClose(figures(split), figures(alone));
  expect(split.fitted.sets.totals).toEqual([600, 450, 150]);
  const { metrics } = await scoreWith(split.model, dated.slice(450));
  for (const key of ['auc', 'calibrationSlope', 'decisionCurve'])
    expectClose(split.fitted.validation[key], metrics[key]);
});

test('models and markers are compared on the validation set, and a marker keeps the direction of training', async () => {
  const data = rows.map((row) => ({ ...row, youth: -row.age }));
  const models = ['ill ~ age + dose + town', 'ill ~ age'].map((formula, at) => ({
    name: `M${at}`,
    formula,
    testFraction: 0.4,
  }));
  const { validationRocs, rocs } = await compare(contextOf(data, { models }));
  const { markers, validation, auc } = await fitTo(data, models[0].formula, { testFraction: 0.4, markers: ['youth'] });
  expect(markers.reversed).toEqual(['youth']);
  expectClose(
    [rocs.curves[0].auc, validationRocs.curves[0].auc, validationRocs.aucTests[0].p],
    [auc, validation.auc, markers.aucTests[0].p],
  );
});

test('under clusters no interval pretends that the rows are independent', async () => {
  const { validation } = await fitTo(rows, 'ill ~ age', { se: 'cluster', cluster: 'clinic', folds: 3 });
  expect([validation.rateLimits, validation.calibration.slopeLimits]).toEqual([undefined, [NaN, NaN]]);
});
