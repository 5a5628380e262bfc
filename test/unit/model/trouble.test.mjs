import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare } from '../../../src/core/analyses/compare/compute';
import { crosstab } from '../../../src/core/analyses/crosstab/compute';
import { byTerm, codesOf, contextOf, expectClose, fitTo, refusalOf } from '../../support/lab.mjs';
import { generate, separatedStudy, study } from '../../support/tables.mjs';

const rows = study(300);
const messageOf = ({ notices }, code) => notices.find((notice) => notice.code === code)?.message;

/**
 * For two predictors on a small grid, by brute force: a case is separated if some line through two grid points has
 * every case on or beyond its own side and that case strictly so. Such lines are the edges of the cone of directions.
 */
function separationOf(cases) {
  const grid = [0, 1, 2, 3].flatMap((a) => [0, 1, 2, 3].map((b) => [a, b]));
  const margins = grid.flatMap(([a, b]) =>
    grid.map(([c, d]) => cases.map(({ u, v, y }) => (2 * y - 1) * ((c - a) * (v - b) - (d - b) * (u - a)))),
  );
  const valid = margins.filter((own) => own.every((margin) => margin >= 0));
  const separated = cases.filter((_, at) => valid.some((own) => own[at] > 0)).length;
  return separated === 0 ? null : separated === cases.length ? 'complete' : 'quasi-complete';
}

