import { expect, test } from 'vitest';
import { formatNumber } from '../../src/core/text/format';
import { editorWith } from '../support/editor-suite';
import { fitTo } from '../support/lab';
import { study, toCsv } from '../support/tables.mjs';

const TOWNS = { East: '上海', North: '北京', West: '广州' };
const rows = study(300).map(({ ill, age, town }) => ({ 患病: ill ? '是' : '否', 年龄: age, 城市: TOWNS[town] }));

/** Node can decode GBK but not encode it, so the table is built from its decoder. */
function inGbk(text) {
  const decoder = new TextDecoder('gbk');
  const codes = new Map();
  for (let lead = 0xb0; lead < 0xf8; lead++)
    for (let trail = 0xa1; trail < 0xff; trail++) codes.set(decoder.decode(Uint8Array.of(lead, trail)), [lead, trail]);
  return Buffer.from([...text].flatMap((character) => codes.get(character) ?? character.charCodeAt(0)));
}

const user = editorWith({
  'gbk.csv': inGbk(toCsv(rows)),
  'messy.csv':
    'Survey\n\ncode;price;score;seen\nNA;1,234;3;01/02/2024\nZA;2,500;999;03/04/2024\nNA;3,750;1o;05/06/2024\nKE;1,000;2;07/08/2024\n',
});

test('a GBK file is opened, filtered, recoded and fitted', async () => {
  await user.analyze('gbk.csv');
  await user.asked('Choose the encoding');
  expect(await user.row('GB18030 (GBK)').innerText()).toContain('患病,年龄,城市');
  await user.screenshot('encodings');
  await user.pick('GB18030 (GBK)');
  await expect.poll(() => user.column('categories', 4)).toEqual({ 患病: '2', 城市: '3' });
  expect(await user.isDirty()).toBe(false);

  await user.goTo('Data');
  await user.choose('Add a step', 'Filter rows');
  await user.type('Keep rows where', '年龄 >= 30');
  await expect
    .poll(() => user.view.locator('.steps').innerText())
    .toContain(`Rows removed: ${rows.filter((row) => row.年龄 < 30).length}`);
  await user.choose('Add a step', 'Merge levels');
  await user.choose('Of the column', '城市');
  for (const town of ['上海', '广州']) await user.tick(town);
  await user.screenshot('steps');
  await user.type('Merged level', '南方');
  await expect
    .poll(async () => new Set((await user.grid()).map((cells) => cells[3])))
    .toEqual(new Set(['北京', '南方']));

  await user.goTo('Model');
  await user.choose('Outcome', '患病');
  await user.click('All');
  await user.choose('Reference', '北京');
  const byHand = await fitTo(
    rows.filter((row) => row.年龄 >= 30).map((row) => ({ ...row, 城市: row.城市 === '北京' ? '北京' : '南方' })),
    '患病 ~ .',
  );
  await expect
    .poll(() => user.column('coefficients'))
    .toEqual(Object.fromEntries(byHand.coefficients.map(({ term, estimate }) => [term, formatNumber(estimate)])));
});

test('the encoding is remembered', async () => {
  await user.analyze('gbk.csv');
  await expect.poll(() => user.column('categories', 4)).toEqual({ 患病: '2', 城市: '3' });
});

test('each choice of the reader is shown, and can be overridden', async () => {
  const cells = async (column) => (await user.grid()).map((row) => row[column]).join(' ');
  await user.analyze('messy.csv');
  await expect.poll(() => user.table('strays')).toEqual([['score', '1o', '6']]);
  await user.screenshot('messy');
  for (const remedy of ['Treat those cells as missing', 'Month first', 'Read it as 1234']) await user.click(remedy);
  await user.goTo('Data');
  await expect.poll(() => cells(2)).toBe('1234 2500 3750 1000');
  expect([await cells(0), await cells(4), await user.chosen('Delimiter')]).toEqual([
    '4 5 6 7',
    '2024-01-02 2024-03-04 2024-05-06 2024-07-08',
    'Automatic: semicolon',
  ]);

  await user.tick('NA (2)');
  await expect.poll(() => cells(1)).toBe('NA ZA NA KE');
  await user.click('score');
  await user.type('More missing codes', '1o, 999');
  await user.type('Name', 'mark');
  await user.choose('Type', 'Category');
  await user.click('Sort by mark');
  await expect.poll(() => cells(3)).toBe('2 3  ');
  await user.goTo('Describe');
  await expect.poll(() => user.column('categories', 4)).toEqual({ code: '3', mark: '2' });
});
