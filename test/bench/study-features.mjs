// The features of a whole study, each timed in the same form on the command line and in the editor.
import { benchFile } from './data.mjs';
import { measure, ours, printTable } from './measure.mjs';

export const STUDY_SHAPES = ['study-small', 'study-tenth', 'study-tall'];
export const SIZE_HEADINGS = ['1,000 rows', '100,000 rows', '1,000,000 rows'];

const COLUMNS = [...Array.from({ length: 10 }, (_, j) => `x${j + 1}`), 'c1', 'c2'];
const PLAIN = `y ~ ${COLUMNS.join(' + ')}`;

/** Each with the view that shows it, its formula and its flags. */
export const STUDY_FEATURES = {
  'Plain fit': ['Summary', PLAIN],
  'Tables 1 and 2, pairs, risk ratios and margins': [
    'Effects',
    PLAIN,
    '--with',
    'tables,term-tests,pairwise,risk-ratios,margins',
  ],
  'A spline and subgroups': ['Effects', PLAIN.replace('x1', 'rcs(x1, 4)'), '--exposure', 'x2', '--subgroups', 'c1'],
  'Backward selection': ['Summary', PLAIN, '--select', 'backward'],
  'Forward selection': ['Summary', PLAIN, '--select', 'forward'],
  'Hold-out, calibration and markers': ['Validation', PLAIN, '--test-fraction', '0.3', '--markers', 'x1,x2'],
  '200 bootstraps': ['Validation', PLAIN, '--bootstrap', '200'],
  Nomogram: ['Points', PLAIN, '--with', 'nomogram'],
  Scorecard: ['Points', `y ~ ${COLUMNS.map((name) => `woe(${name})`).join(' + ')}`],
  Survey: ['Summary', PLAIN, '--survey-weights', 'w', '--strata', 'stratum', '--psu', 'psu'],
  'Matched sets of 5': ['Summary', PLAIN, '--matched', 'set'],
  'Random intercept, groups of 50': ['Summary', `${PLAIN} + (1 | g)`],
  '20 imputations of 2 columns': ['Summary', `${PLAIN} + m1 + m2`, '--impute', '20'],
};

export function fitFeature(name, shape) {
  const [, formula, ...flags] = STUDY_FEATURES[name];
  return measure(ours('fit', benchFile(shape), '--formula', formula, ...flags, '--json'));
}

export function benchStudyFeatures() {
  const row = (name, run) => [name, ...STUDY_SHAPES.map((shape) => run(shape).seconds.toFixed(2))];
  printTable(
    'Study features on the command line (s)',
    ['Feature', ...SIZE_HEADINGS],
    [
      ...Object.keys(STUDY_FEATURES).map((name) => row(name, (shape) => fitFeature(name, shape))),
      row('Compare two models', (shape) =>
        measure(ours('compare', benchFile(shape), '--formula', PLAIN, '--formula', 'y ~ x1 + c1', '--json')),
      ),
    ],
  );
}
