// The methods of whole studies, against an R that is already running with the data loaded.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { condaEnvironment } from '../../scripts/conda.mjs';
import { benchFile, SHAPES } from './data.mjs';
import { here, measure, median, ours, printTable } from './measure.mjs';

const json = (...args) => JSON.parse(measure(ours(...args, '--json')).output);

function weighedFormula({ numbers, levels }) {
  const names = [...Array.from({ length: numbers }, (_, j) => `x${j + 1}`), ...levels.map((_, j) => `c${j + 1}`)];
  return `y ~ ${names.map((name) => `woe(${name})`).join(' + ')}`;
}

const firstError = ({ coefficients }) => coefficients.find(({ term }) => term === 'x1').se;

/** `check` gives the figure that both programs should agree on. */
const jobsIn = (folder) => ({
  bootstrap: {
    title: '500 bootstraps, 5,000 rows by 15',
    shapes: ['resampled'],
    flags: ['--formula', 'y ~ .', '--bootstrap', '500'],
    check: ({ validation }) => validation.auc,
  },
  step: {
    title: 'Backward selection, 20,000 rows by 30',
    shapes: ['candidates'],
    flags: ['--formula', 'y ~ .', '--select', 'backward'],
    check: ({ logLik }) => logLik,
  },
  ...Object.fromEntries(
    [
      ['many-columns', '2,000 rows by 400'],
      ['few-rows', '150 rows by 2,000'],
      ['many-correlated', '2,000 rows by 400, correlated'],
      ['few-correlated', '150 rows by 2,000, correlated'],
    ].map(([shape, size]) => [
      shape,
      {
        title: `Lambda by cross-validation, ${size}`,
        shapes: [shape],
        flags: ['--formula', 'y ~ .', '--lambda', 'cv'],
        check: ({ lambdaMin }) => lambdaMin,
      },
    ]),
  ),
  survey: {
    title: 'Survey, 500,000 rows by 15',
    shapes: ['survey'],
    flags: ['--formula', 'y ~ .', '--survey-weights', 'w', '--strata', 'stratum', '--psu', 'psu'],
    check: firstError,
  },
  matched: {
    title: '100,000 sets of 5, 10 predictors',
    shapes: ['matched'],
    flags: ['--formula', 'y ~ .', '--matched', 'set'],
    check: firstError,
  },
  mixed: {
    title: '100,000 rows by 10, in 2,000 groups',
    shapes: ['grouped'],
    flags: ['--formula', 'y ~ . + (1 | g)'],
    check: firstError,
  },
  imputed: {
    title: '20 imputations, 10,000 rows by 12',
    shapes: ['incomplete'],
    flags: ['--formula', 'y ~ .', '--impute', '20'],
    check: firstError,
  },
  bins: {
    title: 'Automatic bins, 1,000,000 rows by 20',
    shapes: ['binned', 'binned-later'],
    flags: ['--formula', weighedFormula(SHAPES.binned), '--save', path.join(folder, 'card.logit-model.json')],
    check: () => json('predict', path.join(folder, 'card.logit-model.json'), benchFile('binned-later')).metrics.auc,
  },
});

export function benchStudies(rounds, wants) {
  const folder = mkdtempSync(path.join(tmpdir(), 'logit-lab-bench-'));
  const rscript = path.join(condaEnvironment('study-peers'), 'bin', 'Rscript');
  const rows = Object.entries(jobsIn(folder))
    .filter(([name]) => wants('studies', name))
    .map(([name, { title, shapes, flags, check }]) => {
      const files = shapes.map(benchFile);
      const runs = Array.from({ length: rounds }, () => {
        const { seconds, output } = measure(ours('fit', files[0], ...flags, '--json'));
        const result = JSON.parse(output);
        return {
          seconds,
          result,
          work: (result.timings.fit + result.timings.evaluate) / 1000,
          peer: JSON.parse(measure([rscript, here('studies.R'), name, ...files]).output),
        };
      });
      const [work, whole, peer] = [(run) => run.work, (run) => run.seconds, (run) => run.peer.seconds].map((pick) =>
        median(runs.map(pick)),
      );
      return [
        title,
        peer.toFixed(2),
        work.toFixed(2),
        `${(peer / work).toFixed(1)}x`,
        whole.toFixed(2),
        runs[0].peer.check.toPrecision(6),
        check(runs[0].result).toPrecision(6),
      ];
    });
  if (rows.length > 0)
    printTable(
      'Study methods',
      ['Job', 'R (s)', 'Logit Lab (s)', 'Ratio', 'Whole process (s)', "R's check", 'Ours'],
      rows,
    );
  rmSync(folder, { recursive: true });
}
