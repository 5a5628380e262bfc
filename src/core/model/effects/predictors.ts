import { columnNamed, parseExpression, writeExpression } from '../../language/expression';
import { deriveAgain, rootsOf, withSources } from '../../prepare/derivations';
import type { NumberVariable } from '../../spec/coding';
import { quantiles, repeated, valuesAt } from '../../stats/quantiles';
import { isZeroOne } from '../../table/levels';
import { asNumbers, findColumn, tableOfValues, withColumn } from '../../table/table';
import { variableInputs } from '../coding/columns';
import { splineBasis } from '../coding/spline';
import { expressionValues, valuesOf } from '../design/build-design';
import { casesWhere } from '../design/design';
import { modelDerivations } from '../inference/focus';
import type { Setup } from '../setup';
import { counted } from '../study-design/study-design';

// A model as its reader sees it: predictors, each made of the variables that come from the same columns.

export interface Predictor {
  /** Its column, or else its variable's label. */
  name: string;
  variables: number[];
  /** A curve is a spline, or several functions of one number. */
  shape: 'levels' | 'zero-one' | 'slope' | 'curve';
  /** All the terms that it is in. */
  terms: number[];
}

export function predictorsOf(setup: Setup): Predictor[] {
  const { coding, values } = setup;
  const derivations = modelDerivations(setup);
  const used = [...new Set(coding.terms.flatMap(({ factors }) => factors.map(({ variable }) => variable)))];
  const groups = new Map<string, number[]>();
  for (const index of used) {
    const variable = coding.variables[index];
    const roots = rootsOf(derivations, variableInputs(variable));
    const key = variable.kind === 'number' && roots.length === 1 ? `of ${roots[0]}` : String(index);
    groups.set(key, [...(groups.get(key) ?? []), index]);
  }
  const termsOf = coding.variables.map((): number[] => []);
  coding.terms.forEach(({ factors }, at) => factors.forEach(({ variable }) => termsOf[variable].push(at)));
  return [...groups].map(([key, variables]) => {
    const first = coding.variables[variables[0]];
    const own = values[variables[0]];
    const terms = [...new Set(variables.flatMap((variable) => termsOf[variable]))].sort((a, b) => a - b);
    if (first.kind === 'category' || !Array.isArray(own))
      return { name: first.label, variables, terms, shape: 'levels' };
    if (variables.length === 1 && own.length === 1)
      return { name: first.label, variables, terms, shape: isZeroOne(own[0]) ? 'zero-one' : 'slope' };
    const inner = parseExpression(first.parts[0].expression);
    const name =
      variables.length > 1 ? key.slice('of '.length) : inner.kind === 'column' ? inner.name : writeExpression(inner);
    return { name, variables, terms, shape: 'curve' };
  });
}

export const sharedTerms = (a: Predictor, b: Predictor): number[] => a.terms.filter((term) => b.terms.includes(term));

/** The predictors on whose values its effect depends. */
export const moderatorsOf = (predictor: Predictor, all: readonly Predictor[]): Predictor[] =>
  all.filter((other) => other !== predictor && sharedTerms(predictor, other).length > 0);

/** Values of some of the coding's variables, by their indices: a level's index, or a number for each part. */
export type Placement = ReadonlyMap<number, number | number[]>;

export interface PlacedLevel {
  level: string;
  point: Placement;
  isReference: boolean;
}

/** The levels of a predictor that has them. */
export function levelsOf(
  { coding }: Pick<Setup, 'coding'>,
  { variables: [index], shape }: Predictor,
): PlacedLevel[] | undefined {
  const variable = coding.variables[index];
  if (variable.kind === 'category')
    return variable.levels.map((level, at) => ({
      level,
      point: new Map([[index, at]]),
      isReference: level === variable.reference,
    }));
  if (shape !== 'zero-one') return undefined;
  return [0, 1].map((value) => ({
    level: String(value),
    point: new Map([[index, [value]]]),
    isReference: value === 0,
  }));
}

