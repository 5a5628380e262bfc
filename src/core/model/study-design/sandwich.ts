import { ascendingOrder } from '../../math/order';
import { congruent, pickInto, times, type Vector } from '../../math/vectors';
import { sharedInts, type Job, type Task } from '../../parallel/job';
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

export const meatTask: Task<MeatInput, Vector> = {
  name: 'sandwich-meat',
  run({ design, parameters, sharesSlopes, units, copies, bounds }, part) {
    const map = new ParameterMap(design, sharesSlopes);
    const derivatives = new DerivativeTile(design, map.coefficients(parameters));
    const { tile, block } = derivatives;
    const slots = new Int32Array(tile.entryCount);
    const values = new Float64Array(tile.entryCount);
    const score = new Score(map.size);
    const half = new Float64Array(map.size ** 2);
    derivatives.sweepSpan(bounds[part], bounds[part + 1], () => {
      for (let r = 0, at = tile.from; r < tile.count; r++, at++) {
        tile.entries(r, slots, values);
        for (let m = 0; m < block.score.length; m++) {
          const indices = map.indices[m];
          const signs = map.signs[m];
          const own = block.score[m][r];
          for (let j = 0; j < slots.length; j++)
            if (values[j] !== 0) score.add(indices[slots[j]], signs[slots[j]] * own * values[j]);
        }
        if (units[at + 1] !== units[at]) score.pourInto(half, copies ? 1 / copies[design.rows[at]] : 1);
      }
    });
    return half;
  },
};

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
