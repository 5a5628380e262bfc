import { expect, test } from 'vitest';
import { describe } from '../../../src/core/analyses/describe/compute';
import { presentDescription } from '../../../src/core/analyses/describe/present';
import { presentFit } from '../../../src/core/analyses/fit/present';
import { fTail, t95 } from '../../../src/core/math/distributions';
import answers from '../../reference/paper.json';
import { contextOf, expectClose, fitTo, messageOf } from '../../support/lab';
import { repeatRows, study } from '../../support/tables.mjs';

const rows = study();
const named = (list, name) => list.find((own) => own.name === name);
const estimates = ({ ratios }) => ratios.map(({ estimate }) => estimate);
const blockOf = (result, id) =>
  presentFit(result)
    .sections.flatMap(({ blocks }) => blocks)
    .find((block) => block.id === id);

test('Table 2 gives a term in an interaction at each value of the other, with the test', async () => {
  const result = await fitTo(rows, 'ill ~ age * smoker + log(dose) + town', {
    with: ['tables'],
    at: [{ column: 'age', values: [30, 60] }],
  });
  const { oddsRatios, tables } = result;
  const { smoker, age, doubling, test: interaction, crudeTown } = answers.interaction;
  expectClose(
    [
      estimates(named(oddsRatios, 'smoker')),
      estimates(named(oddsRatios, 'age')),
      estimates(named(oddsRatios, 'log(dose)')),
    ],
    [smoker, age, [doubling]],
    1e-7,
  );
  expectClose(named(tables.tests, 'age').interactions, [interaction], 1e-6);
  expectClose(
    estimates(named(tables.crude, 'town')).map(({ estimate }) => estimate),
    crudeTown,
  );
  const table = blockOf(result, 'table-2').rows;
  // Neither has an adjusted odds ratio that could be read as holding everywhere.
  for (const label of ['age', 'yes', 'no']) expect(table.find(([own]) => own === label)[4]).toBe('');
  expect(table.map(([label]) => label)).toEqual(
    expect.arrayContaining(['yes vs no, where age = 60', 'p for interaction with age', 'dose, per doubling']),
  );
});

test('a spline is one row, has a curve for each level that it interacts with, and stays out of the forest plot', async () => {
  const result = await fitTo(rows, 'ill ~ rcs(age, 5) * smoker + town', {
    with: ['tables'],
    references: [{ column: 'age', level: '40' }],
  });
  const { smokers, ...tests } = answers.spline;
  expectClose(result.splines[0], tests, 1e-6);
  expectClose(result.splines[0].lines[1].atKnots, smokers, 1e-6);
  expect(JSON.stringify([blockOf(result, 'table-2').rows, blockOf(result, 'forest')])).not.toContain('rcs');
  expect(result.notices).toEqual([]);
});

test('a square is a curve too, even through a derived column', async () => {
  const derived = await fitTo(
    rows,
    'ill ~ age + sq + town',
    {},
    { steps: [{ kind: 'derive', name: 'sq', expression: 'age^2' }] },
  );
  const { splines } = await fitTo(rows, 'ill ~ age + I(age^2) + town');
  for (const own of [splines, derived.splines]) expectClose(own[0], answers.square, 1e-6);
  expectClose(
    derived.splines[0].lines[0].curve.map(({ estimate }) => estimate),
    splines[0].lines[0].curve.map(({ estimate }) => estimate),
  );
});

test('ordered levels have a test for trend, in their own order, and mere codes do not', async () => {
  const { tables } = await fitTo(
    rows,
    'ill ~ age + grade',
    { with: ['tables'] },
    { steps: [{ kind: 'order', column: 'grade', levels: ['low', 'middle', 'high', 'top'] }] },
  );
  expectClose(named(tables.tests, 'grade').trend, answers.trend, 1e-6);
  const trendOf = async (more) =>
    named((await fitTo(rows, 'ill ~ C(copies)', { with: ['tables'], ...more })).tables.tests, 'copies').trend;
  expect([await trendOf({}), (await trendOf({ exposure: 'copies' })).df]).toEqual([undefined, 1]);
});

