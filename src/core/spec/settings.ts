// What a user can say about a model: one field for each control of the form and each flag. Edits and remedies are
// changes to these. They may contradict each other, so analyses hold a `ModelSpec`, which `specOf` makes of them.
import * as v from 'valibot';
import { BinChoiceSchema } from './bins';
import { between, described, positive, unset, wholeNumber } from './fields';

export const FAMILIES = ['binary', 'multinomial', 'ordinal'] as const;
export const ASCENT_METHODS = ['gradient', 'stochastic', 'stochastic-decay'] as const;
export const METHODS = ['newton', 'firth', ...ASCENT_METHODS] as const;
export const INTERVALS = ['wald', 'profile'] as const;
export const INDEPENDENT_ERRORS = ['model', 'hc0', 'hc1'] as const;
export const STANDARD_ERRORS = [...INDEPENDENT_ERRORS, 'cluster'] as const;
export const THRESHOLD_RULES = ['youden', 'cost'] as const;
export const OPTIONAL_RESULTS = [
  'term-tests',
  'vif',
  'margins',
  'diagnostics',
  'tables',
  'performance',
  'pairwise',
  'risk-ratios',
  'nomogram',
  'sets',
] as const;
export const SEARCHES = ['backward', 'forward', 'both', 'univariable'] as const;
export const SELECTIONS = [...SEARCHES, 'lasso'] as const;
export const CRITERIA = ['aic', 'bic', 'p'] as const;
export const LAMBDA_RULES = ['cv', '1se'] as const;
export const LONELY_RULES = ['adjust', 'certainty'] as const;
export const FITTED_ROWS = ['all', 'training'] as const;
export const TERM_TESTS = ['lr', 'wald'] as const;

export const LambdaSchema = v.union([between(0, 1e12), v.picklist(LAMBDA_RULES)]);
export const FractionSchema = v.pipe(v.number(), v.gtValue(0), v.ltValue(1));
export const FoldsSchema = wholeNumber(2, 100);
export const ImputationsSchema = wholeNumber(2, 500);
export const ResamplesSchema = wholeNumber(20, 10_000);

