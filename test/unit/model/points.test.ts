import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sigmoid } from '../../../scripts/random.mjs';
import { fitView } from '../../../src/core/analyses/fit/present';
import { predictCase } from '../../../src/core/analyses/predict/compute';
import { codesOf, contextOf, expectClose, fitTo, messageOf, refusalOf } from '../../support/lab';
import { scoreWith, train } from '../../support/scoring';
import { generate, repeatRows, study } from '../../support/tables.mjs';

const rows = study();
const total = (values) => values.reduce((a, b) => a + b, 0);

/** As a reader would: between the two nearest ticks. */
function between(pairs, x) {
  const at = pairs.findIndex(([own], k) => k > 0 && (own - x) * (pairs[k - 1][0] - x) <= 0);
  return at === -1
    ? undefined
    : pairs[at - 1][1] +
        ((x - pairs[at - 1][0]) * (pairs[at][1] - pairs[at - 1][1])) / (pairs[at][0] - pairs[at - 1][0]);
}

function readOff(rulers, row) {
  const found = {};
  for (const { label, ticks } of rulers.slice(1, -2)) {
    const [name, ...conditions] = label.replace(/log\((\w+)\)/, '$1').split(', ');
    if (conditions.some((own) => own.includes(' = ') && row[own.split(' = ')[0]] !== own.split(' = ')[1])) continue;
    found[name] ??=
      typeof row[name] === 'number'
        ? between(
            ticks.map((tick) => [Number(tick.label), tick.place]),
            row[name],
          )
        : ticks.find((tick) => tick.label === row[name]).place;
  }
  const [totals, risks] = rulers.slice(-2);
  const place = (100 * total(Object.values(found))) / Number(totals.ticks.at(-1).label);
  const logits = risks.ticks
    .map((tick) => [tick.place, Math.log(tick.label / (1 - tick.label))])
    .sort(([a], [b]) => a - b);
  return sigmoid(between(logits, place));
}

test.each([
  ['ill ~ age + log(dose) + town + smoker'],
  ['ill ~ rcs(dose, 5) + rcs(age, 4) * smoker + town'],
  ['ill ~ age + I(age^2) + town * smoker + dose', { lambda: 0.001 }],
  ['ill ~ age:town + dose', {}, { steps: [{ kind: 'rescale', column: 'age', per: 10 }] }],
])("points read off the nomogram of %s give the model's probability", async (formula, model = {}, settings = {}) => {
  const context = contextOf(rows, { ...settings, models: [{ formula, ...model }] });
  const [spec] = context.analysis.models;
  for (const row of rows.slice(0, 25)) {
    const typedCase = ['age', 'dose', 'town', 'smoker'].map((name) => ({ name, value: String(row[name]) }));
    const { probability } = (await predictCase(context, spec, typedCase)).prediction.classes[1];
    const { report } = await fitView({ ...context, typedCase }, spec, 'points');
    const [{ diagram, notes }] = report.sections.at(-1).blocks;
    expect(Math.abs(readOff(diagram.rulers, row) - probability)).toBeLessThan(0.005);
    expect(notes[0]).toContain(`a probability of ${probability.toFixed(3)}`);
  }
});

test.each([
  ['ill ~ age * dose', 'two numbers, as among “age”, “dose”'],
  ['ill ~ age * clinic', 'no room for all the levels'],
  ['ill ~ age + offset(dose / 10)', 'an offset'],
])('the nomogram of %s is refused by name', async (formula, words) => {
  const result = await fitTo(rows, formula, { with: ['nomogram'] });
  expect([result.nomogram, messageOf(result, 'no-points')]).toEqual([undefined, expect.stringContaining(words)]);
});

test('automatic bins are monotonic, hold 5% each, keep gaps and codes apart, and ignore the order and grouping of rows', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom(1e-6, 1, 1e7), fc.boolean(), async (seed, unit, isCount) => {
      const data = generate(400, seed, ({ uniform, normal, below }) => {
        const x = isCount ? Math.max(0, below(9) - 4) : normal();
        return {
          y: Number(uniform() < sigmoid(x * (seed % 2 ? 1 : -1))),
          x: [-999, ''][below(25)] ?? x * unit,
          n: 1 + below(3),
        };
      });
      const settings = { bins: [{ column: 'x', cuts: null, special: [-999], groups: null }] };
      const reading = { columns: [{ source: 'x', keep: ['-999'] }] };
      const {
        bins: [{ bins }],
        weightTotal,
      } = await fitTo(data, 'y ~ woe(x)', { ...settings, weights: 'n' }, reading);
      const ranges = bins.slice(0, -2);
      expect(bins.slice(-2).map(({ kind }) => kind)).toEqual(['code', 'missing']);
      expect(Math.min(...ranges.map(({ events, others }) => events + others))).toBeGreaterThanOrEqual(
        0.05 * weightTotal,
      );
      const rates = ranges.map(({ events, others }) => events / (events + others));
      expect(rates).toEqual(rates.toSorted((a, b) => (seed % 2 ? a - b : b - a)));
      expect((await fitTo(repeatRows(data, 'n').reverse(), 'y ~ woe(x)', settings, reading)).bins[0].bins).toEqual(
        bins,
      );
    }),
    { numRuns: 20, seed: 2 },
  );
});

