import * as v from 'valibot';
import { LIMITS } from '../limits';
import { ColumnOptionsSchema, ReadingSchema } from './analysis';
import { CodingSchema } from './coding';
import { described, wholeNumber } from './fields';
import { FAMILIES, ModelSchema } from './model';
import { FixedStepSchema } from './steps';

export const MODEL_VERSION = 1;
export const MODEL_SUFFIX = '.logit-model.json';

const numbers = v.array(v.pipe(v.number(), v.finite()));
const texts = v.array(v.string());

const InputSchema = v.strictObject({
  ...ColumnOptionsSchema.entries,
  name: v.string(),
  type: v.picklist(['number', 'category', 'date']),
  position: described(wholeNumber(0, LIMITS.columns), 'Its place in the training file, from 0.'),
  levels: v.optional(described(texts, 'The levels in training. A column of IDs has none.'), []),
  ofNumbers: v.optional(described(v.boolean(), 'Whether the levels name numbers.'), false),
  spellings: v.optional(
    described(
      v.array(v.strictObject({ cell: v.string(), level: v.string() })),
      'Other spellings that were merged into a level.',
    ),
    [],
  ),
  dateFormat: v.optional(
    described(
      v.nullable(v.pipe(v.string(), v.regex(/^%[Ymd][-/.]%[md][-/.]%[Yd]$/))),
      'The one format that all its dates had.',
    ),
    null,
  ),
  distribution: v.optional(
    described(
      v.nullable(v.strictObject({ cuts: numbers, shares: numbers })),
      'The share of training rows in each level, or up to each cut.',
    ),
    null,
  ),
});

/** All that is needed to score new rows, or to refit elsewhere. It holds no rows. */
export const SavedModelSchema = v.strictObject({
  version: v.literal(MODEL_VERSION),
  data: described(v.string(), 'The training file, relative to this file. Only exported scripts use it.'),
  reading: v.strictObject({
    ...ReadingSchema.entries,
    dataLine: wholeNumber(1, 1e9),
    footerLines: wholeNumber(0, 1000),
    columnCount: wholeNumber(1, LIMITS.columns),
  }),
  inputs: v.array(InputSchema),
  steps: v.array(FixedStepSchema),
  options: ModelSchema,
  outcome: v.strictObject({
    name: v.string(),
    family: v.picklist(FAMILIES),
    classes: v.pipe(texts, v.minLength(2), v.maxLength(LIMITS.classes)),
    others: texts,
  }),
  coding: CodingSchema,
  coefficients: v.array(
    v.strictObject({
      outcome: v.optional(v.string()),
      term: v.string(),
      estimate: described(v.nullable(v.pipe(v.number(), v.finite())), 'Null for an aliased column.'),
    }),
  ),
  covariance: described(
    v.nullable(v.array(numbers)),
    'The lower triangle, row by row. Null for a penalised or unconverged fit.',
  ),
  threshold: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  training: v.strictObject({ rows: v.number(), classCounts: numbers, logLik: v.number(), converged: v.boolean() }),
});

export type SavedModel = v.InferOutput<typeof SavedModelSchema>;
export type SavedInput = v.InferOutput<typeof InputSchema>;
