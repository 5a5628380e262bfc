import { sharedFloats, sharedInts } from '../parallel/job';
import type { FixedStep } from '../spec/steps';
import { asCategory, mapCodes, matchLevel } from '../table/levels';
import {
  asNumbers,
  formatDate,
  MISSING_CODE,
  type CategoryColumn,
  type Column,
  type NumberColumn,
} from '../table/table';

export type Recoding = Exclude<FixedStep, { kind: 'filter' | 'derive' | 'weigh' | 'intercepts' }>;

/** Saved models know a bin by its name, so this must never change. */
const cutText = (cut: number): string => String(Number.isInteger(cut) ? cut : Number(cut.toPrecision(7)));

/** Each bin holds its lower limit and not its upper one. */
export function binLevels(cuts: readonly number[], isDate: boolean): string[] {
  const short = cuts.map((cut) => (isDate ? formatDate(cut) : cutText(cut)));
  const texts = new Set(short).size === cuts.length ? short : cuts.map(String);
  return [`<${texts[0]}`, ...texts.slice(1).map((text, at) => `${texts[at]}–<${text}`), `≥${texts[texts.length - 1]}`];
}

export const sortedCuts = (cuts: readonly number[]): number[] => [...new Set(cuts)].sort((a, b) => a - b);

function bin({ name, source, notices, values, kind }: NumberColumn, cuts: readonly number[]): CategoryColumn {
  const codes = sharedInts(values.length);
  for (let row = 0; row < values.length; row++) {
    let code = 0;
    while (code < cuts.length && values[row] >= cuts[code]) code++;
    codes[row] = Number.isNaN(values[row]) ? MISSING_CODE : code;
  }
  return { kind: 'category', name, source, notices, codes, levels: binLevels(cuts, kind === 'date'), isOrdered: true };
}

export function mapValues(column: NumberColumn, change: (value: number) => number): NumberColumn {
  const values = sharedFloats(column.values.length);
  for (let row = 0; row < values.length; row++) values[row] = change(column.values[row]);
  return { ...column, values };
}

/** Each level's number, and 0 for any other cell. */
export function lookUp(
  { codes, levels }: CategoryColumn,
  name: string,
  numbers: ReadonlyMap<string, number>,
): NumberColumn {
  const ofCode = levels.map((level) => numbers.get(level) ?? 0);
  const values = sharedFloats(codes.length);
  for (let row = 0; row < values.length; row++) values[row] = ofCode[codes[row]] ?? 0;
  return { kind: 'number', name, values, notices: [] };
}

/** Gives each level a new name, in a new order. */
function relevel(column: CategoryColumn, names: readonly string[], order: readonly string[]): CategoryColumn {
  const levels = [...new Set(order)];
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  return {
    ...column,
    levels,
    codes: mapCodes(
      column.codes,
      Int32Array.from(names, (name) => codeOf.get(name) ?? MISSING_CODE),
    ),
  };
}

/** The column's own spelling of each named level that it has. */
function levelsNamed({ levels }: CategoryColumn, typed: readonly string[]): string[] {
  const known = new Set(levels);
  return typed.flatMap((level) => (known.has(level) ? level : (levels[matchLevel(levels, level)] ?? [])));
}

export function recode(column: Column, step: Recoding): Column {
  if (step.kind === 'bin') return bin(asNumbers(column), sortedCuts(step.cuts));
  if (step.kind === 'fill') return mapValues(asNumbers(column), (value) => (Number.isNaN(value) ? step.value : value));
  if (step.kind === 'rescale') {
    const numbers = asNumbers(column);
    return { ...mapValues(numbers, (value) => value / step.per), kind: 'number', per: (numbers.per ?? 1) * step.per };
  }
  const category = asCategory(column);
  if (step.kind === 'missing-level') {
    const levels = [...new Set([...category.levels, step.level])];
    const codes = sharedInts(category.codes.length);
    const code = levels.indexOf(step.level);
    for (let row = 0; row < codes.length; row++)
      codes[row] = category.codes[row] === MISSING_CODE ? code : category.codes[row];
    return { ...category, levels, codes, isOrdered: false };
  }
  const named = new Set(levelsNamed(category, step.levels));
  if (step.kind === 'order')
    return { ...relevel(category, category.levels, [...named, ...category.levels]), isOrdered: true };
  const names = category.levels.map((level) => (named.has(level) ? step.into : level));
  // A merged level stands where its first member stood, except a pool of rare levels, which must not be the reference.
  if (!step.last) return relevel(category, names, names);
  return {
    ...relevel(category, names, [...names.filter((name) => name !== step.into), step.into]),
    isOrdered: category.isOrdered && named.size === 0,
  };
}
