// Exported code is really run, by the programs that it is written for. LOGIT_LAB_PEERS names their conda environment.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { cli, cliJson, refusedWith } from '../support/cli.mjs';
import { byTerm, expectClose, fileOf, folder } from '../support/lab.mjs';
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
const run = (program, ...args) =>
  execFileSync(path.join(peers, 'bin', program), args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
const parse = (text) => Papa.parse(text.trim(), { header: true }).data;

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
fileOf(
  Buffer.from(
    `Prix d'été\r\n\r\n${toCsv(european, { delimiter: ';', newline: '\r\n' })}Total;;\r\n`.replaceAll('€', '\x80'),
    'latin1',
  ),
  'european.csv',
);

const PREPARATION = {
  columns: [
    { source: 'age', missing: ['999'] },
    { source: DOSE, name: 'dose' },
  ],
  steps: [
    { kind: 'filter', condition: 'clinic != "c3" or dose > 9' },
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

const MODELS = {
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
  firth: [{ formula: `ill ~ ${PLAIN}`, method: 'firth' }, 'sql r'],
  net: [{ formula: `ill ~ ${PLAIN} + smoker`, lambda: 0.02, alpha: 0.5 }, 'sql r pyspark'],
  multinomial: [{ formula: `choice ~ ${PLAIN}`, family: 'multinomial' }, 'sql python r pyspark'],
  ordinal: [{ formula: `grade ~ ${PLAIN}`, ...GRADES }, 'sql python r'],
  european: [
    { formula: 'ill ~ age + price' },
    'python r',
    { data: 'european.csv', reading: { encoding: 'windows-1252' }, columns: [], steps: [] },
  ],
};

describe.each(Object.entries(MODELS))('the %s model', (name, [model, targets, settings]) => {
  const saved = `${name}.logit-model.json`;
  const analysis = fileOf(
    JSON.stringify({ version: 1, data: 'data.csv', ...PREPARATION, ...settings, models: [model] }),
  );
  const [ours] = cliJson('run', analysis, '--save', saved).models;
  const scored = () => parse(cli('predict', saved, 'data.csv').stdout);
  const exported = (target, extension) => {
    const script = `${name}-${target}.${extension}`;
    expect(cli('export', saved, '--to', target, '--out', script).stderr).toBe('');
    return script;
  };
  const expectScores = (theirs, wanted) =>
    expectClose(
      theirs.map(({ probability, predicted }) => [Number(probability || NaN), predicted]),
      wanted.map(({ probability, predicted }) => [Number(probability || NaN), predicted]),
      1e-6,
    );
  const expectRefit = (output, hasErrors = !model.lambda) => {
    const theirs = parse(output).map(({ term, estimate, se }) => ({
      term,
      estimate: Number(estimate),
      se: Number(se),
    }));
    // Estimates near zero are judged on the scale of their uncertainty.
    for (const { term, outcome, estimate, se } of ours.coefficients)
      expect(Math.abs(byTerm(theirs)[outcome ? `${outcome}: ${term}` : term] - estimate), term).toBeLessThan(
        1e-6 * Math.max(Math.abs(estimate), se ?? 1),
      );
    if (hasErrors) expectClose(byTerm(theirs, 'se'), byTerm(ours.coefficients, 'se'), 1e-6);
  };
  const runs = (target) => (targets.split(' ').includes(target) ? test : () => undefined);

  for (const database of ['sqlite', 'duckdb']) {
    runs('sql')(`scores in ${database}`, () =>
      expectScores(
        parse(run('python', path.join(import.meta.dirname, 'run-sql.py'), database, exported('sql', 'sql'))),
        scored(),
      ),
    );
  }
  runs('python')('refits in Python', () =>
    expectRefit(run('python', '-W', 'error::UserWarning', exported('python', 'py'))),
  );
  runs('r')('refits in R', () => expectRefit(run('Rscript', exported('r', 'R'))));
  runs('pyspark')('refits and scores in Spark', () => {
    expectRefit(run('python', exported('pyspark', 'py'), 'data.csv', name), false);
    const theirs = readdirSync(path.join(folder, name))
      .filter((file) => file.endsWith('.csv'))
      .flatMap((file) => parse(readFileSync(path.join(folder, name, file), 'utf8')));
    expectScores(
      theirs,
      scored().filter(({ probability }) => probability !== ''),
    );
  });
  for (const target of {
    counted: ['sql'],
    firth: ['python', 'pyspark'],
    net: ['python'],
    ordinal: ['pyspark'],
    european: ['pyspark'],
  }[name] ?? []) {
    test(`says why it cannot be written as ${target}`, () =>
      expect(refusedWith(cli('export', saved, '--to', target))).toContain('Nothing was written'));
  }
});
