import JSZip from 'jszip';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { editorWith } from '../support/editor-suite';

const user = editorWith(
  { 'logit-lab-examples/survey-synthetic.csv': 'my own\n' },
  { settings: { 'workbench.colorTheme': 'Default Light Modern' } },
);
const widths = () => user.view.locator('img').evaluateAll((images) => images.map(({ naturalWidth }) => naturalWidth));

test('the package is under 3 MB, and holds whatever its pages link to', async () => {
  const bytes = readFileSync('logit-lab.vsix');
  const zip = await JSZip.loadAsync(bytes);
  const targets = [];
  for (const page of zip.file(/\.md$/))
    for (const [, link] of (await page.async('string')).matchAll(/\]\((?!https:|command:|#)([^)#]+)/g))
      targets.push(path.posix.join(path.posix.dirname(page.name), link));
  expect(bytes.length).toBeLessThan(3e6);
  expect(targets.length).toBeGreaterThan(30);
  expect(targets.filter((target) => !zip.file(target))).toEqual([]);
});

test('the manual opens with its picture, and leads to a guide and its data', async () => {
  await user.command('Logit Lab: Open Manual');
  await expect.poll(widths).toSatisfy(([width]) => width > 1000);
  await user.screenshot('manual');
  await user.view.getByRole('link', { name: 'A scorecard, from Parquet' }).click();
  await user.view.getByText('Missing incomes get a bin').waitFor();
  await user.screenshot('guide');
  await user.command('Logit Lab: Add Example Files');
  await user.explorerRow('patients-synthetic.xlsx').waitFor();
  expect(user.read('logit-lab-examples/survey-synthetic.csv')).toBe('my own\n');
});

test("the extension's page has no broken picture or dead link", async () => {
  await user.page.locator('.activitybar [aria-label^="Extensions"]').first().click();
  await user.page.locator('.extension-list-item', { hasText: 'Logit Lab' }).first().click();
  await user.view.getByText('Logit Lab: Open Manual').waitFor();
  await user.screenshot('extension-page');
  expect([await widths(), await user.view.locator('a:not([href])').count()]).toEqual([[], 0]);
  await user.view.getByRole('link', { name: '中文说明' }).click();
  await expect.poll(() => user.view.locator('body').evaluate(() => scrollY)).toBeGreaterThan(0);
});
