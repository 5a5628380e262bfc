import { expect, test } from 'vitest';
import { compare } from '../../../src/core/analyses/compare/compute';
import { preparedOf } from '../../../src/core/analyses/context';
import { crosstab } from '../../../src/core/analyses/crosstab/compute';
import { describe } from '../../../src/core/analyses/describe/compute';
import { predictCase } from '../../../src/core/analyses/predict/compute';
import { exportCode } from '../../../src/core/export/export-code';
import { unitVector } from '../../../src/core/math/vectors';
import { estimated } from '../../../src/core/model/inference/infer';
import { jointTester } from '../../../src/core/model/inference/joint-tests';
import { missingInformation } from '../../../src/core/model/inference/missing-information';
import { specOf } from '../../../src/core/settings/nesting';
import answers from '../../reference/designs.json';
import { byTerm, codesOf, contextOf, expectClose, fitTo, job, messageOf, refusalOf, setUp } from '../../support/lab';
import { scoreWith, train } from '../../support/scoring';
import { designedStudy, generate, repeatRows } from '../../support/tables.mjs';

const rows = designedStudy();
const SURVEY = { surveyWeights: 'weight', strata: 'stratum', psu: 'unit' };

test("a survey's term tests and subgroups are those of svyglm, with unweighted counts and no likelihood", async () => {
  const result = await fitTo(rows, 'ill ~ age + town', {
    ...SURVEY,
    with: ['term-tests'],
    exposure: 'age',
    subgroups: ['town'],
  });
  const west = result.subgroups[0].levels[2];
  expectClose([result.termTests[1], west.coefficients[0]], [answers.survey.town, answers.survey.west], 1e-6);
  const count = (keep) => rows.filter(keep).length;
  expect([result.events, west.rows, result.oddsRatios[1].levels[2].events]).toEqual([
    count(({ ill }) => ill),
    count(({ town }) => town === 'West'),
    count(({ ill, town }) => ill && town === 'West'),
  ]);
  expect([result.logLik, result.aic, result.nagelkerke, result.aucLow]).toEqual([NaN, NaN, NaN, NaN]);
});

test("a survey's Table 1 and crosstab are weighted, with design-based tests", async () => {
  const context = contextOf(
    rows.map((row, at) => ({ ...row, untied: row.dose + (at + 1) / 1e7 })),
    {
      models: [SURVEY],
      describe: { by: 'smoker', tests: true, columns: ['dose', 'town', 'untied'] },
      crosstab: { row: 'town', column: 'grade' },
    },
  );
  const {
    characteristics: [dose, town],
    comparisons: [tests, , untied],
  } = (await describe(context)).baseline;
  const { mean, sd, median, share, meanP, rankP, raoScott } = answers.survey;
  expectClose(
    [dose.summaries[0], town.levels[0].shares[0], tests.welch.p, untied.rank.p],
    [{ mean, std: sd, median }, share, meanP, rankP],
    1e-6,
  );
  const table = await crosstab(context);
  expectClose(table.survey, raoScott, 1e-6);
  expect(table.weightTotal).toBe(600);
});

test('a stratum with one unit is named, and each remedy is the rule of R', async () => {
  const lonely = { ...SURVEY, psu: 'lonely' };
  const { message, remedies } = await refusalOf(fitTo(rows, 'ill ~ age', lonely));
  expect(message).toContain('one sampling unit, which shows no variance: “7”');
  for (const {
    edit: { change },
  } of remedies)
    expectClose(
      (await fitTo(rows, 'ill ~ age', { ...lonely, ...change })).coefficients,
      answers.lonely[change.lonelyPsu],
      1e-6,
    );
});

test('weights that look like a survey’s, and a category that looks like sets, are pointed to their designs', async () => {
  const whole = rows.map((row) => ({ ...row, x: Math.round(row.weight) }));
  const remedyOf = ({ notices }, code) => notices.find((own) => own.code === code).remedies[0].edit.change;
  expect(remedyOf(await fitTo(whole, 'ill ~ age', { weights: 'x' }), 'survey-like-weights')).toMatchObject({
    weights: null,
    surveyWeights: 'x',
  });
  expect(codesOf(await fitTo(whole, 'ill ~ age', { weights: 'copies' }))).not.toContain('survey-like-weights');
  expect((await refusalOf(fitTo(rows, 'ill ~ age', { weights: 'weight' }))).remedies[0].edit.change.surveyWeights).toBe(
    'weight',
  );
  const pairs = rows.slice(0, 200).map((row, at) => ({ ...row, ill: at % 2, pair: at >> 1 }));
  expect(remedyOf(await fitTo(pairs, 'ill ~ age + C(pair)'), 'matched-like')).toEqual({ matched: 'pair' });
});

