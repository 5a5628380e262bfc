import { ascendingOrder } from '../../math/order';
import { congruent, pickInto, plus, rowOf, times, transpose, type Vector } from '../../math/vectors';
import { sharedInts, spanOf, type Job, type Task } from '../../parallel/job';
import { casesAt, partCount, type Cases, type Design } from '../design/design';
import { ParameterMap } from '../design/parameters';
import { DerivativeTile } from '../solve/derivative-tile';

interface MeatInput {
  design: Design;
  parameters: Vector;
  sharesSlopes?: boolean;
  /** Cases with the same unit are adjacent, and their scores are summed before they are squared. */
  units: Int32Array;
  /** How many independent copies each row of the table stands for. */
  copies?: Vector;
  /** The position at which each part starts, and the end. No unit straddles two parts. */
  bounds: number[];
}

/** A score vector that is mostly zeros. */
export class Score {
  private readonly values: Vector;
  private readonly isUsed: Uint8Array;
  private readonly used: Int32Array;
  private count = 0;

  constructor(private readonly size: number) {
    this.values = new Float64Array(size);
    this.isUsed = new Uint8Array(size);
    this.used = new Int32Array(size);
  }

  add(at: number, value: number): void {
    if (!this.isUsed[at]) this.used[this.count++] = at;
    this.isUsed[at] = 1;
    this.values[at] += value;
  }

  /** Adds half of its weighted outer product, such that the sum plus its transpose is the whole, and starts afresh. */
  pourInto(half: Vector, weight: number): void {
    const { values, used, count, size } = this;
    for (let i = count - 1; i >= 0; i--) {
      const own = weight * values[used[i]];
      const start = used[i] * size;
      for (let j = 0; j < i; j++) half[start + used[j]] += own * values[used[j]];
      half[start + used[i]] += (own * values[used[i]]) / 2;
      values[used[i]] = this.isUsed[used[i]] = 0;
    }
    this.count = 0;
  }
}

type Scores = Pick<MeatInput, 'design' | 'parameters' | 'sharesSlopes'>;

/** Gives `add` each entry of each case's score, and then calls `close` with the case's position. */
function sweepScores(
  { design, parameters, sharesSlopes }: Scores,
  [from, to]: readonly number[],
  add: (position: number, parameter: number, value: number) => void,
  close?: (position: number) => void,
): void {
  const map = new ParameterMap(design, sharesSlopes);
  const derivatives = new DerivativeTile(design, map.coefficients(parameters));
  const { tile, block } = derivatives;
  const slots = new Int32Array(tile.entryCount);
  const values = new Float64Array(tile.entryCount);
  derivatives.sweepSpan(from, to, () => {
    for (let r = 0, at = tile.from; r < tile.count; r++, at++) {
      tile.entries(r, slots, values);
      for (let m = 0; m < block.score.length; m++) {
        const indices = map.indices[m];
        const signs = map.signs[m];
        const own = block.score[m][r];
        for (let j = 0; j < slots.length; j++)
          if (values[j] !== 0) add(at, indices[slots[j]], signs[slots[j]] * own * values[j]);
      }
      close?.(at);
    }
  });
}

export const meatTask: Task<MeatInput, Vector> = {
  name: 'sandwich-meat',
  run(input, part) {
    const { design, parameters, units, copies, bounds } = input;
    const score = new Score(parameters.length);
    const half = new Float64Array(parameters.length ** 2);
    sweepScores(
      input,
      bounds.slice(part),
      (_, parameter, value) => score.add(parameter, value),
      (at) => units[at + 1] !== units[at] && score.pourInto(half, copies ? 1 / copies[design.rows[at]] : 1),
    );
    return half;
  },
};

/** Each unit's summed score, one after another. */
export const unitScoresTask: Task<Scores & { unitOf: Int32Array; count: number; parts: number }, Vector> = {
  name: 'unit-scores',
  run(input, part) {
    const {
      design: { rows },
      parameters: { length: size },
      unitOf,
      count,
      parts,
    } = input;
    const totals = new Float64Array(count * size);
    sweepScores(
      input,
      spanOf(part, parts, rows.length),
      (at, parameter, value) => (totals[unitOf[rows[at]] * size + parameter] += value),
    );
    return totals;
  },
};

/** Up to this many sums in all, keeping one for each unit is quicker than sorting the cases by unit. */
const FEW_SUMS = 100_000;

/** The meat for units whose cases lie anywhere. `unitOf` and `copies` run by row of the table. */
export async function meatOfUnits(job: Job, scores: Scores, unitOf: Int32Array, copies: Vector): Promise<Vector> {
  const {
    design,
    parameters: { length: size },
  } = scores;
  const rowOfUnit: number[] = [];
  for (const row of design.rows) {
    if ((unitOf[row] + 1) * size > FEW_SUMS) return meatOf(job, { ...scores, ...byUnit(design, unitOf), copies });
    rowOfUnit[unitOf[row]] = row;
  }
  const parts = Math.min(4, partCount(design));
  const totals = (await job.map(unitScoresTask, { ...scores, unitOf, count: rowOfUnit.length, parts }, parts)).reduce(
    (a, b) => plus(a, b),
  );
  const score = new Score(size);
  const half = new Float64Array(size * size);
  rowOfUnit.forEach((row, unit) => {
    rowOf(totals, size, unit).forEach((value, parameter) => score.add(parameter, value));
    score.pourInto(half, 1 / copies[row]);
  });
  return plus(half, transpose(half, size));
}

/** The cases in the order of their units, and the unit of each. `unitOf` runs by row of the table. */
export function byUnit<Own extends Cases>(unsorted: Own, unitOf: Int32Array): { design: Own; units: Int32Array } {
  const { rows } = unsorted;
  const inOrder = pickInto(rows, unitOf, sharedInts(rows.length));
  if (inOrder.every((unit, at) => at === 0 || unit >= inOrder[at - 1])) return { design: unsorted, units: inOrder };
  const design = casesAt(unsorted, ascendingOrder(new Float64Array(rows.length).map((_, at) => unitOf[rows[at]])));
  return { design, units: pickInto(design.rows, unitOf, sharedInts(rows.length)) };
}

/** The sum of s s' over the units, where s is the sum of a unit's scores. */
export async function meatOf(job: Job, input: Omit<MeatInput, 'bounds'>): Promise<Vector> {
  const { design, units } = input;
  const size = input.parameters.length;
  const parts = Math.min(4, partCount(design, size * size));
  const bounds = Array.from({ length: parts + 1 }, (_, part) => {
    let at = Math.floor((part * units.length) / parts);
    while (at > 0 && at < units.length && units[at] === units[at - 1]) at++;
    return at;
  });
  const meat = new Float64Array(size * size);
  for (const half of await job.map(meatTask, { ...input, bounds }, parts))
    for (let i = 0; i < size; i++)
      for (let j = 0; j < size; j++) meat[i * size + j] += half[i * size + j] + half[j * size + i];
  return meat;
}

/** V = c B M B, where the bread B is the inverse of the information (Huber 1967; White 1982). */
export function sandwich(bread: Vector, meat: Vector, correction: number): Vector {
  return congruent(meat, Math.sqrt(meat.length), (vector) => times(bread, vector)).map((value) => value * correction);
}
