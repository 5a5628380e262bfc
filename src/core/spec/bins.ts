// The bins behind a weight of evidence.
import * as v from 'valibot';
import { described, unset } from './fields';

const number = v.pipe(v.number(), v.finite());
export const MOST_BINS = 50;

export const BinChoiceSchema = v.strictObject({
  column: v.string(),
  cuts: unset(v.pipe(v.array(number), v.maxLength(MOST_BINS)), 'For a number. A cut belongs to the bin above it.'),
  special: v.optional(
    described(v.pipe(v.array(number), v.maxLength(MOST_BINS)), 'Codes that each get a bin of their own.'),
    [],
  ),
  groups: unset(
    v.array(v.array(v.string())),
    'For a category, the levels that share a bin. Any other level has its own.',
  ),
});

const evidence = {
  events: number,
  others: number,
  woe: described(number, 'log(share of the events / share of the others)'),
};

export const BinSchema = v.variant('kind', [
  v.strictObject({
    kind: v.literal('range'),
    below: described(v.nullable(number), 'It starts where the range before it ends.'),
    ...evidence,
  }),
  v.strictObject({ kind: v.literal('code'), value: number, ...evidence }),
  v.strictObject({ kind: v.literal('levels'), levels: v.pipe(v.array(v.string()), v.minLength(1)), ...evidence }),
  v.strictObject({ kind: v.literal('missing'), ...evidence }),
]);

export type BinChoice = v.InferOutput<typeof BinChoiceSchema>;
export type Bin = v.InferOutput<typeof BinSchema>;

export const binChoiceOf = (choices: readonly BinChoice[], column: string): BinChoice =>
  choices.findLast((own) => own.column === column) ?? { column, cuts: null, special: [], groups: null };

export const cutsOf = (bins: readonly Bin[]): number[] =>
  bins.flatMap((bin) => (bin.kind === 'range' ? (bin.below ?? []) : []));
