import * as v from 'valibot';
import { described, unset, wholeNumber } from './fields';

export const FAMILIES = ['binary', 'multinomial', 'ordinal'] as const;
export const ASCENT_METHODS = ['gradient', 'stochastic', 'stochastic-decay'] as const;
export const METHODS = ['newton', 'firth', ...ASCENT_METHODS] as const;
export const INTERVALS = ['wald', 'profile'] as const;
export const STANDARD_ERRORS = ['model', 'hc0', 'hc1', 'cluster'] as const;
export const THRESHOLD_RULES = ['youden', 'cost'] as const;
export const EXTRAS = ['term-tests', 'vif', 'margins', 'diagnostics', 'tables', 'performance'] as const;

const between = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const positive = v.pipe(v.number(), v.gtValue(0), v.maxValue(1e12));

export const ModelSchema = v.strictObject({
  name: v.optional(v.pipe(v.string(), v.nonEmpty()), 'Model 1'),
  formula: v.optional(described(v.string(), 'Such as y ~ a + C(b) + log(c).'), ''),
  family: unset(v.picklist(FAMILIES), 'Null means binary, which needs two values or an event.'),
  event: unset(v.string(), 'The outcome value counted as 1.'),
  levels: unset(v.array(v.string()), 'The order of an ordinal outcome, lowest first.'),
  references: v.optional(v.array(v.strictObject({ column: v.string(), level: v.string() })), []),
  weights: unset(v.string(), 'A column of frequencies.'),
  trials: unset(v.string(), 'A column of trials. The outcome then counts successes.'),
  offset: unset(v.string(), 'A column added to the linear predictor.'),

  method: v.optional(v.picklist(METHODS), 'newton'),
  tutorial: v.optional(described(v.boolean(), "Use the tutorial's settings for an ascent method."), false),
  step: unset(positive, 'The step of an ascent method. Null chooses one.'),
  iterations: unset(wholeNumber(1, 1_000_000), 'The most rounds to run.'),
  start: unset(between(-1e6, 1e6), 'The starting value of every weight of an ascent method.'),
  standardize: unset(
    v.boolean(),
    'Scale the columns for an ascent or a penalty. Null means yes, except in the tutorial.',
  ),
  seed: v.optional(wholeNumber(0, 2 ** 31 - 1), 1),
  lambda: unset(v.union([between(0, 1e12), v.literal('cv')]), 'The strength of the penalty. Null means none.'),
  alpha: v.optional(described(between(0, 1), '1 is the lasso and 0 is ridge.'), 1),

  interval: unset(v.picklist(INTERVALS), 'Null means Wald, or profile under the Firth method.'),
  se: v.optional(v.picklist(STANDARD_ERRORS), 'model'),
  cluster: unset(v.string(), 'The column that names the clusters of cluster standard errors.'),
  with: v.optional(described(v.array(v.picklist(EXTRAS)), 'Costly parts to compute.'), []),
  curve: unset(v.string(), 'The predictor to plot predicted probabilities against.'),
  curveBy: unset(v.string(), 'A category that gives one curve a level.'),

  threshold: v.optional(
    described(
      v.union([between(0, 1), v.picklist(THRESHOLD_RULES)]),
      'The event is predicted above this probability, or above the one that this rule learns.',
    ),
    0.5,
  ),
  missCost: v.optional(described(positive, 'The cost of a missed event.'), 1),
  falseAlarmCost: v.optional(described(positive, 'The cost of a false alarm.'), 1),
  testFraction: unset(v.pipe(v.number(), v.gtValue(0), v.ltValue(1)), 'The share of rows held out.'),
  folds: unset(wholeNumber(2, 100), 'The number of cross-validation folds.'),
  splitGroup: unset(v.string(), 'Rows that share a value of this column stay on one side of each split.'),
  splitDate: unset(v.string(), 'Test on the latest rows by this column.'),
  setAside: v.optional(
    described(
      v.record(v.string(), v.unknown()),
      'Options that do not apply at present. The editor restores them once they do.',
    ),
  ),
});

export type ModelSpec = v.InferOutput<typeof ModelSchema>;
export type FamilyName = (typeof FAMILIES)[number];
export type Method = (typeof METHODS)[number];
export type AscentMethod = (typeof ASCENT_METHODS)[number];
export type ThresholdRule = (typeof THRESHOLD_RULES)[number];
export type Extra = (typeof EXTRAS)[number];

export const isAscent = (method: Method): method is AscentMethod => method !== 'newton' && method !== 'firth';

export const newModel = (options: v.InferInput<typeof ModelSchema> = {}): ModelSpec => v.parse(ModelSchema, options);

/** The columns that a model reads outside its formula. */
export const roleColumns = (spec: ModelSpec): string[] =>
  [spec.weights, spec.trials, spec.offset, spec.cluster, spec.splitGroup, spec.splitDate].filter(
    (name) => name !== null,
  );