test('a 0/1 predictor has its own events and cases', async () => {
  const coded = rows.map((row) => ({ ...row, smoker: Number(row.smoker === 'yes') }));
  const ones = coded.filter(({ smoker }) => smoker);
  const table = blockOf(await fitTo(coded, 'ill ~ age + smoker', { with: ['tables'] }), 'table-2');
  expect(table.rows.at(-1).slice(0, 2)).toEqual(['1', `${ones.filter(({ ill }) => ill).length}/${ones.length}`]);
});

test('subgroups follow clustered errors', async () => {
  const { subgroups } = await fitTo(rows, 'ill ~ age + town + smoker', {
    exposure: 'smoker',
    subgroups: ['town'],
    se: 'cluster',
    cluster: 'clinic',
  });
  expectClose(subgroups[0].interaction.chiSquare, answers.subgroups.chiSquare, 1e-6);
  expectClose(
    subgroups[0].levels.map(({ coefficients }) => coefficients[0]),
    answers.subgroups.levels,
    1e-6,
  );
});

test('a subgroup with no events, or without the reference level, is not estimable and says so', async () => {
  const thin = rows
    .filter(({ choice, town }) => choice !== 'bus' || town !== 'East')
    .map((row) => (row.choice === 'walk' ? { ...row, ill: 0 } : row));
  const result = await fitTo(thin, 'ill ~ age + town', { exposure: 'town', subgroups: ['choice'] });
  expect(
    result.subgroups[0].levels.map(({ coefficients }) => coefficients.map(({ estimate }) => Number.isNaN(estimate))),
  ).toEqual([
    [true, true],
    [false, false],
    [true, true],
  ]);
  expect(blockOf(result, 'subgroups').rows.at(-1)).toContain('Not estimable');
});

test.each([
  [{ exposure: 'dose', subgroups: ['town'] }, 'ill ~ age', 'not a predictor'],
  [{ exposure: 'age', subgroups: ['town'] }, 'ill ~ rcs(age, 3)', 'one odds ratio'],
  [{ exposure: 'age', subgroups: ['town'] }, 'ill ~ age * smoker', 'one odds ratio'],
  [{ exposure: 'age', subgroups: ['dose'] }, 'ill ~ age', 'Bin or pool'],
])('subgroups %j of %s are refused with the reason', async (settings, formula, reason) => {
  expect(messageOf(await fitTo(rows, formula, settings), 'options')).toContain(reason);
});

test("pairs have Holm's adjustment, risks are standardised through interactions, and deviances count rows of trials", async () => {
  const { pairwise } = await fitTo(rows, 'ill ~ age + town + smoker', { with: ['pairwise'] });
  expectClose(
    pairwise.slice(0, 3).map(({ holm }) => holm),
    answers.holm,
    1e-6,
  );
  const [smoker] = (await fitTo(rows, 'ill ~ age * smoker + town', { with: ['risk-ratios'] })).riskRatios;
  expectClose({ ratio: smoker, difference: smoker.difference }, answers.risk, 1e-5);
  expectClose(await fitTo(rows, 'hits ~ age + town', { trials: 'trials' }), answers.groupedDeviance);
});

