// The forms show what is fitted, and keep what was chosen.
import { expect, test } from 'vitest';
import { analysisText, editorWith } from '../support/editor-suite';
import { study } from '../support/tables.mjs';

const user = editorWith({
  'study.csv': study().map((row) => ({ ...row, dose: row.town === 'East' ? '' : row.dose })),
  'steps.logit.json': analysisText(
    'study.csv',
    { formula: 'ill ~ town + decade' },
    {
      steps: [
        { kind: 'merge', column: 'town', levels: ['East'], into: 'Other', last: true },
        { kind: 'derive', name: 'decade', expression: 'age / 10' },
      ],
    },
  ),
  'model.logit.json': analysisText('study.csv', { formula: 'ill ~ age + dose + town' }),
  'pair.logit.json': analysisText(
    'study.csv',
    {},
    {
      models: [
        { name: 'A', formula: 'ill ~ age' },
        { name: 'B', formula: 'ill ~ age + town' },
      ],
    },
  ),
  'several.logit.json': analysisText(
    'study.csv',
    {},
    {
      models: [
        { name: 'Good', formula: 'ill ~ age' },
        { name: 'Broken', formula: 'ill ~ agee' },
      ],
    },
  ),
});
const terms = async () =>
  Object.keys(await user.column('coefficients'))
    .slice(1)
    .join();
const stepForm = () => user.view.locator('.step-form');

test('a step is edited on the columns before it, can be renamed and moved, and refuses a name in use', async () => {
  await user.open('steps.logit.json');
  await expect.poll(terms).toBe('town[West],town[Other],decade');
  await user.goTo('Data');
  await user.click('Edit step 1');
  await expect.poll(() => stepForm().getByRole('checkbox').allInnerTexts()).toEqual(['East', 'North', 'West']);
  await user.click('Apply');
  await user.click('Edit step 2');
  expect(await user.isDirty()).toBe(false);
  await user.type('New column', 'age');
  await expect.poll(() => stepForm().getByRole('alert').innerText()).toContain('already has this name');
  await user.type('New column', 'tens');
  await user.click('Move step 2 up');
  await expect.poll(() => user.view.locator('.steps li').first().innerText()).toContain('Derive tens');
  await user.screenshot('moved-steps');
  await user.goTo('Model');
  await expect.poll(terms).toBe('town[West],town[Other],tens');
});

test('the form shows the fitted reference, drops stale choices, and keeps settings', async () => {
  await user.open('model.logit.json');
  await expect.poll(terms).toBe('age,dose,town[West]');
  await expect.poll(() => user.chosen('Reference')).toBe('North');

  await user.unfold('Interactions');
  await user.choose('First predictor', 'age');
  await user.choose('Second predictor', 'dose');
  await user.tick('dose');
  await expect.poll(() => user.chosen('Second predictor')).toBe('Choose…');

  await user.unfold('Method');
  await user.tick("The tutorial's settings");
  await expect.poll(() => user.chosen('Method')).toBe('Gradient ascent');
  await user.tick("The tutorial's settings");
  await expect.poll(() => user.chosen('Method')).toBe('Newton (maximum likelihood)');

  await user.goTo('Predict');
  await user.type('age', '61');
  await user.goTo('Describe');
  await user.goTo('Predict');
  await expect.poll(() => user.view.getByRole('textbox', { name: 'age' }).inputValue()).toBe('61');
});

test('the comparison of models and the overlays are still there after a visit to another page', async () => {
  await user.open('pair.logit.json');
  await user.goTo('Compare');
  await user.goTo('Training');
  await user.unfold('Compare with');
  await user.tick('Gradient ascent');
  await user.goTo('Model');
  await user.figure('criteria').waitFor();
  await user.goTo('Training');
  await expect.poll(async () => Object.keys(await user.chart('log-likelihood'))).toContain('Gradient ascent');
});

test('Undo shows the model that it changes, and a broken model is named before the report is saved', async () => {
  await user.open('several.logit.json');
  await user.tick('smoker');
  await expect.poll(terms).toBe('age,smoker[yes]');
  await user.choose('Model', 'Broken');
  await user.notice('unknown-column').click();
  await user.page.keyboard.press('Control+Z');
  await expect.poll(() => user.chosen('Model')).toBe('Good');
  await expect.poll(terms).toBe('age');

  await user.click('Export Report…');
  await user.pick('Markdown');
  const dialog = user.page.locator('.monaco-dialog-box');
  await expect.poll(() => dialog.innerText()).toContain('Broken: There is no column “agee”');
  await user.click('Export the rest', dialog);
  await user.saveAs('rest.md');
  await expect.poll(() => user.read('rest.md')).toContain('We used logistic regression to relate ill to');
});

test('what does not go with the model is disabled, and what is set aside is named, each with its reason', async () => {
  await user.open('pair.logit.json');
  await user.unfold('Study design');
  await user.choose('Standard errors', 'Robust (HC1)');
  await user.unfold('Method');
  await user.choose('Penalty', 'Lasso');
  await expect.poll(() => user.notice('unused-option').innerText()).toMatch(/Robust standard errors: A penalised fit/);
  expect(await user.view.getByRole('combobox', { name: 'Cluster by' }).isDisabled()).toBe(true);
  await user.screenshot('set-aside');
  await user.goTo('Effects');
  await expect.poll(() => user.notice('not-available').innerText()).toMatch(/Tables 1 and 2.*no standard errors/);
  await user.choose('Penalty', 'None');
  await user.figure('table-2').waitFor();
  expect(await user.chosen('Standard errors')).toBe('Robust (HC1)');
});
