// Exported scripts are really run, by the programs that they are written for.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { cli, refusedWith } from '../support/cli';
import { expectClose, fileOf, folder } from '../support/lab';
import { study } from '../support/tables.mjs';
import { expectScores, exported, MODELS, modelsFor, parse, run, runner, saved, savedInFormat1 } from './models';

const models = Object.fromEntries(Object.keys(MODELS).map((name) => [name, saved(name)]));
const textOf = (file) => readFileSync(path.join(folder, file), 'utf8');

/** Each library names and orders the terms in its own way, so they are paired by size. The scores show that they are the same terms. */
function expectRefit(output, { coefficients }, hasErrors) {
  const bySize = (a, b) => a.estimate - b.estimate;
  const ours = coefficients.filter(({ estimate }) => estimate !== null).sort(bySize);
  const theirs = parse(output)
    .filter(({ term }) => !term.includes('|'))
    .map(({ estimate, se }) => ({ estimate: Number(estimate), se: se && Number(se) }))
    .sort(bySize);
  expect(theirs).toHaveLength(ours.length);
  ours.forEach(({ term, estimate, se }, at) => {
    // Estimates near zero are judged on the scale of their uncertainty.
    expect(Math.abs(theirs[at].estimate - estimate), term).toBeLessThan(1e-6 * Math.max(Math.abs(estimate), se ?? 1));
    if (hasErrors && se) expectClose(theirs[at].se, se, 1e-6);
  });
}

describe.each([
  ['python', 'py', 'python', 'notebook.py'],
  ['r', 'R', 'Rscript', 'notebook.R'],
  ['pyspark', 'py', 'python', 'notebook.py'],
])('a %s script', (target, extension, program, notebook) => {
  const own = [...modelsFor(target).map((name) => models[name]), savedInFormat1('rich')];
  let results;
  beforeAll(() => {
    const jobs = own.flatMap((model) => [exported(model, extension, '--to', target), model.fresh]);
    results = JSON.parse(run(program, runner(notebook), ...jobs));
  }, 400_000);

  test.each(own.map((model, at) => [model.name, model, at]))(
    'refits and scores the %s model in a notebook',
    (_, model, at) => {
      const { error, table, scored } = results[at];
      expect(error).toBeUndefined();
      if (model.coefficients) expectRefit(table, model, target !== 'pyspark');
      expectScores(parse(scored), model, model.fresh);
    },
  );

  test('finds its columns by name in a file given as an argument', () => {
    const output = run(program, `rich-${target}.${extension}`, 'reordered.csv', 'scored');
    expectRefit(output, models.rich, target !== 'pyspark');
    if (target !== 'pyspark') return;
    const parts = readdirSync(path.join(folder, 'scored')).filter((file) => file.endsWith('.csv'));
    expectScores(
      parts.flatMap((file) => parse(textOf(`scored/${file}`))),
      models.rich,
      'reordered.csv',
    );
  });
});

test.each([
  ['python', '"ill ~ age + town"'],
  ['r', 'glm(ill ~ age + town,'],
])('a plain model in %s is a short script with a formula and no helpers', (target, formula) => {
  cli('fit', fileOf(study()), '--formula', 'ill ~ age + town', '--save', 'short.logit-model.json');
  const script = cli('export', 'short.logit-model.json', '--to', target).stdout;
  expect(script).toContain(formula);
  expect(script.match(/^def |function\(/gm)).toHaveLength(3);
});

test.each([
  ['counted', 'sql'],
  ['firth', 'python'],
  ['firth', 'pyspark'],
  ['net', 'python'],
  ['ordinal', 'pyspark'],
  ['european', 'pyspark'],
  ['named', 'pyspark'],
])('the %s model says why it cannot be written as %s', (name, target) =>
  expect(refusedWith(cli('export', models[name].file, '--to', target))).toContain('Nothing was written'),
);
