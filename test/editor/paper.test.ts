import JSZip from 'jszip';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withMinus } from '../../src/core/render/print';
import { formatNumber } from '../../src/core/text/format';
import answers from '../reference/answers.json';
import { analysisText, editorWith } from '../support/editor-suite';
import { separatedStudy, study } from '../support/tables.mjs';

const user = editorWith({
  'separated.csv': separatedStudy(),
  'separated.logit.json': analysisText('separated.csv', { formula: 'ill ~ age + town' }),
  'study.csv': study(),
  'study.logit.json': analysisText('study.csv', { formula: 'ill ~ age' }),
});
const bytes = (name) => readFileSync(path.join(user.editor.folder, name));

async function exportReport(format, name) {
  await user.click('Export Report…');
  await user.pick(format);
  await user.saveAs(name);
  await expect.poll(() => bytes(name).length).toBeGreaterThan(0);
}

test('separated data goes through Firth to a report in each format', async () => {
  await user.open('separated.logit.json');
  await expect.poll(() => user.notice('separation').innerText()).toContain('every row with town = West has ill = 0');
  expect((await user.column('coefficients'))['town[West]']).toBe('not finite');
  await user.screenshot('separation');
  await user.click("Use Firth's correction");
  const estimate = formatNumber(answers.firth.estimate[3]);
  await expect.poll(async () => (await user.column('coefficients'))['town[West]']).toBe(estimate);
  await user.goTo('Effects');
  await user.include('table-2');

  await exportReport('HTML', 'report.html');
  const printed = withMinus(answers.firth.estimate[3].toFixed(4));
  expect(user.read('report.html')).toMatch(
    new RegExp(
      `profile penalised likelihood[^]*${printed}[^]*alt="Figure [0-9]+. Fitted sigmoid"[^]*adjusted odds ratios`,
    ),
  );
  await exportReport('Markdown', 'report.md');
  expect(user.read('report.md')).toMatch(/Fitted sigmoid\]\(data:image\/png/);
  await exportReport('Word', 'report.docx');
  const word = await JSZip.loadAsync(bytes('report.docx'));
  expect(await word.file('word/document.xml').async('string')).toContain(`>${printed}<`);
  expect(word.file(/media\/.*png/).length).toBeGreaterThan(10);
});

test('models are built in the form and compared, a table is copied and a chart is saved', async () => {
  await user.open('study.logit.json');
  await user.goTo('Compare');
  await user.click('Add a copy');
  await expect.poll(() => user.chosen('Model')).toBe('Model 2');
  for (const name of ['dose', 'town', 'smoker']) await user.tick(name);
  await user.choose('As', 'its logarithm', user.view.locator('[data-column="dose"]'));

  await expect
    .poll(async () => (await user.table('nested-tests'))[0]?.slice(0, 5))
    .toEqual(['Model 1', 'Model 2', 'Likelihood ratio', answers.comparison.chiSquare.toFixed(3), '4']);
  await user.screenshot('comparison');

  await user.click('Copy the table', user.figure('nested-tests'));
  await expect
    .poll(() => user.page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^Smaller\tLarger\tTest\tChi-square.*\nModel 1\tModel 2\t/);
  await user.goTo('Effects');
  await user.click('Save as PNG', user.figure('forest'));
  await user.saveAs('forest.png');
  await expect.poll(() => bytes('forest.png').subarray(1, 4).toString()).toBe('PNG');

  await user.goTo('Summary');
  await user.unfold('Interactions');
  await user.choose('First predictor', 'age');
  await user.choose('Second predictor', 'smoker');
  await user.click('Add the interaction');
  await user.choose('As', 'a spline', user.view.locator('[data-column="age"]'));
  await expect.poll(() => user.column('coefficients')).toHaveProperty(['rcs(age, 4)[3]:smoker[yes]']);
});