test.each(['multinomial', 'ordinal'])(
  'in a %s model, a pair or a stated value is the coefficient with that reference',
  async (family) => {
    const levels = family === 'ordinal' ? ['low', 'middle', 'high', 'top'] : null;
    const { oddsRatios, pairwise } = await fitTo(rows, 'grade ~ age * smoker + town', {
      family,
      levels,
      with: ['pairwise'],
      at: [{ column: 'age', values: [50] }],
    });
    const { coefficients } = await fitTo(rows, 'grade ~ I(age - 50) * smoker + town', {
      family,
      levels,
      references: [{ column: 'town', level: 'North' }],
    });
    const direct = (term) =>
      coefficients.filter((own) => own.term === term).map(({ estimate, se }) => ({ estimate, se }));
    expectClose(oddsRatios.filter(({ name }) => name === 'smoker').flatMap(estimates), direct('smoker[yes]'), 1e-6);
    expectClose(
      pairwise.filter(({ term }) => term === 'town[West] - town[North]'),
      direct('town[West]'),
      1e-6,
    );
  },
);

test('an empty cell of an interaction has no odds ratio, whichever cell it is', async () => {
  for (const [town, smoker] of [
    ['West', 'yes'],
    ['East', 'no'],
    ['North', 'no'],
  ]) {
    const { oddsRatios } = await fitTo(
      rows.filter((row) => row.town !== town || row.smoker !== smoker),
      'ill ~ town * smoker',
    );
    const lost = named(oddsRatios, 'smoker').ratios.filter(({ estimate }) => Number.isNaN(estimate.estimate));
    expect(lost.map(({ where }) => where[0].value)).toEqual([town]);
  }
});

test('Table 1 has the tests of R, and the test that suits how each column is shown', async () => {
  const by = (column, more = {}) => describe(contextOf(rows, { describe: { by: column, tests: true, ...more } }));
  const towns = await by('town');
  const smokers = await by('smoker');
  expectClose(
    {
      welch: named(towns.comparisons, 'dose').welch.p,
      kruskal: named(towns.comparisons, 'age').rank.p,
      smd: named(towns.comparisons, 'age').smd,
      wilcoxon: named(smokers.comparisons, 'age').rank.p,
      t: named(smokers.comparisons, 'dose').welch.p,
    },
    answers.groups,
  );
  const shown = async (summary) =>
    presentDescription(await by('smoker', { columns: ['age', 'dose'], summary })).sections[1].blocks[0];
  const usual = await shown(null);
  expect(usual.rows.map((row) => [row[0], row.at(-2)])).toEqual([
    ['age, mean (SD)', expect.stringMatching(/ᵃ$/)],
    ['dose, median (IQR)', expect.stringMatching(/ᵇ$/)],
  ]);
  expect(usual.notes[0]).toContain("ᵃWelch's t-test. ᵇWilcoxon rank-sum test.");
  expect((await shown('mean')).rows[1].at(-2)).toBe(`${answers.groups.t.toFixed(3)}ᵃ`);
});

test('with frequencies, every table is that of the rows written out', async () => {
  const settings = { with: ['tables', 'pairwise', 'risk-ratios'], exposure: 'smoker', subgroups: ['town'] };
  const pick = ({ tables, oddsRatios, splines, subgroups, pairwise, riskRatios }) => ({
    tables,
    oddsRatios,
    splines,
    subgroups,
    pairwise,
    riskRatios,
  });
  const formula = 'ill ~ rcs(age, 4) + dose * town + smoker';
  expectClose(
    pick(await fitTo(rows, formula, { ...settings, weights: 'copies' })),
    pick(await fitTo(repeatRows(rows, 'copies'), formula, settings)),
    1e-6,
  );
});

test("Student's t and F agree with R", () => {
  expectClose(
    { t95: [1, 2.5, 9, 400].map(t95), f: [fTail(0.2, 1, 3), fTail(3, 4, 11.5), fTail(40, 7, 900)] },
    answers.tails,
    1e-10,
  );
});

test('Table 1 counts two codes as levels', async () => {
  const tableOf = async (codes) =>
    (
      await fitTo(
        study().map((row) => ({ ...row, sex: codes[Number(row.smoker === 'yes')] })),
        'ill ~ sex',
        { with: ['tables'] },
      )
    ).tables.comparisons;
  expect(await tableOf([1, 2])).toEqual(await tableOf(['a', 'b']));
});
