// Each hint is added to the command that printed it, through a shell, and must end the trouble that it was offered for.
import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, cliJson } from '../support/cli';
import { fileOf, folder } from '../support/lab';
import { separatedStudy, study, toCsv } from '../support/tables.mjs';

const rows = study(200);
const shell = (words) =>
  spawnSync('sh', ['-c', `"$0" "$1" ${words}`, process.execPath, CLI], { cwd: folder, encoding: 'utf8' });
const withCells = (name, cells, options) =>
  fileOf(
    toCsv(
      rows.map((row, at) => ({ ...row, ...cells(row, at) })),
      options,
    ),
    name,
  );

fileOf(rows, 'study.csv');
fileOf(separatedStudy(), 'separated.csv');
withCells('strays.csv', ({ age }, at) => ({ 'my "$age"': ['a, b', "it's", 'x', 'y', '-z'][at] ?? age }));
withCells('words.csv', ({ grade }) => ({
  grade: { low: 'a, first', middle: 'b b', high: 'c$', top: 'd' }[grade],
  ill: `${grade === 'low' ? '$a' : 'b !'}`,
}));
withCells(
  'marks.csv',
  ({ dose }, at) => ({
    pay: (1 + dose).toFixed(3).replace('.', ','),
    born: `${1 + (at % 12)}/${1 + (at % 11)}/${1950 + (at % 40)}`,
    seen: `25/1/${10 + (at % 60)}`,
    share: at % 2 ? '10%' : 0.3,
  }),
  { delimiter: '\t' },
);
fileOf(Buffer.from(toCsv(rows).replaceAll('East', 'Zürich'), 'latin1'), 'latin.csv');
fileOf(toCsv(rows).replace('\n', '\n0/1,years,mg,,,,,,,,\n'), 'labels.csv');
fileOf(
  toCsv(rows.map((row, at) => ({ ...row, note: at % 150 === 9 ? '\x01' : 'ok' }))).replaceAll('\x01', '"'),
  'ditto.csv',
);
withCells('gaps.csv', () => ({ remark: '' }));
fileOf('day,ill\n01/02/2020,1\n', 'dates.csv');
withCells('iso.csv', (_, at) => ({ day: `${1990 + (at % 30)}-01-15` }));
cliJson(
  'fit',
  'iso.csv',
  '--formula',
  'ill ~ day',
  '--filter',
  'day < "2010-01-01"',
  '--save',
  'dated.logit-model.json',
);

describe.skipIf(process.platform === 'win32')('a hint works as printed', () => {
  test.each([
    [`fit strays.csv --formula 'ill ~ \`my "$age"\`'`, /holds numbers, except/],
    [`fit words.csv --formula 'grade ~ age' --family ordinal`, /needs the order/],
    [`fit words.csv --formula 'ill ~ age'`, /was assumed/],
    [`fit study.csv --formula 'copies ~ age'`, /has 3 values/],
    [`fit marks.csv --formula 'ill ~ pay + dose'`, /are ambiguous/],
    [`fit marks.csv --formula 'ill ~ born'`, /day or the month/],
    [`fit marks.csv --formula 'ill ~ seen'`, /Say which century/],
    [`fit marks.csv --formula 'ill ~ share'`, /could be fractions/],
    [`describe latin.csv`, /another encoding/],
    [`describe labels.csv`, /Labels or units .* line 2/],
    [`describe ditto.csv`, /look like rows/],
    [`fit gaps.csv --formula 'ill ~ age * remark'`, /“remark” is missing/],
    [`fit study.csv --formula 'ill ~ . - clinic - hits - trials - grade'`, /“copies” has only a few/],
    [`fit separated.csv --formula 'ill ~ town' --cluster clinic --with term-tests,performance`, /separation/],
    [`fit separated.csv --formula 'ill ~ town' --tutorial --standardize`, /separation/],
    [`fit study.csv --formula 'ill ~ age' --method gradient --step 1e-9 --start 2`, /did not converge/],
    [`fit study.csv --formula 'ill ~ I(10 * age)' --tutorial --no-standardize`, /did not converge/],
    [`fit study.csv --formula 'ill ~ age' --iterations 1`, /did not converge/],
    [`fit study.csv --formula 'ill ~ age' --lambda 0.1 --iterations 2`, /no limit/],
    [`fit study.csv --formula 'ill ~ age' --lambda 0.1 --cluster clinic --with vif`, /Error: Cluster.*A penalised/],
    [`fit study.csv --formula 'ill ~ age + town' --curve-by town --no-standardize --seed 3`, /another predictor/],
    [`fit study.csv --formula 'ill ~ age + town' --no-standardize`, /Scale the columns: It has no effect/],
    [
      `fit study.csv --formula 'ill ~ age + town' --reference town=West --reference smoker=yes`,
      /reference level is set/,
    ],
    [`fit study.csv --formula 'trials ~ smoker + hits' --levels 1,2,3,4,5,6,7,8`, /test of proportional odds fails/],
    [`predict dated.logit-model.json dates.csv --out scored.csv`, /day or the month/],
    [`predict dated.logit-model.json iso.csv --out scored.csv`, /could not be scored/],
  ])('after %s', (command, trouble) => {
    const noticeIn = ({ stdout, stderr }) => `${stdout}\n\n${stderr}`.split('\n\n').find((text) => trouble.test(text));
    const first = shell(command);
    const hints = noticeIn(first)
      .split('\n')
      .slice(1)
      .filter(Boolean)
      .map((line) => line.slice(line.lastIndexOf(': --') + 2));
    expect(hints.length).toBeGreaterThan(0);
    for (const hint of hints.slice(0, 3)) {
      const next = shell(`${command} ${hint}`);
      expect([next.status, noticeIn(next)], `${hint}: ${next.stderr}`).toEqual([0, undefined]);
    }
  });

  test('and none is printed where no flag applies', () => {
    const analysis = fileOf(JSON.stringify({ version: 2, data: 'study.csv', models: [{ formula: 'choice ~ age' }] }));
    expect(shell(`run '${analysis}'`)).toMatchObject({ status: 2, stderr: expect.not.stringContaining('--') });
  });
});

describe.skipIf(process.platform === 'win32')('standard output that is cut short is an error', () => {
  fileOf(study(20_000), 'many.csv');
  cliJson('fit', 'study.csv', '--formula', 'ill ~ age', '--save', 'm.logit-model.json');
  const run = (script, stdout = 'pipe') =>
    spawnSync('sh', ['-c', script, process.execPath, CLI], {
      cwd: folder,
      encoding: 'utf8',
      stdio: ['ignore', stdout, 'pipe'],
    }).stderr;

  test.each(['predict m.logit-model.json study.csv', 'describe study.csv --json', 'fit --help'])(
    'when the disk fills during %s',
    (words) => {
      const file = openSync(path.join(folder, 'cut.txt'), 'w');
      expect(run(`trap "" XFSZ; ulimit -f 1; "$0" "$1" ${words}; echo "exit $?" >&2`, file)).toMatch(
        /cut short: the disk is full\.\nexit 2/,
      );
      closeSync(file);
    },
  );

  test('when its reader goes away', () => {
    expect(run('{ "$0" "$1" predict m.logit-model.json many.csv; echo "exit $?" >&2; } | head -1')).toMatch(
      /cut short.*\nexit 2/,
    );
  });
});
