import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sigmoid } from '../../../scripts/random.mjs';
import { preparedOf } from '../../../src/core/analyses/context';
import { fitOf } from '../../../src/core/analyses/fit/fitted';
import { cholesky, invert, solve } from '../../../src/core/math/cholesky';
import { largest, plus, rowOf, unitVector } from '../../../src/core/math/vectors';
import { scaleDesign } from '../../../src/core/model/design/scaling';
import { firthObjective } from '../../../src/core/model/solve/firth';
import { Likelihood } from '../../../src/core/model/solve/likelihood';
import { maximise } from '../../../src/core/model/solve/newton';
import { warmStart } from '../../../src/core/model/solve/warm-start';
import { specOf } from '../../../src/core/settings/nesting';
import { byTerm, contextOf, expectClose, fitTo, job, setUp } from '../../support/lab';
import { generate, repeatRows, study } from '../../support/tables.mjs';

const rows = study(300);
const FAMILIES = [
  ['ill', {}],
  ['choice', { family: 'multinomial' }],
  ['grade', { family: 'ordinal', levels: ['low', 'middle', 'high', 'top'] }],
];
const figures = ({ coefficients, logLik, accuracy }) => ({
  estimate: byTerm(coefficients),
  se: byTerm(coefficients, 'se'),
  logLik,
  accuracy,
});
const forSeeds = (check) => fc.assert(fc.asyncProperty(fc.nat(1e6), check), { seed: 1, numRuns: 10 });

async function likelihoodOf(formula, options) {
  const { design } = setUp(await preparedOf(contextOf(rows)), specOf({ formula, ...options }));
  return new Likelihood(job, await scaleDesign(job, design));
}

async function expectDerivatives(objective, start, checksInformation) {
  const at = start.map((value, j) => value + 0.1 * Math.sin(j + 1));
  const { gradient, information } = await objective.evaluate(at, true);
  for (let j = 0; j < at.length; j++) {
    const up = await objective.evaluate(plus(at, unitVector(at.length, j), 1e-5), false);
    const down = await objective.evaluate(plus(at, unitVector(at.length, j), -1e-5), false);
    expect((up.value - down.value) / 2e-5).toBeCloseTo(gradient[j], 5);
    if (checksInformation)
      expect(
        largest(plus(rowOf(information, at.length, j), plus(up.gradient, down.gradient, -1), 1 / 2e-5)),
      ).toBeLessThan(1e-5);
  }
}

test.each(FAMILIES)('the derivatives for %s agree with finite differences', async (outcome, options) => {
  const likelihood = await likelihoodOf(`${outcome} ~ dose + age * town + town:smoker`, {
    ...options,
    weights: 'copies',
  });
  await expectDerivatives(likelihood, likelihood.start(), true);
});

test("so does the gradient of Firth's objective", async () => {
  const likelihood = await likelihoodOf('ill ~ age * town', { weights: 'copies' });
  await expectDerivatives(firthObjective(likelihood, new Uint8Array(likelihood.size)), likelihood.start(), false);
});

test.each([...FAMILIES, ['ill', { method: 'firth' }], ['ill', { se: 'hc1' }], ['ill', { lambda: 0.02, alpha: 0.5 }]])(
  'for %s with %j, weights are repeated rows',
  (outcome, options) =>
    forSeeds(async (seed) => {
      const data = study(200, seed);
      const formula = `${outcome} ~ rcs(age, 3) + town`;
      expectClose(
        figures(await fitTo(data, formula, { ...options, weights: 'copies' })),
        figures(await fitTo(repeatRows(data, 'copies'), formula, options)),
        1e-6,
      );
    }),
);

test('trials are their successes and failures', async () => {
  const single = rows.flatMap((row) =>
    Array.from({ length: row.trials }, (_, at) => ({ ...row, hits: Number(at < row.hits) })),
  );
  const grouped = await fitTo(rows, 'hits ~ age + town', { trials: 'trials' });
  expectClose(
    figures({ ...grouped, logLik: grouped.ungrouped.logLik }),
    figures(await fitTo(single, 'hits ~ age + town')),
  );
});

test.each(['multinomial', 'ordinal'])('with two classes, the %s model is the binary one', (family) =>
  forSeeds(async (seed) => {
    const data = study(150, seed);
    const binary = await fitTo(data, 'ill ~ age + town');
    const other = await fitTo(data, 'ill ~ age + town', { family });
    const all = [
      ...(other.thresholds ?? []).map(({ estimate, se }) => ({ estimate: -estimate, se })),
      ...other.coefficients,
    ];
    expectClose(
      [all, other.logLik, other.aic, other.confusionMatrix],
      [
        binary.coefficients.map(({ estimate, se }) => ({ estimate, se })),
        binary.logLik,
        binary.aic,
        binary.confusionMatrix,
      ],
    );
  }),
);

