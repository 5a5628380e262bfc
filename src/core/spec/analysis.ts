import * as v from 'valibot';
import { LIMITS } from '../limits';
import { described, unset, wholeNumber } from './fields';
import { ModelSchema } from './model';
import { ReportSchema } from './report';
import { StepSchema } from './steps';

export const ANALYSIS_VERSION = 2;
export const ANALYSIS_SUFFIX = '.logit.json';

export const FORMATS = ['text', 'workbook', 'parquet'] as const;
export const SUMMARIES = ['mean', 'median'] as const;
export const DECIMAL_MARKS = ['.', ','] as const;
export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export const PERCENT_SCALES = ['points', 'fractions'] as const;

const firstYear = wholeNumber(100, 9900);

export const ReadingSchema = v.strictObject({
  sheet: unset(v.string(), "A workbook's sheet. Null takes the one that holds data, and asks if several do."),
  encoding: v.optional(v.string(), 'utf-8'),
  delimiter: unset(v.pipe(v.string(), v.regex(/^[^"\r\n\ufeff]$/)), 'One character. Null decides from the file.'),
  decimal: unset(v.picklist(DECIMAL_MARKS), 'Null decides from the file.'),
  headerLine: unset(wholeNumber(0, 10_000), 'The line of column names, from 1; 0 if there is none. Null finds it.'),
  skipLabels: v.optional(described(v.boolean(), 'Leave out rows of labels or units below the header.'), true),
  skipFooter: v.optional(described(v.boolean(), 'Leave out rows of totals, and notes below the data.'), true),
  multilineCells: unset(v.boolean(), 'Whether a quoted cell may span lines. Null asks if its lines look like rows.'),
  yearsFrom: unset(firstYear, 'The first of the hundred years that two-digit years mean. Null asks.'),
  missing: v.optional(described(v.array(v.string()), 'Further missing codes, for every column.'), []),
  keep: v.optional(described(v.array(v.string()), 'Usual missing codes that are values, in every column.'), []),
});

export const ColumnOptionsSchema = v.strictObject({
  source: described(v.string(), "The column's name in the file."),
  name: unset(v.pipe(v.string(), v.nonEmpty()), 'A new name.'),
  type: unset(v.picklist(['number', 'category', 'date']), 'Null decides from the cells.'),
  decimal: unset(v.picklist(DECIMAL_MARKS), 'Null follows the file.'),
  dateOrder: unset(v.picklist(DATE_ORDERS), 'How to read 01/02/2024.'),
  yearsFrom: unset(firstYear, 'The first of the hundred years that two-digit years mean. Null follows the file.'),
  percent: unset(v.picklist(PERCENT_SCALES), 'Whether 10% is 10 or 0.1. Null means 10, and asks if in doubt.'),
  missing: v.optional(described(v.array(v.string()), 'Further missing codes.'), []),
  keep: v.optional(described(v.array(v.string()), 'Usual missing codes that are values here.'), []),
  mergeSpellings: v.optional(described(v.boolean(), 'Treat Male and male as one level.'), true),
});

export const ColumnLabelSchema = v.strictObject({
  column: described(v.string(), "The column's name in the analysis."),
  label: unset(v.string(), "What tables and charts call it. Null takes the file's row of labels, if there is one."),
  unit: unset(v.string(), "Null takes the file's row of units, if there is one."),
  codes: v.optional(
    described(v.array(v.strictObject({ code: v.string(), label: v.string() })), 'What its values stand for.'),
    [],
  ),
  summary: unset(v.picklist(SUMMARIES), 'How Table 1 gives it. Null follows the other columns.'),
  decimals: unset(wholeNumber(0, 10), 'Its decimals in Table 1. Null suits them to its spread.'),
});

export const blankLabel = (column: string): ColumnLabel => v.parse(ColumnLabelSchema, { column });

type ListOf<Model extends v.GenericSchema> = v.OptionalSchema<
  v.GenericSchema<v.InferInput<Model>[], v.InferOutput<Model>[]>,
  v.InferInput<Model>[]
>;

export const modelList = <Model extends v.GenericSchema<object, object>>(model: Model): ListOf<Model> =>
  v.optional(v.pipe(v.array(model), v.minLength(1), v.maxLength(LIMITS.models)), [{}]);

export const AnalysisSchema = v.strictObject({
  version: v.literal(ANALYSIS_VERSION),
  data: described(v.string(), 'The path of the data file, relative to this file.'),
  reading: v.optional(ReadingSchema, {}),
  columns: v.optional(v.array(ColumnOptionsSchema), []),
  labels: v.optional(v.array(ColumnLabelSchema), []),
  steps: v.optional(described(v.array(StepSchema), 'Preparation, applied in order.'), []),
  describe: v.optional(
    v.strictObject({
      by: unset(v.string(), 'A column to split by.'),
      correlations: v.optional(v.boolean(), false),
      tests: v.optional(described(v.boolean(), 'Make Table 1, with tests between the groups.'), false),
      columns: unset(v.array(v.string()), 'The columns of Table 1. Null means all but IDs and dates.'),
      summary: unset(v.picklist(SUMMARIES), 'How any Table 1 gives numbers. Null decides by their skew.'),
    }),
    {},
  ),
  crosstab: v.optional(
    v.strictObject({
      row: unset(v.string(), 'The column down the side.'),
      column: unset(v.string(), 'The column across the top.'),
      weights: unset(v.string(), 'A column of frequencies.'),
    }),
    {},
  ),
  models: modelList(ModelSchema),
  report: v.optional(ReportSchema, {}),
});

export type Analysis = v.InferOutput<typeof AnalysisSchema>;
export type Reading = v.InferOutput<typeof ReadingSchema>;
export type ColumnLabel = v.InferOutput<typeof ColumnLabelSchema>;
export type Summary = (typeof SUMMARIES)[number];
export type ColumnOptions = v.InferOutput<typeof ColumnOptionsSchema>;
export type FormatName = (typeof FORMATS)[number];
export type DecimalMark = (typeof DECIMAL_MARKS)[number];
export type PercentScale = (typeof PERCENT_SCALES)[number];
export type DateOrder = (typeof DATE_ORDERS)[number];

export function newAnalysis(options: Omit<v.InferInput<typeof AnalysisSchema>, 'version'>): Analysis {
  return v.parse(AnalysisSchema, { version: ANALYSIS_VERSION, ...options });
}

/** A column's entry. If its header has since been corrected to the name that it was given here, that entry is still its own. */
export const entryOf = (columns: readonly ColumnOptions[], source: string): ColumnOptions | undefined =>
  columns.find((options) => options.source === source) ?? columns.find(({ name }) => name === source);

export function optionsOf(columns: readonly ColumnOptions[], source: string): ColumnOptions {
  const entry = entryOf(columns, source) ?? v.parse(ColumnOptionsSchema, { source });
  return entry.source === source ? entry : { ...entry, source, name: null };
}
