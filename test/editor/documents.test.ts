import { existsSync, renameSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { analysisText, editorWith, SAMPLE } from '../support/editor-suite';

const MODEL = { formula: 'admit ~ gre' };
const user = editorWith({
  'fresh.csv': SAMPLE,
  'reloaded.csv': SAMPLE,
  'live.csv': SAMPLE,
  'live.logit.json': analysisText('live.csv', { formula: 'admit ~ gre + gpa' }),
  'edited.csv': SAMPLE,
  'edited.logit.json': analysisText('edited.csv', MODEL),
  'lost.logit.json': analysisText('gone.csv', MODEL),
  'reports/.keep': '',
});
const terms = async () =>
  Object.keys(await user.column('coefficients'))
    .slice(1)
    .join();
const inFolder = (name) => path.join(user.editor.folder, name);

async function startModel(file) {
  await user.analyze(file);
  await user.click('Fit a model');
  await user.choose('Outcome', 'admit');
  await user.tick('gre');
  await expect.poll(terms).toBe('gre');
}

test('an analysis can be undone, redone, saved, reopened from its CSV and saved elsewhere', async () => {
  await startModel('fresh.csv');
  await user.tick('gpa');
  await expect.poll(terms).toBe('gre,gpa');
  expect(await user.isDirty()).toBe(true);
  await user.page.keyboard.press('Control+Z');
  await expect.poll(terms).toBe('gre');
  expect(await user.view.getByRole('checkbox', { name: 'gpa' }).isChecked()).toBe(false);
  await user.page.keyboard.press('Control+Shift+Z');
  await expect.poll(terms).toBe('gre,gpa');

  await user.page.keyboard.press('Control+S');
  await expect
    .poll(
      async () => (
        (await user.input.isVisible()) && (await user.input.press('Enter')),
        existsSync(inFolder('fresh.logit.json'))
      ),
    )
    .toBe(true);
  expect(JSON.parse(user.read('fresh.logit.json'))).toMatchObject({
    version: 2,
    data: 'fresh.csv',
    models: [
      { formula: 'admit ~ gre + gpa', outcome: { event: '1', threshold: 0.5 }, estimator: { method: 'newton' } },
    ],
  });
  await expect.poll(user.isDirty).toBe(false);
  await user.closeAll();

  await user.analyze('fresh.csv');
  await user.goTo('Model');
  await expect.poll(terms).toBe('gre,gpa');
  await user.command('File: Save As...');
  await user.saveAs('reports/copy.logit.json');
  await expect.poll(() => JSON.parse(user.read('reports/copy.logit.json')).data).toBe('../fresh.csv');
  await expect.poll(user.tabs).toEqual(['copy.logit.json']);
  await expect.poll(terms).toBe('gre,gpa');
});

test('results follow the CSV when it changes, goes and comes back', async () => {
  await user.open('live.logit.json');
  await expect.poll(() => user.notice('fit').innerText()).toContain('400 rows');
  user.write('live.csv', SAMPLE.split('\n').slice(0, 301).join('\n'));
  await expect.poll(() => user.notice('fit').innerText()).toContain('300 rows');
  renameSync(inFolder('live.csv'), inFolder('away.txt'));
  await user.notice('unreadable-file').waitFor();
  user.write('live.csv', SAMPLE.replace('gpa', 'grade'));
  await expect.poll(() => user.notice('unknown-column').innerText()).toContain('no column “gpa”');
  await user.type('Formula', 'admit ~ gre + grade');
  await expect.poll(terms).toBe('gre,grade');
});

test('an analysis edited into invalid JSON says so, is not overwritten, and recovers', async () => {
  await user.open('edited.logit.json');
  await expect.poll(terms).toBe('gre');
  user.write('edited.logit.json', '{ "version": 1, ');
  await user.notice('invalid-json').waitFor();
  await user.press('Control+S');
  await user.page.waitForTimeout(500);
  expect(user.read('edited.logit.json')).toBe('{ "version": 1, ');
  user.write('edited.logit.json', analysisText('edited.csv', { formula: 'admit ~ gpa' }));
  await expect.poll(terms).toBe('gpa');
});

test('an analysis whose data has gone can be pointed at another file', async () => {
  await user.open('lost.logit.json');
  await user.click('Choose the data file');
  await user.pick('fresh.csv');
  await expect.poll(terms).toBe('gre');
});

test('a reload keeps an untouched analysis, and unsaved changes, even in mid-run', async () => {
  await user.analyze('reloaded.csv');
  await user.figure('numbers').waitFor();
  await Promise.all([user.page.waitForEvent('load'), user.command('Developer: Reload Window')]);
  await user.figure('numbers').waitFor();
  expect(await user.isDirty()).toBe(false);

  await startModel('reloaded.csv');
  await user.unfold('Method');
  await user.tick("The tutorial's settings");
  await user.type('Rounds', '1000000');
  await user.view.getByText(/^Round \d{4,}, log-likelihood/).waitFor();
  await user.page.reload();
  await expect.poll(() => user.view.getByRole('textbox', { name: 'Formula' }).inputValue()).toBe('admit ~ gre');
  await expect.poll(() => user.view.getByRole('textbox', { name: 'Rounds' }).inputValue()).toBe('1000000');
  expect(await user.isDirty()).toBe(true);
});