test('matched sets of 4 and of 100 give what clogit does, and a matching variable is named', async () => {
  const result = await fitTo(rows, 'ill ~ age + town + band + offset(dose / 5)', {
    matched: 'set',
    with: ['term-tests'],
  });
  const { town, ...fit } = answers.matched;
  expectClose([result, result.termTests[1].chiSquare], [fit, town], 1e-6);
  expect(messageOf(result, 'aliased')).toContain('“band”. Each is constant within the sets');
  const sets = Object.values(
    rows.reduce((all, { set, ill }) => ({ ...all, [set]: new Set([...(all[set] ?? []), ill]) }), {}),
  );
  expect(result.matchedSets).toMatchObject({ count: 102, oneClass: sets.filter(({ size }) => size === 1).length });
  expect([result.auc, result.accuracy]).toEqual([undefined, NaN]);
  expect((await refusalOf(train(rows, { formula: 'ill ~ age', matched: 'set' }))).message).toContain(
    'no probabilities',
  );
});

test('one set of thousands is stable, and all but the ordinary fit', async () => {
  const large = generate(3000, 1, ({ normal, uniform }) =>
    ((x) => ({ x: 1000 + x, y: Number(uniform() < 1 / (1 + Math.exp(-3 * x))), set: 1 }))(normal()),
  );
  expectClose(
    (await fitTo(large, 'y ~ x', { matched: 'set' })).coefficients[0].estimate,
    (await fitTo(large, 'y ~ x')).coefficients[1].estimate,
    2e-3,
  );
});

test.each([
  ['ill ~ age + sign', { matched: 'set' }],
  ['ill ~ age + sign + (1 | ward)', {}],
])('separation is named in %s %j', async (formula, settings) => {
  const result = await fitTo(
    rows.map((row, at) => ({ ...row, sign: Number(row.ill && at % 9 === 0) })),
    formula,
    settings,
  );
  expect(messageOf(result, 'separation')).toContain('separated by “sign”,');
  expect([result.converged, result.coefficients.at(-1).p]).toEqual([false, NaN]);
});

test("a random intercept is glmer's, and is saved for known groups and new ones", async () => {
  const { fitted, model } = await train(rows, {
    formula: 'fell ~ I(age / 10) + town + (1 | ward)',
    with: ['term-tests'],
  });
  const { coefficients, sd, logLik, aic, variance, town, known, trials } = answers.mixed;
  expectClose(
    [fitted, fitted.randomIntercept, fitted.termTests[1].chiSquare],
    [{ coefficients, logLik, aic }, { sd, test: { chiSquare: variance } }, town],
    1e-3,
  );
  const scored = await scoreWith(model, [...rows.slice(0, 3), { ...rows[0], ward: 'new' }, { ...rows[0], ward: '' }]);
  expectClose(
    scored.rows.map(({ probability }) => Number(probability)),
    [...known, answers.mixed.new, answers.mixed.new],
    1e-3,
  );
  const counted = await fitTo(rows, 'hits ~ I(age / 10) + (1 | ward)', { trials: 'trials' });
  expectClose({ ...counted, sd: counted.randomIntercept.sd }, trials, 2e-3);
  expectClose(
    (await fitTo(rows, 'fell ~ age + (1 | ward)', { weights: 'copies' })).coefficients,
    (await fitTo(repeatRows(rows, 'copies'), 'fell ~ age + (1 | ward)')).coefficients.map(({ estimate, se }) => ({
      estimate,
      se,
    })),
    1e-7,
  );
});

test('a variance of zero is a result, and folds hold out whole groups', async () => {
  const alike = Array.from({ length: 8 }, (_, ward) => rows.slice(0, 40).map((row) => ({ ...row, ward }))).flat();
  const result = await fitTo(alike, 'ill ~ age + (1 | ward)');
  expect([result.randomIntercept.sd, result.randomIntercept.test.p, codesOf(result)]).toEqual([
    0,
    1,
    expect.arrayContaining(['zero-variance']),
  ]);
  expect(byTerm(result.coefficients, 'se')).toEqual(byTerm((await fitTo(alike, 'ill ~ age')).coefficients, 'se'));
  const folded = await fitTo(rows, 'fell ~ 1 + (1 | ward)', { folds: 4 });
  expect(folded.auc).toBeGreaterThan(0.7);
  expect(folded.validation.auc).toBe(0.5);
});