/** The number that a predictor is a function of. */
export interface NumberScale {
  name: string;
  /** By row of the table. */
  values: Float64Array;
  pointsAt: (xs: readonly number[]) => Placement[];
}

export function scaleOf(setup: Setup, { name, variables }: Predictor): NumberScale {
  const { coding, values, prepared } = setup;
  const own = variables.map((index) => coding.variables[index] as NumberVariable);
  const points = (xs: readonly number[], parts: Float64Array[][]): Placement[] =>
    xs.map((_, at) => new Map(variables.map((index, k) => [index, parts[k].map((part) => part[at])])));
  const inputs = [...new Set(own.flatMap(variableInputs))];
  const [{ knots }] = own;
  if (own.length === 1 && (knots || inputs.length !== 1 || findColumn(prepared.table, inputs[0]).kind === 'category')) {
    const parts = knots ? splineBasis(columnNamed('x'), knots).map(writeExpression) : ['x'];
    return {
      name,
      values: (values[variables[0]] as Float64Array[])[0],
      pointsAt: (xs) => points(xs, [parts.map((part) => expressionValues(part, tableOfValues('x', xs)))]),
    };
  }
  const column = asNumbers(findColumn(prepared.table, inputs.length === 1 ? inputs[0] : name));
  const derivations = modelDerivations(setup);
  const needed = inputs.length === 1 ? new Set() : withSources(derivations, inputs);
  return {
    name: column.name,
    values: column.values,
    pointsAt(xs) {
      let table = tableOfValues(column.name, xs, column.kind);
      for (const [derived, derivation] of derivations)
        if (needed.has(derived)) table = withColumn(table, deriveAgain(table, derived, derivation));
      return points(
        xs,
        own.map((variable) => valuesOf(variable, table) as Float64Array[]),
      );
    },
  };
}

/** A number's values among the people that a model was fitted to. */
export function fittedValues({ design, spec }: Pick<Setup, 'design' | 'spec'>, values: Float64Array): Float64Array {
  const { rows, weights } = casesWhere(counted(spec, design), (at) => !Number.isNaN(values[design.rows[at]]));
  return weights ? repeated(valuesAt(values, rows), weights) : valuesAt(values, rows);
}

/** Where another predictor stands. */
export interface Condition {
  column: string;
  value: string;
  isLevel: boolean;
}

export interface Stratum {
  where: Condition[];
  point: Placement;
}

function stopsOf(setup: Setup, moderator: Predictor): Stratum[] {
  const levels = levelsOf(setup, moderator);
  if (levels)
    return levels.map(({ level, point }) => ({
      where: [{ column: moderator.name, value: level, isLevel: true }],
      point,
    }));
  const { name, values, pointsAt } = scaleOf(setup, moderator);
  const quartiles = (): number[] => {
    const own = quantiles(fittedValues(setup, values), [0.25, 0.5, 0.75]);
    // Rounded, so that the value that is printed is the value that was used.
    const digits = Math.max(0, 1 - Math.floor(Math.log10(own[2] - own[0] || 1)));
    return [...new Set(own.map((value) => Number(value.toFixed(Math.min(20, digits)))))];
  };
  const xs = setup.spec.results.at.findLast(({ column }) => column === name)?.values ?? quartiles();
  return pointsAt(xs).map((point, at) => ({ where: [{ column: name, value: String(xs[at]), isLevel: false }], point }));
}

export const combinedPoint = (...points: Placement[]): Placement => new Map(points.flatMap((point) => [...point]));

/** Every combination of the moderators' levels and stated values, or nothing if there are more than `most`. */
export function strataOf(setup: Setup, moderators: readonly Predictor[], most: number): Stratum[] | undefined {
  let strata: Stratum[] = [{ where: [], point: new Map() }];
  for (const moderator of moderators) {
    const stops = stopsOf(setup, moderator);
    if (strata.length * stops.length > most) return undefined;
    strata = strata.flatMap((own) =>
      stops.map(({ where, point }) => ({ where: [...own.where, ...where], point: combinedPoint(own.point, point) })),
    );
  }
  return strata;
}
