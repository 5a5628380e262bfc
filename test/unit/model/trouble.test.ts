import { expect, test } from 'vitest';

import { byTerm, codesOf, expectClose, fitTo, messageOf, refusalOf } from '../../support/lab';
import { study } from '../../support/tables.mjs';

const rows = study(300);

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

test('a constant or aliased column has no marginal effect', async () => {
  const data = rows.map((row) => ({ ...row, months: 12 * row.age, five: 5, six: 6 }));
  const { marginalEffects } = await fitTo(data, 'ill ~ age + months + five + log(six)', { with: ['margins'] });
  expect(marginalEffects.map(({ term }) => term)).toEqual(['age']);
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
  const dotted = await fitTo(data, 'ill ~ .');
  expect([dotted.formula, messageOf(dotted, 'id-column')]).toEqual([
    'ill ~ age',
    expect.stringMatching(/“who”, “row”/),
  ]);
  expect(messageOf(await fitTo(data, 'ill ~ age + row'), 'id-column')).toMatch(/“row” looks like/);
});

test.each([
  [
    'ill ~ age',
    {},
    [{ kind: 'filter', condition: 'ill == 1' }],
    /^The filter “ill == 1” drops the rows with another value of “ill”/,
  ],
  ['choice ~ age', {}, [], /multinomial.*ordinal.*against the rest/],
  ['dose ~ age', {}, [], /too many different values/],
  ['ill ~ ill + age', {}, [], /is the outcome/],
  ['ill ~ log(age - 30)', {}, [], /no finite value on line \d+, where age = /],
  ['ill ~ age', { weights: 'dose' }, [], /line 2.*survey weights/],
  ['trials ~ age', { trials: 'hits' }, [], /successes/],
  ['ill ~ age', { event: '2' }, [], /has no value “2”/],
  ['ill ~ age', {}, [{ kind: 'filter', condition: 'age > 200' }], /No rows are left.*300 by the filter/],
  ['choice ~ age', { family: 'multinomial', method: 'firth' }, [], /Firth.*only to a binary outcome/],
  ['grade ~ age', { family: 'ordinal', levels: ['low', 'top'] }, [], /leaves out/],
  ['ill ~ age', { lambda: 0.1, se: 'hc0' }, [], /no standard errors/],
])('%s with %j is refused', async (formula, options, steps, message) =>
  expect((await refusalOf(fitTo(rows, formula, options, { steps }))).message).toMatch(message),
);

test.each([
  ['ill', { interval: 'profile' }],
  ['ill', { method: 'firth' }],
  ['choice', { family: 'multinomial' }],
  ['grade', { family: 'ordinal', levels: ['low', 'middle', 'high', 'top'] }],
])('powers of the year fit %s with %j as well as when they are centred', async (outcome, options) => {
  const data = rows.map((row) => ({ ...row, year: 1950 + row.age }));
  const [raw, centred] = await Promise.all(
    ['year', '(year - 2000)'].map((x) =>
      fitTo(data, `${outcome} ~ town + year + I(${x}^2) + I(${x}^3) + I(${x}^4)`, { ...options, with: ['term-tests'] }),
    ),
  );
  const unchanged = ({ logLik, penalizedLogLik, aliased, coefficients, termTests }) => {
    const { estimate, se, ciLow, p } = coefficients.at(-1);
    return [logLik, penalizedLogLik, aliased, estimate / se, ciLow / se, 1e9 * se, p, termTests.at(-1).chiSquare];
  };
  expectClose(unchanged(raw), unchanged(centred), 1e-5);
  expect(codesOf(raw)).toContain('nearly-aliased');
});

test.each([{}, { method: 'firth' }, { interval: 'profile', with: ['term-tests'] }])(
  'with %j, an offset in the hundreds only moves the coefficients that it is made of',
  async (options) => {
    const data = rows.map((row) => ({ ...row, known: 300 + 7 * row.age }));
    const plain = await fitTo(data, 'ill ~ age + town', options);
    const moved = await fitTo(data, 'ill ~ age + town', { ...options, offset: 'known' });
    expectClose(
      moved.coefficients.map(({ estimate }, j) => estimate + ([300, 7][j] ?? 0)),
      plain.coefficients.map(({ estimate }) => estimate),
      1e-7,
    );
  },
);
