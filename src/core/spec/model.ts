// A model, nested by the product's seams. Each variant has only the fields that mean something for it.
import * as v from 'valibot';
import { described } from './fields';
import {
  ASCENT_METHODS,
  FoldsSchema,
  FractionSchema,
  ImputationsSchema,
  INDEPENDENT_ERRORS,
  LambdaSchema,
  ResamplesSchema,
  SEARCHES,
  SettingsSchema,
} from './settings';

const field = SettingsSchema.entries;
const { iterations, interval, standardize } = field;

const OutcomeSchema = v.variant('family', [
  v.strictObject({
    family: v.literal('binary'),
    event: field.event,
    threshold: field.threshold,
    missCost: field.missCost,
    falseAlarmCost: field.falseAlarmCost,
  }),
  v.strictObject({ family: v.literal('multinomial') }),
  v.strictObject({ family: v.literal('ordinal'), levels: field.levels }),
]);

const counts = { frequencies: field.weights, trials: field.trials };

const noCounts = { frequencies: v.optional(v.null(), null), trials: v.optional(v.null(), null) };

const DesignSchema = v.variant('kind', [
  v.strictObject({
    kind: v.literal('independent'),
    ...counts,
    errors: v.optional(v.picklist(INDEPENDENT_ERRORS), 'model'),
  }),
  v.strictObject({
    kind: v.literal('clustered'),
    ...counts,
    cluster: described(v.string(), 'The column that names the clusters.'),
  }),
  v.strictObject({
    kind: v.literal('survey'),
    ...noCounts,
    weights: described(v.string(), 'A column of sampling weights.'),
    strata: field.strata,
    psu: field.psu,
    lonelyPsu: field.lonelyPsu,
  }),
  v.strictObject({
    kind: v.literal('matched'),
    ...noCounts,
    set: described(v.string(), 'The column that names the matched sets.'),
  }),
]);

const EstimatorSchema = v.variant('method', [
  v.strictObject({ method: v.picklist(['newton', 'firth']), iterations, interval }),
  v.strictObject({
    method: v.picklist(ASCENT_METHODS),
    tutorial: field.tutorial,
    stepSize: field.step,
    iterations,
    start: field.start,
    standardize,
    interval,
  }),
  v.strictObject({
    method: v.literal('elastic-net'),
    lambda: described(LambdaSchema, 'The strength of the penalty, or the rule that chooses it.'),
    alpha: field.alpha,
    standardize,
  }),
]);

const SelectionSchema = v.variant('method', [
  v.strictObject({ method: v.picklist(SEARCHES), criterion: field.criterion, p: field.selectP, force: field.force }),
  v.strictObject({ method: v.literal('lasso'), lambda: field.lambda, force: field.force }),
]);

const fraction = described(FractionSchema, 'The share of rows held out.');

const ValidationSchema = v.variant('scheme', [
  v.strictObject({ scheme: v.literal('none'), group: field.splitGroup }),
  v.strictObject({ scheme: v.literal('hold-out'), fraction, group: field.splitGroup, fitOn: field.fitOn }),
  v.strictObject({
    scheme: v.literal('date'),
    fraction,
    date: described(v.string(), 'The latest rows by this column are held out.'),
    fitOn: field.fitOn,
  }),
  v.strictObject({ scheme: v.literal('folds'), folds: FoldsSchema, group: field.splitGroup }),
  v.strictObject({ scheme: v.literal('bootstrap'), resamples: ResamplesSchema, group: field.splitGroup }),
]);

export const ModelSchema = v.strictObject({
  name: field.name,
  formula: field.formula,
  references: field.references,
  offset: field.offset,
  outcome: v.optional(OutcomeSchema, { family: 'binary' }),
  design: v.optional(described(DesignSchema, 'How the rows were collected.'), { kind: 'independent' }),
  imputation: v.optional(v.strictObject({ count: ImputationsSchema, auxiliary: field.auxiliary })),
  estimator: v.optional(EstimatorSchema, { method: 'newton' }),
  selection: v.optional(SelectionSchema),
  scorecard: v.optional(
    v.strictObject({
      bins: field.bins,
      baseScore: field.baseScore,
      baseOdds: field.baseOdds,
      pdo: field.pdo,
      reasons: field.reasons,
    }),
    {},
  ),
  validation: v.optional(ValidationSchema, { scheme: 'none' }),
  seed: field.seed,
  results: v.optional(
    v.strictObject({
      include: field.with,
      termTest: field.termTest,
      at: field.at,
      exposure: field.exposure,
      subgroups: field.subgroups,
      markers: field.markers,
      curve: field.curve,
      curveBy: field.curveBy,
    }),
    {},
  ),
  setAside: v.optional(
    described(
      v.record(v.string(), v.unknown()),
      'Settings that do not apply at present. The editor restores them once they do.',
    ),
  ),
});

export type ModelSpec = v.InferOutput<typeof ModelSchema>;
export type OutcomeSpec = ModelSpec['outcome'];
export type BinarySpec = Extract<OutcomeSpec, { family: 'binary' }>;
export type DesignSpec = ModelSpec['design'];
export type SurveySpec = Extract<DesignSpec, { kind: 'survey' }>;
export type EstimatorSpec = ModelSpec['estimator'];
export type SelectionSpec = NonNullable<ModelSpec['selection']>;
export type ValidationSpec = ModelSpec['validation'];

export const fitsTrainingSet = ({ validation }: ModelSpec): boolean =>
  'fitOn' in validation && validation.fitOn === 'training';

export const isBinary = ({ outcome }: ModelSpec): boolean => outcome.family === 'binary';

const PLAIN_BINARY = v.parse(OutcomeSchema, { family: 'binary' }) as BinarySpec;

/** The event, the threshold and the costs. With more classes they have their defaults, which nothing then reads. */
export const binaryOf = ({ outcome }: ModelSpec): BinarySpec => (outcome.family === 'binary' ? outcome : PLAIN_BINARY);

/** The model with a change to what only a binary outcome has. */
export const withBinary = (spec: ModelSpec, change: Partial<BinarySpec>): ModelSpec =>
  spec.outcome.family === 'binary' ? { ...spec, outcome: { ...spec.outcome, ...change } } : spec;

export const intervalOf = ({ estimator }: ModelSpec): 'wald' | 'profile' =>
  ('interval' in estimator ? estimator.interval : null) ?? (estimator.method === 'firth' ? 'profile' : 'wald');
