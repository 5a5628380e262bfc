import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { byTerm, codesOf, expectClose, fitTo, messageOf } from '../../support/lab';
import { generate, separatedStudy, study } from '../../support/tables.mjs';

const rows = study(300);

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
    steep[999].y = 1;
    steep[1000].y = 0;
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
