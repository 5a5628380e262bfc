// Each short cut for large or wide data, against the long way round.
import { expect, test } from 'vitest';
import { sigmoid } from '../../../scripts/random.mjs';
import { tableOf } from '../../../src/core/analyses/context';
import { crosstab } from '../../../src/core/analyses/crosstab/compute';
import { fit } from '../../../src/core/analyses/fit/compute';
import { fitOf, inferenceOf } from '../../../src/core/analyses/fit/fitted';
import { Engine } from '../../../src/core/engine/engine';
import { firthEstimator } from '../../../src/core/model/estimators/firth';
import { profileEstimates } from '../../../src/core/model/inference/profile';
import { Lanes } from '../../../src/core/parallel/lanes';
import { mayBeSummary } from '../../../src/core/sources/layout/totals';
import { readFile } from '../../../src/core/sources/read-file';
import {
  analysisOf,
  byTerm,
  caller,
  contextOf,
  expectClose,
  fileOf,
  fitTo,
  job,
  messageOf,
  refusalOf,
  workers,
} from '../../support/lab';
import { generate, study } from '../../support/tables.mjs';

const logged = study(12_000).map((row, at) => ({
  ...row,
  id: `u-${at}`,
  code: String(at).padStart(7, '0'),
  // Each minute comes twice.
  time: new Date(1.6e12 + 60_000 * Math.floor(at / 2)).toISOString(),
}));

function sparingly(rows, formula, model = {}, settings = {}) {
  const data = fileOf(rows);
  return new Engine(workers, true).context(
    data,
    analysisOf({ data, ...settings, models: [{ formula, ...model }] }),
    caller,
  );
}
const fitIn = (context) => fit(context, context.analysis.models[0]);
const DOT = 'ill ~ . - hits - clinic - grade';

test.each([DOT, `${DOT} - id - time`, 'ill ~ age + town'])(
  'IDs and timestamps go unread under %s, and nothing changes',
  async (formula) => {
    const context = sparingly(logged, formula);
    const quick = await fitIn(context);
    const whole = await fitTo(logged, formula);
    expect((await tableOf(context)).unread).toEqual(['id', 'code', 'time']);
    expect([quick.coefficients, quick.notices]).toEqual([whole.coefficients, whole.notices]);
    if (formula === DOT) expect(messageOf(quick, 'id-column')).toContain('“time”');
  },
);

test('a column that a step or a setting names is read, and a misspelt one is suggested', async () => {
  const context = sparingly(
    logged,
    'ill ~ age',
    { se: 'cluster', cluster: 'id' },
    { steps: [{ kind: 'filter', condition: 'code != "0000005"' }] },
  );
  expect((await fitIn(context)).rowsUsed).toBe(logged.length - 1);
  expect((await tableOf(context)).unread).toEqual(['time']);
  expect((await refusalOf(fitIn(sparingly(logged, 'ill ~ tmie')))).message).toContain('“time”');
});

test.each([
  ['many levels that recur', (at) => `z${at % 4000}`],
  ['measurements below a top of labels', (at) => (at < 1500 ? '<LOD' : (at * 0.37).toFixed(2))],
])('a dot does not pass over %s', async (_, cell) => {
  const rows = logged.map((row, at) => ({ ...row, other: cell(at) }));
  const quick = await refusalOf(fitIn(sparingly(rows, DOT)));
  const whole = await refusalOf(fitTo(rows, DOT));
  expect(quick).toEqual(whole);
  expect(quick.message).toContain('other');
});

test.each([
  ['binary', 'ill', {}],
  ['ordinal', 'grade', { family: 'ordinal', levels: ['low', 'middle', 'high', 'top'] }],
])('%s margins of many levels are those found level by level', async (_, outcome, model) => {
  const rows = study(5000).map((row, at) => ({ ...row, ward: `w${at % 60}` }));
  const options = { ...model, weights: 'copies', with: ['margins'] };
  const quick = await fitTo(rows, `${outcome} ~ age + town + ward`, options);
  // An interaction with a constant is aliased, but sends each level the long way.
  const long = await fitTo(
    rows.map((row) => ({ ...row, zero: 0 })),
    `${outcome} ~ age + town + ward + ward:zero`,
    options,
  );
  const wards = ({ marginalEffects }) => marginalEffects.filter(({ term }) => term.startsWith('ward'));
  expect(wards(quick).length).toBeGreaterThanOrEqual(59);
  for (const key of ['estimate', 'se']) expectClose(byTerm(wards(quick), key), byTerm(wards(long), key), 1e-7);
});

const numbers = (rows, columns, seed, slopeOf) =>
  generate(rows, seed, ({ normal, uniform }) => {
    const common = normal();
    const x = Array.from({ length: columns }, () => Number((0.5 * common + normal()).toFixed(3)));
    const y = Number(uniform() < sigmoid(x.reduce((z, value, j) => z + slopeOf(j) * value, -0.3)));
    return { y, ...Object.fromEntries(x.map((value, j) => [`x${j}`, value])) };
  });

test('term tests that share their passes are twice the fall in log-likelihood', async () => {
  const data = fileOf(numbers(30_000, 60, 5, (j) => 0.02 * ((j % 9) - 4)));
  const engine = new Engine(workers);
  const fitBy = (model) => fitIn(engine.context(data, analysisOf({ data, models: [model] }), caller));
  const { termTests, logLik } = await fitBy({ formula: 'y ~ .', with: ['term-tests'] });
  for (const at of [0, 4, 33, 59])
    expectClose(termTests[at].chiSquare, 2 * (logLik - (await fitBy({ formula: `y ~ . - x${at}` })).logLik), 1e-5);
});