test.each([
  'fell ~ age + (age | ward)',
  'fell ~ (1 | ward) + (1 | town)',
  'fell ~ (1 + age | ward)',
  'fell ~ (1 | ward/town)',
])('%s is refused', async (formula) => {
  expect((await refusalOf(fitTo(rows, formula))).message).toContain('one random intercept');
});

test('given completed data sets are pooled as mice and mitml pool them', async () => {
  const spec = specOf({ formula: 'ill ~ age + dose + town', impute: 5 });
  const setups = [];
  for (const k of [1, 2, 3, 4, 5]) {
    const donor = (at) => rows[at % 4 === 0 ? (7 * at + 11 * k) % 600 : at];
    setups.push(
      setUp(
        await preparedOf(contextOf(rows.map((row, at) => ({ ...row, dose: donor(at).dose, town: donor(at).town })))),
        spec,
      ),
    );
  }
  const model = await estimated(job, {
    ...setups[0],
    imputed: setups.map(({ prepared: { table }, values }) => ({ table, values })),
  });
  const { estimates, equation } = model.inference;
  const missing = estimates.map((_, j) => missingInformation(equation, unitVector(estimates.length, j)));
  expectClose({ rows: estimates, missing, town: await jointTester(job, model)([2]) }, answers.pooled, 1e-6);
});

const gappy = rows.map((row, at) => ({
  ...row,
  dose: (19 * at) % 100 < 25 ? '' : row.dose,
  town: at % 7 === 0 ? '' : row.town,
  smoker: at % 11 === 0 ? '' : row.smoker,
}));

test.each([
  [gappy, { impute: 5 }],
  [rows, SURVEY],
])('a pooled or weighted model is saved with its coefficients and degrees of freedom (%#)', async (data, settings) => {
  const { model, fitted } = await train(data, { formula: 'ill ~ age + dose', ...settings });
  const [intercept, age, dose] = fitted.coefficients.map(({ estimate }) => estimate);
  const [{ probability }] = (await scoreWith(model, [{ age: 50, dose: 2 }])).rows;
  expectClose(
    [Math.log(probability / (1 - probability)), model.residualDf],
    [intercept + 50 * age + 2 * dose, Math.min(...fitted.coefficients.map(({ df }) => df))],
  );
  expect((await refusalOf(() => exportCode(model, { to: 'r' }))).code).toBe('not-exportable');
});

test('derived columns follow their imputed sources, and the seed settles the imputations', async () => {
  const estimates = async (formula, settings, steps = []) =>
    (await fitTo(gappy, formula, { impute: 5, ...settings }, { steps })).coefficients.map(({ estimate, se }) => ({
      estimate,
      se,
    }));
  const direct = await estimates('ill ~ log(dose) + town');
  expectClose(
    await estimates('ill ~ size + town', {}, [{ kind: 'derive', name: 'size', expression: 'log(dose)' }]),
    direct,
  );
  expect(await estimates('ill ~ log(dose) + town', { seed: 2 })).not.toEqual(direct);
});

test.each([[{}], [SURVEY], [{ se: 'cluster', cluster: 'clinic' }]])(
  'imputation pools under %j, beside the fit of the complete rows',
  async (design) => {
    const formula = 'ill ~ age + dose + town + smoker';
    const result = await fitTo(gappy, formula, {
      ...design,
      impute: 20,
      auxiliary: ['hits'],
      with: ['term-tests', 'tables'],
    });
    const complete = await fitTo(gappy, formula, design);
    const { terms, patterns, completeRows } = result.imputation;
    expect([result.rowsUsed, completeRows, patterns[0], codesOf(complete)]).toEqual([
      600,
      complete.rowsUsed,
      { missing: [], rows: completeRows },
      expect.arrayContaining(['many-dropped']),
    ]);
    expectClose(
      terms.map(({ completeCases: { estimate, se } }) => ({ estimate, se })),
      complete.coefficients.slice(1).map(({ estimate, se }) => ({ estimate, se })),
    );
    // A complete column loses little, and one with a quarter missing about that.
    expect([terms[0].missingInformation < 0.12, Math.abs(terms[1].missingInformation - 0.27) < 0.18]).toEqual([
      true,
      true,
    ]);
    expectClose(result.termTests[1].chiSquare, result.coefficients[2].z ** 2);
    expect(result.tables.characteristics[1].missing[0]).toBe(150);
  },
);

