import * as v from 'valibot';
import { described, unset, wholeNumber } from './fields';

const VariableSchema = v.variant('kind', [
  v.strictObject({
    kind: v.literal('number'),
    label: v.string(),
    parts: described(
      v.pipe(v.array(v.strictObject({ name: v.string(), expression: v.string() })), v.minLength(1)),
      'One expression, or one for each piece of a spline.',
    ),
    knots: v.optional(described(v.array(v.number()), "A spline's, on the scale of its first piece.")),
  }),
  v.strictObject({
    kind: v.literal('category'),
    label: described(v.string(), 'The column.'),
    levels: v.array(v.string()),
    reference: v.string(),
  }),
]);

/** How columns of data become columns of the design. It is learned from the training rows and stored with the fit. */
export const CodingSchema = v.strictObject({
  variables: v.array(VariableSchema),
  terms: v.array(
    v.strictObject({
      label: v.string(),
      factors: v.array(
        v.strictObject({
          variable: wholeNumber(0, 1e6),
          allLevels: described(v.boolean(), 'Whether the reference level gets a column too.'),
        }),
      ),
    }),
  ),
  offset: unset(v.string(), 'An expression that is added to the linear predictor.'),
});

export type Coding = v.InferOutput<typeof CodingSchema>;
export type Variable = v.InferOutput<typeof VariableSchema>;
export type CategoryVariable = Extract<Variable, { kind: 'category' }>;
export type NumberVariable = Extract<Variable, { kind: 'number' }>;
export type CodedTerm = Coding['terms'][number];
