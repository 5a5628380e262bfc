import Papa from 'papaparse';
import { expect, test } from 'vitest';

import { editorWith } from '../support/editor-suite';
import { study } from '../support/tables.mjs';

const columns = (rows) =>
  rows.map(({ ill, age, dose, town, smoker, trials }) => ({ ill, age, dose, town, smoker, visits: trials }));
const gappy = (rows) => columns(rows).map((row, at) => ({ ...row, dose: at % 15 === 0 ? '' : row.dose }));
const user = editorWith({
  'patients.csv': columns(study()),
  'loans.csv': gappy(study(3000, 2)),
  'later.csv': gappy(study(900, 3)),
});

async function start(file) {
  await user.analyze(file);
  await user.goTo('Model');
  await user.choose('Outcome', 'ill');
  await user.click('All');
}

test('a raw file goes through selection and the bootstrap to a nomogram and a paper', async () => {
  await start('patients.csv');
  await user.choose('As', 'its logarithm', user.view.locator('[data-column="dose"]'));
  await user.unfold('Method');
  await user.choose('Select terms', 'Backward');
  await expect.poll(async () => (await user.table('steps'))[1]?.[1]).toBe('Drop visits');
  await user.goTo('Validation');
  await user.choose('Validate by', 'Bootstrap');
  await user.choose('Single markers', 'age');
  await expect.poll(async () => (await user.column('selected')).age).toBe('100.0%');
  await user.figure('markers-aucs').waitFor();
  expect(Object.keys(await user.chart('decision'))).toEqual([
    'All rows (apparent)',
    'Corrected for optimism',
    'Treat all',
    'Treat none',
  ]);
  await user.screenshot('calibration');

  await user.goTo('Predict');
  await user.type('age', '61');
  await user.choose('town', 'North');
  await user.settled();
  await user.goTo('Model');
  await user.goTo('Points');
  await user.chart('nomogram');
  const [, marked] = /probability of (0\.\d+)/.exec(await user.figure('nomogram').innerText());
  await user.screenshot('nomogram');
  await user.goTo('Predict');
  await expect.poll(() => user.notice('prediction').innerText()).toContain(`${(100 * marked).toFixed(1)}%`);

  await user.goTo('Report');
  await user.choose('Start from', 'Paper');
  expect(await user.exportWord('nomogram.docx')).toEqual(
    expect.arrayContaining([
      'Steps of selection',
      'Performance of the model',
      'Calibration',
      'Decision curve',
      'Nomogram for ill',
    ]),
  );
  await user.closeAll();
});

test('a raw file goes to a scorecard with edited bins, a report, and validation on later rows', async () => {
  await start('loans.csv');
  await user.goTo('Validation');
  await user.choose('Validate by', 'A hold-out');
  await user.choose('Report the model of', 'Training set');
  await user.goTo('Points');
  await user.click('Make a scorecard');
  await expect.poll(async () => Object.keys(await user.column('information-values'))[0]).toBe('age');
  await user.screenshot('scorecard');
  const cuts = user.view.locator('.bins-form[data-column="age"]').getByRole('textbox', { name: 'Cut points' });
  await cuts.fill('35, 50, 65');
  await cuts.press('Enter');
  await expect
    .poll(async () => (await user.table('card')).slice(2, 6).map(([bin]) => bin))
    .toEqual(['<35', '35–<50', '50–<65', '≥65']);
  await user.choose('West', 'Bin 2', user.view.locator('.bins-form[data-column="town"]'));
  await expect.poll(async () => Object.keys(await user.column('card'))).toContain('East, West');
  await user.chart('bins:dose');
  await user.screenshot('bins');
  await user.type('Reasons per row', '1');

  await user.goTo('Report');
  await user.choose('Start from', 'Paper');
  expect(await user.exportWord('scorecard.docx')).toEqual(
    expect.arrayContaining([
      'Characteristics of the training and validation sets',
      'Scorecard',
      'Score bands: Validation set',
    ]),
  );

  await user.goTo('Predict');
  await user.click('Score a CSV…');
  await user.pick('later.csv');
  await user.saveAs('scored.csv');
  await expect.poll(async () => (await user.column('measures')).N).toBe('900');
  expect(Papa.parse(user.read('scored.csv'), { header: true }).data[0]).toMatchObject({
    score: expect.stringMatching(/^\d{3}$/),
    reason_1: expect.any(String),
  });
  await user.screenshot('external');
  expect(await user.exportWord('external.docx')).toEqual(
    expect.arrayContaining(['Calibration', 'Decision curve', 'Score bands: Scored rows']),
  );
});
