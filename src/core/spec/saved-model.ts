import * as v from 'valibot';
import { LIMITS } from '../limits';
import { ColumnLabelSchema, ColumnOptionsSchema, FORMATS, ReadingSchema } from './analysis';
import { CodingSchema } from './coding';
import { described, unset, wholeNumber } from './fields';
import { ModelSchema } from './model';
import { FAMILIES } from './settings';
import { FixedStepSchema } from './steps';

export const MODEL_VERSION = 2;
export const MODEL_SUFFIX = '.logit-model.json';

const numbers = v.array(v.pipe(v.number(), v.finite()));
const texts = v.array(v.string());
const flag = (text: string): v.GenericSchema<boolean | undefined, boolean> =>
  v.optional(described(v.boolean(), text), false);

const DistributionSchema = v.strictObject({ cuts: numbers, shares: numbers });

const InputSchema = v.strictObject({
  ...ColumnOptionsSchema.entries,
  name: v.string(),
  type: v.picklist(['number', 'category', 'date']),
  position: described(wholeNumber(0, LIMITS.columns), 'Its place in the training file, from 0.'),
  heading: unset(v.string(), 'Its cell in the header. Null if that was blank or repeated, or there was no header.'),
  missingSeen: v.optional(described(texts, 'The missing codes that its cells had in training.'), []),
  hasStrays: flag('Whether some of its cells could not be read.'),
  namedDecimal: flag('Whether the user chose its decimal mark.'),
  symbols: v.optional(described(v.string(), 'The units, brackets and thousands marks among its numbers.'), ''),
  allPercents: flag('Whether each of its numbers had a percent sign.'),
  isZeroOne: flag('Whether its numbers were all 0 or 1, so that false and true stand for them.'),
  levels: v.optional(
    described(texts, 'The levels in training. IDs have none, and numbers only if 1.1 and 1.10 differed.'),
    [],
  ),
  ofNumbers: flag('Whether the levels name numbers.'),
  spellings: v.optional(
    described(
      v.array(v.strictObject({ cell: v.string(), level: v.string() })),
      'Other spellings that were merged into a level.',
    ),
    [],
  ),
  dateFormat: v.optional(
    described(
      v.nullable(v.pipe(v.string(), v.regex(/^%[Ymd][-/.]%[md][-/.]%[Yyd]$/))),
      'The one format that all its dates had.',
    ),
    null,
  ),
  distribution: unset(DistributionSchema, 'The share of training rows in each level, or up to each cut.'),
});

/** All that is needed to score new rows, or to refit elsewhere. It holds no rows. */
export const SavedModelSchema = v.strictObject({
  version: v.literal(MODEL_VERSION),
  data: described(v.string(), 'The training file, relative to this file. Only exported scripts use it.'),
  reading: v.strictObject({
    ...ReadingSchema.entries,
    format: v.optional(v.picklist(FORMATS), 'text'),
    isGzip: flag('Whether the file was compressed.'),
    bodyLine: unset(wholeNumber(1, 1e9), 'The line below the header, if labels or totals stood before the data.'),
    dataLine: wholeNumber(1, 1e9),
    footerLines: wholeNumber(0, 1000),
    columnCount: wholeNumber(1, LIMITS.columns),
    hasRowNames: flag('Whether each row began with a cell that the header lacked.'),
    isPadded: flag('Whether there were spaces around the names, or runs of spaces between cells.'),
  }),
  inputs: v.array(InputSchema),
  labels: v.optional(v.array(ColumnLabelSchema), []),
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
  residualDf: v.optional(
    described(v.number(), 'The degrees of freedom of intervals, for a survey or for imputations.'),
  ),
  aliases: v.optional(
    described(
      v.array(v.strictObject({ term: wholeNumber(0, 1e6), factors: numbers, tolerance: v.number() })),
      "For each term with aliased columns, a combination of the design's columns that was 0 on every training row. A row where it is not cannot be scored.",
    ),
    [],
  ),
  scores: v.optional(
    described(DistributionSchema, "The share of a scorecard's training rows up to each cut of the score."),
  ),
  threshold: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  training: v.strictObject({ rows: v.number(), classCounts: numbers, logLik: v.number(), converged: v.boolean() }),
});

export type SavedModel = v.InferOutput<typeof SavedModelSchema>;
export type Alias = SavedModel['aliases'][number];
export type SavedInput = v.InferOutput<typeof InputSchema>;
