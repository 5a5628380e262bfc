import { expect, test } from 'vitest';
import { formatNumber, formatP } from '../../src/core/text/format';
import answers from '../reference/designs.json';
import { analysisText, editorWith } from '../support/editor-suite';
import { designedStudy } from '../support/tables.mjs';

const rows = designedStudy();
const user = editorWith({
  'study.csv': rows,
  'gaps.csv': rows.map((row, at) => ({
    ...row,
    dose: at % 4 === 0 ? '' : row.dose,
    town: at % 7 === 0 ? '' : row.town,
  })),
  'survey.logit.json': analysisText(
    'study.csv',
    { formula: 'ill ~ age + town' },
    { crosstab: { row: 'town', column: 'grade' } },
  ),
  'matched.logit.json': analysisText('study.csv', { formula: 'ill ~ age + town + offset(dose / 5)' }),
  'mixed.logit.json': analysisText('study.csv', { formula: 'fell ~ I(age / 10) + town' }),
  'gaps.logit.json': analysisText('gaps.csv', { formula: 'ill ~ age + dose + town' }),
});

async function collected(name, how) {
  await user.open(name);
  await user.unfold('Study design');
  await user.choose('How the rows were collected', how);
}

test('a survey is set up from the form, and the crosstab follows it', async () => {
  await collected('survey.logit.json', 'In a survey with weights');
  await user.choose('Survey weights', 'weight');
  await user.choose('Strata', 'stratum');
  await user.choose('Sampling units', 'unit');
  await expect.poll(() => user.figure('coefficients').innerText()).toContain('21 design degrees of freedom');
  await user.screenshot('survey');
  await user.goTo('Effects');
  await expect
    .poll(async () => (await user.table('term-tests'))[1]?.slice(2))
    .toEqual(['2, 21', formatP(answers.survey.town.p)]);
  await user.goTo('Crosstab');
  await expect
    .poll(() => user.notice('association').innerText())
    .toContain(`Rao-Scott F ${answers.survey.raoScott.statistic.toFixed(2)}`);
  await user.closeAll();
});

test('matched sets are set up from the form, and show no probabilities', async () => {
  await collected('matched.logit.json', 'As matched cases and controls');
  await user.choose('Matched sets', 'set');
  await expect
    .poll(async () => Object.values(await user.column('coefficients')))
    .toEqual(answers.matched.coefficients.map(({ estimate }) => formatNumber(estimate)));
  expect(await user.figure('roc').count()).toBe(0);
  await user.screenshot('matched');
  await user.closeAll();
});

test('a random intercept is set up from the form', async () => {
  await collected('mixed.logit.json', 'In groups whose risks differ');
  await user.choose('A random intercept for each', 'ward');
  await expect.poll(async () => (await user.table('random-intercept'))[0]?.[2]).toBe(answers.mixed.sd.toFixed(3));
  await user.chart('group-effects');
  await user.screenshot('mixed');
  await user.closeAll();
});

test('imputation is offered where many rows are dropped, and set from the form', async () => {
  await user.open('gaps.logit.json');
  await user.click('Impute the missing values');
  await user.unfold('Study design');
  await user.type('Imputations', '10');
  await user.choose('Auxiliary columns', 'hits');
  await expect
    .poll(() => user.figure('coefficients').innerText())
    .toMatch(/pooled over 10 imputations[^]*All 600 rows/);
  await user.goTo('Diagnostics');
  await expect
    .poll(async () => Object.keys(await user.column('patterns')))
    .toEqual(['None', 'dose', 'town', 'dose, town']);
  await user.screenshot('imputed');
});
