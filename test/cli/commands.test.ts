import { spawnSync } from 'node:child_process';
import { cpSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import answers from '../reference/answers.json';
import { CLI, cli, cliJson, refusedWith } from '../support/cli';
import { expectClose, fileOf, folder } from '../support/lab';
import { separatedStudy, study } from '../support/tables.mjs';

const data = fileOf(study(), 'study.csv');
const FIT = ['fit', 'study.csv', '--formula', 'ill ~ age + log(dose) + town + smoker'];
const textOf = (name) => readFileSync(path.join(folder, name), 'utf8');

test('fit prints tables, or one JSON object with the fields of the contract', () => {
  expect(cli(...FIT).stdout).toMatch(/^Logistic regression of ill = 1 on 600 rows[^]*town\[North\] +0\.\d{4}/);
  const result = cliJson(...FIT);
  expectClose(
    result.coefficients.map(({ estimate }) => estimate),
    answers.base.estimate,
  );
  expect(result).toMatchObject({
    converged: true,
    separation: null,
    aliased: [],
    notices: [],
    rowsUsed: 600,
    baselineAccuracy: expect.any(Number),
  });
  expect(Object.keys(result.timings)).toEqual(['read', 'fit', 'evaluate']);
});

test('a separated fit is a result, with null for what does not exist, and cannot be saved', () => {
  const args = ['fit', fileOf(separatedStudy()), '--formula', 'ill ~ town'];
  expect(cliJson(...args)).toMatchObject({
    converged: false,
    separation: 'quasi-complete',
    infiniteTerms: ['town[West]'],
    coefficients: { 2: { estimate: null, p: null } },
  });
  expect(refusedWith(cli(...args, '--save', 'never.logit-model.json'))).toContain('--method firth');
});

test.each([[['--tutorial']], [['--tutorial', '--method', 'stochastic', '--standardize']]])(
  'after %j, each hint is a flag that leads to a fit that converges',
  (flags) => {
    const args = ['fit', 'study.csv', '--formula', 'ill ~ I(10 * age) + town', ...flags];
    const { remedies } = cliJson(...args).notices.find(({ code }) => code === 'not-converged');
    expect(remedies.map(({ flag }) => cliJson(...args, ...flag.split(' ')).converged)).toEqual([true, true]);
  },
);

test('the flags for reading and preparing reach the result', () => {
  const file = fileOf('made by hand\nx|code|when|who\n1,5|NA|01/02/2024|a\n-9|ZA|03/04/2024|A\n2,5|NA|05/06/2024|a\n');
  const { columns, textColumns, dateColumns, rowsUsed } = cliJson(
    'describe',
    file,
    '--delimiter',
    'bar',
    '--decimal',
    ',',
    '--header-line',
    '2',
    '--missing=-9',
    '--keep',
    'code=NA',
    '--date-order',
    'month-first',
    '--derive',
    'm=month(when)',
    '--filter',
    'm < 5',
  );
  expect([rowsUsed, columns.map(({ mean }) => mean), textColumns[0].distinct, dateColumns.length]).toEqual([
    2,
    [1.5, 2],
    2,
    1,
  ]);
  expect(cliJson('crosstab', 'study.csv', '--row', 'ill', '--column', 'smoker').fisherP).toBeCloseTo(
    answers.twoByTwo.fisherP,
    12,
  );
});

test('run finds its data after the folder has moved', () => {
  mkdirSync(path.join(folder, 'project'));
  cpSync('media/sample', path.join(folder, 'project'), { recursive: true });
  renameSync(path.join(folder, 'project'), path.join(folder, 'moved'));
  const { describe, crosstab, models } = cliJson('run', 'moved/admissions.logit.json');
  expectClose([describe.rowsRead, crosstab.rowsUsed, models[0].logLik], [400, 400, answers.sample.logLik]);
});

test('a saved model is stable, and scores to a file or to standard output', () => {
  for (const name of ['a', 'b']) cliJson(...FIT, '--save', `${name}.logit-model.json`);
  expect(textOf('a.logit-model.json')).toBe(textOf('b.logit-model.json'));
  expect(JSON.parse(textOf('a.logit-model.json'))).toMatchObject({ version: 2, data: 'study.csv' });
  expect(cliJson('predict', 'a.logit-model.json', 'study.csv', '--out', 'scored.csv').rowsScored).toBe(600);
  const { stdout, stderr } = cli('predict', 'a.logit-model.json', 'study.csv');
  expect([stdout, stderr]).toEqual([textOf('scored.csv'), expect.stringContaining('600 of 600 rows were scored')]);
});

test.each(['html', 'md', 'docx'])('a report is written as .%s', (extension) => {
  cliJson(...FIT, '--report', `report.${extension}`);
  expect(textOf(`report.${extension}`)).toMatch(extension === 'docx' ? /^PK/ : /were done in Logit Lab/);
});

test('Chinese changes the words and none of the numbers', () => {
  const [english, chinese] = [[], ['--lang', 'zh-cn']].map((flags) => cliJson(...FIT, '--folds', '3', ...flags));
  const numbers = ({ coefficients, validation }) => [coefficients.map((row) => ({ ...row, reading: '' })), validation];
  expect(numbers(chinese)).toEqual(numbers(english));
  expect(cli(...FIT, '--lang', 'zh-cn', '--report', 'zh.md').stdout).toMatch(/逻辑回归[^]*比值比[^]*参照组[^]*准确率/);
  expect(textOf('zh.md')).toContain('最大似然');
  expect(refusedWith(cli('fit', 'study.csv', '--formula', 'ill ~ agee', '--lang=zh-cn'))).toContain(
    '是不是想输入“age”',
  );
  expect(cli('fit', '--lang', 'zh-cn', '--help').stdout).toContain('参照组');
});

test.each([
  [['fit', 'nothing.csv', '--formula', 'y ~ x'], /nothing\.csv cannot be read/],
  [['describe', '.'], /not an ordinary file/],
  [['fit', 'study.csv'], /--formula.*needs a value/],
  [[...FIT, '--fold', '3'], /--fold is not known.*--folds/],
  [[...FIT, '--method', 'best'], /newton, firth/],
  [[...FIT, '--threshold', '2'], /threshold.*cannot be 2/],
  [[...FIT, '--seed', 'x'], /must be a number/],
  [[...FIT, '--alpha', '0.5'], /--lambda/],
  [[...FIT, '--report', 'a.pdf'], /\.docx/],
  [[...FIT, '--encoding', 'klingon'], /encoding/],
  [['fit', 'study.csv', '--formula', 'choice ~ age'], /--family multinomial[^]*--family ordinal[^]*--event/],
  [['run', fileOf('{"version": 1,')], /not valid JSON/],
  [['run', fileOf('{"version": 7}')], /newer version/],
  [['run', fileOf('{"version": 1, "data": "study.csv", "modles": []}')], /no setting “modles”/],
  [['run', fileOf('{"version": 1, "data": "study.csv", "models": [{"formula": "ill ~ gone"}]}')], /no column “gone”/],
  [['predict', 'study.csv', 'study.csv'], /not valid JSON/],
])('%j exits with 2 and names the cause', (args, message) => expect(refusedWith(cli(...args))).toMatch(message));

test('an input is never overwritten, under any name', () => {
  cliJson(...FIT, '--save', 'm.logit-model.json');
  linkSync(data, path.join(folder, 'link.csv'));
  const before = textOf('study.csv');
  for (const out of ['study.csv', './link.csv', 'm.logit-model.json'])
    expect(refusedWith(cli('predict', 'm.logit-model.json', 'study.csv', '--out', out))).toContain('never overwritten');
  expect(refusedWith(cli(...FIT, '--save', 'study.csv'))).toContain('never overwritten');
  expect(textOf('study.csv')).toBe(before);
});

test.skipIf(process.platform === 'win32')(
  'a full or unwritable destination leaves the old file whole, and nothing else behind',
  () => {
    cliJson(...FIT, '--save', 'm.logit-model.json');
    fileOf('precious', 'out.csv');
    const before = readdirSync(folder);
    const predict = ['predict', 'm.logit-model.json', 'study.csv', '--out'];
    // A limit on the size of files fails a write halfway, as a full disk does.
    const limited = spawnSync(
      'sh',
      ['-c', 'trap "" XFSZ; ulimit -f 8; exec "$@"', 'sh', process.execPath, CLI, ...predict, 'out.csv'],
      { cwd: folder, encoding: 'utf8' },
    );
    expect(refusedWith(limited)).toContain('the disk is full');
    expect(refusedWith(cli(...predict, 'no/such/folder.csv'))).toContain('cannot be written');
    expect([textOf('out.csv'), readdirSync(folder)]).toEqual(['precious', before]);
  },
);
