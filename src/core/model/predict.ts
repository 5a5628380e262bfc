import { sigmoid } from '../math/sigmoid';
import { congruent, dot, scaled, type Vector } from '../math/vectors';
import { sharedBytes } from '../parallel/job';
import type { Coding } from '../spec/coding';
import type { Table } from '../table/table';
import { buildDesign, offsetValues, variableValues, type VariableValues } from './design/build-design';
import type { Design } from './design/design';
import { ParameterMap } from './design/parameters';
import { Tile } from './design/tile';
import { FAMILY } from './families/families';
import type { Fit } from './fit';
import type { Pooling } from './imputation/pool';
import { degreesOfFreedom } from './inference/missing-information';
import { standardErrorOf, wald } from './inference/wald';
import type { Outcome } from './outcome';
import type { Covariance } from './study-design/study-design';

/** All that predicting needs, on the original scale. Aliased parameters are 0. */
export interface Equation {
  outcome: Outcome;
  coding: Coding;
  estimates: Vector;
  covariance?: Vector;
  residualDf?: number;
  pooling?: Pooling;
}

export function equationOf({ setup, design, parameters }: Fit, covariance?: Covariance): Equation {
  const map = new ParameterMap(design);
  return {
    outcome: setup.outcome,
    coding: setup.coding,
    estimates: map.toOriginal(parameters),
    covariance: covariance && congruent(covariance.matrix, map.size, map.toOriginal),
    residualDf: covariance?.residualDf,
    pooling: covariance?.pooling && {
      ...covariance.pooling,
      between: congruent(covariance.pooling.between, map.size, map.toOriginal),
    },
  };
}

export function designFor(
  { outcome, coding }: Pick<Equation, 'outcome' | 'coding'>,
  table: Table,
  rows: Int32Array,
  values: VariableValues = variableValues(coding, table),
): Design {
  return buildDesign(
    coding,
    values,
    { family: outcome.family, classCount: outcome.classes.length, rows, outcome: sharedBytes(rows.length) },
    offsetValues(coding, table),
  );
}

/** The rows of the design matrix written out in full, by slot. For a few rows only. */
function rowsBySlot(design: Design): Vector[] {
  const tile = new Tile(design, 0);
  const slots = new Int32Array(tile.entryCount);
  const values = new Float64Array(tile.entryCount);
  const rows: Vector[] = [];
  tile.sweep(0, 1, () => {
    for (let r = 0; r < tile.count; r++) {
      tile.entries(r, slots, values);
      const row = new Float64Array(design.width + 1);
      slots.forEach((slot, at) => (row[slot] = values[at]));
      rows.push(row);
    }
  });
  return rows;
}

/** The same rows with their entries in the order of the coding's columns. */
export const codedRows = (design: Design): number[][] =>
  rowsBySlot(design).map((row) => Array.from(design.slots, (slot) => row[slot]));

export interface Prediction {
  eta: number[];
  /** For each class, with a 95% interval formed on the logit scale. */
  classes: { probability: number; ciLow: number; ciHigh: number }[];
}

export function predictWithIntervals(equation: Equation, design: Design): Prediction[] {
  const { estimates, covariance } = equation;
  const family = FAMILY[design.family];
  const map = new ParameterMap(design);
  const coefficients = map.coefficients(estimates);
  return rowsBySlot(design).map((row, at) => {
    const eta = Float64Array.from(coefficients, (vector) => dot(vector, row) + (design.offset?.[design.rows[at]] ?? 0));
    const p = new Float64Array(design.classCount);
    family.probabilities(eta, p);
    const classes = Array.from(p, (probability, k) => {
      const rest = p.reduce((total, other, index) => (index === k ? total : total + other), 0);
      const gradient = new Float64Array(map.size);
      eta.forEach((_, m) => map.addSums(m, scaled(row, family.slope(eta, p, k, m) / (probability * rest)), gradient));
      const half = covariance
        ? wald(0, standardErrorOf(gradient, covariance), degreesOfFreedom(equation, gradient)).ciHigh
        : NaN;
      const centre = Math.log(probability / rest);
      return { probability, ciLow: sigmoid(centre - half), ciHigh: sigmoid(centre + half) };
    });
    return { eta: [...eta], classes };
  });
}
