// The guides in docs/guides, click by click. The lesson is in learning.test.ts.
import { expect, test } from 'vitest';
import { EXAMPLES } from '../../scripts/examples.mjs';
import { editorWith } from '../support/editor-suite';

const user = editorWith(EXAMPLES, { settings: { 'workbench.colorTheme': 'Default Light Modern' } });
const predictor = (name) => user.view.locator(`[data-column="${name}"]`);

async function start(file, outcome) {
  await user.analyze(file);
  await user.goTo('Model');
  await user.choose('Outcome', outcome);
}

async function paper(name) {
  await user.goTo('Report');
  await user.choose('Start from', 'Paper');
  return user.exportWord(name);
}

test('a workbook with gaps goes to a prediction paper', async () => {
  await start('patients-synthetic.xlsx', 'readmitted');
  await user.click('All');
  await user.choose('As', 'its logarithm', predictor('creatinine'));
  await user.choose('Reference', 'Never', predictor('smoking'));
  await user.click('Impute the missing values');
  await user.unfold('Method');
  await user.choose('Select terms', 'Backward');
  await user.goTo('Validation');
  await user.choose('Validate by', 'Bootstrap');
  await user.figure('optimism').waitFor({ timeout: 120_000 });
  expect((await user.column('measures', 2)).AUC).toMatch(/^0\.696 \(0\.6\d\d to 0\.7\d\d\)$/);
  await user.screenshot('guide-prediction');
  expect(await paper('prediction.docx')).toEqual(
    expect.arrayContaining(['Patterns of missing values', 'Correction for optimism', 'Nomogram for readmitted']),
  );
});

test('a survey goes to a paper with a spline and subgroups', async () => {
  await start('survey-synthetic.csv', 'high_cholesterol');
  await user.unfold('Study design');
  await user.choose('How the rows were collected', 'In a survey with weights');
  await user.choose('Survey weights', 'weight');
  await user.choose('Strata', 'stratum');
  await user.choose('Sampling units', 'psu');
  for (const name of ['smoker', 'age', 'sex', 'region']) await user.tick(name);
  await user.choose('As', 'a spline', predictor('age'));
  await user.goTo('Effects');
  await user.choose('Exposure', 'smoker');
  for (const name of ['sex', 'region']) await user.choose('Subgroups', name);
  await expect.poll(async () => (await user.column('subgroups', 2)).Female).toBe('2.19 (1.67 to 2.86)');
  expect(await user.notice('one-class').count()).toBe(0);
  await user.screenshot('guide-survey');
  expect((await paper('survey.docx')).join()).toMatch(/by age,.*by subgroup/);
  await user.goTo('Model');
  expect(await user.chosen('Survey weights')).toBe('weight');
});

test('Parquet goes to a scorecard, validation out of time and SQL', async () => {
  await start('loans-synthetic.parquet', 'defaulted');
  await user.click('All');
  await user.goTo('Validation');
  await user.choose('Validate by', 'A hold-out');
  await user.choose('Hold out the latest by', 'applied');
  await user.choose('Report the model of', 'Training set');
  await user.goTo('Points');
  await user.click('Make a scorecard');
  await expect.poll(() => user.figure('bands-unseen').innerText()).toContain('stability index is 0.006');
  expect(await paper('loans.docx')).toContain('Scorecard');
  await user.goTo('Predict');
  await expect.poll(() => user.notice('prediction').innerText()).toContain('The score is 580.');
  await user.click('Export Code…');
  await expect.poll(() => user.row('R').innerText()).toContain('not for this model');
  await user.screenshot('guide-scorecard');
  await user.pick('SQL');
  await user.pick('PostgreSQL');
  await user.saveAs('card.sql');
  await expect.poll(() => user.read('card.sql')).toContain('AS score');
});
