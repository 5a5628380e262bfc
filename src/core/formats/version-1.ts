// Migrations from format 1. They write out the choices that it left unsaid, so that a file keeps its meaning.
import * as v from 'valibot';
import { SURVEY_CODES } from '../cells/missing';
import { columnFactor, isMainEffectOf } from '../language/formula';
import { CATEGORY_FUNCTIONS, parseFormula } from '../language/parse-formula';
import { tokenize, writeName } from '../language/tokens';
import { attempt } from '../report/notice';
import { specOf } from '../settings/nesting';
import { ANALYSIS_VERSION, AnalysisSchema, modelList, type Analysis, type Reading } from '../spec/analysis';
import { validated } from '../spec/json-file';
import type { ModelSpec } from '../spec/model';
import { MODEL_VERSION, SavedModelSchema, type SavedInput, type SavedModel } from '../spec/saved-model';
import { FAMILIES, SettingsSchema } from '../spec/settings';

// Format 1 held a model as flat settings. Its other parts have only fields that the present schemas still take.
const ModelSchema1 = v.strictObject({ ...SettingsSchema.entries, family: v.nullish(v.picklist(FAMILIES)) });
const AnalysisSchema1 = v.strictObject({
  ...AnalysisSchema.entries,
  version: v.literal(1),
  models: modelList(ModelSchema1),
});
const SavedModelSchema1 = v.strictObject({ ...SavedModelSchema.entries, version: v.literal(1), options: ModelSchema1 });

/** Format 1 read two-digit years as POSIX does. */
const YEARS_FROM = 1969;

/** In format 1, one C(x) made categories of x wherever it stood as a factor, a dot included. */
function withCategoriesEverywhere(source: string): string {
  const formula = attempt(() => parseFormula(source)).value;
  if (!formula) return source;
  const tokens = tokenize(source);
  const isSymbol = (at: number, text: string): boolean => tokens[at]?.kind === 'symbol' && tokens[at].text === text;
  const categorical = new Set(
    tokens.flatMap(({ text }, at) =>
      CATEGORY_FUNCTIONS.includes(text) && isSymbol(at + 1, '(') ? tokens[at + 2].text : [],
    ),
  );
  const opensCall: boolean[] = [];
  const bare = tokens.filter(({ kind, text }, at) => {
    if (isSymbol(at, '(')) opensCall.push(tokens[at - 1].kind === 'name');
    if (isSymbol(at, ')')) opensCall.pop();
    return at > 0 && kind === 'name' && categorical.has(text) && !isSymbol(at + 1, '(') && !opensCall.includes(true);
  });
  const wrapped = bare.reduceRight(
    (text, { start, end }) => `${text.slice(0, start)}C(${text.slice(start, end)})${text.slice(end)}`,
    source,
  );
  const onlyInDot = [...categorical].filter(
    (name) =>
      formula.hasDot && !formula.removed.includes(name) && !formula.terms.some((term) => isMainEffectOf(term, name)),
  );
  return [wrapped, ...onlyInDot.map((name) => columnFactor(name, true).source)].join(' + ');
}

const migratedSpec = (old: v.InferOutput<typeof ModelSchema1>): ModelSpec =>
  specOf({ ...old, family: old.family ?? 'binary', formula: withCategoriesEverywhere(old.formula) });

/** Codes that now mean missing stay values in a file that names them. */
function migratedReading<R extends Reading>(reading: R, choices: unknown): R {
  const text = JSON.stringify(choices);
  const named = SURVEY_CODES.flatMap((code) => text.match(new RegExp(code.replace(/[()\\]/g, '\\$&'), 'gi')) ?? []);
  return { ...reading, yearsFrom: YEARS_FROM, keep: [...new Set(named)] };
}

export function analysisFromVersion1(file: unknown): Analysis {
  const old = validated(AnalysisSchema1, file);
  return {
    ...old,
    version: ANALYSIS_VERSION,
    reading: migratedReading(old.reading, [old.steps, old.models]),
    models: old.models.map(migratedSpec),
  };
}

/** Format 1 did not record how cells were written, so exported code must be ready for the usual ways. */
function migratedInput(input: SavedInput, { headerLine, decimal, missing }: Reading): SavedInput {
  const usual = ['NA', 'N/A', 'n/a', 'NaN', 'null', 'NULL', '#N/A', '?', '.'];
  return {
    ...input,
    heading: headerLine === 0 || input.source === `column_${input.position + 1}` ? null : input.source,
    missingSeen: ['', ...usual.filter((code) => !input.keep.includes(code)), ...missing, ...input.missing],
    hasStrays: input.type !== 'category',
    namedDecimal: decimal !== null,
    symbols: input.type === 'number' ? ` '%$€£¥()−${input.decimal === ',' ? '.' : ','}` : '',
  };
}

export function modelFromVersion1(file: unknown): SavedModel {
  const old = validated(SavedModelSchema1, file);
  const { reading, inputs, steps, options, coding } = old;
  return {
    ...old,
    version: MODEL_VERSION,
    reading: { ...migratedReading(reading, [steps, inputs.map(({ levels }) => levels)]), isPadded: true },
    inputs: inputs.map((input) => migratedInput(input, reading)),
    options: migratedSpec(options),
    coding: { ...coding, offset: options.offset === null ? null : writeName(options.offset) },
  };
}
