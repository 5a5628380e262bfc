import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { sigmoid } from '../../scripts/random.mjs';
import { formatNumber } from '../../src/core/text/format';
import answers from '../reference/answers.json';
import { analysisText, editorWith } from '../support/editor-suite';
import { study } from '../support/tables.mjs';

const user = editorWith({
  'study.csv': study(),
  'binary.logit.json': analysisText('study.csv', { formula: 'ill ~ age + town' }),
  'classes.logit.json': analysisText('study.csv', {}),
  'new.csv': 'town,id,dose,age\nWest,a,2,50\nEast,b,2,\nRome,c,2,30\n',
});

async function scoreInto(name) {
  await user.pick('new.csv');
  await user.saveAs(name);
  await user.notice('scored').waitFor();
  return Papa.parse(user.read(name).trim(), { header: true }).data;
}

test('a model is validated, given a threshold, saved, and used on a reordered file with blanks and a new level', async () => {
  await user.open('binary.logit.json');
  await user.goTo('Validation');
  await user.choose('Validate by', 'Cross-validation');
  await user.figure('folds').waitFor();
  await user.goTo('Summary');
  await expect.poll(() => user.notice('fit').innerText()).toContain('In validation');
  await user.view.getByRole('slider', { name: 'Threshold' }).fill('0.4');
  await expect
    .poll(async () => (await user.table('confusion-training')).map((cells) => cells.slice(1).map(Number)))
    .toEqual(answers.metrics.confusionMatrix);
  expect((await user.table('classification'))[0][7]).toBe(answers.metrics.f1.toFixed(3));
  await user.goTo('Validation');
  await user.figure('suggested-thresholds').scrollIntoViewIfNeeded();
  await user.screenshot('validation');

  await user.command('Logit Lab: Save Model');
  await user.saveAs('binary.logit-model.json');
  await expect.poll(() => JSON.parse(user.read('binary.logit-model.json')).threshold).toBe(0.4);
  const [intercept, age, , west] = JSON.parse(user.read('binary.logit-model.json')).coefficients.map(
    ({ estimate }) => estimate,
  );
  const z = intercept + 50 * age + west;
  await user.goTo('Predict');
  await user.type('age', '50');
  await user.choose('town', 'West');
  await expect.poll(() => user.notice('prediction').innerText()).toContain(`z = ${z.toFixed(4)}`);
  await user.closeAll();

  await user.menu(user.explorerRow('binary.logit-model.json'), 'Score a CSV');
  const scored = await scoreInto('scored.csv');
  expect(Number(scored[0].probability)).toBeCloseTo(sigmoid(z), 12);
  expect(scored.slice(1)).toMatchObject([
    { id: 'b', probability: '', note: 'Missing value in age' },
    { id: 'c', probability: '', note: expect.stringContaining('Rome') },
  ]);
  expect(await user.table('unscored')).toHaveLength(2);
  await user.screenshot('scored');

  await user.menu(user.explorerRow('binary.logit-model.json'), 'Export Code');
  await user.pick('SQL');
  await user.pick('MySQL');
  await user.saveAs('score.sql');
  await expect.poll(() => user.read('score.sql')).toContain(String(age));
  expect(user.read('score.sql')).toContain('FROM `data`');
});

test.each([
  ['Multinomial', 'choice', 'dose', 'car: age', answers.multinomial.estimate[1]],
  ['Ordinal', 'grade', 'town', 'age', answers.ordinal.estimate[3]],
])('%s models are offered, fitted and used for scoring', async (kind, outcome, predictor, term, estimate) => {
  await user.open('classes.logit.json');
  await user.goTo('Model');
  await user.choose('Outcome', outcome);
  await user.notice('many-outcomes').waitFor();
  await user.choose('Kind of model', kind);
  for (const name of ['age', predictor]) await user.tick(name);
  // The values sort as high, low, middle, top.
  for (const place of kind === 'Ordinal' ? [2, 3] : []) {
    await user.click('Move high down');
    await user.view.locator(`ol li:nth-child(${place})`, { hasText: 'high' }).waitFor();
  }
  await expect.poll(async () => (await user.column('coefficients'))[term]).toBe(formatNumber(estimate));
  await user.unfold('Method');
  const usable = user.view.getByRole('combobox', { name: 'Method', exact: true }).locator('option:not([disabled])');
  await expect.poll(() => usable.count()).toBe(1);
  await user.screenshot(kind.toLowerCase());

  await user.goTo('Predict');
  await user.click('Score a CSV…');
  const [first] = await scoreInto(`${outcome}.csv`);
  const shares = Object.entries(first)
    .filter(([name]) => name.startsWith('probability['))
    .map(([, share]) => Number(share));
  expect(shares.reduce((total, share) => total + share)).toBeCloseTo(1, 12);
  expect([Number(first.probability), Number(first[`probability[${first.predicted}]`])]).toEqual([
    Math.max(...shares),
    Math.max(...shares),
  ]);
});
