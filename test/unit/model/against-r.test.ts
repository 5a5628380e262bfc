// Every expected figure here comes from R, statsmodels or scikit-learn. See test/reference.
import { expect, test } from 'vitest';
import { compare } from '../../../src/core/analyses/compare/compute';
import { preparedOf } from '../../../src/core/analyses/context';
import { crosstab } from '../../../src/core/analyses/crosstab/compute';
import { describe } from '../../../src/core/analyses/describe/compute';
import { sum } from '../../../src/core/math/vectors';
import { scaleDesign } from '../../../src/core/model/design/scaling';
import { emptyFit } from '../../../src/core/model/solve/empty-model';
import { Likelihood } from '../../../src/core/model/solve/likelihood';
import { pathByCases } from '../../../src/core/model/solve/path-by-cases';
import { pathBySums } from '../../../src/core/model/solve/path-by-sums';
import { chooseLambda, penaltyPath } from '../../../src/core/model/solve/penalty-path';
import { specOf } from '../../../src/core/settings/nesting';
import answers from '../../reference/answers.json';
import { byTerm, contextOf, expectClose, fitTo, job, setUp } from '../../support/lab';
import { separatedStudy, study } from '../../support/tables.mjs';

const rows = study();
const BASE = 'ill ~ age + log(dose) + town + smoker';
const GRADES = { family: 'ordinal', levels: ['low', 'middle', 'high', 'top'] };
const pluck = (list, key) => list.map((row) => row[key]);
const tableOf = (list) => ({ estimate: pluck(list, 'estimate'), se: pluck(list, 'se') });

test('estimates, criteria and the three further R²', async () => {
  const result = await fitTo(rows, BASE, { interval: 'profile' });
  expectClose(
    { ...result, ...tableOf(result.coefficients), profileP: pluck(result.coefficients, 'p') },
    { ...answers.base, ...answers.rSquared },
    1e-7,
  );
  expectClose([result.aucLow, result.auc, result.aucHigh], answers.delong);
});

test("Hosmer-Lemeshow, deciles, leverage and Cook's distance", async () => {
  const { diagnostics, deciles } = await fitTo(rows, BASE, { with: ['diagnostics', 'performance'] });
  expectClose(
    [diagnostics.hosmerLemeshow, deciles, diagnostics.influence.slice(0, 5)],
    [answers.hosmerLemeshow, answers.deciles, answers.influence],
  );
});

test('robust and cluster errors', async () => {
  expectClose(tableOf((await fitTo(rows, BASE, { se: 'hc0' })).coefficients), answers.robust.hc0);
  expectClose(
    tableOf((await fitTo(rows, BASE, { se: 'cluster', cluster: 'clinic' })).coefficients),
    answers.robust.cluster,
  );
});

test('with trials, a row is the unit of robust errors and of influence', async () => {
  const result = await fitTo(rows, 'hits ~ age + town', { trials: 'trials', se: 'hc1', with: ['diagnostics'] });
  expectClose(
    { hc1: tableOf(result.coefficients), influence: result.diagnostics.influence.slice(0, 5), aic: result.aic },
    answers.grouped,
  );
});

test('a spline spans the natural splines on its knots, and its curve has their band', async () => {
  const { logLik, curves } = await fitTo(rows, 'ill ~ rcs(age, 4) + town', { curve: 'age', curveBy: 'town' });
  expectClose({ logLik, ...curves.lines.find(({ label }) => label === 'town = North') }, answers.spline);
});

test('interactions are coded and tested as in R', async () => {
  const nested = await fitTo(rows, 'ill ~ town + town:age');
  expect(pluck(nested.coefficients, 'term').slice(3)).toEqual(['town[East]:age', 'town[North]:age', 'town[West]:age']);
  expectClose(tableOf(nested.coefficients), answers.nestedSlopes);
  const { logLik, termTests } = await fitTo(rows, 'ill ~ age * town * smoker', { with: ['term-tests'] });
  expectClose({ logLik, tests: pluck(termTests, 'chiSquare') }, answers.threeWay, 1e-6);
});

test('Tables 1 and 2, and the description by group', async () => {
  const { tables, oddsRatios } = await fitTo(rows, BASE, { with: ['tables'] });
  expectClose(tables.characteristics[0].summaries.slice(1), answers.ageByIll);
  expectClose(
    [tables.crude[0].ratios[0].estimate.estimate, tables.crude[2].ratios[0].estimate.se],
    [answers.crude.age.estimate[1], answers.crude.town.se[1]],
  );
  const east = rows.filter(({ town }) => town === 'East');
  expect(oddsRatios[2].levels[0]).toMatchObject({
    level: 'East',
    isReference: true,
    cases: east.length,
    events: east.filter(({ ill }) => ill).length,
  });
  const { groups, correlations } = await describe(contextOf(rows, { describe: { by: 'ill', correlations: true } }));
  expectClose(
    [groups.map(({ columns }) => columns[1]), correlations.matrix[1][2]],
    [answers.ageByIll, answers.correlation],
  );
});

