import { spawnSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { gridOf, parquetOf, workbookOf } from '../../scripts/formats.mjs';
import { CLI, cli, cliJson, refusedWith } from '../support/cli';
import { fileOf, folder } from '../support/lab';
import { study, toCsv } from '../support/tables.mjs';

const piped = (input, ...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd: folder, input, encoding: 'utf8', maxBuffer: 2 ** 28 });
const FIT = ['--formula', 'ill ~ age + dose + town'];

test('large files of every format, on all the threads and from standard input, fit and score alike', () => {
  const rows = study(70_000).map(({ ill, age, dose, town }) => ({ ill, age, dose, town }));
  const csv = fileOf(rows);
  const { coefficients } = cliJson('fit', csv, ...FIT, '--save', 'm.logit-model.json');
  const { stdout: scores } = cli('predict', 'm.logit-model.json', csv);
  for (const content of [
    toCsv(rows),
    gzipSync(toCsv(rows)),
    workbookOf({ S: gridOf(rows) }),
    parquetOf(rows, { rowGroupSize: 9000 }),
  ]) {
    expect(JSON.parse(piped(content, 'fit', '-', ...FIT, '--json').stdout).coefficients).toEqual(coefficients);
    expect(cli('predict', 'm.logit-model.json', fileOf(content)).stdout.replace('\ufeff', '') === scores).toBe(true);
  }
  expect(piped(toCsv(rows), 'predict', 'm.logit-model.json', '-').stdout === scores).toBe(true);
});

test('the questions of a sheet and an encoding come with previews and flags', () => {
  const grid = gridOf(study(30));
  expect(refusedWith(cli('describe', fileOf(workbookOf({ 'Wave 1': grid, 'Wave 2': grid }))))).toMatch(
    /Wave 2 “ill, age.*--sheet "Wave 2"/,
  );
  expect(refusedWith(piped(gzipSync(Buffer.from('town,n\nKöln,1\n', 'latin1')), 'describe', '-'))).toMatch(
    /Köln.*--encoding windows-1252/,
  );
  expect(refusedWith(piped('', 'describe', '-'))).toContain('empty');
});

test('labels are given by flags, and a mistyped column is refused', () => {
  const file = fileOf(study(200));
  const { stdout } = cli(
    'fit',
    file,
    ...FIT,
    '--label',
    'age=Age at entry',
    '--unit',
    'age=years',
    '--code-label',
    'town=West=The coast',
  );
  expect(stdout).toMatch(/Age at entry \(years\)[^]*town: The coast/);
  expect(refusedWith(cli('describe', file, '--label', 'agee=Age'))).toContain('Did you mean “age”?');
});
