import { expect, test } from 'vitest';
import { sigmoid } from '../../scripts/random.mjs';
import { formatNumber } from '../../src/core/text/format';
import answers from '../reference/answers.json';
import { editorWith, SAMPLE } from '../support/editor-suite';

const user = editorWith({ 'admissions.csv': SAMPLE });
const TERMS = ['(Intercept)', 'gre', 'gpa', 'rank[2]', 'rank[3]', 'rank[4]'];
const rows = SAMPLE.trim()
  .split('\n')
  .slice(1)
  .map((line) => line.split(',').map(Number));
const linear = ([, gre, gpa, rank]) =>
  [1, gre, gpa, rank === 2, rank === 3, rank === 4].reduce((z, value, at) => z + value * answers.sample.newton[at], 0);

async function expectTheModel() {
  await expect
    .poll(() => user.column('coefficients'))
    .toEqual(Object.fromEntries(TERMS.map((term, at) => [term, formatNumber(answers.sample.newton[at])])));
  await user.goTo('Diagnostics');
  await expect
    .poll(async () => (await user.column('goodness'))['Log-likelihood'])
    .toBe(answers.sample.logLik.toFixed(4));
  await user.goTo('Summary');
  expect(await user.notice('fit').innerText()).toMatch(/admit = 1 on 400 rows.*72\.00%.*69\.50%/);

  const fitted = await user.chart('fitted-sigmoid');
  for (const [z, p] of fitted['Fitted probability']) expect(Number(p)).toBeCloseTo(sigmoid(Number(z)), 5);
  for (const admit of [0, 1]) {
    const drawn = fitted[`admit = ${admit}`].flatMap(([z, y, count]) =>
      new Array(Number(count)).fill([Number(z), Number(y)]),
    );
    expect(drawn).toEqual(
      rows
        .filter((row) => row[0] === admit)
        .map(linear)
        .sort((a, b) => a - b)
        .map((z) => [expect.closeTo(z, 4), admit]),
    );
  }
  const accuracy = await user.chart('accuracy');
  expect([accuracy['Newton (maximum likelihood)'].at(-1)[1], accuracy.Baseline[0][1]]).toEqual(['72.00%', '69.50%']);
}

test('a right-click describes the file, and looking leaves nothing to save', async () => {
  await user.analyze('admissions.csv');
  const mean = rows.reduce((total, [, gre]) => total + gre, 0) / 400;
  await expect
    .poll(async () => (await user.table('numbers'))[1]?.slice(0, 4))
    .toEqual(['gre', '400', '0', String(mean)]);
  expect((await user.chart('histogram:gre')).Rows.reduce((total, [, count]) => total + Number(count), 0)).toBe(400);
  for (const name of ['Data', 'Crosstab', 'Model', 'Training', 'Predict']) await user.goTo(name);
  expect(await user.isDirty()).toBe(false);
  await user.command('View: Close Editor');
  await user.activeTab.waitFor({ state: 'detached' });
});

test('the form fits a model, and shows the coded rows and each prediction', async () => {
  await user.analyze('admissions.csv');
  await user.click('Fit a model');
  await user.choose('Outcome', 'admit');
  for (const name of ['gre', 'gpa', 'rank']) await user.tick(name);
  await expectTheModel();
  expect([await user.chosen('Event'), await user.chosen('As', user.view.locator('[data-column="rank"]'))]).toEqual([
    '1',
    'categories',
  ]);

  const [[admit, gre, gpa, rank]] = rows;
  await user.unfold('Dummy-coded rows');
  await expect
    .poll(async () => (await user.grid())[0])
    .toEqual([2, gre, gpa, +(rank === 2), +(rank === 3), +(rank === 4), 1].map(String));
  await user.unfold("Each row's probability and class");
  await expect
    .poll(async () => (await user.grid(user.view.locator('[data-id="predictions"]')))[0]?.slice(1, 4))
    .toEqual([String(admit), String(+(linear(rows[0]) > 0)), sigmoid(linear(rows[0])).toFixed(6)]);
});

test('the palette asks in steps, with a way back', async () => {
  await user.command('Logit Lab: Fit Logistic Regression');
  await user.pick('admissions.csv');
  await user.asked('Choose the outcome');
  await user.pick('rank');
  await user.asked('Choose the event');
  await user.page.locator('.quick-input-widget').getByRole('button', { name: /^Back/ }).click();
  await user.asked('Choose the outcome');
  await user.pick('admit');
  await user.asked('Choose the event');
  await user.pick('1');
  await user.asked('Choose the predictors');
  for (const name of ['gre', 'gpa', 'rank']) await user.pick(name);
  await user.input.press('Enter');
  await expectTheModel();

  await user.command('Logit Lab: Crosstab');
  await user.asked('Choose the column for the rows');
  await user.pick('admit');
  await user.asked('Choose the column for the columns');
  await user.pick('rank');
  const counts = (admit) =>
    [1, 2, 3, 4].map((rank) => String(rows.filter((row) => row[0] === admit && row[3] === rank).length));
  await expect
    .poll(async () => (await user.table('counts')).slice(0, 2).map((cells) => cells.slice(1, 5)))
    .toEqual([counts(0), counts(1)]);
});

test('Plot Sigmoid needs no file, and follows its sliders', async () => {
  await user.command('Logit Lab: Plot Sigmoid');
  const [plain, half] = Object.values(await user.chart('plain-sigmoid'));
  expect([plain[0][0], plain[100], plain[200][0], half[0][1]]).toEqual(['-10', ['0', '0.5'], '10', '0.5']);
  await user.view.getByRole('slider', { name: 'Intercept' }).fill('2');
  expect(Number(Object.values(await user.chart('plain-sigmoid'))[0][100][1])).toBeCloseTo(sigmoid(2), 5);
  await user.screenshot('sigmoid');
});

test('the side panel opens a file, and sets the outcome and the predictors', async () => {
  const { page } = user;
  await user.command('View: Show Explorer');
  await page.locator('.activitybar [aria-label="Logit Lab"]').first().click();
  await page.locator('.sidebar .welcome-view').getByRole('button', { name: 'Open CSV' }).click();
  await user.pick('admissions.csv');
  const item = (name) =>
    page.locator('.sidebar .monaco-list-row').filter({ has: page.locator('.label-name', { hasText: name }) });
  // The rows move from under the mouse when the message above them comes or goes.
  const message = page.locator('.sidebar').getByText('Choose the outcome with the target button');
  const useAsOutcome = item('admit').getByRole('button', { name: 'Use as Outcome' });
  await message.waitFor();
  await expect.poll(async () => (await item('admit').hover(), useAsOutcome.isVisible())).toBe(true);
  await useAsOutcome.click();
  await message.waitFor({ state: 'hidden' });
  for (const name of ['gre', 'gpa', 'rank']) {
    await item(name).getByRole('checkbox').click();
    // Under a resting mouse, a tooltip would cover the next box.
    await page.mouse.move(900, 10);
    await expect.poll(async () => Object.keys(await user.column('coefficients')).join()).toContain(name);
  }
  await user.screenshot('side-panel');
  await expectTheModel();

  await user.menu(item('rank'), 'Rename Column');
  await user.input.fill('prestige');
  await user.input.press('Enter');
  await expect.poll(() => user.column('coefficients')).toHaveProperty(['prestige[2]']);
  expect(user.read('admissions.csv')).toBe(SAMPLE);
});
