// What goes with what. Each feature of a model says what it needs and what it rules out, and never names another.
// The checks, the forms, the results and the exporters all read this.
import { t } from '@vscode/l10n';
import { isAscent, OPTIONAL_RESULTS, type OptionalResult, type Settings } from '../spec/settings';
import { DESIGNS, IMPUTATION } from './design-features';
import { hasPenalty, isValidated, setting, type Feature, type Reason } from './feature';
import { RESAMPLING, SCORECARD, SELECTION } from './learning-features';

const notWatched: Reason = () =>
  t('Training can be watched for a binary outcome with no penalty. Change the model on the Model page.');

const OUTCOME: Feature[] = [
  {
    name: () => t('More than two classes'),
    ...setting('family'),
    needs: ['manyClasses'],
    rulesOut: { binary: () => t('This applies only to a binary outcome.'), training: notWatched },
  },
  {
    name: () => t('An order of levels'),
    ...setting('levels'),
    within: [({ family }) => family === 'ordinal', () => t('This applies only to an ordinal model.')],
    ifUnused: 'quiet',
  },
  { name: () => t('Frequency weights'), ...setting('weights'), needs: ['counts'] },
  {
    name: () => t('Trials'),
    ...setting('trials'),
    needs: ['binary', 'counts'],
    rulesOut: {
      event: () => t('With trials the outcome counts successes, so it has no event to choose.'),
      trainingSet: () => t('A split divides the trials of a row, which leaves no rows to report a model of.'),
    },
  },
  { name: () => t('Offset'), ...setting('offset'), needs: ['binary'] },
  { name: () => t('Event'), ...setting('event'), needs: ['binary', 'event'], ifUnused: 'quiet' },
  { name: () => t('Threshold'), ...setting('threshold'), needs: ['binary', 'probabilities'], ifUnused: 'quiet' },
  {
    name: () => t('The costs of errors'),
    ...setting('missCost', 'falseAlarmCost'),
    needs: ['binary', 'probabilities'],
    ifUnused: 'harmless',
  },
];

const onlyNewton: Reason = () => t('A penalty cannot be combined with the Firth method or an ascent method.');
const notSelected: Reason = () =>
  t('Terms are selected by maximum likelihood. Select them first, then fit the chosen ones by another method.');
const notRepeated: Reason = () =>
  t(
    'other programs do not repeat an ascent step for step. Export SQL, which keeps these weights, or fit by the Newton method.',
  );

const ESTIMATORS: Feature[] = [
  {
    name: () => t('Firth (bias-reduced)'),
    isOn: ({ method }) => method === 'firth',
    off: () => ({ method: 'newton' }),
    needs: ['binary', 'otherMethods'],
    rulesOut: {
      penalty: onlyNewton,
      selection: notSelected,
      sandwich: () => t('Robust and cluster standard errors are not available under the Firth method.'),
      python: () => t("statsmodels has no Firth's correction. Export R or SQL."),
      pyspark: () => t("Spark has no Firth's correction. Export R or SQL."),
    },
  },
  {
    name: () => t('An ascent method'),
    isOn: ({ method }) => isAscent(method),
    off: () => ({ method: 'newton', tutorial: false }),
    needs: ['binary', 'otherMethods'],
    rulesOut: {
      penalty: onlyNewton,
      selection: notSelected,
      python: notRepeated,
      r: notRepeated,
      pyspark: notRepeated,
    },
  },
  {
    name: () => t('Stochastic ascent'),
    isOn: ({ method }) => method.startsWith('stochastic'),
    off: () => ({ method: 'gradient' }),
    rulesOut: {
      counts: () => t('The stochastic methods visit one case at a time, and cannot use weights or trials.'),
      bootstrap: () =>
        t('A stochastic ascent differs from run to run by more than the optimism that is to be measured.'),
    },
  },
  {
    name: () => t('Penalty'),
    isOn: hasPenalty,
    off: () => ({ lambda: null }),
    needs: ['binary', 'penalty'],
    rulesOut: {
      standardErrors: () => t('A penalised fit has no standard errors, intervals or tests.'),
      selection: () =>
        t('A penalty keeps or drops terms by itself. To refit what the lasso keeps, select by the lasso in its place.'),
      rounds: () => t('A penalised fit runs until it converges, so it takes no limit on its rounds.'),
      training: notWatched,
      python: () => t("statsmodels does not fit glmnet's penalty precisely. Export R, PySpark or SQL."),
    },
  },
  { name: () => t('Rounds'), ...setting('iterations'), needs: ['rounds'], ifUnused: 'quiet' },
  {
    name: () => t("A step, starting weights and the tutorial's settings"),
    ...setting('tutorial', 'step', 'start'),
    within: [
      ({ method }) => isAscent(method),
      () => t('These apply only to the methods gradient, stochastic and stochastic-decay.'),
    ],
    ifUnused: 'quiet',
  },
  {
    name: () => t('Alpha'),
    ...setting('alpha'),
    within: [hasPenalty, () => t('It has no effect without a penalty.')],
    ifUnused: 'harmless',
  },
  {
    name: () => t('Scale the columns'),
    ...setting('standardize'),
    within: [
      (settings) => hasPenalty(settings) || isAscent(settings.method),
      () => t('It has no effect without a penalty or an ascent method.'),
    ],
    ifUnused: 'harmless',
  },
];