describe('separation', () => {
  test('is found exactly when brute force finds it', async () => {
    const seen = new Set();
    const point = fc.record({ y: fc.nat(1), u: fc.nat(3), v: fc.nat(3) });
    await fc.assert(
      fc.asyncProperty(
        fc.array(point, { minLength: 4, maxLength: 12 }),
        fc.constantFrom(1, 1e-4, 1e5),
        async (cases, unit) => {
          fc.pre(new Set(cases.map(({ y }) => y)).size === 2);
          const result = await fitTo(
            cases.map((own) => ({ ...own, u: (own.u + 7) * unit })),
            'y ~ u + v',
            {},
            { reading: { headerLine: 1 } },
          );
          fc.pre(result.aliased.length === 0);
          expect([result.separation, codesOf(result).includes('not-converged')]).toEqual([separationOf(cases), false]);
          seen.add(result.separation);
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
    expect(seen.size).toBe(3);
  });

  test('is not declared for a steep slope that is finite', async () => {
    const steep = Array.from({ length: 2000 }, (_, x) => ({ x: x / 1e4, y: Number(x >= 1000) }));
    [steep[999].y, steep[1000].y] = [1, 0];
    const result = await fitTo(steep, 'y ~ x');
    expect(result).toMatchObject({ separation: null, converged: true });
    expect(result.coefficients[1].estimate).toBeGreaterThan(1e4);
  });

  test('when complete, leaves no estimate, however narrow the gap', async () => {
    const data = generate(20_000, 1, ({ normal }) => ({ a: normal(), b: normal() })).map((row) => ({
      ...row,
      y: Number(row.a + 2 * row.b > 0.5),
    }));
    const result = await fitTo(data, 'y ~ a + b');
    expect(result).toMatchObject({ separation: 'complete', infiniteTerms: ['(Intercept)', 'a', 'b'], accuracy: 1 });
    expect(result.coefficients.every(({ estimate, se }) => Number.isNaN(estimate) && Number.isNaN(se))).toBe(true);
  });

  test('names a separated reference level as the cause', async () => {
    const result = await fitTo(separatedStudy(), 'ill ~ age + town', {
      references: [{ column: 'town', level: 'West' }],
    });
    expect(result.infiniteTerms).toEqual(['(Intercept)', 'town[East]', 'town[North]']);
    expect(messageOf(result, 'separation')).toContain('every row with town = West (the reference level) has ill = 0');
    expectClose(
      byTerm(result.coefficients, 'se').age,
      byTerm((await fitTo(separatedStudy(), 'ill ~ age + town')).coefficients, 'se').age,
    );
  });

  test('is ended by each of the remedies that it offers', async () => {
    const { options, notices } = await fitTo(separatedStudy(), 'ill ~ age + town');
    expect(notices[0].remedies).toHaveLength(3);
    for (const { edit } of notices[0].remedies) {
      expect(
        (await fitTo(separatedStudy(), options.formula, edit.change, { steps: edit.step && [edit.step] })).status,
      ).toBe('converged');
    }
  });

  test('is found in a cell of an interaction, and by a number', async () => {
    const data = rows.map((row) => (row.town === 'East' && row.smoker === 'no' ? { ...row, ill: 0 } : row));
    expect(await fitTo(data, 'ill ~ age + town * smoker')).toMatchObject({
      separation: 'quasi-complete',
      infiniteTerms: expect.not.arrayContaining(['age']),
    });
    const marked = rows.map((row, at) => ({ ...row, marker: row.ill && at % 9 === 0 ? at + 1 : 0 }));
    expect((await fitTo(marked, 'ill ~ age + marker')).infiniteTerms).toEqual(['marker']);
  });

  test('is named for the other families, and for an ascent', async () => {
    const data = separatedStudy().map((row) =>
      row.town === 'West' ? { ...row, grade: 'low', choice: row.choice === 'car' ? 'bus' : row.choice } : row,
    );
    expect((await fitTo(data, 'choice ~ age + town', { family: 'multinomial' })).infiniteTerms).toEqual([
      'car: town[West]',
    ]);
    expect(
      (await fitTo(data, 'grade ~ age + town', { family: 'ordinal', levels: ['low', 'middle', 'high', 'top'] }))
        .infiniteTerms,
    ).toEqual(['town[West]']);
    expect(await fitTo(data, 'ill ~ age + town', { method: 'gradient' })).toMatchObject({
      converged: false,
      infiniteTerms: ['town[West]'],
    });
    const banded = rows.map((row) => ({ ...row, band: Math.floor(row.age / 20) }));
    for (const family of ['multinomial', 'ordinal'])
      expect((await fitTo(banded, 'band ~ age + dose', { family })).separation).toBe('complete');
    const partly = rows.map((row) => ({ ...row, choice: row.age > 60 ? 'taxi' : row.choice }));
    expect((await fitTo(partly, 'choice ~ age', { family: 'multinomial' })).infiniteTerms).toEqual([
      'taxi: (Intercept)',
      'taxi: age',
    ]);
  });
});

describe('other trouble', () => {
  test('aliased and constant columns are named and left out', async () => {
    const result = await fitTo(
      rows.map((row) => ({ ...row, months: 12 * row.age + 3, one: 5, same: 'x' })),
      'ill ~ age + months + one + same',
    );
    expect([result.aliased, Object.keys(byTerm(result.coefficients))]).toEqual([
      ['months', 'one'],
      ['(Intercept)', 'age'],
    ]);
    expect(
      codesOf(result)
        .filter((code) => /aliased|constant/.test(code))
        .sort(),
    ).toEqual(['aliased', 'constant-column', 'constant-column']);
    expect(
      (
        await fitTo(
          rows.map((row) => ({ ...row, twice: 2 * row.age })),
          'choice ~ age + twice',
          { family: 'multinomial' },
        )
      ).aliased,
    ).toEqual(['twice']);
  });

  test('an unconverged fit has no errors, p-values or criteria', async () => {
    const result = await fitTo(rows, 'ill ~ age + town', { iterations: 1 });
    expect(result).toMatchObject({
      converged: false,
      aic: NaN,
      modelTest: { p: NaN },
      coefficients: { 1: { se: NaN, p: NaN } },
    });
    expect(codesOf(result)).toContain('not-converged');
  });

  test('an ID column is refused by name, left out of a dot, or pointed out if it is a number', async () => {
    const data = rows.map(({ ill, age }, at) => ({ ill, age, who: `p${at}`, row: at + 1 }));
    expect((await refusalOf(fitTo(data, 'ill ~ who'))).code).toBe('id-column');
    const { formula, notices } = await fitTo(data, 'ill ~ .');
    expect([formula, notices.filter(({ code }) => code === 'id-column').length]).toEqual(['ill ~ age + row', 2]);
  });

  test.each([
    ['ill ~ age', {}, [{ kind: 'filter', condition: 'ill == 1' }], /“ill” is “1” on every row/],
    ['choice ~ age', {}, [], /multinomial.*ordinal.*against the rest/],
    ['dose ~ age', {}, [], /too many different values/],
    ['ill ~ ill + age', {}, [], /is the outcome/],
    ['ill ~ log(age - 30)', {}, [], /no finite value on line \d+, where age = /],
    ['ill ~ age', { weights: 'dose' }, [], /line 2.*survey weights/],
    ['trials ~ age', { trials: 'hits' }, [], /successes/],
    ['ill ~ age', { event: '2' }, [], /has no value “2”/],
    ['ill ~ age', {}, [{ kind: 'filter', condition: 'age > 200' }], /No rows are left.*300 by the filter/],
    ['choice ~ age', { family: 'multinomial', method: 'firth' }, [], /only by the Newton method/],
    ['grade ~ age', { family: 'ordinal', levels: ['low', 'top'] }, [], /leaves out/],
    ['ill ~ age', { lambda: 0.1, se: 'hc0' }, [], /no standard errors/],
  ])('%s with %j is refused', async (formula, options, steps, message) =>
    expect((await refusalOf(fitTo(rows, formula, options, { steps }))).message).toMatch(message),
  );
});

describe('mistakes that other tools have shipped', () => {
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
      ['empty-reference'],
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
      for (let seed = 0; seed < 40; seed++) {
        for (const { p, oddsRatioLow, oddsRatioHigh } of (await fitTo(study(35, seed), 'ill ~ age + smoker', options))
          .coefficients)
          expect(p < 0.05).toBe(oddsRatioLow > 1 || oddsRatioHigh < 1);
      }
    },
  );

  test("case numbers are the file's lines, whatever was dropped", async () => {
    const data = rows.map((row, at) =>
      at === 200 ? { ...row, dose: 90, ill: 0 } : at % 7 ? row : { ...row, dose: '' },
    );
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
});

test('sentences stay true under transforms, units and interactions', async () => {
  const { coefficients } = await fitTo(
    rows,
    'ill ~ age * smoker + log(dose) + copies + I(copies^2)',
    {},
    { steps: [{ kind: 'rescale', column: 'age', per: 10 }] },
  );
  const [reading, estimate] = [byTerm(coefficients, 'reading'), byTerm(coefficients)];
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
