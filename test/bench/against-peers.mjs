import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { benchFile, SHAPES } from './data.mjs';
import { here, measure, median, ours, peerProgram, printTable } from './measure.mjs';

const python = (...args) => [peerProgram('python'), here('peers.py'), ...args];

const PEERS = {
  'scikit-learn': (file) => python('newton-cholesky', file),
  'scikit-learn lbfgs': (file) => python('lbfgs', file),
  glum: (file) => python('glum', file),
  statsmodels: (file) => python('statsmodels', file),
  R: (file) => [peerProgram('Rscript'), here('peer.R'), file],
};

function peersOf(shape) {
  if (shape === 'classes') return ['scikit-learn', 'scikit-learn lbfgs', 'statsmodels'];
  if (shape === 'workbook') return ['statsmodels'];
  if (shape === 'parquet') return ['scikit-learn'];
  // The others build a dense matrix of 750 dummies, which takes 6 GB.
  if (shape.startsWith('levels')) return ['glum'];
  return shape.includes('-') ? ['scikit-learn', 'glum'] : ['scikit-learn', 'glum', 'statsmodels', 'R'];
}

function runOnce(command) {
  const { seconds, megabytes, output } = measure(command);
  const { fit, timings, logLik, checking = 0 } = JSON.parse(output);
  return { seconds: seconds - checking, fit: fit ?? timings?.fit / 1000, megabytes, logLik };
}

/** Each contender runs once a round, in turn, so that a slow spell of the machine falls on all of them. */
function inTurns(commands, rounds) {
  const runs = Array.from({ length: rounds }, () => commands.map(runOnce));
  return commands.map((_, at) =>
    Object.fromEntries(Object.keys(runs[0][at]).map((key) => [key, median(runs.map((round) => round[at][key]))])),
  );
}

export const FIT_SHAPES = [
  'tall',
  'wide',
  'levels',
  'tall-awkward',
  'wide-awkward',
  'levels-awkward',
  'tall-precise',
  'wide-precise',
  'tall-ids',
  'awkward-ids',
  'classes',
  'workbook',
  'parquet',
];

export function benchFits(shapes, rounds) {
  const times = [];
  const ratios = [];
  for (const shape of shapes) {
    const file = benchFile(shape);
    const names = peersOf(shape);
    const family = SHAPES[shape].classes ? ['--family', 'multinomial'] : [];
    const [own, ...peers] = inTurns(
      [ours('fit', file, '--formula', 'y ~ .', '--json', ...family), ...names.map((name) => PEERS[name](file))],
      rounds,
    );
    const gaps = peers.map(({ logLik }) => Math.abs(logLik / own.logLik - 1));
    // A peer may stop short of the maximum, and says so in the table. Ours being the lower is a failure.
    if (peers.some(({ logLik }, at) => gaps[at] > 1e-8 && logLik > own.logLik) || Math.min(...gaps) > 1e-8)
      process.exitCode = 1;
    [own, ...peers].forEach(({ seconds, fit, megabytes }, at) =>
      times.push([
        at === 0 ? shape : '',
        ['Logit Lab', ...names][at],
        seconds.toFixed(2),
        fit.toFixed(2),
        megabytes.toFixed(0),
        at === 0 ? '' : gaps[at - 1].toExponential(0) + (gaps[at - 1] > 1e-8 ? ' (disagrees)' : ''),
      ]),
    );
    const fastest = peers.reduce((best, peer) => (peer.seconds < best.seconds ? peer : best));
    ratios.push([
      shape,
      `${(fastest.seconds / own.seconds).toFixed(1)}x`,
      `${(Math.min(...peers.map(({ fit }) => fit)) / own.fit).toFixed(1)}x`,
      (own.megabytes / fastest.megabytes).toFixed(2),
    ]);
  }
  printTable('Against the fastest peer', ['Shape', 'Whole process', 'Fit alone', 'Share of its memory'], ratios);
  printTable('Every contender', ['Shape', 'Program', 'Process (s)', 'Fit (s)', 'Peak MB', 'Log-likelihood gap'], times);
}

export function benchScoring(rounds) {
  const file = benchFile('tall');
  const folder = mkdtempSync(path.join(tmpdir(), 'logit-lab-bench-'));
  const [model, out] = ['m.logit-model.json', 'out.csv'].map((name) => path.join(folder, name));
  measure(ours('fit', file, '--formula', 'y ~ .', '--save', model));
  const results = inTurns([ours('predict', model, file, '--out', out, '--json'), python('score', file, out)], rounds);
  printTable(
    'Scoring the tall file',
    ['Program', 'Process (s)', 'Peak MB'],
    results.map(({ seconds, megabytes }, at) => [
      ['Logit Lab', 'pandas and scikit-learn'][at],
      seconds.toFixed(2),
      megabytes.toFixed(0),
    ]),
  );
  rmSync(folder, { recursive: true });
}
