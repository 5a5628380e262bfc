import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { analysisText, editorWith } from '../support/editor-suite';
import { STUDY_FILES, visitStudyViews } from '../support/study-views';
import { study } from '../support/tables.mjs';

const MODEL = {
  formula: 'ill ~ age + dose + town + copies',
  folds: 3,
  curve: 'age',
  curveBy: 'town',
  with: ['tables', 'diagnostics', 'term-tests'],
};
const FILES = {
  ...STUDY_FILES,
  'study.csv': study(),
  'study.logit.json': analysisText('study.csv', MODEL, {
    crosstab: { row: 'ill', column: 'smoker' },
    describe: { correlations: true },
    steps: [{ kind: 'filter', condition: 'age > 20' }],
    models: [MODEL, { name: 'Age alone', formula: 'ill ~ age' }],
  }),
  'plain.logit.json': analysisText('study.csv', { formula: 'ill ~ age + town' }),
  'blank.logit.json': analysisText('study.csv', {}),
};
const VIEWS = ['Effects', 'Validation', 'Diagnostics', 'Points', 'Compare'];
const THEMES = {
  'Default Light Modern': 'light',
  'Default Dark Modern': 'dark',
  'Default High Contrast': 'high-contrast',
  'Default High Contrast Light': 'high-contrast-light',
};

describe.each(Object.entries(THEMES))('%s', (theme, kind) => {
  const user = editorWith(FILES, { settings: { 'workbench.colorTheme': theme } });

  async function audit(name) {
    const body = user.view.locator(`body[data-vscode-theme-kind="vscode-${kind}"]`);
    await user.screenshot(`${kind}-${name.toLowerCase()}`);
    if (!(await body.evaluate(() => 'axe' in window))) await body.evaluate(axe.source);
    await body.evaluate(() => document.querySelectorAll('details').forEach((fold) => (fold.open = true)));
    await user.page.waitForTimeout(100);
    await user.settled();
    const { violations, passes } = await body.evaluate(() => window.axe.run(document));
    expect(passes.length).toBeGreaterThan(10);
    expect(
      violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    ).toEqual([]);
  }

  test('has nothing serious for axe-core on any page', async () => {
    await user.open('study.logit.json');
    for (const name of ['Data', 'Describe', 'Crosstab', 'Model', ...VIEWS, 'Training', 'Predict', 'Report']) {
      await user.goTo(name);
      await user.settled();
      await audit(name);
    }
  });

  test('nor in the views of designs, imputation and scorecards', () => visitStudyViews(user, audit));

  test.runIf(!kind.includes('contrast'))('fits each view of the model into half the width', async () => {
    await user.open('study.logit.json');
    await user.page.setViewportSize({ width: 1000, height: 900 });
    for (const name of ['Summary', ...VIEWS]) {
      await user.goTo(name);
      await user.settled();
      expect(await user.view.locator('.results').evaluate((own) => own.scrollWidth - own.clientWidth)).toBe(0);
      await user.screenshot(`${kind}-half-${name.toLowerCase()}`);
    }
  });
});

describe('in a half-width editor', () => {
  const user = editorWith(FILES, { viewport: { width: 1000, height: 800 } });

  const focused = () =>
    user.view
      .locator('body')
      .evaluate(() => document.activeElement.getAttribute('aria-label') ?? document.activeElement.textContent);
  const tabTo = async (name, key = 'Tab') => {
    for (let presses = 0; (await focused()) !== name; presses++) {
      expect(presses, `Tab never reaches ${name}`).toBeLessThan(80);
      await user.page.keyboard.press(key);
    }
  };
  const turn = async (from, ...keys) => {
    await tabTo(from, 'Shift+Tab');
    for (const key of keys) await user.page.keyboard.press(key);
    await user.settled();
  };

  test('a design, validation, a scorecard and the report can be set up by keyboard alone', async () => {
    const { keyboard } = user.page;
    const use = (name, key) => tabTo(name).then(() => keyboard.press(key));
    await user.open('plain.logit.json');
    await user.figure('coefficients').waitFor();
    await user.view.getByRole('tab', { name: 'Model' }).focus();
    await use('Study design', 'Enter');
    await use('How the rows were collected', 'ArrowDown');
    await expect.poll(() => user.chosen('How the rows were collected')).toBe('In a survey with weights');
    await keyboard.press('ArrowUp');
    await use('Method', 'Enter');
    await use('Select terms', 'b');
    await user.figure('steps').waitFor();

    await use('Summary', 'ArrowRight');
    await use('Exposure', 't');
    await use('Subgroups', 'ArrowDown');
    await user.figure('subgroups').waitFor();
    await turn('Effects', 'ArrowRight');
    await use('Validate by', 'b');
    await user.figure('optimism').waitFor();
    await turn('Validation', 'ArrowRight', 'ArrowRight');
    await use('Make a scorecard', 'Enter');
    await user.figure('card').waitFor();
    await tabTo('Cut points');
    await keyboard.type('45');
    await keyboard.press('Enter');
    await expect.poll(async () => Object.keys(await user.column('card'))).toContain('≥45');

    await turn('Model', 'ArrowRight', 'ArrowRight', 'ArrowRight');
    await use('Start from', 'p');
    await user.figure('card').waitFor();
    await use('Remove Scorecard', 'Enter');
    await user.figure('card').waitFor({ state: 'detached' });
  });

  test('every page can be reached and used by keyboard alone', async () => {
    const { keyboard } = user.page;
    await user.open('blank.logit.json');
    await user.figure('numbers').waitFor();
    await user.view.getByRole('tab', { name: 'Describe' }).focus();
    await tabTo('Correlation matrix');
    await keyboard.press('Space');
    await user.figure('correlations').waitFor();

    await turn('Describe', 'ArrowLeft');
    await tabTo('Sort by age');
    await keyboard.press('Enter');
    await expect.poll(async () => (await user.grid())[0][2]).toBe('20');

    await turn('Data', 'ArrowRight', 'ArrowRight');
    for (const [label, key] of [
      ['Rows (the outcome)', 'i'],
      ['Columns (the groups)', 's'],
    ])
      await tabTo(label).then(() => keyboard.press(key));
    await user.figure('ratios').waitFor();

    await turn('Crosstab', 'ArrowRight');
    await tabTo('Outcome');
    await keyboard.press('i');
    await user.figure('coefficients').waitFor();
    await tabTo('age');
    await keyboard.press('Space');
    await expect.poll(() => user.column('coefficients')).toHaveProperty('age');
    await user.screenshot('narrow');

    await turn('Model', 'ArrowRight');
    await tabTo('First round');
    await keyboard.press('Enter');
    await expect.poll(() => user.view.locator('.player .slider-value').innerText()).toMatch(/^0 \//);

    await turn('Training', 'ArrowRight');
    await tabTo('age');
    await keyboard.type('500');
    await user.notice('extrapolation').waitFor();
  });
});
