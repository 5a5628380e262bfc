import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { benchFile } from './data.mjs';
import { measure, ours, printTable } from './measure.mjs';
import { SIZE_HEADINGS } from './study-features.mjs';

const SIZES = ['small', 'tenth', 'tall'];

const LASSO = 'Lasso, lambda by cross-validation';
const BY_COLUMNS = [
  'Term tests and VIF',
  'Marginal effects',
  'Tables 1 and 2',
  'Robust errors',
  'Firth, Wald intervals',
  LASSO,
];

function features(folder) {
  const fit =
    (...flags) =>
    (file) => ['fit', file, '--formula', 'y ~ .', ...flags];
  const model = path.join(folder, 'm.logit-model.json');
  const threeClasses = (family) => (file) => ['fit', file, '--formula', 'c1 ~ . - y', '--family', family];
  return {
    Describe: (file) => ['describe', file],
    'Describe by group, with correlations': (file) => ['describe', file, '--by', 'c1', '--correlations'],
    Crosstab: (file) => ['crosstab', file, '--row', 'y', '--column', 'c3'],
    'Fit, with AUC': fit(),
    'Filter and derive, then fit': fit('--derive', 'r=abs(x1)/(1+x2^2)', '--filter', 'x3 > -1 and c1 != "L0"'),
    'Spline and interactions': (file) => ['fit', file, '--formula', 'y ~ . - x1 + rcs(x1, 5) + c1:x2 + c1:c2'],
    'Separated by a number': fit('--derive', 's=if(y == 1 and x1 > 2, 1, 0)'),
    'Gradient ascent': fit('--method', 'gradient'),
    'Stochastic ascent': fit('--method', 'stochastic'),
    'Stochastic, decaying step': fit('--method', 'stochastic-decay'),
    'Firth, Wald intervals': fit('--method', 'firth', '--interval', 'wald'),
    'Firth, profile intervals': fit('--method', 'firth'),
    'Profile intervals': fit('--interval', 'profile'),
    'Robust errors': fit('--se', 'hc1'),
    'Cluster errors': fit('--cluster', 'c3'),
    'Term tests and VIF': fit('--with', 'term-tests,vif'),
    'Marginal effects': fit('--with', 'margins'),
    Diagnostics: fit('--with', 'diagnostics,performance', '--curve', 'x1'),
    'Tables 1 and 2': fit('--with', 'tables'),
    '5-fold cross-validation': fit('--folds', '5'),

    [LASSO]: fit('--lambda', 'cv'),
    'Multinomial, 4 classes': threeClasses('multinomial'),
    'Ordinal, 4 classes': threeClasses('ordinal'),
    'Word report': fit('--report', path.join(folder, 'report.docx')),
    'Save the model': fit('--save', model),
    'Score the file': (file) => ['predict', model, file, '--out', path.join(folder, 'out.csv')],
  };
}

export function benchFeatures() {
  const folder = mkdtempSync(path.join(tmpdir(), 'logit-lab-bench-'));
  const all = features(folder);
  const timed = (names, shapes) =>
    names.map((name) => [
      name,
      ...shapes.map((shape) => measure(ours(...all[name](benchFile(shape)), '--json')).seconds.toFixed(2)),
    ]);
  const rows = timed(Object.keys(all), SIZES);
  printTable('Each feature on the command line (s)', ['Feature', ...SIZE_HEADINGS], rows);
  printTable(
    'Features that grow with the columns (s)',
    ['Feature', 'wide', 'levels'],
    timed(BY_COLUMNS, ['wide', 'levels']),
  );
  printTable('More columns than rows (s)', ['Feature', '1,000 rows by 2,000'], timed([LASSO], ['short']));
  rmSync(folder, { recursive: true });
}

export function benchScale() {
  const rows = ['tall', 'huge'].map((shape) => measure(ours('fit', benchFile(shape), '--formula', 'y ~ .', '--json')));
  printTable(
    'Ten times the rows',
    ['Rows', 'Process (s)', 'Times the tall file', 'Peak MB'],
    rows.map(({ seconds, megabytes }, at) => [
      ['1,000,000', '10,000,000'][at],
      seconds.toFixed(2),
      (seconds / rows[0].seconds).toFixed(1),
      megabytes.toFixed(0),
    ]),
  );
}
