import { expect, test } from 'vitest';
import { gridOf, parquetOf, workbookOf } from '../../scripts/formats.mjs';
import { formatNumber } from '../../src/core/text/format';
import { cliJson } from '../support/cli';
import { editorWith } from '../support/editor-suite';
import { fileOf } from '../support/lab';
import { study } from '../support/tables.mjs';

const rows = study().map(({ ill, age, smoker }) => ({ ill, age, sex: smoker === 'yes' ? 1 : 2 }));
const user = editorWith({
  'clinic.xlsx': workbookOf({
    Codebook: [
      ['name', 'meaning'],
      ['ill', 'fell ill'],
    ],
    Patients: [['Clinic survey'], [], ...gridOf(rows)],
  }),
  'visits.parquet': parquetOf(rows),
  'old.dta': '<stata_dta><header>',
});

test('a workbook is right-clicked, its sheet picked and remembered, a column labelled and a model fitted', async () => {
  await user.analyze('clinic.xlsx');
  await user.asked('Choose the sheet');
  expect(await user.row('Codebook').innerText()).toContain('ill, fell ill');
  await user.screenshot('sheets');
  await user.pick('Patients');
  await expect.poll(() => user.notice('size').innerText()).toContain('600 rows');
  await user.closeAll();

  await user.analyze('clinic.xlsx');
  await expect.poll(() => user.view.locator('header .file').innerText()).toBe('clinic.xlsx (Patients)');
  await user.goTo('Data');
  await user.choose('Column', 'age');
  await user.unfold('Labels');
  await user.type('Label', 'Age at entry');
  await user.type('Unit', 'years');
  await user.choose('Column', 'sex');
  await user.choose('Type', 'Category');
  await user.type('Label of 2', 'Female');
  await user.screenshot('labels');
  await user.goTo('Model');
  await user.choose('Outcome', 'ill');
  for (const name of ['age', 'sex']) await user.tick(name);
  const { coefficients } = cliJson('fit', fileOf(rows), '--formula', 'ill ~ age + C(sex)');
  const [intercept, age, sex] = coefficients.map(({ estimate }) => formatNumber(estimate));
  await expect
    .poll(() => user.column('coefficients'))
    .toEqual({ '(Intercept)': intercept, 'Age at entry (years)': age, 'sex: Female': sex });

  await user.goTo('Predict');
  await user.click('Score a CSV…');
  await user.pick('visits.parquet');
  await expect.poll(() => user.input.inputValue()).toMatch(/visits-scored\.csv$/);
  await user.saveAs('visits-scored.csv');
  await expect.poll(() => user.notice('scored').innerText()).toContain('600 of 600');
});

test('Parquet opens from the palette, and a Stata file is named', async () => {
  await user.command('Logit Lab: Open CSV');
  await user.pick('visits.parquet');
  await expect.poll(() => user.notice('size').innerText()).toContain('600 rows');
  await user.analyze('old.dta');
  await expect.poll(() => user.notice('other-format').innerText()).toContain('export delimited');
});
