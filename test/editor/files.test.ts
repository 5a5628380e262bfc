// Nothing that the user has done is lost when files are renamed, moved or changed from outside.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { analysisText, editorWith, SAMPLE } from '../support/editor-suite';

const of = (data, formula = 'admit ~ gre') => analysisText(data, { formula });
const TOWNS = `y,town\n${'0,Köln\n1,Köln\n1,Bonn\n0,Bonn\n1,Bonn\n'.repeat(4)}`;
const user = editorWith({
  'a.csv': SAMPLE,
  'draft.logit.json': of('a.csv'),
  'clash.logit.json': of('a.csv'),
  'history.logit.json': of('a.csv'),
  'typed.logit.json': of('a.csv'),
  'wave.csv': SAMPLE,
  'my study.logit.json': of('wave.csv'),
  'project/inside.logit.json': of('../a.csv'),
  'fresh.csv': SAMPLE,
  'loose.logit.json': of('a.csv'),
  'archive/notes.txt': '',
  'towns.csv': Buffer.from(TOWNS, 'latin1'),
});
const terms = async () =>
  Object.keys(await user.column('coefficients'))
    .slice(1)
    .join();
const saved = (name) => JSON.parse(user.read(name));

async function openAndChange(name) {
  await user.open(name);
  await user.tick('gpa');
  await expect.poll(terms).toBe('gre,gpa');
}

test('a renamed analysis keeps its unsaved changes', async () => {
  await openAndChange('draft.logit.json');
  await user.rename('draft.logit.json', 'final.logit.json');
  await expect.poll(user.tabs).toEqual(['final.logit.json']);
  await expect.poll(user.isDirty).toBe(true);
  await expect.poll(terms).toBe('gre,gpa');
  expect(saved('final.logit.json').models[0].formula).toBe('admit ~ gre');
});

test('so does one whose folder is renamed, in one tab', async () => {
  await user.explorerRow('project').click();
  await openAndChange('inside.logit.json');
  await user.rename('project', 'thesis');
  await expect.poll(() => user.page.locator('.breadcrumbs-control').innerText()).toContain('thesis');
  await expect.poll(user.tabs).toEqual(['inside.logit.json']);
  await expect.poll(user.isDirty).toBe(true);
  await expect.poll(terms).toBe('gre,gpa');
});

test('one that is moved to another folder keeps them, and its data', async () => {
  await openAndChange('loose.logit.json');
  await user.menu(user.explorerRow('loose.logit.json'), 'Cut');
  await user.menu(user.explorerRow('archive'), 'Paste');
  await expect.poll(() => user.page.locator('.breadcrumbs-control').innerText()).toContain('archive');
  await expect.poll(() => saved('archive/loose.logit.json').data).toBe('../a.csv');
  await expect.poll(user.isDirty).toBe(true);
  await expect.poll(terms).toBe('gre,gpa');
});

test('an analysis follows its data, and is found by it', async () => {
  await openAndChange('my study.logit.json');
  await user.rename('wave.csv', 'wave 1.csv');
  await expect.poll(() => saved('my study.logit.json').data).toBe('wave 1.csv');
  await expect.poll(() => user.view.locator('header .file').innerText()).toBe('wave 1.csv');
  await expect.poll(terms).toBe('gre,gpa');
  await user.press('Control+S');
  await expect
    .poll(() => saved('my study.logit.json'))
    .toMatchObject({ data: 'wave 1.csv', models: [{ formula: 'admit ~ gre + gpa' }] });
  await user.closeAll();
  await user.analyze('wave 1.csv');
  await expect.poll(user.tabs).toEqual(['my study.logit.json']);
});

test('a name without the suffix is given it', async () => {
  await user.analyze('fresh.csv');
  await user.tick('Correlation matrix');
  await expect.poll(user.isDirty).toBe(true);
  await user.command('File: Save As...');
  await user.saveAs('survival study');
  await expect.poll(user.tabs).toEqual(['survival study.logit.json']);
  await user.figure('correlations').waitFor();
  expect(existsSync(path.join(user.editor.folder, 'survival study'))).toBe(false);
});

test('saving asks before it overwrites a change from outside', async () => {
  await openAndChange('clash.logit.json');
  const outside = of('a.csv', 'admit ~ rank');
  user.write('clash.logit.json', outside);
  const dialog = user.page.locator('.monaco-dialog-box');
  await user.press('Control+S');
  await user.click('Cancel', dialog);
  await dialog.waitFor({ state: 'detached' });
  expect([user.read('clash.logit.json'), await user.isDirty()]).toEqual([outside, true]);
  await user.press('Control+S');
  await user.click('Overwrite', dialog);
  await expect.poll(() => saved('clash.logit.json').models[0].formula).toBe('admit ~ gre + gpa');
});

test('after a change from outside, Undo and Redo lead back to what the file holds', async () => {
  await openAndChange('history.logit.json');
  await user.page.keyboard.press('Control+S');
  await expect.poll(user.isDirty).toBe(false);
  user.write('history.logit.json', of('a.csv', 'admit ~ rank'));
  await expect.poll(terms).toBe('rank');
  await user.figure('coefficients').click();
  await user.page.keyboard.press('Control+Z');
  await expect.poll(terms).toBe('gre');
  await user.page.keyboard.press('Control+Shift+Z');
  await expect.poll(user.isDirty).toBe(false);
  await expect.poll(terms).toBe('rank');
});

test('a value that is typed but not entered is saved', async () => {
  await user.open('typed.logit.json');
  await user.figure('coefficients').waitFor();
  const box = user.view.getByRole('textbox', { name: 'Formula' });
  await box.fill('admit ~ gpa');
  await box.press('Control+S');
  await expect.poll(() => saved('typed.logit.json').models[0].formula).toBe('admit ~ gpa');
  await expect.poll(user.isDirty).toBe(false);
});

test('Fit goes on after the encoding question, whose answer is shown and lasts only while the file does', async () => {
  await user.command('Logit Lab: Fit Logistic Regression');
  await user.pick('towns.csv');
  await user.pick('Windows-1252');
  await user.asked('Choose the outcome');
  await user.input.press('Escape');
  await expect.poll(() => user.view.locator('header .file').innerText()).toBe('towns.csv (WINDOWS-1252)');
  await user.closeAll();
  user.write('towns.csv', TOWNS);
  await user.analyze('towns.csv');
  await expect.poll(() => user.view.locator('#page').innerText()).toContain('Köln');
  expect(await user.view.locator('header .file').innerText()).toBe('towns.csv');
});
