// Files saved by release 0.1.0 on generated data, with the numbers that it gave. They are never regenerated.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { cli, cliJson } from '../support/cli';
import { expectClose } from '../support/lab';

const fixture = (name) => path.resolve('test/fixtures/version-1', name);
const jsonOf = (name) => JSON.parse(readFileSync(fixture(name), 'utf8'));

/** Figures that release 0.1.0 got wrong, which other tests check against R. The changelog lists the kinds. */
const CORRECTED = {
  // Derived columns now move with their sources, and the AUC is the mean over folds.
  prepared: { 0: ['curves'], 2: ['validation.auc'] },
  // The model test now uses robust and cluster errors.
  designs: { 0: ['modelTest'], 1: ['modelTest'], 2: ['modelTest'] },
};

function withoutCorrected(answers, corrected = {}) {
  for (const [model, paths] of Object.entries(corrected)) {
    for (const keys of paths.map((own) => own.split('.')))
      delete keys.slice(0, -1).reduce((part, key) => part[key], answers.models[model])[keys.at(-1)];
  }
  return answers;
}

describe.each(['prepared', 'methods', 'designs', 'reading'])('the %s analysis of format 1', (name) => {
  const { data, reading } = jsonOf(`${name}.logit.json`);
  const { scores, ...answers } = jsonOf(`${name}.answers.json`);

  test('gives the numbers that it gave', () => {
    const result = cliJson('run', fixture(`${name}.logit.json`));
    expectClose({ crosstab: {}, ...result }, withoutCorrected(answers, CORRECTED[name]), 1e-7);
  });

  test.each(Object.entries(scores))('has a model, %s, that scores as it did', (model, { first, ...summary }) => {
    const args = ['predict', fixture(`${model}.logit-model.json`), fixture(data), '--encoding', reading.encoding];
    expectClose(cliJson(...args), summary, 1e-10);
    const rows = Papa.parse(cli(...args).stdout, { header: true, preview: first.length }).data;
    expect(first.some((probability) => probability > 0)).toBe(true);
    expectClose(
      rows.map(({ probability }) => (probability === '' ? null : Number(probability.replace(',', '.')))),
      first,
      1e-12,
    );
  });
});
