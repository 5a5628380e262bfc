import * as v from 'valibot';
import { BinSchema } from './bins';
import { described, wholeNumber } from './fields';

const column = v.string();
const name = v.pipe(v.string(), v.nonEmpty());
const levels = v.array(v.string());

/** Steps that do the same whatever the data. A saved model holds only these. */
const fixedSteps = [
  v.strictObject({
    kind: v.literal('filter'),
    condition: described(v.string(), 'Rows are kept where this is true.'),
    trainingOnly: v.optional(described(v.boolean(), 'Do not apply it to rows that are scored.')),
  }),
  v.strictObject({ kind: v.literal('derive'), name, expression: v.string() }),
  v.strictObject({
    kind: v.literal('merge'),
    column,
    levels,
    into: name,
    last: v.optional(described(v.boolean(), 'Put the new level last.')),
  }),
  v.strictObject({ kind: v.literal('order'), column, levels }),
  v.strictObject({
    kind: v.literal('bin'),
    column,
    cuts: v.pipe(v.array(v.number()), v.minLength(1), v.maxLength(99)),
  }),
  v.strictObject({ kind: v.literal('rescale'), column, per: v.pipe(v.number(), v.gtValue(0)) }),
  v.strictObject({ kind: v.literal('fill'), column, value: v.number() }),
  v.strictObject({ kind: v.literal('missing-level'), column, level: name }),
] as const;

/** Steps that learn from the training rows, and then become one of the fixed steps. */
const learningSteps = [
  v.strictObject({ kind: v.literal('pool'), column, fewerThan: wholeNumber(2, 1e9), into: name }),
  v.strictObject({ kind: v.literal('bin-quantiles'), column, groups: wholeNumber(2, 100) }),
  v.strictObject({ kind: v.literal('fill-median'), column }),
] as const;

/** What a formula's woe() becomes once its bins are learned. */
const WeighSchema = v.strictObject({
  kind: v.literal('weigh'),
  name,
  of: column,
  bins: v.pipe(v.array(BinSchema), v.minLength(1)),
});

/** The random intercepts of a saved model. A group that is not listed, or is missing, has 0. */
const InterceptsSchema = v.strictObject({
  kind: v.literal('intercepts'),
  name,
  of: column,
  effects: v.array(v.tuple([v.string(), v.pipe(v.number(), v.finite())])),
});

export const FixedStepSchema = v.variant('kind', [...fixedSteps, WeighSchema, InterceptsSchema]);
export const StepSchema = v.variant('kind', [...fixedSteps, ...learningSteps]);

export type FixedStep = v.InferOutput<typeof FixedStepSchema>;
export type Step = v.InferOutput<typeof StepSchema>;
export type Weighing = v.InferOutput<typeof WeighSchema>;

export const weighingsIn = (steps: readonly FixedStep[]): Weighing[] => steps.filter((step) => step.kind === 'weigh');

const withoutSpaces = (text: string): string => text.replace(/\s/g, '');

export const isFilterOn = (step: Step | FixedStep, condition: string): boolean =>
  step.kind === 'filter' && withoutSpaces(step.condition) === withoutSpaces(condition);

/** The steps with a filter applying to training only. It is added if they lack it. */
export function withTrainingFilter<S extends Step | FixedStep>(
  steps: readonly S[],
  condition: string,
): (S | Extract<Step, { kind: 'filter' }>)[] {
  return steps.some((step) => isFilterOn(step, condition))
    ? steps.map((step) => (isFilterOn(step, condition) ? { ...step, trainingOnly: true } : step))
    : [...steps, { kind: 'filter', condition, trainingOnly: true }];
}
