import { expect, test } from 'vitest';
import { formatNumber } from '../../src/core/text/format';
import { analysisText, editorWith } from '../support/editor-suite';
import { fitTo } from '../support/lab';
import { study } from '../support/tables.mjs';

const NAME = '<img src=x onerror=alert(1)> $(trash) [a](command:x)';
const rows = study(2000);
const user = editorWith(
  {
    'study.csv': rows,
    'study.logit.json': analysisText('study.csv', { formula: 'ill ~ age' }),
    'endless.logit.json': analysisText('study.csv', {
      formula: 'ill ~ age',
      method: 'gradient',
      tutorial: true,
      iterations: 1e6,
    }),
    'markup.csv': rows.map(({ ill, town }) => ({ ill, [NAME]: `</script><b>${town}</b>` })),
    'markup.logit.json': analysisText('markup.csv', { formula: 'ill ~ .' }),
    'unknown.logit.json': analysisText('markup.csv', { formula: 'ill ~ `[b](command:x)`' }),
  },
  { settings: { 'security.workspace.trust.enabled': true, 'security.workspace.trust.startupPrompt': 'never' } },
);

test('the extension works in Restricted Mode, and its pages ask for nothing beyond their own files', async () => {
  const { page } = user;
  const requests = [];
  page.on('request', (request) => request.frame().name() === 'pending-frame' && requests.push(request.url()));
  await page.locator('.statusbar', { hasText: 'Restricted Mode' }).waitFor();
  await user.open('study.logit.json');
  await user.figure('coefficients').waitFor();
  expect(
    requests
      .map((url) => url.replace(/^https:\/\/[^/]*vscode-resource[^/]*\/.*\//, ''))
      .filter((url) => !url.includes('fake.html'))
      .sort(),
  ).toEqual(['webview.css', 'webview.js']);
  expect(await user.view.locator('meta[http-equiv]').getAttribute('content')).toMatch(
    /^default-src 'none'; style-src [^;]*; script-src 'nonce-[^;]*$/,
  );
});

test('after twenty changes in a second, the last one is on screen', async () => {
  await user.open('study.logit.json');
  await user.figure('coefficients').waitFor();
  await user.view.locator('.predictors').evaluate(async (list) => {
    for (const name of [...Array(6).fill(['dose', 'town', 'smoker']).flat(), 'town', 'dose']) {
      list.querySelector(`[data-column="${name}"] vscode-checkbox`).click();
      await new Promise((resolve) => setTimeout(resolve, 45));
    }
  });
  const { coefficients } = await fitTo(rows, 'ill ~ age + town + dose');
  await expect
    .poll(() => user.column('coefficients'))
    .toEqual(Object.fromEntries(coefficients.map(({ term, estimate }) => [term, formatNumber(estimate)])));
  expect(await user.view.getByRole('checkbox', { name: 'smoker' }).isChecked()).toBe(false);
});

test('edits made faster than the host answers all count', async () => {
  await user.open('study.logit.json');
  await user.type('Formula', 'ill ~ 1');
  await expect.poll(() => user.table('coefficients')).toHaveLength(1);
  await user.view.locator('.predictors').evaluate(async (list) => {
    for (const name of ['age', 'dose', 'town', 'smoker']) {
      list.querySelector(`[data-column="${name}"] vscode-checkbox`).click();
      await Promise.resolve();
    }
  });
  await expect
    .poll(async () => Object.keys(await user.column('coefficients')).join())
    .toBe('(Intercept),age,dose,town[North],town[West],smoker[yes]');
});

test('closing a tab in mid-run leaves another analysis of the same data working', async () => {
  await user.open('endless.logit.json');
  await user.view.locator('.sparkline').waitFor();
  await user.screenshot('progress');
  await user.closeAll();
  await user.open('study.logit.json');
  await expect.poll(() => user.column('coefficients')).toHaveProperty('age');
});

test('markup in names and cells stays text in notifications, pages, lists and trees', async () => {
  const { page } = user;
  await user.open('unknown.logit.json');
  await user.notice('unknown-column').waitFor();
  await user.command('Logit Lab: Save Model');
  const message = page.locator('.notification-list-item-message', { hasText: 'There is no column' });
  await message.waitFor();
  expect(await message.locator('a').count()).toBe(0);
  await user.closeAll();

  await user.open('markup.logit.json');
  await expect.poll(() => user.column('coefficients')).toHaveProperty([`${NAME}[</script><b>North</b>]`]);
  for (const name of ['Data', 'Describe', 'Predict']) {
    await user.goTo(name);
    await expect.poll(() => user.view.locator('#page').innerText()).toContain('<b>East</b>');
    expect(await user.view.locator('img, b').count()).toBe(0);
  }
  await user.command('Logit Lab: Crosstab');
  await user.asked('Choose the column');
  expect(await page.locator('.quick-input-list .codicon-trash').count()).toBe(0);
  await page.keyboard.press('Escape');
  await page.locator('.activitybar [aria-label="Logit Lab"]').first().click();
  await page.locator('.sidebar .label-name', { hasText: NAME }).waitFor();
  expect(await page.locator('.sidebar .codicon-trash, .sidebar img').count()).toBe(0);
});