test('the order of rows, and the origin and unit of a column, change nothing', () =>
  forSeeds(async (seed) => {
    const data = study(150, seed);
    const plain = await fitTo(data, 'ill ~ age + town');
    const moved = await fitTo(
      data.toReversed().map((row) => ({ ...row, age: 1e9 + row.age * 1000 })),
      'ill ~ age + town',
    );
    expectClose(
      [moved.logLik, moved.coefficients[1].estimate * 1000, moved.coefficients[1].z, moved.auc],
      [plain.logLik, plain.coefficients[1].estimate, plain.coefficients[1].z, plain.auc],
    );
  }));

test('a wild cell that agrees with the trend changes nothing', async () => {
  const result = await fitTo([...rows, { ...rows[0], ill: 1, age: 99_999_999_999 }], 'ill ~ age + town');
  expect(result).toMatchObject({ converged: true, separation: null });
  expectClose(figures(result).se, figures(await fitTo(rows, 'ill ~ age + town')).se, 1e-7);
});

test('a rare level with a high rate among rare events is not thrown off', async () => {
  const { coefficients } = await fitTo('y,g,n\n0,a,1000000\n1,a,10\n0,b,2\n1,b,8\n', 'y ~ g', { weights: 'n' });
  expectClose(coefficients[1], { estimate: Math.log(4e5), se: Math.sqrt(1e-6 + 0.1 + 0.5 + 0.125) });
});

test('a fit from a warm start with reused information ends at the exact maximum, with exact errors', async () => {
  const data = generate(90_000, 5, ({ normal, uniform, weighted }) => {
    const common = normal();
    const group = weighted([60, 30, 9, 1]);
    const x = Array.from({ length: 24 }, () => Number(Math.exp(0.6 * common + 0.4 * normal()).toFixed(3)));
    return {
      y: Number(uniform() < sigmoid(-3 + 0.5 * x[0] - 0.3 * x[1] + group / 2)),
      group: `g${group}`,
      ...Object.fromEntries(x.map((value, j) => [`x${j}`, value])),
    };
  }).sort((a, b) => a.y - b.y);
  const fit = await fitOf(contextOf(data), specOf({ formula: 'y ~ .' }));
  const likelihood = new Likelihood(job, fit.design);
  expect(await warmStart(likelihood)).toBeDefined();
  const { gradient, information } = await likelihood.evaluate(fit.parameters, true);
  const factor = cholesky(information, likelihood.size);
  const diagonal = (matrix) => [...gradient.map((_, j) => Math.sqrt(matrix[j * (likelihood.size + 1)]))];
  expect(largest(solve(factor, gradient))).toBeLessThan(1e-11);
  expectClose(diagonal(fit.inverseInformation), diagonal(invert(factor)), 2e-7);
});

test('on large data, holding a coefficient at a profile limit costs 1.92 in log-likelihood', async () => {
  const data = study(120_000).map((row, at) => ({ ...row, rare: Number(at % 4000 === 0) }));
  const others = 'ill ~ rcs(age, 5) + dose + town + smoker + clinic';
  const { coefficients, logLik } = await fitTo(data, `${others} + rare`, { interval: 'profile' });
  const { ciLow, ciHigh } = coefficients.find(({ term }) => term === 'rare');
  for (const limit of [ciLow, ciHigh]) {
    const steps = [{ kind: 'derive', name: 'held', expression: `rare * ${limit}` }];
    expectClose(
      2 * (logLik - (await fitTo(data, others, { offset: 'held' }, { steps })).logLik),
      1.959963984540054 ** 2,
      1e-6,
    );
  }
});

const farOut = (seed) =>
  generate(250, seed, ({ normal, uniform }) => {
    const a = Math.exp(2 * normal());
    const b = Math.exp(2 * normal());
    const c = normal();
    return { y: Number(uniform() < sigmoid(6 * c + a - b)), a, b, c };
  });

test("Firth's fit leaves a low local maximum that far-out cases hold a plain search on", async () => {
  const gains = [];
  for (let seed = 0; seed < 20; seed++) {
    const {
      design,
      aliased: fixed,
      estimation: { value: firthValue },
    } = await fitOf(contextOf(farOut(seed)), specOf({ formula: 'y ~ .', method: 'firth' }));
    const likelihood = new Likelihood(job, design);
    const objective = firthObjective(likelihood, fixed);
    gains.push(
      firthValue -
        (await maximise(objective, await objective.evaluate(likelihood.start(), true), { fixed })).point.value,
    );
  }
  expect(Math.min(...gains)).toBeGreaterThan(-1e-8);
  expect(Math.max(...gains)).toBeGreaterThan(1);
});

test('and so do its term tests, which then agree with its profile', async () => {
  const { coefficients, termTests } = await fitTo(farOut(2), 'y ~ .', { method: 'firth', with: ['term-tests'] });
  expectClose(
    termTests.map(({ p }) => Math.log(p)),
    coefficients.slice(1).map(({ p }) => Math.log(p)),
  );
});