test('a 2 by 2 table', async () => {
  const result = await crosstab(contextOf(rows, { crosstab: { row: 'ill', column: 'smoker' } }));
  expect(result).toMatchObject({ event: '1', group: 'yes', reference: 'no' });
  expectClose(
    { ...result, oddsRatio: Object.values(result.oddsRatio), riskRatio: Object.values(result.riskRatio) },
    answers.twoByTwo,
    1e-7,
  );
});

test('nested models are compared by their likelihood ratio', async () => {
  const { models, tests } = await compare(
    contextOf(rows, {
      models: [
        { name: 'a', formula: 'ill ~ age' },
        { name: 'b', formula: BASE },
        { name: 'c', formula: 'ill ~ dose + town' },
      ],
    }),
  );
  expect(tests).toMatchObject([{ smaller: 'a', larger: 'b', df: 4 }]);
  expectClose({ chiSquare: tests[0].chiSquare, aic: models[0].aic }, answers.comparison);
});

test("separated data keep their limiting values, and Firth's method mends them", async () => {
  expectClose(tableOf((await fitTo(separatedStudy(), 'ill ~ age + town')).coefficients.slice(0, 3)), answers.limiting);
  const { coefficients, penalizedLogLik } = await fitTo(separatedStudy(), 'ill ~ age + town', { method: 'firth' });
  expectClose(
    {
      ...Object.fromEntries(['estimate', 'ciLow', 'ciHigh', 'p'].map((key) => [key, pluck(coefficients, key)])),
      penalizedLogLik,
    },
    answers.firth,
    1e-6,
  );
});

test("the elastic net and its cross-validated path are glmnet's", async () => {
  const { coefficients } = await fitTo(rows, BASE, { alpha: 0.4, lambda: 0.03 });
  expectClose(pluck(coefficients, 'estimate'), answers.elasticNet, 1e-7);
  expect(pluck(coefficients, 'p').every(Number.isNaN)).toBe(true);
  const { design } = setUp(await preparedOf(contextOf(rows)), specOf({ formula: BASE }));
  const path = await penaltyPath(
    new Likelihood(job, await scaleDesign(job, design)),
    { alpha: 1, standardize: true },
    Uint8Array.from(rows, (_, at) => (at + 1) % 5),
  );
  // The path stops each fit a step early, by design.
  expectClose(
    [pluck(path, 'lambda'), pluck(path, 'deviance'), chooseLambda(path).lambda1se],
    [answers.path.lambda, answers.path.deviance, answers.path.lambda1se],
    1e-4,
  );
  expectClose(pluck(path, 'devianceSe'), answers.path.devianceSe, 2e-3);
});

/** The cross-validated deviance at each lambda, with weights and an offset. */
async function deviancesBy(solverOf, some, formula, lambdas) {
  const data = some.map((row) => ({ ...row, known: row.dose / 10 }));
  const { design } = setUp(await preparedOf(contextOf(data)), specOf({ formula, weights: 'copies', offset: 'known' }));
  const likelihood = new Likelihood(job, await scaleDesign(job, design));
  const foldOf = Uint8Array.from(data, (_, at) => (at + 1) % 5);
  const sizes = [0, 1, 2, 3, 4].map((fold) =>
    sum(data.filter((_, at) => foldOf[at] === fold).map(({ copies }) => copies)),
  );
  const { solve } = await solverOf(
    likelihood,
    await emptyFit(likelihood),
    { alpha: 0.5, standardize: true },
    { foldOf, sizes },
  );
  const deviances = [];
  for (const lambda of lambdas) deviances.push((-2 * sum((await solve([lambda]))[0].heldOut)) / sum(sizes));
  return deviances;
}

test("a path with nearly as many columns as rows is glmnet's", async () => {
  const formula = 'ill ~ clinic * (age + smoker) + clinic:dose + town + C(trials)';
  expectClose(
    await deviancesBy(pathByCases, rows.slice(0, 150), formula, answers.widePath.lambda),
    answers.widePath.deviance,
    2e-4,
  );
});

