// Migrations from format 1. They write out the choices that it left unsaid, so that a file keeps its meaning.
import { SURVEY_CODES } from '../csv/missing';
import { CATEGORY_FUNCTIONS, columnFactor, isMainEffectOf, parseFormula } from '../language/formula';
import { tokenize, writeName } from '../language/tokens';
import { attempt } from '../report/notice';
import type { Analysis, Reading } from '../spec/analysis';
import type { ModelSpec } from '../spec/model';
import type { SavedInput, SavedModel } from '../spec/saved-model';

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

/** Format 1 let two options stand that it ignored, and that are now refused. */
function migratedSpec(spec: ModelSpec): ModelSpec {
  return {
    ...spec,
    formula: withCategoriesEverywhere(spec.formula),
    iterations: spec.lambda ? null : spec.iterations,
    curveBy: spec.curve === null || spec.curve === spec.curveBy ? null : spec.curveBy,
  };
}

/** Codes that now mean missing stay values in a file that names them. */
function migratedReading<R extends Reading>(reading: R, choices: unknown): R {
  const text = JSON.stringify(choices);
  const named = SURVEY_CODES.flatMap((code) => text.match(new RegExp(code.replace(/[()\\]/g, '\\$&'), 'gi')) ?? []);
  return { ...reading, yearsFrom: YEARS_FROM, keep: [...new Set(named)] };
}

export function analysisFromVersion1(old: Analysis): Analysis {
  return {
    ...old,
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

export function modelFromVersion1(old: SavedModel): SavedModel {
  const { reading, inputs, steps, options, coding } = old;
  return {
    ...old,
    reading: { ...migratedReading(reading, [steps, inputs.map(({ levels }) => levels)]), isPadded: true },
    inputs: inputs.map((input) => migratedInput(input, reading)),
    options: migratedSpec(options),
    coding: { ...coding, offset: options.offset === null ? null : writeName(options.offset) },
  };
}