test('under imputation, backward selection drops the term with the largest pooled p-value', async () => {
  const formula = 'ill ~ age + dose + town + trials + copies';
  const { termTests } = await fitTo(gappy, formula, { impute: 5, with: ['term-tests'] });
  const { selection, coefficients } = await fitTo(gappy, formula, { impute: 5, select: 'backward' });
  const weakest = termTests.reduce((a, b) => (b.p > a.p ? b : a));
  expectClose(
    selection.steps.find(({ term }) => term),
    { term: weakest.term, p: weakest.p },
  );
  expect(coefficients.map(({ term }) => term)).toEqual(['(Intercept)', 'age', 'dose', 'town[North]', 'town[West]']);
});

test('where nothing is missing, imputation changes no validation', async () => {
  const aucOf = async (settings) => (await fitTo(rows, 'ill ~ age + dose', settings)).validation.auc;
  for (const scheme of [{ folds: 4 }, { bootstrap: 20 }])
    expectClose(await aucOf({ ...scheme, impute: 3 }), await aucOf(scheme));
});

test.each([{ folds: 5 }, { bootstrap: 20 }, { testFraction: 0.5, fitOn: 'training' }])(
  'imputed noise validates as noise under %j, and every row is scored',
  async (scheme) => {
    const results = [];
    for (let seed = 1; seed <= 16; seed++) {
      const noise = generate(400, seed, ({ uniform, normal }) => ({
        y: Number(uniform() < 0.4),
        ...Object.fromEntries(
          [1, 2, 3, 4, 5, 6].map((j) => [`x${j}`, j > 2 && uniform() < 0.4 ? '' : normal().toFixed(3)]),
        ),
      }));
      results.push(await fitTo(noise, 'y ~ .', { impute: 3, ...scheme }));
    }
    const mean = (pick) => results.reduce((total, own) => total + pick(own), 0) / results.length;
    expect(mean(({ auc }) => auc)).toBeGreaterThan(0.57);
    expect(Math.abs(mean(({ validation }) => validation.auc) - 0.5)).toBeLessThan(0.04);
    expect(mean(({ validation }) => validation.unscored)).toBe(0);
  },
);

test('under imputation the AUC has a pooled error, and AUCs are not tested against each other', async () => {
  const { aucSe } = await fitTo(gappy, 'ill ~ age + dose', { impute: 5 });
  expect((await refusalOf(fitTo(gappy, 'ill ~ age + dose', { impute: 5, markers: ['age'] }))).message).toContain(
    'not pooled',
  );
  const models = ['ill ~ dose', 'ill ~ age + dose'].map((formula) => ({
    name: formula,
    formula,
    impute: 3,
    testFraction: 0.3,
  }));
  expect(await compare(contextOf(gappy, { models }))).toMatchObject({ rocs: undefined, validationRocs: undefined });
  // The imputations add a little to the variance that the complete file has.
  expect(aucSe / (await fitTo(rows, 'ill ~ age + dose')).aucSe).toSatisfy((ratio) => ratio > 1 && ratio < 1.3);
});

test('a split by date names its periods, and says so if the later rows have nothing to impute from', async () => {
  const dated = rows.map((row, at) => ({
    ...row,
    day: new Date(Date.UTC(2020, 0, 1 + at)).toISOString().slice(0, 10),
    dose: at < 400 ? row.dose : '',
  }));
  const split = { splitDate: 'day', testFraction: 0.25 };
  expect((await fitTo(dated, 'ill ~ age', split)).validation.periods).toEqual([
    ['2020-01-01', '2021-03-25'],
    ['2021-03-26', '2021-08-22'],
  ]);
  expect((await refusalOf(fitTo(dated, 'ill ~ age + dose', { ...split, impute: 3 }))).message).toMatch(
    /^The rows that test the model cannot be imputed.*“dose”/,
  );
});

test('under imputation the first case to predict is a complete one', async () => {
  const context = contextOf(gappy, { models: [{ formula: 'ill ~ dose + town', impute: 3 }] });
  const { fields, prediction } = await predictCase(context, context.analysis.models[0], []);
  expect([fields.map(({ value }) => value), prediction.classes.length]).toEqual([
    [String(gappy[2].dose), gappy[2].town],
    2,
  ]);
});