const SANDWICH = {
  needs: ['standardErrors', 'sandwich'],
  rulesOut: { likelihood: () => t('This rests on the likelihood, and cannot use robust or cluster standard errors.') },
} as const;

const ERRORS: Feature[] = [
  {
    name: () => t('Cluster standard errors'),
    isOn: ({ se, cluster }) => se === 'cluster' || cluster !== null,
    off: ({ se }) => ({ se: se === 'cluster' ? 'model' : se, cluster: null }),
    within: [
      ({ se, cluster }) => se === 'cluster' && cluster !== null,
      () => t('They and a cluster column go together. Give both or neither.'),
    ],
    ...SANDWICH,
  },
  {
    name: () => t('Robust standard errors'),
    isOn: ({ se }) => se === 'hc0' || se === 'hc1',
    off: () => ({ se: 'model' }),
    ...SANDWICH,
  },
  {
    name: () => t('Profile likelihood'),
    isOn: ({ interval }) => interval === 'profile',
    off: () => ({ interval: null }),
    needs: ['standardErrors', 'likelihood', 'profile'],
  },
  { name: () => t('Intervals and p-values'), ...setting('interval'), needs: ['standardErrors'], ifUnused: 'quiet' },
];

interface ResultNeeds extends Required<Pick<Feature, 'name' | 'needs'>> {
  /** Whether the other settings call for it anyway. */
  isImplied?(settings: Settings): boolean;
}

export const RESULT_NEEDS: Record<OptionalResult, ResultNeeds> = {
  tables: { name: () => t('Tables 1 and 2'), needs: ['standardErrors'] },
  'term-tests': { name: () => t('Test of each term'), needs: ['standardErrors'] },
  margins: { name: () => t('Average marginal effects'), needs: ['standardErrors', 'averages'] },
  vif: { name: () => t('Variance inflation'), needs: ['standardErrors'] },
  diagnostics: { name: () => t('Residuals and influence'), needs: ['binary', 'standardErrors', 'residuals'] },
  performance: {
    name: () => t('Calibration, decisions and thresholds'),
    needs: ['binary', 'probabilities', 'validation'],
    isImplied: (settings) =>
      isValidated(settings) ||
      typeof settings.threshold === 'string' ||
      setting('missCost', 'falseAlarmCost').isOn(settings),
  },
  sets: { name: () => t('Table 1 by set'), needs: [], isImplied: ({ fitOn }) => fitOn === 'training' },
  nomogram: { name: () => t('Nomogram'), needs: ['binary', 'probabilities'] },
  pairwise: { name: () => t('Every pair of levels'), needs: ['standardErrors'] },
  'risk-ratios': { name: () => t('Risk ratios and differences'), needs: ['binary', 'standardErrors', 'averages'] },
};

const RESULTS: Feature[] = [
  ...OPTIONAL_RESULTS.map((id): Feature => ({
    ...RESULT_NEEDS[id],
    isOn: (settings) => settings.with.includes(id),
    off: (settings) => ({ with: settings.with.filter((other) => other !== id) }),
  })),
  {
    name: () => t('Likelihood-ratio tests'),
    isOn: ({ termTest }) => termTest === 'lr',
    off: () => ({ termTest: null }),
    needs: ['standardErrors', 'likelihood'],
  },
  { name: () => t('Test of each term'), ...setting('termTest'), needs: ['standardErrors'], ifUnused: 'quiet' },
  { name: () => t('Stated values'), ...setting('at'), needs: ['standardErrors'], ifUnused: 'quiet' },
  { name: () => t('Single markers'), ...setting('markers'), needs: ['binary', 'validation', 'aucTests'] },
  { name: () => t('Predicted probabilities'), ...setting('curve'), needs: ['eachRow'] },
  { name: () => t('Exposure'), ...setting('exposure'), needs: ['standardErrors'] },
  {
    name: () => t('Subgroups'),
    ...setting('subgroups'),
    needs: ['standardErrors'],
    within: [({ exposure }) => exposure !== null, () => t('They need an exposure, whose effect is given in each.')],
  },
  {
    name: () => t('One curve for each level'),
    ...setting('curveBy'),
    within: [
      ({ curve, curveBy }) => curve !== null && curve !== curveBy,
      () => t('It needs another predictor to plot the probability against.'),
    ],
    ifUnused: 'quiet',
  },
];

/** Of two that do not go together, the later gives way. */
export const FEATURES: readonly Feature[] = [
  ...DESIGNS,
  ...IMPUTATION,
  ...OUTCOME,
  ...ESTIMATORS,
  ...ERRORS,
  ...SELECTION,
  ...SCORECARD,
  ...RESAMPLING,
  ...RESULTS,
];
