import { expect, test } from 'vitest';
import { preparedOf } from '../../src/core/analyses/context';
import { dataRows } from '../../src/core/analyses/data/rows';
import { prepare } from '../../src/core/prepare/prepare';
import { findColumn } from '../../src/core/table/table';
import { cellsOf, codesOf, contextOf, fitTo, read, refusalOf } from '../support/lab';
import { study } from '../support/tables.mjs';

const DATA = 'age,town,seen\n10,East,2024-01-05\n20,West,2024-03-01\n\nNA,East,\n40,,2025-01-01\n30,Rome,2023-12-31\n';
const prepared = (...steps) => preparedOf(contextOf(DATA, { steps }));
const after = async (name, ...steps) => cellsOf(findColumn((await prepared(...steps)).table, name)).join('|');

test.each([
  ['age / 10 + 2^2 * -1', '-3|-2||0|-1'],
  ['log(age - 20)', `|||${Math.log(20)}|${Math.log(10)}`],
  ['if(age >= 30, "old", town)', 'East|West||old|old'],
  ['age > 15 or town == "east"', '1|1|1|1|1'],
  ['age > 15 and town != "East"', '0|1|0||1'],
  ['missing(age) + (town in ("West", "Rome"))', '0|1|1||1'],
  ['year(seen) * (seen >= "2024-01-01")', '2024|2024||2025|0'],
])('%s gives %s', async (expression, cells) =>
  expect(await after('x', { kind: 'derive', name: 'x', expression })).toBe(cells),
);

test.each([
  [{ kind: 'bin', column: 'age', cuts: [30, 20] }, '<20|20–<30||≥30|≥30'],
  [{ kind: 'bin-quantiles', column: 'age', groups: 2 }, '<25|<25||≥25|≥25'],
  [{ kind: 'rescale', column: 'age', per: 10 }, '1|2||4|3'],
  [{ kind: 'fill-median', column: 'age' }, '10|20|25|40|30'],
  [{ kind: 'merge', column: 'age', levels: ['30', '40'], into: '30+' }, '10|20||30+|30+'],
  [{ kind: 'pool', column: 'town', fewerThan: 2, into: 'Any' }, 'East|Any|East||Any'],
  [{ kind: 'missing-level', column: 'town', level: 'None' }, 'East|West|East|None|Rome'],
])('%j gives %s', async (step, cells) => expect(await after(step.column, step)).toBe(cells));

test('levels can be ordered, and a pool is never the reference', async () => {
  const levels = async (step) => findColumn((await prepared(step)).table, 'town').levels;
  expect(await levels({ kind: 'order', column: 'town', levels: ['West'] })).toEqual(['West', 'East', 'Rome']);
  expect(await levels({ kind: 'pool', column: 'town', fewerThan: 2, into: 'Any' })).toEqual(['East', 'Any']);
});

test('each filter counts the rows that it removes, and a missing condition removes its row', async () => {
  const { rows, dropped } = await prepared(
    { kind: 'filter', condition: 'age > 10' },
    { kind: 'filter', condition: 'town != "Rome"' },
  );
  expect([[...rows], dropped.map(({ count }) => count)]).toEqual([[1], [2, 2]]);
});

test.each([
  ['town == "Wets"', /Step 1.*Did you mean “West”/],
  ['town == West', /quotes around/],
  ['town > 3', /categories/],
  ['agee > 1', /“age”/],
  ['seen > "01/02/2024"', /year first/],
  ['process.exit(1)', /no function/],
])('the filter %s is refused', async (condition, message) =>
  expect((await refusalOf(prepared({ kind: 'filter', condition }))).message).toMatch(message),
);

test('steps learn from training rows alone', async () => {
  const steps = [
    { kind: 'fill-median', column: 'age' },
    { kind: 'bin-quantiles', column: 'age', groups: 2 },
    { kind: 'pool', column: 'town', fewerThan: 2, into: 'Any' },
  ];
  expect(prepare(await read(DATA), steps, { counts: Float64Array.of(1, 1, 1, 0, 0) }).steps).toMatchObject([
    { value: 15 },
    { cuts: [15] },
    { levels: ['West'] },
  ]);
});

test('a fill puts a notice beside the p-values of a model that uses it', async () => {
  const rows = study(200).map((row, at) => ({ ...row, age: at % 10 ? row.age : '' }));
  const settings = { steps: [{ kind: 'fill-median', column: 'age' }] };
  expect(codesOf(await fitTo(rows, 'ill ~ age', {}, settings))).toContain('filled');
  expect(codesOf(await fitTo(rows, 'ill ~ dose', {}, settings))).not.toContain('filled');
});

test("the grid sorts with missing cells last, and keeps the file's line numbers", async () => {
  const lines = async (column, descending) =>
    (await dataRows(contextOf(DATA), { start: 0, count: 9, span: [0, 3], sort: { column, descending } })).lines;
  expect(await lines('age', true)).toEqual([6, 7, 3, 2, 5]);
  expect(await lines('town', false)).toEqual([2, 5, 7, 3, 6]);
});
