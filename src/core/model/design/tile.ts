import { kernels, roundUp, workspace } from '../../math/kernels';
import { spanOf } from '../../parallel/job';
import type { DenseColumn, Design, SparseGroup } from './design';

/** Small enough for the cache, and not a power of two, whose columns would all compete for the same cache sets. */
export const TILE_ROWS = 504;
/** The bytes from one column of a tile to the next. */
export const STRIDE = 8 * TILE_ROWS;

export const paddedCount = ({ dense }: Design): number => roundUp(dense.length + 1, 4);

/** Four columns at a time, whose waits on memory then overlap. Past the last column, that one is taken again. */
function gather(dense: readonly DenseColumn[], rows: Int32Array, from: number, count: number, x: Float64Array): void {
  const last = dense.length - 1;
  for (let j = 0; j <= last; j += 4) {
    const k = Math.min(last, j + 1);
    const l = Math.min(last, j + 2);
    const m = Math.min(last, j + 3);
    const a = dense[j].values;
    const b = dense[k].values;
    const c = dense[l].values;
    const d = dense[m].values;
    for (let r = 0, at = TILE_ROWS; r < count; r++, at++) {
      const row = rows[from + r];
      x[at + j * TILE_ROWS] = a[row];
      x[at + k * TILE_ROWS] = b[row];
      x[at + l * TILE_ROWS] = c[row];
      x[at + m * TILE_ROWS] = d[row];
    }
  }
}

function isRun(rows: Int32Array, from: number, count: number): boolean {
  for (let r = 1; r < count; r++) if (rows[from + r] !== rows[from] + r) return false;
  return true;
}

function gatherSlots(
  { codes, slotOf }: SparseGroup,
  rows: Int32Array,
  from: number,
  count: number,
  into: Int32Array,
): void {
  for (let r = 0; r < count; r++) into[r] = slotOf[codes[rows[from + r]]];
}

function addLookups(
  out: Float64Array,
  count: number,
  table: Float64Array,
  slots: Int32Array,
  values?: Float64Array,
): void {
  if (values) for (let r = 0; r < count; r++) out[r] += table[slots[r]] * values[r];
  else for (let r = 0; r < count; r++) out[r] += table[slots[r]];
}

function addBySlot(
  sums: Float64Array,
  count: number,
  weights: Float64Array,
  slots: Int32Array,
  values?: Float64Array,
): void {
  if (values) for (let r = 0; r < count; r++) sums[slots[r]] += weights[r] * values[r];
  else for (let r = 0; r < count; r++) sums[slots[r]] += weights[r];
}

/**
 * A few hundred rows of the design, and the sums over them that every solver needs. Vectors of coefficients and sums
 * run by slot, with one more for the spare. A tile lives in the kernels' memory, so it must not outlive its task.
 */
export class Tile {
  /** The position of the first case, and the number of cases. */
  from = 0;
  count = 0;
  /** Vectors with an entry for each case: `linear` fills them, and the sums take them as weights. */
  readonly vectors: Float64Array[];
  /** The intercept and the dense columns, one after another. */
  readonly x: Float64Array;
  readonly denseCount: number;
  /** For each sparse group, each case's slot and value. */
  readonly slots: Int32Array[];
  readonly values: Float64Array[];
  /** The number of dense columns, with empty ones added to make a multiple of 4. */
  readonly padded: number;
  /** Further arrays in the kernels' memory, of the lengths that were asked for. */
  readonly room: Float64Array[];
  private readonly factors: Float64Array;

  constructor(
    readonly design: Design,
    vectorCount: number,
    roomLengths: readonly number[] = [],
  ) {
    this.denseCount = design.dense.length + 1;
    this.padded = paddedCount(design);
    const [x, factors, ...rest] = workspace(
      this.padded * TILE_ROWS,
      this.padded,
      ...new Array<number>(vectorCount + design.sparse.length).fill(TILE_ROWS),
      ...roomLengths,
    );
    this.x = x.fill(1, 0, TILE_ROWS);
    this.factors = factors;
    this.vectors = rest.splice(0, vectorCount);
    this.slots = rest
      .splice(0, design.sparse.length)
      .map(({ buffer, byteOffset }) => new Int32Array(buffer, byteOffset, TILE_ROWS));
    this.room = rest;
    this.values = design.sparse.map(() => new Float64Array(TILE_ROWS).fill(1));
  }

