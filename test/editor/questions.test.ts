// What is in doubt is asked, and each answer is a button.
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { formatNumber } from '../../src/core/text/format';
import { analysisText, editorWith } from '../support/editor-suite';
import { fitTo } from '../support/lab';
import { repeatRows, study, toCsv } from '../support/tables.mjs';

const rows = study(300).map(({ ill, age, town, copies }, at) => ({
  ill,
  share: age / 100,
  town,
  copies,
  year: 2000 + (at % 8),
  day: `2020-${String(1 + (at % 12)).padStart(2, '0')}-15`,
  born: `${13 + (at % 15)}/${1 + (at % 12)}/${40 + (at % 50)}`,
}));
const [header, ...body] = toCsv(rows).split('\n');
const user = editorWith({
  'study.csv': rows,
  'past.logit.json': analysisText(
    'study.csv',
    { formula: 'ill ~ share + month(day)' },
    { steps: [{ kind: 'filter', condition: 'year < 2005' }] },
  ),
  'later.csv': 'share,day,year\n40%,03/04/2021,2009\n55%,05/06/2021,2003\n',
  'towns.logit.json': analysisText('study.csv', { formula: 'town ~ share', family: 'ordinal' }),
  'counts.logit.json': analysisText('study.csv', { formula: 'ill ~ share + copies' }),
  'survey.csv': [
    header,
    'Were you ill?,What share?,Which town?,How many?,Which year?,Which day?,When were you born?',
    ...body,
  ].join('\n'),
  'survey.logit.json': analysisText('survey.csv', { formula: 'ill ~ year(born)' }),
});

test('scoring asks about dates and percentages, and offers to lift a filter', async () => {
  await user.open('past.logit.json');
  await user.goTo('Predict');
  await user.click('Score a CSV…');
  await user.pick('later.csv');
  await user.saveAs('scored.csv');
  await user.notice('percent-scale').waitFor();
  await user.screenshot('scoring-question');
  await user.click('10% is the same as 0.1');
  await user.notice('date-order').waitFor();
  await user.click('Day first');
  await user.notice('scored').waitFor();
  const scored = () => Papa.parse(user.read('scored.csv').trim(), { header: true }).data;
  expect(scored().map(({ note }) => note)).toEqual(['Excluded by the filter year < 2005', '']);
  await user.screenshot('scoring-filter');

  await user.click('Apply “year < 2005” to training only');
  await expect.poll(() => scored()[0].note).toBe('');
  const { coefficients } = await fitTo(
    rows.filter(({ year }) => year < 2005),
    'ill ~ share + month(day)',
  );
  const [intercept, share, month] = coefficients.map(({ estimate }) => estimate);
  expect(Number(scored()[0].probability)).toBeCloseTo(1 / (1 + Math.exp(-intercept - 0.4 * share - 4 * month)), 9);
  await user.notice('scored').waitFor();
});

test('a column of weights leaves the predictors, and weights a crosstab', async () => {
  await user.open('counts.logit.json');
  await user.unfold('Study design');
  await user.choose('Frequency weights', 'copies');
  const people = repeatRows(rows, 'copies');
  const { coefficients } = await fitTo(people, 'ill ~ share');
  await expect
    .poll(() => user.column('coefficients'))
    .toEqual(Object.fromEntries(coefficients.map(({ term, estimate }) => [term, formatNumber(estimate)])));
  expect(await user.view.locator('[data-column="copies"]').count()).toBe(0);
  await user.screenshot('weights');

  await user.goTo('Crosstab');
  await user.choose('Rows (the outcome)', 'ill');
  await user.choose('Columns (the groups)', 'town');
  await user.unfold('Weights');
  await user.choose('Frequency weights', 'copies');
  await expect.poll(async () => (await user.table('counts')).at(-1)?.at(-1)).toBe(String(people.length));
  await user.screenshot('weighted-crosstab');
});

test('a row of questions is skipped with a notice, and the century is asked', async () => {
  await user.open('survey.logit.json');
  await user.notice('century').waitFor();
  await user.screenshot('century');
  await user.notice('century').getByRole('button').first().click();
  await expect.poll(() => user.notice('fit').innerText()).toContain('300 rows');
  await user.notice('label-lines').waitFor();
});

test('words of no known scale are not ordered until the user has ordered them', async () => {
  await user.open('towns.logit.json');
  await user.notice('order-needed').waitFor();
  await user.screenshot('order');
  await user.click('Move East down');
  const { coefficients } = await fitTo(rows, 'town ~ share', { family: 'ordinal', levels: ['North', 'East', 'West'] });
  await expect.poll(async () => (await user.column('coefficients')).share).toBe(formatNumber(coefficients[0].estimate));
});
