import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import paper from '../reference/paper.json';
import { analysisText, editorWith } from '../support/editor-suite';
import { study } from '../support/tables.mjs';

const user = editorWith({
  'study.csv': study(),
  'study.logit.json': analysisText('study.csv', { formula: 'ill ~ age + town + smoker' }),
});
const captions = () => user.view.locator('.preview figcaption > span').allInnerTexts();

test('a paper is put together from the forms, saved with the analysis and exported as previewed', async () => {
  await user.open('study.logit.json');
  await user.choose('As', 'a spline', user.view.locator('[data-column="age"]'));
  await user.choose('Knots', '5');
  await user.goTo('Effects');
  await user.type('Reference value of age', '40');
  await expect
    .poll(async () => (await user.table('spline-knots:age')).map(([knot]) => Number(knot)))
    .toEqual(paper.spline.knots.map(Math.round));
  expect((await user.chart('spline:age'))['Odds ratio']).toContainEqual(['40', '1', '', '']);
  await user.choose('Exposure', 'smoker');
  await user.choose('Subgroups', 'town');
  await expect
    .poll(async () => Object.keys(await user.column('subgroups')))
    .toEqual(['Overall', 'town', 'East', 'North', 'West']);
  await user.figure('subgroup-forest').scrollIntoViewIfNeeded();
  await user.screenshot('subgroups');

  await user.goTo('Describe');
  await user.choose('Split by', 'smoker');
  await user.tick('Table 1, with tests');
  await user.tick('copies');
  await user.choose('As', 'Mean (SD)', user.view.locator('[data-column="dose"]'));
  await expect
    .poll(async () => (await user.column('table-1', 4))['dose, mean (SD)'])
    .toContain(paper.groups.t.toFixed(3));
  await user.screenshot('table-1');

  await user.goTo('Report');
  await user.choose('Start from', 'Paper');
  await user.type('Title', 'Smoking and illness');
  await user.click('Remove Adjusted odds ratios for ill');
  await user.click('Move Crude and adjusted odds ratios for ill up');
  await user.click('Edit Crude and adjusted odds ratios for ill');
  await user.type('Caption', 'Main results');
  await user.choose('Decimals of Adjusted OR (95% CI)', '3');
  await user.unfold('Figures');
  await user.choose('Resolution', '600 dpi');
  await user.goTo('Model');
  await user.include('pairwise');
  await user.goTo('Report');
  const listed = [
    'Table 1. Main results',
    'Table 2. Characteristics of the sample, by smoker',
    'Figure 1. Odds ratio for ill, by age',
    'Figure 2. Association of smoker (yes vs no) with ill, by subgroup',
    'Table 3. Every pair of levels',
  ];
  await expect.poll(captions).toEqual(listed);
  expect((await user.column('table-2', 4)).North).toMatch(/^\d\.\d{3} \(/);
  await user.screenshot('report');

  await user.click('Save as PNG', user.figure('spline:age'));
  await user.saveAs('spline.png');
  const png = () => readFileSync(path.join(user.editor.folder, 'spline.png'));
  // Its width in millimetres, from its pixels and the resolution that it states.
  await expect.poll(() => Math.round((1000 * png().readUInt32BE(16)) / png().readUInt32BE(41))).toBe(85);
  expect(png().readUInt32BE(16)).toBeGreaterThan(2000);

  await user.click('Export Report…');
  await user.pick('Markdown');
  await user.saveAs('paper.md');
  await expect.poll(() => user.read('paper.md').match(/(?<=^\*\*).*(?=\*\*$)/gm)).toEqual(listed);
  await user.press('Control+S');
  await expect
    .poll(() => JSON.parse(user.read('study.logit.json')).report)
    .toMatchObject({ title: 'Smoking and illness', preset: 'paper' });
});
