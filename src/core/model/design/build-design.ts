import { parseExpression } from '../../language/expression';
import { sharedFloats, sharedInts } from '../../parallel/job';
import { evaluate } from '../../prepare/evaluate';
import type { CategoryVariable, Coding, Variable } from '../../spec/coding';
import { asCategory } from '../../table/levels';
import { asNumbers, findColumn, MISSING_CODE, type Table } from '../../table/table';
import { type DesignColumn, designColumns } from '../coding/columns';
import type { Cases, DenseColumn, Design, SparseGroup } from './design';

/** A category's codes in the table, and which of the coding's levels each means: -1 for one that it has not seen. */
export interface LevelCodes {
  codes: Int32Array;
  levelOf: Int32Array;
  levelCount: number;
}

/** The values of the coding's variables on every row of a table. */
export type VariableValues = (LevelCodes | Float64Array[])[];

function levelCodes({ label, levels }: CategoryVariable, table: Table): LevelCodes {
  const column = asCategory(findColumn(table, label));
  const indexOf = new Map(levels.map((level, at) => [level, at]));
  return {
    codes: column.codes,
    levelOf: Int32Array.from(column.levels, (level) => indexOf.get(level) ?? -1),
    levelCount: levels.length,
  };
}

export const expressionValues = (expression: string, table: Table): Float64Array =>
  asNumbers(evaluate(parseExpression(expression), expression, { table, checksLevels: false })).values;

export function valuesOf(variable: Variable, table: Table): VariableValues[number] {
  if (variable.kind === 'category') return levelCodes(variable, table);
  return variable.parts.map(({ expression }) => expressionValues(expression, table));
}

export const offsetValues = ({ offset }: Coding, table: Table): Float64Array | undefined =>
  offset === null ? undefined : expressionValues(offset, table);

export const variableValues = (coding: Coding, table: Table): VariableValues =>
  coding.variables.map((variable) => valuesOf(variable, table));

/** Whether a variable has a value that the model knows on a row. */
export function isKnownAt(values: VariableValues[number], row: number): boolean {
  if (Array.isArray(values)) return values.every((part) => !Number.isNaN(part[row]));
  return values.codes[row] !== MISSING_CODE && values.levelOf[values.codes[row]] !== -1;
}

function product(a: Float64Array, b: Float64Array): Float64Array {
  const values = sharedFloats(a.length);
  for (let row = 0; row < a.length; row++) values[row] = a[row] * b[row];
  return values;
}

/** One code for each pair of levels, the first varying fastest. */
function crossCodes(a: LevelCodes, b: LevelCodes): LevelCodes {
  const codes = sharedInts(a.codes.length);
  for (let row = 0; row < codes.length; row++)
    codes[row] =
      isKnownAt(a, row) && isKnownAt(b, row)
        ? a.levelOf[a.codes[row]] + a.levelCount * b.levelOf[b.codes[row]]
        : MISSING_CODE;
  const levelCount = a.levelCount * b.levelCount;
  return { codes, levelOf: Int32Array.from({ length: levelCount }, (_, at) => at), levelCount };
}

/** A term's columns that share their numeric part, and so differ only in their levels. */
interface Bundle {
  values?: Float64Array;
  levels?: LevelCodes;
  members: { column: number; cell: number }[];
}

function bundlesOf(factors: VariableValues, columns: readonly (DesignColumn & { index: number })[]): Bundle[] {
  const categories = factors.filter((factor): factor is LevelCodes => !Array.isArray(factor));
  const levels = categories.length > 0 ? categories.reduce(crossCodes) : undefined;
  const bundles = new Map<string, Bundle>();
  for (const { picks, index } of columns) {
    const key = picks.filter((_, at) => Array.isArray(factors[at])).join();
    const numbers = factors.flatMap((factor, at) => (Array.isArray(factor) ? [factor[picks[at]]] : []));
    const bundle = bundles.get(key) ?? {
      values: numbers.length > 0 ? numbers.reduce(product) : undefined,
      levels,
      members: [],
    };
    const cell = factors.reduceRight(
      (code, factor, at) => (Array.isArray(factor) ? code : code * factor.levelCount + picks[at]),
      0,
    );
    bundle.members.push({ column: index, cell });
    bundles.set(key, bundle);
  }
  return [...bundles.values()];
}

/** The design on its original scale. Every variable must be known on the cases' rows. */
export function buildDesign(coding: Coding, values: VariableValues, cases: Cases, offset?: Float64Array): Design {
  const columns = designColumns(coding);
  const byTerm = coding.terms.map((): (DesignColumn & { index: number })[] => []);
  columns.forEach((column, index) => byTerm[column.term]?.push({ ...column, index }));
  const bundles = coding.terms.flatMap(({ factors }, term) =>
    bundlesOf(
      factors.map(({ variable }) => values[variable]),
      byTerm[term],
    ),
  );

  const width = columns.length;
  const slots = new Int32Array(width);
  const dense: DenseColumn[] = [];
  const sparse: SparseGroup[] = [];
  let slot = 1;
  for (const bundle of bundles) {
    if (bundle.levels || !bundle.values) continue;
    slots[bundle.members[0].column] = slot++;
    dense.push({ values: bundle.values, centre: 0, scale: 1 });
  }
  for (const { levels, members, values: multiplier } of bundles) {
    if (!levels) continue;
    const slotOfCell = new Int32Array(levels.levelCount).fill(width);
    for (const { column, cell } of members) slotOfCell[cell] = slots[column] = slot++;
    sparse.push({
      codes: levels.codes,
      slotOf: levels.levelOf.map((cell) => slotOfCell[cell] ?? width),
      values: multiplier,
      scale: 1,
    });
  }
  const { family, classCount, rows, outcome, weights, settled } = cases;
  return { family, classCount, rows, outcome, weights, settled, width, dense, sparse, slots, offset };
}