test("the tangent of Firth's penalty moves no limit by a thousandth of an error, and is not used for a rare level", async () => {
  const rows = numbers(200_000, 5, 6, (j) => 0.002 * j).map((row, at) => ({
    ...row,
    kind: at < 12 ? 'rare' : `k${at % 3}`,
    y: at < 12 ? 0 : row.y,
  }));
  const context = contextOf(rows, { models: [{ formula: 'y ~ .', method: 'firth' }] });
  const own = await fitOf(context, context.analysis.models[0]);
  const { estimates } = await inferenceOf(context, own);
  const exact = await profileEstimates(
    job,
    own,
    { ...firthEstimator.tests, standIn: undefined },
    own.inverseInformation,
    estimates,
  );
  const gaps = estimates.map(
    ({ ciLow, ciHigh, se }, j) => (Math.abs(ciLow - exact[j].ciLow) + Math.abs(ciHigh - exact[j].ciHigh)) / se,
  );
  expect(Math.max(...gaps)).toBeLessThan(1e-3);
  expect(gaps[1]).toBeGreaterThan(0);
  expect(gaps.at(-1)).toBe(0);
});

test.each([1, 0.4, 0])(
  'a penalised fit to more columns than rows meets the conditions for its maximum, at alpha %s',
  async (alpha) => {
    const rows = numbers(121, 402, 7, (j) => Number(j < 4) * (-1) ** j);
    const lambda = 0.02;
    const result = await fitTo(rows, 'y ~ .', { method: 'elastic-net', alpha, lambda, standardize: false });
    const b = byTerm(result.coefficients);
    const names = Object.keys(rows[0]).slice(1);
    const residuals = rows.map(
      (row) => row.y - sigmoid(names.reduce((z, name) => z + b[name] * row[name], result.coefficients[0].estimate)),
    );
    expect(result.converged).toBe(true);
    for (const name of names) {
      const pull =
        rows.reduce((total, row, at) => total + row[name] * residuals[at], 0) / rows.length -
        lambda * (1 - alpha) * b[name];
      if (b[name] === 0) expect(Math.abs(pull)).toBeLessThanOrEqual(lambda * alpha + 1e-9);
      else expect(Math.abs(pull - lambda * alpha * Math.sign(b[name]))).toBeLessThan(1e-8);
    }
  },
);

test('lanes are served together, in order, and all stop at a failure', async () => {
  const batches = [];
  const lanes = new Lanes(async (requests) => {
    batches.push(requests);
    if (requests.includes(0)) throw new Error('stopped');
    return requests.map((value) => 2 * value);
  });
  const twice = async (value) => (value === 1 ? lanes.ask(value) : lanes.ask(await lanes.ask(value)));
  expect(await lanes.run([1, 3, 5], 2, twice)).toEqual([2, 12, 20]);
  expect(batches.map(({ length }) => length)).toEqual([2, 2, 1]);
  await expect(lanes.run([0, 3, 5, 7], 2, twice)).rejects.toThrow('stopped');
  expect(batches).toHaveLength(4);
});

test('a lasso settles where one column is another plus a trace of a third', async () => {
  const rows = numbers(300, 6, 8, (j) => 0.5 * (j + 1));
  const { converged, coefficients, objective } = await fitTo(rows, 'y ~ . + I(x0 + 0.0001 * x1)', { lambda: 0.001 });
  const b = byTerm(coefficients);
  // The sum is the cheaper way to have both, so the first column gives way to it.
  expect([converged, b.x0]).toEqual([true, 0]);
  expect(objective).toBeLessThan((await fitTo(rows, 'y ~ .', { lambda: 0.001 })).objective);
});

test('an outlier in the last row does not have the whole file added up, and a total does', () => {
  const others = generate(100, 9, ({ normal }) => [Math.exp(4 + normal()).toFixed(1), normal().toFixed(3)]);
  const suspects = [
    ['2500.0', '7.5'],
    ['250000.0', '7.5'],
    ['30.0', '-120.5'],
  ];
  expect(suspects.map((cells) => mayBeSummary({ cells, others, decimals: ['.', '.'] }, false))).toEqual([
    false,
    true,
    true,
  ]);
});

test('wide rows are parsed once, and a row of totals below them is still found', async () => {
  const rows = numbers(300, 600, 10, () => 0);
  const totals = Object.fromEntries(
    Object.keys(rows[0]).map((name) => [name, rows.reduce((total, row) => total + row[name], 0).toFixed(3)]),
  );
  const readWith = async (content) => {
    const stages = [];
    const pause = (progress) => (stages.push(progress?.stage), job.pause(progress));
    const { rowCount } = await readFile(
      { ...job, pause },
      { path: fileOf(content), reading: analysisOf({}).reading, columns: [] },
    );
    return [rowCount, stages.includes('Checking the file')];
  };
  expect([await readWith(rows), await readWith([...rows, totals])]).toEqual([
    [300, false],
    [300, true],
  ]);
});

test("Fisher's test of a full table is given up early, and the chi-square stands", async () => {
  const cells = [70, 90, 60, 85, 100, 75].flatMap((n, j) => [
    { a: 'no', b: `c${j}`, n },
    { a: 'yes', b: `c${j}`, n: 170 - n },
  ]);
  const { fisherP, p } = await crosstab(contextOf(cells, { crosstab: { row: 'a', column: 'b', weights: 'n' } }));
  expect([fisherP, p < 0.001]).toEqual([NaN, true]);
});
