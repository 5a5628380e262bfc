import { expect, test } from 'vitest';
import { editorWith } from '../support/editor-suite';

const user = editorWith(
  {},
  { viewport: { width: 1280, height: 800 }, settings: { 'workbench.colorTheme': 'Default Light Modern' } },
);
const readout = () => user.view.locator('.readout').innerText();
const round = () => user.view.locator('.player .slider-value').innerText();
const lesson = () => user.view.locator('.lesson').innerText();

async function next(title) {
  await user.settled();
  await user.screenshot(`lesson-${parseInt(await lesson())}`);
  await user.click('Next');
  await expect.poll(lesson).toContain(title);
}

test('in a new profile the lesson opens at once, and each step shows what its text says', async () => {
  await user.command('Logit Lab: Open Walkthrough');
  await expect.poll(() => user.notice('rows').innerText()).toContain('400 rows and 4 columns');
  await next('the share admitted, 0.305');
  await expect.poll(() => user.column('numbers', 3)).toHaveProperty('admit', '0.305');
  await next('A crosstab counts');
  await expect.poll(() => user.column('counts', 5)).toHaveProperty('Total', '400');
  await next('Dummy coding');
  await expect.poll(() => user.view.locator('.grid thead').innerText()).toContain('rank[2]');

  await next('jumps between 30.5% and 69.5%');
  await expect.poll(readout).toContain('Accuracy 69.50% (baseline 69.50%)');
  const accuracies = (await user.chart('accuracy'))['Gradient ascent'].map(([, accuracy]) => accuracy);
  expect(new Set(accuracies.slice(-100))).toEqual(new Set(['30.50%', '69.50%']));
  await user.click('Play');
  await expect.poll(async () => parseInt(await round()), { interval: 50 }).toSatisfy((now) => now > 5 && now < 300);
  await user.click('Pause');
  const paused = parseInt(await round());
  await user.click('Next round');
  expect(await round()).toBe(`${paused + 1} / 300`);
  expect((await user.chart('log-likelihood'))['Gradient ascent']).toHaveLength(paused + 2);
  await user.click('Last round');

  await next('accuracy of 72%');
  await expect.poll(readout).toContain('Accuracy 72.00%');
  await next('in fewer rounds');
  await user.settled();
  const runs = await user.chart('log-likelihood');
  expect(runs['Newton (maximum likelihood)'].length).toBeLessThan(runs['Gradient ascent'].length);

  await next('From weights to a prediction');
  await expect.poll(() => user.notice('prediction').innerText()).toMatch(/^z = .* The probability of admit = 1/);
  await user.screenshot('lesson-8');
  expect(await user.isDirty()).toBe(false);
  await user.click('Finish');
  await user.view.locator('.lesson').waitFor({ state: 'detached' });
  expect(await user.exportWord('course.docx')).toEqual(
    expect.arrayContaining(['Counts', 'What each coefficient says', 'Fitted sigmoid']),
  );
});

test("VS Code's walkthrough leads into the lesson, and playback covers every method, in half the width", async () => {
  await user.command('Welcome: Open Walkthrough...');
  await user.pick('Logistic Regression, Step by Step');
  await user.page
    .locator('.getting-started-step', { hasText: 'Train the model' })
    .first()
    .click({ position: { x: 120, y: 14 } });
  await user.click('Watch the training', user.page.locator('.getting-started-step.expanded'));
  await expect.poll(lesson).toContain('Gradient ascent fails');
  await user.click('Close the lesson');
  await user.choose('Method', 'Stochastic ascent');
  await user.unfold('Compare with');
  await user.tick('Gradient ascent');
  await user.tick('Newton (maximum likelihood)');
  await expect.poll(round).toBe('300 / 300');
  await user.settled();
  await user.screenshot('overlays');
  await user.command('View: Move Editor into Next Group');
  await expect.poll(() => user.view.locator('body').evaluate(() => innerWidth)).toBeLessThan(600);
  await expect
    .poll(() =>
      user
        .figure('log-likelihood')
        .locator('canvas')
        .evaluate((canvas) => canvas.getBoundingClientRect().bottom - innerHeight),
    )
    .toBeLessThanOrEqual(0);
  await user.screenshot('overlays-half');
});
