import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { benchFile } from '../bench/data.mjs';
import { cliJson } from '../support/cli';
import { editorWith } from '../support/editor-suite';

const user = editorWith({});
beforeAll(async () => {
  for (const name of ['tall', 'wide']) copyFileSync(benchFile(name), path.join(user.editor.folder, `${name}.csv`));
  await user.editor.open();
});

test('a million rows are described, scrolled, fitted and cancelled, with another large file open', async () => {
  await user.analyze('wide.csv');
  await expect.poll(() => user.notice('size').innerText()).toContain('110,000 rows and 181 columns');
  await user.goTo('Data');
  await user.view.locator('.grid td').first().waitFor();
  await user.view.locator('.grid').evaluate((grid) => (grid.scrollLeft = grid.scrollWidth));
  await expect
    .poll(async () => [
      (await user.view.locator('.grid thead').innerText()).includes('x180'),
      (await user.grid())[0].at(-1) !== '',
    ])
    .toEqual([true, true]);
  await user.screenshot('wide');

  // A tab that has been opened from a right-click is no preview, so the first stays.
  await user.analyze('tall.csv');
  await expect.poll(user.tabs).toEqual(['wide.logit.json', 'tall.logit.json']);
  await expect.poll(() => user.notice('size').innerText()).toContain('1,000,000 rows and 20 columns');
  await user.goTo('Data');
  await user.settled();
  await user.view.locator('.grid').press('End');
  await expect.poll(async () => (await user.grid()).at(-1)[0]).toBe('1000001');
  await user.view.locator('.grid').press('ArrowUp');
  await expect.poll(async () => (await user.grid()).at(-1)[0]).toBe('1000000');

  await user.goTo('Model');
  await user.type('Formula', 'y ~ .');
  const { logLik } = cliJson('fit', benchFile('tall'), '--formula', 'y ~ .');
  await user.goTo('Diagnostics');
  await expect
    .poll(async () => (await user.column('goodness'))['Log-likelihood']?.replaceAll(',', ''))
    .toBe(logLik.toFixed(4));
  await user.goTo('Summary');
  await user.unfold('Method');
  await user.choose('Method', 'Stochastic ascent');
  await user.click('Cancel');
  await user.notice('cancelled').waitFor();
  await user.choose('Method', 'Newton (maximum likelihood)');
  await user.figure('coefficients').waitFor();

  await user.page.locator('.tab', { hasText: 'wide.logit.json' }).click();
  await user.goTo('Describe');
  await expect.poll(() => user.notice('size').innerText()).toContain('110,000 rows and 181 columns');
});