  /** Loads the cases of one part of a pass, a tile at a time. */
  sweep(part: number, parts: number, visit: () => void): void {
    this.sweepSpan(...spanOf(part, parts, this.design.rows.length), visit);
  }

  sweepSpan(from: number, to: number, visit: () => void): void {
    for (let start = from; start < to; start += TILE_ROWS) {
      this.load(start, Math.min(TILE_ROWS, to - start));
      visit();
    }
  }

  private load(from: number, count: number): void {
    const { rows, dense, sparse } = this.design;
    const { x } = this;
    this.from = from;
    this.count = count;
    const first = isRun(rows, from, count) ? rows[from] : -1;
    if (first === -1) gather(dense, rows, from, count, x);
    for (let j = 0; j < dense.length; j++) {
      const { values, centre, scale } = dense[j];
      const start = (j + 1) * TILE_ROWS;
      if (first !== -1) x.set(values.subarray(first, first + count), start);
      if (count % 2 === 1) x[start + count] = centre;
      kernels().standardise(x.byteOffset + 8 * start, 8 * roundUp(count, 2), centre, 1 / scale);
    }
    for (let g = 0; g < sparse.length; g++) {
      const { values, scale } = sparse[g];
      gatherSlots(sparse[g], rows, from, count, this.slots[g]);
      if (values) for (let r = 0; r < count; r++) this.values[g][r] = values[rows[from + r]] / scale;
    }
  }

  /** The bytes of a vector that the kernels read. They work on pairs, so an odd count gets a last weight of 0. */
  span(weights: Float64Array): number {
    if (this.count % 2 === 1) weights[this.count] = 0;
    return 8 * roundUp(this.count, 2);
  }

  /** out = X coefficients, plus the offset. */
  linear(coefficients: Float64Array, out: Float64Array, withOffset = true): void {
    const { count, from, factors } = this;
    const { offset, rows, sparse } = this.design;
    if (offset && withOffset) for (let r = 0; r < count; r++) out[r] = offset[rows[from + r]];
    else out.fill(0);
    for (let j = 0; j < this.denseCount; j++) factors[j] = coefficients[j];
    kernels().addCombination(
      this.x.byteOffset,
      STRIDE,
      this.padded,
      this.span(out),
      factors.byteOffset,
      out.byteOffset,
    );
    for (let g = 0; g < sparse.length; g++)
      addLookups(out, count, coefficients, this.slots[g], sparse[g].values && this.values[g]);
  }

  /** sums += X' weights */
  addSums(weights: Float64Array, sums: Float64Array): void {
    const { count, factors } = this;
    kernels().addDots(
      this.x.byteOffset,
      STRIDE,
      this.denseCount,
      this.span(weights),
      weights.byteOffset,
      factors.fill(0).byteOffset,
    );
    for (let j = 0; j < this.denseCount; j++) sums[j] += factors[j];
    const { sparse } = this.design;
    for (let g = 0; g < sparse.length; g++)
      addBySlot(sums, count, weights, this.slots[g], sparse[g].values && this.values[g]);
  }

  /** One case's entries that may be non-zero, as slots and values. Both arrays have `entryCount` places. */
  entries(r: number, slots: Int32Array, values: Float64Array): void {
    for (let j = 0; j < this.denseCount; j++) {
      slots[j] = j;
      values[j] = this.x[j * TILE_ROWS + r];
    }
    for (let g = 0; g < this.slots.length; g++) {
      slots[this.denseCount + g] = this.slots[g][r];
      values[this.denseCount + g] = this.slots[g][r] === this.design.width ? 0 : this.values[g][r];
    }
  }

  get entryCount(): number {
    return this.denseCount + this.slots.length;
  }
}
