// The files and the saved models that code is exported for, and the programs that run it.
import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { gridOf, parquetOf, workbookOf } from '../../scripts/formats.mjs';
import { specOf } from '../../src/core/settings/nesting';
import { cli, cliJson } from '../support/cli';
import { expectClose, fileOf, folder } from '../support/lab';
import { study, toCsv } from '../support/tables.mjs';

const peers = process.env.LOGIT_LAB_PEERS;
const env = {
  ...process.env,
  JAVA_HOME: path.join(peers, 'lib/jvm'),
  PYSPARK_PYTHON: path.join(peers, 'bin/python'),
  SPARK_LOCAL_IP: '127.0.0.1',
  PYSPARK_SUBMIT_ARGS:
    '--master local[2] --conf spark.ui.enabled=false --conf spark.driver.host=127.0.0.1 pyspark-shell',
};
export const run = (program, ...args) =>
  execFileSync(path.join(peers, 'bin', program), args, {
    cwd: folder,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
  });
export const runner = (name) => path.join(import.meta.dirname, name);
export const parse = (text, delimiter = ',') => Papa.parse(text.trim(), { header: true, delimiter }).data;

const TOWN = 'home "town"; DROP TABLE data; --';
const DOSE = "it's `dose` (mg/㎏) ${x}\\";
const TOWNS = { East: "O'Hare\\", North: '北京 "x"', West: '${env:HOME}%s' };
const rows = study(500).map(({ town, dose, age, smoker, ...rest }, at) => ({
  row: at,
  ...rest,
  age: at % 20 === 0 ? 'NA' : at % 31 === 0 ? 999 : age,
  smoker: at % 17 === 0 ? smoker.toUpperCase() : at % 23 === 0 ? '' : smoker,
  [TOWN]: TOWNS[town],
  [DOSE]: at % 41 === 0 ? '' : dose,
  day: `${1 + (at % 28)}/${1 + (at % 12)}/${2020 + (at % 3)}`,
}));
fileOf(rows, 'data.csv');
const european = rows.map(({ ill, age, [DOSE]: dose }) => ({
  ill,
  age,
  price:
    dose &&
    `${(dose * 1000)
      .toFixed(2)
      .replace('.', ',')
      .replace(/\B(?=\d{3},)/, '.')} €`,
}));
const inWindows1252 = (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1');
const europeanRows = toCsv(european, { delimiter: ';', newline: '\r\n' });
fileOf(inWindows1252(`Prix d'été\r\n\r\n${europeanRows}Total;;\r\n\r\n`), 'european.csv');
fileOf(inWindows1252(europeanRows), 'european-new.csv');

// New rows, with the columns in another order and a level that training did not have.
const reversed = (row) => Object.fromEntries(Object.entries(row).reverse());
fileOf(rows.map(reversed), 'reordered.csv');
fileOf(
  rows.slice(0, 150).map((row, at) => reversed({ ...row, ...(at % 9 === 1 && { [TOWN]: 'South' }) })),
  'new.csv',
);

const typed = study(400, 3).map(({ ill, age, dose, town, smoker, copies, trials, choice }, at) => ({
  row: at,
  ill,
  smoker: at % 29 === 0 ? '' : smoker === 'yes' ? 'TRUE' : 'FALSE',
  insured: trials % 2 ? 'yes' : 'no',
  urban: Number(town === 'East'),
  genotype: ['Aa', 'aa', 'AA'][copies - 1],
  part: { bus: '5" pipe', car: 'None', walk: 'nut, brass' }[choice],
  branch: ['007', '012', '100'][at % 3],
  share: `${age}%`,
  income: at % 37 === 0 ? 'n/a' : `$${Math.round(dose * 700).toLocaleString('en-US')}`,
  年龄: age + (at % 7),
  class: dose,
  born: `${1 + (at % 28)}.${1 + (at % 12)}.${String((60 + (at % 55)) % 100).padStart(2, '0')}`,
}));
const withBareQuotes = (own) => toCsv(own).replaceAll('"5"" pipe"', '5" pipe');
fileOf(withBareQuotes(typed), 'typed.csv');
fileOf(typed, 'typed-quoted.csv');
fileOf(
  typed.map((row, at) => ({
    ...row,
    urban: row.urban ? 'true' : 'false',
    income: at % 10 === 3 ? 'unsure' : row.income,
  })),
  'strays.csv',
);

const plain = study(400, 5).map(({ ill, age, dose, town, smoker, copies }, row) => ({
  row,
  ill,
  age,
  dose,
  town,
  smoker,
  item: ['1.1', '1.10', '1.2'][copies - 1],
}));
fileOf(plain, 'plain.csv');
fileOf(
  plain.filter(({ town, smoker }) => town !== 'West' || smoker !== 'yes'),
  'empty-cell.csv',
);
const [header, ...body] = toCsv(plain).trimEnd().split('\n');
fileOf(
  `Survey\n${header}\nRow,Were you ill?,"How old\nare you?",What dose?,Which town?,Do you smoke?,Which item?\n${body.join('\n')}\n\nSource: generated\n`,
  'labelled.csv',
);
fileOf(`Survey of towns\n\n${toCsv(plain)}`, 'titled.csv');
fileOf(toCsv(plain).replaceAll(',', ' , '), 'padded.csv');
fileOf(toCsv(plain, { delimiter: ';' }).replace(/\.(?=\d+;)/g, ','), 'commas.csv');
fileOf(toCsv(plain, { delimiter: ' ', quotes: true }).replace('"row" ', ''), 'named.txt');
fileOf(`${body.join('\n')}\n`, 'headless.csv');
const stored = plain.map(({ row, ill, age, dose, town, smoker }) => ({
  row,
  ill,
  age: row % 13 === 0 ? null : age,
  dose: dose / 3,
  town: row % 17 === 0 ? 'NA' : town,
  smoker: smoker === 'yes',
  grade: 1 + (row % 3),
  seen: new Date(Date.UTC(2020, row % 12, 1 + (row % 28))),
}));
const [storedNames, ...storedRows] = gridOf(stored);
const sheetOf = (...rows) => [['A survey'], [], ...rows.map((cells) => [null, ...cells])];
const storedLabels = storedNames.map((name) => `About ${name}`);
fileOf(
  workbookOf({
    Notes: [['a'], ['b']],
    Data: sheetOf(storedNames, storedLabels, ...storedRows, [], ['Source: generated']),
  }),
  'stored.xlsx',
);
fileOf(workbookOf({ Data: sheetOf(storedNames, ...storedRows) }), 'stored-new.xlsx');
fileOf(parquetOf(stored), 'stored.parquet');
fileOf(gzipSync(toCsv(plain)), 'plain.csv.gz');
fileOf(gzipSync(`Survey\n${toCsv(plain)}\nSource: generated\n`), 'noted.csv.gz');
const STORED = { formula: 'ill ~ age + dose + town + smoker + C(grade) + month(seen)' };
const AS_IT_IS = { columns: [], steps: [] };
const SIMPLE = { formula: 'ill ~ age + dose + town' };

const PREPARATION = {
  columns: [
    { source: 'age', missing: ['999'] },
    { source: DOSE, name: 'dose' },
  ],
  steps: [
    { kind: 'filter', condition: 'clinic != "c3" or dose > 9' },
    { kind: 'filter', condition: 'row < 450', trainingOnly: true },
    { kind: 'fill-median', column: 'age' },
    {
      kind: 'derive',
      name: 'load',
      expression: 'if(copies in (1, 2) and not age < 30, sqrt(dose) / copies, min(dose, 3))',
    },
    { kind: 'derive', name: 'band', expression: 'age' },
    { kind: 'bin-quantiles', column: 'band', groups: 3 },
    { kind: 'rescale', column: 'age', per: 10 },
    { kind: 'missing-level', column: 'smoker', level: 'unknown' },
    { kind: 'merge', column: 'clinic', levels: Array.from({ length: 12 }, (_, at) => `c${at}`), into: "group 'A'" },
    { kind: 'pool', column: 'clinic', fewerThan: 60, into: 'rest' },
    { kind: 'derive', name: 'size', expression: 'trials' },
    { kind: 'merge', column: 'size', levels: ['3', '4', '5', '6', '7', '8'], into: '3+' },
  ],
};
const RICH = `rcs(age, 3) + log(dose) * \`${TOWN}\` + smoker + clinic + load + band + size + C(copies)`;
const PLAIN = `age + dose + \`${TOWN}\``;
const GRADES = { family: 'ordinal', levels: ['low', 'middle', 'high', 'top'] };

export const MODELS = {
  rich: [
    { formula: `ill ~ ${RICH}`, references: [{ column: TOWN, level: TOWNS.West }], threshold: 0.4 },
    'sql python r pyspark',
  ],
  counted: [
    {
      formula: `hits ~ ${PLAIN} + I(year(day) - 2020) + I(day > "2021-06-01")`,
      trials: 'trials',
      weights: 'copies',
      offset: 'load',
    },
    'python r pyspark',
  ],
  robust: [
    { formula: `choice ~ ${PLAIN}`, event: 'car', se: 'hc1', weights: 'copies', offset: 'load' },
    'sql python r',
  ],
  clustered: [{ formula: `ill ~ ${PLAIN}`, se: 'cluster', cluster: 'trials' }, 'python r'],
  scorecard: [
    {
      formula: `ill ~ woe(age) + woe(dose) + woe(\`${TOWN}\`) + woe(smoker) + woe(copies)`,
      bins: [{ column: 'copies', cuts: [], special: [2], groups: null }],
    },
    'sql python r pyspark',
    { steps: [] },
  ],
  selected: [
    { formula: `ill ~ ${PLAIN} + smoker + copies`, select: 'backward', criterion: 'bic' },
    'sql python r',
    { steps: [] },
  ],
  firth: [{ formula: `ill ~ ${PLAIN}`, method: 'firth' }, 'sql r'],
  net: [{ formula: `ill ~ ${PLAIN} + smoker`, lambda: 0.02, alpha: 0.5 }, 'sql r pyspark'],
  multinomial: [{ formula: `choice ~ ${PLAIN}`, family: 'multinomial' }, 'sql python r pyspark'],
  ordinal: [{ formula: `grade ~ ${PLAIN}`, ...GRADES }, 'sql python r'],
  european: [
    { formula: 'ill ~ age + price' },
    'python r',
    { ...AS_IT_IS, data: 'european.csv', fresh: 'european-new.csv', reading: { encoding: 'windows-1252' } },
  ],
  typed: [
    {
      formula:
        'ill ~ smoker + insured + urban + genotype + part + branch + share + income + 年龄 + class + offset(log(class) / 4)',
    },
    'sql python r pyspark',
    {
      data: 'typed.csv',
      columns: [{ source: 'share', percent: 'fractions' }],
      steps: [{ kind: 'fill-median', column: 'income' }],
    },
  ],
  dated: [
    {
      formula:
        'insured ~ year(born) + I(born > "1990-01-01") + I(if(2 > 1, class, 0) in (urban, 2 + 1) or genotype == "aa")',
    },
    'python r pyspark',
    { ...AS_IT_IS, data: 'typed.csv', reading: { yearsFrom: 1950 } },
  ],
  emptyCell: [
    { formula: 'ill ~ age + town * smoker' },
    'sql python r',
    { ...AS_IT_IS, data: 'empty-cell.csv', fresh: 'plain.csv' },
  ],
  nested: [
    { formula: 'ill ~ town:age + town:smoker + rcs(dose, 3) * smoker' },
    'sql python r',
    { ...AS_IT_IS, data: 'plain.csv' },
  ],
  codes: [{ formula: 'ill ~ age + C(item)' }, 'python r', { ...AS_IT_IS, data: 'plain.csv' }],
  empty: [{ formula: 'ill ~ 1' }, 'sql python r', { ...AS_IT_IS, data: 'plain.csv' }],
  labelled: [SIMPLE, 'python r', { ...AS_IT_IS, data: 'labelled.csv', fresh: 'plain.csv' }],
  titled: [SIMPLE, 'python r', { ...AS_IT_IS, data: 'titled.csv', fresh: 'plain.csv' }],
  workbook: [
    STORED,
    'python r pyspark',
    { ...AS_IT_IS, data: 'stored.xlsx', reading: { sheet: 'Data' }, fresh: 'stored-new.xlsx' },
  ],
  parquet: [STORED, 'python r pyspark', { ...AS_IT_IS, data: 'stored.parquet' }],
  gzip: [SIMPLE, 'python r pyspark', { ...AS_IT_IS, data: 'plain.csv.gz' }],
  noted: [SIMPLE, 'python r', { ...AS_IT_IS, data: 'noted.csv.gz', fresh: 'plain.csv.gz' }],
  padded: [SIMPLE, 'python r', { ...AS_IT_IS, data: 'padded.csv' }],
  commas: [SIMPLE, 'python r', { ...AS_IT_IS, data: 'commas.csv' }],
  named: [SIMPLE, 'python r', { ...AS_IT_IS, data: 'named.txt' }],
  headless: [
    { formula: 'column_2 ~ column_3 + column_5' },
    'python r',
    { ...AS_IT_IS, data: 'headless.csv', reading: { headerLine: 0 } },
  ],
};

export const modelsFor = (target) => Object.keys(MODELS).filter((name) => MODELS[name][1].split(' ').includes(target));

/** Saves a model, and returns its coefficients and Logit Lab's own scores for the file of new rows. */
export function saved(name) {
  const [model, , { fresh, ...settings } = {}] = MODELS[name];
  const analysis = { version: 2, data: 'data.csv', ...PREPARATION, ...settings, models: [specOf(model)] };
  const file = `${name}.logit-model.json`;
  const [{ coefficients }] = cliJson('run', fileOf(JSON.stringify(analysis)), '--save', file).models;
  return { name, file, coefficients, data: analysis.data, fresh: fresh ?? settings.data ?? 'new.csv' };
}

/** A model as format 1 saved it. */
export function savedInFormat1(name) {
  for (const file of [`${name}.logit-model.json`, 'study.csv'])
    copyFileSync(path.join('test/fixtures/version-1', file), path.join(folder, file.replace(name, `old-${name}`)));
  return { name: `old-${name}`, file: `old-${name}.logit-model.json`, data: 'study.csv', fresh: 'study.csv' };
}

export function exported({ name, file }, extension, ...flags) {
  const script = `${[name, ...flags.filter((flag) => !flag.startsWith('--'))].join('-')}.${extension}`;
  expect(cli('export', file, ...flags, '--out', script).stderr).toBe('');
  return script;
}

export function expectScores(theirs, { file }, data) {
  const { status, stdout, stderr } = cli('predict', file, data);
  expect(status, stderr).toBe(0);
  const decimal = (cell) =>
    cell === '' || cell === null || cell === 'NA' ? NaN : Number(String(cell).replace(',', '.'));
  const figures = (rows) =>
    rows.map(({ probability, predicted, score }) => [
      ...(theirs[0].score === undefined ? [] : [decimal(score)]),
      decimal(probability),
      Number.isNaN(decimal(probability)) && [null, 'NA'].includes(predicted) ? '' : predicted,
    ]);
  const ours = figures(parse(stdout, /(.)probability\1predicted/.exec(stdout)[1]));
  expect(ours.filter(([first]) => first >= 0).length).toBeGreaterThan(ours.length / 3);
  expectClose(figures(theirs), ours, 1e-6);
}
