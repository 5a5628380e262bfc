import { expect, test } from 'vitest';
import { editorWith } from '../support/editor-suite.mjs';

const user = editorWith({}, { viewport: { width: 1900, height: 1000 } });
const readout = () => user.view.locator('.readout').innerText();
const round = () => user.view.locator('.player .slider-value').innerText();

async function takeStep(title, action) {
  await user.page
    .locator('.getting-started-step', { hasText: title })
    .first()
    .click({ position: { x: 120, y: 14 } });
  await user.page.locator('.getting-started-step.expanded').getByRole('button', { name: action, exact: true }).click();
}

test('the walkthrough leads from the sample to a prediction, and a run plays', async () => {
  await user.page.locator('.activitybar [aria-label="Logit Lab"]').first().waitFor();
  // A new window takes some seconds to register an extension's walkthroughs, and shows its own until then.
  await expect
    .poll(() =>
      user
        .command('Logit Lab: Open Walkthrough')
        .then(() => user.page.waitForTimeout(1000))
        .then(() => user.page.locator('.gettingStartedContainer').innerText()),
    )
    .toContain('Open the sample');
  await takeStep('Open the sample', 'Open the sample');
  await expect.poll(() => user.notice('rows').innerText()).toContain('400 rows and 4 columns');
  await takeStep('Describe the columns', 'Describe the columns');
  await expect.poll(() => user.column('numbers')).toHaveProperty('gre', '400');
  await takeStep('Make a crosstab', 'Show the crosstab');
  await expect.poll(() => user.column('counts', 5)).toHaveProperty('Total', '400');
  await takeStep('Code the categories', 'Show the coded rows');
  await expect.poll(() => user.view.locator('.grid thead').innerText()).toContain('rank[2]');

  await takeStep('Train the model', 'Watch the training');
  await user.tick("The tutorial's settings");
  await expect.poll(() => user.notice('one-class').innerText()).toContain('for nobody');
  expect(await readout()).toContain('Accuracy 69.50% (baseline 69.50%)');
  await user.click('Play');
  await expect.poll(async () => parseInt(await round()), { interval: 50 }).toSatisfy((now) => now > 5 && now < 300);
  await user.click('Pause');
  const paused = parseInt(await round());
  await user.click('Next round');
  expect(await round()).toBe(`${paused + 1} / 300`);
  expect((await user.chart('log-likelihood'))['Gradient ascent']).toHaveLength(paused + 2);
  await user.screenshot('walkthrough');
  await user.click('Scale the columns');
  await expect.poll(readout).toContain('Accuracy 72.00%');
  await user.unfold('Compare with');
  await user.tick('Newton (maximum likelihood)');
  await expect
    .poll(async () => Object.keys(await user.chart('log-likelihood')))
    .toEqual(['Gradient ascent', 'Newton (maximum likelihood)', 'Maximum likelihood']);

  await takeStep('Predict a case', 'Predict a case');
  await expect.poll(() => user.notice('prediction').innerText()).toMatch(/^z = .* The probability of admit = 1/);
  await expect.poll(() => user.page.locator('.getting-started-step .complete').count()).toBe(6);
});
