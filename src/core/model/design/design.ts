import { pickInto, sum } from '../../math/vectors';
import { sharedBytes, sharedFloats, sharedInts } from '../../parallel/job';
import type { FamilyName } from '../../spec/settings';
import { allRows, rowsWhere } from '../../table/table';

/** A design column with a value on every row. The solver sees (value - centre) / scale. */
export interface DenseColumn {
  values: Float64Array;
  centre: number;
  scale: number;
  /**
   * Set where `values` are no longer the data's. The data's column, centred and scaled, is `size` times what the solver
   * sees, plus `shares` of what it sees of the dense columns before.
   */
  orthogonalised?: { size: number; shares: Float64Array };
}

/** Design columns of which each row has at most one: the dummies of a category, perhaps times a number. */
export interface SparseGroup {
  codes: Int32Array;
  /** The slot for each code. Levels with no column go to the spare slot, numbered `width`. */
  slotOf: Int32Array;
  values?: Float64Array;
  scale: number;
}

/** The cases of a fit. Arrays run by position in `rows`, which may name a row of the table twice. */
export interface Cases {
  family: FamilyName;
  classCount: number;
  rows: Int32Array;
  outcome: Uint8Array;
  weights?: Float64Array;
  /** Under separation, a bit for each rival class that the case is infinitely far from. */
  settled?: Int32Array;
}

/**
 * The design matrix, described and never built. Its columns lie in slots: the intercept, then the dense columns, then
 * the sparse groups. Data arrays run by row of the table.
 */
export interface Design extends Cases {
  width: number;
  dense: DenseColumn[];
  sparse: SparseGroup[];
  /** The slot of each of the coding's columns. */
  slots: Int32Array;
  offset?: Float64Array;
}

/** The cases at some positions, in the order given. */
export function casesAt<T extends Cases>(cases: T, positions: Int32Array): T {
  const { length } = positions;
  return {
    ...cases,
    rows: pickInto(positions, cases.rows, sharedInts(length)),
    outcome: pickInto(positions, cases.outcome, sharedBytes(length)),
    weights: cases.weights && pickInto(positions, cases.weights, sharedFloats(length)),
    settled: cases.settled && pickInto(positions, cases.settled, sharedInts(length)),
  };
}

export const casesWhere = <T extends Cases>(cases: T, keep: (position: number) => boolean): T =>
  casesAt(cases, rowsWhere(allRows(cases.rows.length), keep));

const countsByOutcome = new WeakMap<Uint8Array, { weights?: Float64Array; totals: number[] }>();

/** The weight of each class. Many stages ask, so the answer is kept for as long as the cases are. */
export function classTotals({
  classCount,
  outcome,
  weights,
}: Pick<Cases, 'classCount' | 'outcome' | 'weights'>): number[] {
  const known = countsByOutcome.get(outcome);
  if (known && known.weights === weights) return known.totals;
  const totals = new Float64Array(classCount);
  for (let at = 0; at < outcome.length; at++) totals[outcome[at]] += weights ? weights[at] : 1;
  countsByOutcome.set(outcome, { weights, totals: [...totals] });
  return [...totals];
}

/**
 * How many parts a pass is split into. It depends on the data alone, so sums are added in the same order on every
 * computer. Each part needs `doublesPerPart` of its own.
 */
export function partCount(design: Design, doublesPerPart = 0): number {
  const work = design.rows.length * (8 + design.dense.length + 2 * design.sparse.length) * (design.classCount - 1);
  const wanted = Math.max(
    1,
    Math.min(work / 200_000, Math.max(16, work / 4e6), Math.max(2, 2.5e6 / doublesPerPart, work / 2e7)),
  );
  return Math.max(1, Math.min(2 ** Math.floor(Math.log2(wanted)), Math.floor(6e7 / doublesPerPart)));
}

/** The people that the cases stand for. */
export const caseCount = (cases: Pick<Cases, 'classCount' | 'outcome' | 'weights'>): number => sum(classTotals(cases));