test('the two ways of following a path agree', async () => {
  const path = (solverOf) =>
    deviancesBy(
      solverOf,
      study(5000),
      `${BASE} + town:age`,
      answers.widePath.lambda.map((lambda) => lambda / 4),
    );
  expectClose(await path(pathBySums), await path(pathByCases), 2e-5);
});

test("the measures of prediction and the ROC curve are scikit-learn's", async () => {
  const result = await fitTo(rows, 'ill ~ age + town', { threshold: 0.4, with: ['performance'] });
  const { training } = result.suggestedThresholds[0];
  expectClose(result, answers.metrics);
  expectClose(
    {
      falsePositiveRate: pluck(result.roc, 'falsePositiveRate'),
      sensitivity: pluck(result.roc, 'sensitivity'),
      youden: training.sensitivity + training.specificity - 1,
    },
    answers.roc,
  );
});

test('a multinomial model', async () => {
  const result = await fitTo(rows, 'choice ~ age + dose', { family: 'multinomial', with: ['term-tests', 'margins'] });
  const hc0 = pluck(
    (await fitTo(rows, 'choice ~ age + dose', { family: 'multinomial', se: 'hc0' })).coefficients,
    'se',
  );
  expectClose(
    {
      ...result,
      ...tableOf(result.coefficients),
      hc0,
      ageTest: result.termTests[0].chiSquare,
      margins: pluck(result.marginalEffects, 'estimate'),
    },
    answers.multinomial,
    1e-7,
  );
});

test('an ordinal model and its test of proportional odds', async () => {
  const { thresholds, coefficients, termTests, proportionalOdds } = await fitTo(rows, 'grade ~ age + town', {
    ...GRADES,
    with: ['term-tests'],
  });
  expectClose(
    {
      ...tableOf([...thresholds, ...coefficients]),
      townTest: termTests[1].chiSquare,
      proportionalOdds: proportionalOdds.chiSquare,
    },
    answers.ordinal,
    1e-7,
  );
  expect(proportionalOdds.df).toBe(6);
});

test('under clustered errors every test is a Wald test on them', async () => {
  const clustered = { se: 'cluster', cluster: 'clinic' };
  const { termTests, modelTest, coefficients, aucSe } = await fitTo(rows, BASE, { ...clustered, with: ['term-tests'] });
  const testOf = async (smaller, larger) =>
    (
      await compare(
        contextOf(rows, {
          models: [
            { name: 'a', formula: smaller },
            { name: 'b', formula: larger, ...clustered },
          ],
        }),
      )
    ).tests[0].chiSquare;
  expectClose(
    {
      termTests: pluck(termTests, 'chiSquare'),
      modelTest: modelTest.chiSquare,
      againstAge: await testOf('ill ~ age', BASE),
      againstLine: await testOf('ill ~ age + copies', 'ill ~ age + C(copies)'),
      aucSe,
    },
    answers.clustered,
    1e-7,
  );
  expectClose(termTests[0].p, coefficients[1].p);
  const { proportionalOdds } = await fitTo(rows, 'grade ~ age + town', { ...GRADES, ...clustered });
  expectClose(proportionalOdds.chiSquare, answers.clusteredOdds, 1e-6);
});

test.each([
  ['binary', 'ill ~ age + I(age^2) + log(dose) * town + smokes * age + I(age >= 60)', {}],
  ['ordinal', 'grade ~ sqrt(age) * smokes + dose + town', GRADES],
])(
  'marginal effects of a %s model, through transforms, 0/1 columns and conditions',
  async (family, formula, options) => {
    const data = rows.map((row) => ({ ...row, smokes: Number(row.smoker === 'yes') }));
    const { marginalEffects } = await fitTo(data, formula, { ...options, with: ['margins'] });
    const wanted = answers.margins[family].map((row) => ({ ...row, term: row.term.replace(/^old$/, 'I(age >= 60)') }));
    expect(marginalEffects).toHaveLength(wanted.length);
    expectClose(byTerm(marginalEffects), byTerm(wanted), 1e-5);
    expectClose(byTerm(marginalEffects, 'se'), byTerm(wanted, 'se'), 1e-4);
  },
);

test.each(answers.fisher)("Fisher's test of $counts, given as frequencies", async ({ counts, p }) => {
  const cells = counts.flatMap((own, i) => own.map((n, j) => ({ a: `r${i}`, b: `c${j}`, n })));
  const result = await crosstab(contextOf(cells, { crosstab: { row: 'a', column: 'b', weights: 'n' } }));
  expect(result.counts).toEqual(counts);
  expectClose(result.fisherP / p, 1, 1e-7);
});