export const SettingsSchema = v.strictObject({
  name: v.optional(v.pipe(v.string(), v.nonEmpty()), 'Model 1'),
  formula: v.optional(described(v.string(), 'Such as y ~ a + C(b) + log(c).'), ''),
  references: v.optional(v.array(v.strictObject({ column: v.string(), level: v.string() })), []),
  offset: unset(v.string(), 'A column added to the linear predictor.'),
  seed: v.optional(wholeNumber(0, 2 ** 31 - 1), 1),

  family: v.optional(v.picklist(FAMILIES), 'binary'),
  event: unset(v.string(), 'The outcome value counted as 1.'),
  levels: unset(v.array(v.string()), 'The order of an ordinal outcome, lowest first.'),
  threshold: v.optional(
    described(
      v.union([between(0, 1), v.picklist(THRESHOLD_RULES)]),
      'The event is predicted above this probability, or above the one that this rule learns.',
    ),
    0.5,
  ),
  missCost: v.optional(described(positive, 'The cost of a missed event.'), 1),
  falseAlarmCost: v.optional(described(positive, 'The cost of a false alarm.'), 1),

  weights: unset(v.string(), 'A column of frequencies.'),
  trials: unset(v.string(), 'A column of trials. The outcome then counts successes.'),
  se: v.optional(v.picklist(STANDARD_ERRORS), 'model'),
  cluster: unset(v.string(), 'The column that names the clusters.'),

  surveyWeights: unset(v.string(), 'A column of sampling weights.'),
  strata: unset(v.string(), "The column that names a survey's strata."),
  psu: unset(v.string(), "The column that names a survey's sampling units, within their strata."),
  lonelyPsu: unset(v.picklist(LONELY_RULES), 'What a stratum with one unit adds to the variance. Null refuses it.'),
  matched: unset(v.string(), 'The column that names the matched sets.'),

  impute: unset(ImputationsSchema, 'The number of imputations. Null leaves out the rows that lack a predictor.'),
  auxiliary: v.optional(described(v.array(v.string()), 'Further columns that help to impute.'), []),

  method: v.optional(v.picklist(METHODS), 'newton'),
  interval: unset(v.picklist(INTERVALS), 'Null means Wald, or profile under the Firth method.'),
  tutorial: v.optional(described(v.boolean(), "Use the tutorial's settings."), false),
  step: unset(positive, 'The size of a step. Null chooses one.'),
  iterations: unset(wholeNumber(1, 1_000_000), 'The most rounds to run.'),
  start: unset(between(-1e6, 1e6), 'The starting value of every coefficient.'),
  standardize: unset(v.boolean(), 'Scale the columns. Null means yes, except in the tutorial.'),
  lambda: unset(LambdaSchema, 'The strength of the penalty. Null means none.'),
  alpha: v.optional(described(between(0, 1), '1 is the lasso and 0 is ridge.'), 1),

  select: unset(v.picklist(SELECTIONS), "How terms are chosen from the formula's. Null keeps them all."),
  criterion: unset(
    v.picklist(CRITERIA),
    'What a search goes by. Null means AIC, or p where there is none or for a screen.',
  ),
  selectP: v.optional(described(FractionSchema, 'A term is kept if its p-value is below this.'), 0.05),
  force: v.optional(described(v.array(v.string()), 'The terms or columns that selection must keep.'), []),

  bins: v.optional(described(v.array(BinChoiceSchema), 'What is not left to the automatic bins of woe().'), []),
  baseScore: v.optional(described(between(-1e6, 1e6), 'The score at the base odds.'), 600),
  baseOdds: v.optional(described(positive, 'The odds against the event at the base score.'), 50),
  pdo: v.optional(described(between(0.01, 1e6), 'The points that double the odds against the event.'), 20),
  reasons: v.optional(described(wholeNumber(0, 10), 'How many of its main reasons a scored row is given.'), 0),

  testFraction: unset(FractionSchema, 'The share of rows held out.'),
  folds: unset(FoldsSchema, 'The number of cross-validation folds.'),
  bootstrap: unset(ResamplesSchema, 'The number of bootstrap resamples.'),
  fitOn: v.optional(
    described(v.picklist(FITTED_ROWS), 'With a hold-out, the rows of the model that is reported and saved.'),
    'all',
  ),
  splitGroup: unset(v.string(), 'Rows that share a value of this column stay on one side of each split.'),
  splitDate: unset(v.string(), 'Test on the latest rows by this column.'),

  with: v.optional(described(v.array(v.picklist(OPTIONAL_RESULTS)), 'The optional results that exports include.'), []),
  termTest: unset(
    v.picklist(TERM_TESTS),
    "How terms are tested. Null means likelihood ratios, where the study's design allows.",
  ),
  at: v.optional(
    described(
      v.array(
        v.strictObject({
          column: v.string(),
          values: v.pipe(v.array(v.pipe(v.number(), v.finite())), v.minLength(1), v.maxLength(12)),
        }),
      ),
      'The values of a number at which the predictors that interact with it are given. Without them, its quartiles.',
    ),
    [],
  ),
  exposure: unset(v.string(), 'The predictor that subgroups and successive adjustments are about.'),
  subgroups: v.optional(
    described(v.array(v.string()), "The columns in whose levels the exposure's effect is given."),
    [],
  ),
  markers: v.optional(
    described(v.array(v.string()), "Columns whose own ROC curves are compared with the model's."),
    [],
  ),
  curve: unset(v.string(), 'The predictor to plot predicted probabilities against.'),
  curveBy: unset(v.string(), 'A category that gives one curve a level.'),
});

/** The settings that name a column. */
export const COLUMN_SETTINGS = [
  'weights',
  'trials',
  'offset',
  'cluster',
  'surveyWeights',
  'strata',
  'psu',
  'matched',
  'exposure',
  'curve',
  'curveBy',
  'splitGroup',
  'splitDate',
] as const;

export type Settings = v.InferOutput<typeof SettingsSchema>;
export type FamilyName = (typeof FAMILIES)[number];
export type Criterion = (typeof CRITERIA)[number];
export type Method = (typeof METHODS)[number];
export type AscentMethod = (typeof ASCENT_METHODS)[number];
export type ThresholdRule = (typeof THRESHOLD_RULES)[number];
export type OptionalResult = (typeof OPTIONAL_RESULTS)[number];

export const DEFAULT_SETTINGS: Settings = v.parse(SettingsSchema, {});

export const isAscent = (method: string): method is AscentMethod =>
  (ASCENT_METHODS as readonly string[]).includes(method);