test('small levels share a bin unless they are grouped by hand, and an empty cell gets a half', async () => {
  const data = rows.map((row, at) => (at < 6 ? { ...row, town: 'Isle', ill: 0 } : row));
  const binsWith = async (bins) => (await fitTo(data, 'ill ~ woe(town)', { bins })).bins[0].bins;
  expect((await binsWith([])).map(({ levels }) => levels)).toContainEqual(['Isle', 'West']);
  const given = await binsWith([{ column: 'town', cuts: null, special: [], groups: [['East', 'West']] }]);
  const events = total(data.map(({ ill }) => ill));
  expect(given.map(({ levels }) => levels.join())).toEqual(['East,West', 'Isle', 'North']);
  expectClose(given[1].woe, Math.log(0.5 / events / (6.5 / (600 - events))));
});

test('scores follow the scale, add up from the card, and come with reasons and drift', async () => {
  const scale = { baseScore: 500, baseOdds: 2, pdo: 40, reasons: 2 };
  const { model, fitted } = await train(rows, { formula: 'ill ~ woe(age) + woe(dose) + woe(town)', ...scale });
  const scored = await scoreWith(model, [...rows, { ...rows[0], town: 'Rome' }, { ...rows[0], age: '' }]);
  const { basePoints, characteristics, training } = fitted.scorecard;
  for (const row of scored.rows.slice(0, 600)) {
    const parts = characteristics.map(({ column, bins }) => {
      const { points } = bins.find(({ levels, below }) =>
        levels ? levels.includes(row[column]) : below === null || Number(row[column]) < below,
      );
      return { column, points, shortfall: Math.max(...bins.map((bin) => bin.points)) - points };
    });
    expect(Number(row.score)).toBe(basePoints + total(parts.map(({ points }) => points)));
    expect(
      Math.abs(row.score - (500 + 40 * Math.log2((1 - row.probability) / row.probability / 2))),
    ).toBeLessThanOrEqual(2);
    const reasons = parts
      .sort((a, b) => b.shortfall - a.shortfall)
      .map(({ column, shortfall }) => (shortfall > 0 ? column : ''));
    expect([row.reason_1, row.reason_2]).toEqual(reasons.slice(0, 2));
  }
  expect(scored.rows.slice(600).map(({ score, note }) => [score, note])).toEqual([
    ['', 'Level not seen in training in town: Rome'],
    ['', 'Missing value in age'],
  ]);
  expectClose([scored.scoreDrift, scored.scoreBands], [0, training]);
  expect(
    (
      await scoreWith(
        model,
        rows.filter(({ age }) => age > 55),
      )
    ).scoreDrift,
  ).toBeGreaterThan(0.25);
});

test('a weight of evidence is refused where it has no meaning, and a mixed model gets no card', async () => {
  expect((await refusalOf(fitTo(rows, 'grade ~ woe(age)', { family: 'multinomial' }))).message).toContain(
    'only to a binary outcome',
  );
  expect(
    (
      await refusalOf(
        fitTo(rows, 'ill ~ woe(town)', { bins: [{ column: 'town', cuts: [1], special: [], groups: null }] }),
      )
    ).code,
  ).toBe('not-numeric');
  const mixed = await fitTo(rows, 'ill ~ woe(age) + town');
  expect([mixed.scorecard, mixed.informationValues.map(({ name }) => name)]).toEqual([undefined, ['age', 'town']]);
  expect(codesOf(mixed)).toContain('no-points');
});

test('whole numbers are cut at whole numbers', async () => {
  const cuts = [];
  for (const seed of [1, 2, 3, 4, 5, 6]) {
    const { bins } = await fitTo(study(337, seed), 'ill ~ woe(age)');
    cuts.push(...bins[0].bins.flatMap(({ below }) => below ?? []));
  }
  expect(cuts.length).toBeGreaterThan(10);
  expect(cuts.filter((cut) => !Number.isInteger(cut))).toEqual([]);
});
