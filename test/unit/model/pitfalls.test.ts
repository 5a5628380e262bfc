// Mistakes that other tools have shipped.
import { expect, test } from 'vitest';
import { compare } from '../../../src/core/analyses/compare/compute';
import { crosstab } from '../../../src/core/analyses/crosstab/compute';
import { byTerm, codesOf, contextOf, expectClose, fitTo, messageOf } from '../../support/lab';
import { study } from '../../support/tables.mjs';

const rows = study(300);

test.each([
  ['False', 'True'],
  ['no', 'Yes'],
  ['否', '是'],
  ['-1', '1'],
  ['N', 'Y'],
])('an outcome of %s and %s flips no sign', async (no, yes) => {
  const result = await fitTo(
    rows.map((row) => ({ ...row, ill: row.ill ? yes : no })),
    'ill ~ age',
  );
  expect([result.event, codesOf(result)]).toEqual([yes, []]);
  expectClose(byTerm(result.coefficients), byTerm((await fitTo(rows, 'ill ~ age')).coefficients));
});

test('an assumed event is said to be assumed', async () => {
  expect(
    messageOf(
      await fitTo(
        rows.map((row) => ({ ...row, ill: row.ill + 1 })),
        'ill ~ age',
      ),
      'event-assumed',
    ),
  ).toContain('“2”');
});

test('a new reference level changes the label with the number', async () => {
  const first = byTerm((await fitTo(rows, 'ill ~ town')).coefficients);
  const { coefficients, references } = await fitTo(rows, 'ill ~ town', {
    references: [{ column: 'town', level: 'West' }],
  });
  expectClose(byTerm(coefficients), {
    'town[East]': -first['town[West]'],
    'town[North]': first['town[North]'] - first['town[West]'],
  });
  expect([references[0].level, coefficients[1].reading]).toEqual([
    'West',
    expect.stringContaining('town = East instead of West'),
  ]);
});

test('a reference level that a filter or missing values empty is replaced, aloud', async () => {
  const result = await fitTo(
    rows.map((row) => (row.town === 'West' ? { ...row, age: '' } : row)),
    'ill ~ age + town',
    { references: [{ column: 'town', level: 'West' }] },
  );
  expect([Object.keys(byTerm(result.coefficients)), codesOf(result)]).toEqual([
    ['(Intercept)', 'age', 'town[North]'],
    ['empty-reference', 'many-dropped'],
  ]);
  const single = await fitTo(
    rows,
    'ill ~ age * town',
    {},
    { steps: [{ kind: 'filter', condition: 'town == "North"' }] },
  );
  expect([single.coefficients.length, codesOf(single)]).toEqual([2, expect.arrayContaining(['constant-column'])]);
});

test("Nagelkerke's R² does not depend on the number of rows", async () => {
  const many = await fitTo(
    rows.map((row) => ({ ...row, copies: 10_000 })),
    'ill ~ age',
    { weights: 'copies' },
  );
  expectClose(many.nagelkerke, (await fitTo(rows, 'ill ~ age')).nagelkerke);
});

test.each([{}, { interval: 'profile' }, { method: 'firth' }, { se: 'hc1' }])(
  'with %j, an interval excludes 1 exactly when p is below 0.05',
  async (options) => {
    const verdicts = [];
    for (let seed = 0; seed < 40; seed++) {
      const { coefficients, infiniteTerms } = await fitTo(study(35, seed), 'ill ~ age + smoker', options);
      for (const { p, oddsRatioLow, oddsRatioHigh } of coefficients.filter(
        ({ term }) => !infiniteTerms.includes(term),
      )) {
        expect([p, oddsRatioLow, oddsRatioHigh].filter((value) => !(value >= 0))).toEqual([]);
        expect(p < 0.05).toBe(oddsRatioLow > 1 || oddsRatioHigh < 1);
        verdicts.push(p < 0.05);
      }
    }
    expect(new Set(verdicts).size).toBe(2);
  },
);

test("case numbers are the file's lines, whatever was dropped", async () => {
  const data = rows.map((row, at) => (at === 200 ? { ...row, dose: 90, ill: 0 } : at % 7 ? row : { ...row, dose: '' }));
  expect((await fitTo(data, 'ill ~ dose', { with: ['diagnostics'] })).diagnostics.influence[0].line).toBe(202);
});

test('nothing is added to a zero cell', async () => {
  const result = await crosstab(
    contextOf(`y,g\n${'0,a\n1,a\n0,b\n'.repeat(12)}`, { crosstab: { row: 'y', column: 'g' } }),
  );
  expect([result.oddsRatio, codesOf(result)]).toEqual([
    { estimate: 0, ciLow: NaN, ciHigh: NaN },
    ['small-expected', 'zero-cell'],
  ]);
});

test('models are compared on the rows that they share', async () => {
  const data = rows.map((row, at) => (at % 5 ? row : { ...row, dose: '' }));
  const { rowsUsed, models } = await compare(
    contextOf(data, {
      models: [
        { name: 'a', formula: 'ill ~ age' },
        { name: 'b', formula: 'ill ~ age + dose' },
      ],
    }),
  );
  expect(rowsUsed).toBe(240);
  expectClose(
    models[0].logLik,
    (
      await fitTo(
        data.filter(({ dose }) => dose !== ''),
        'ill ~ age',
      )
    ).logLik,
  );
});

test('sentences stay true under transforms, units and interactions', async () => {
  const { coefficients } = await fitTo(
    rows,
    'ill ~ age * smoker + log(dose) + copies + I(copies^2)',
    {},
    { steps: [{ kind: 'rescale', column: 'age', per: 10 }] },
  );
  const reading = byTerm(coefficients, 'reading');
  const estimate = byTerm(coefficients);
  expect(reading.age).toMatch(/^Where smoker = no.*raising age by 10 multiplies the odds of ill = 1 by/);
  expect(reading['smoker[yes]']).toMatch(/^Where age = 0/);
  expect(reading['log(dose)']).toContain(
    `doubling dose multiplies the odds of ill = 1 by ${(2 ** estimate['log(dose)']).toPrecision(3)}`,
  );
  expect(reading['age:smoker[yes]']).toMatch(
    /smoker = yes instead of no multiplies the odds ratio for raising age by 10/,
  );
  expect(reading.copies).toMatch(/no reading alone/);
});
