// AssemblyScript: dense linear algebra on pairs of doubles. Pointers, strides and lengths are in bytes, and a length
// is a multiple of 16. A "vector set" is `count` vectors that start `stride` bytes apart.
import { across, addTo, fused } from './pairs';

/** out[j] += set[j] . vector */
export function addDots(set: usize, stride: usize, count: usize, length: usize, vector: usize, out: usize): void {
  let j: usize = 0;
  for (; j + 4 <= count; j += 4) {
    const x0 = set + j * stride,
      x1 = x0 + stride,
      x2 = x1 + stride,
      x3 = x2 + stride;
    let s0 = f64x2.splat(0),
      s1 = s0,
      s2 = s0,
      s3 = s0;
    for (let at: usize = 0; at < length; at += 16) {
      const v = v128.load(vector + at);
      s0 = fused(s0, v, v128.load(x0 + at));
      s1 = fused(s1, v, v128.load(x1 + at));
      s2 = fused(s2, v, v128.load(x2 + at));
      s3 = fused(s3, v, v128.load(x3 + at));
    }
    addTo(out + 8 * j, s0);
    addTo(out + 8 * j + 8, s1);
    addTo(out + 8 * j + 16, s2);
    addTo(out + 8 * j + 24, s3);
  }
  for (; j < count; j++) {
    let total = f64x2.splat(0);
    for (let at: usize = 0; at < length; at += 16)
      total = fused(total, v128.load(vector + at), v128.load(set + j * stride + at));
    addTo(out + 8 * j, total);
  }
}

/** a . b, for a length that is a multiple of 64. */
export function dot(a: usize, b: usize, length: usize): f64 {
  let s0 = f64x2.splat(0),
    s1 = s0,
    s2 = s0,
    s3 = s0;
  for (const end = a + length; a < end; a += 64, b += 64) {
    s0 = fused(s0, v128.load(a), v128.load(b));
    s1 = fused(s1, v128.load(a, 16), v128.load(b, 16));
    s2 = fused(s2, v128.load(a, 32), v128.load(b, 32));
    s3 = fused(s3, v128.load(a, 48), v128.load(b, 48));
  }
  return across(f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)));
}

/** Writes the sums of weights * vector and of weights * vector², for a length that is a multiple of 32. */
export function weightedSums(vector: usize, length: usize, weights: usize, out: usize): void {
  let s0 = f64x2.splat(0),
    s1 = s0,
    q0 = s0,
    q1 = s0;
  for (const end = vector + length; vector < end; vector += 32, weights += 32) {
    const x0 = v128.load(vector),
      x1 = v128.load(vector, 16);
    const w0 = f64x2.mul(x0, v128.load(weights)),
      w1 = f64x2.mul(x1, v128.load(weights, 16));
    s0 = f64x2.add(s0, w0);
    s1 = f64x2.add(s1, w1);
    q0 = fused(q0, w0, x0);
    q1 = fused(q1, w1, x1);
  }
  store<f64>(out, across(f64x2.add(s0, s1)));
  store<f64>(out, across(f64x2.add(q0, q1)), 8);
}

/** out += factor * weights * (vector - centre), for a length that is a multiple of 32. */
export function addWeighted(vector: usize, length: usize, centre: f64, factor: f64, weights: usize, out: usize): void {
  const centres = f64x2.splat(centre),
    factors = f64x2.splat(factor);
  for (const end = vector + length; vector < end; vector += 32, weights += 32, out += 32) {
    const first = f64x2.mul(v128.load(weights), f64x2.sub(v128.load(vector), centres));
    const second = f64x2.mul(v128.load(weights, 16), f64x2.sub(v128.load(vector, 16), centres));
    v128.store(out, fused(v128.load(out), factors, first));
    v128.store(out, fused(v128.load(out, 16), factors, second), 16);
  }
}

/** out += sum of factors[j] * set[j], for a count that is a multiple of 4. Equal rows get exactly equal sums. */
export function addCombination(
  set: usize,
  stride: usize,
  count: usize,
  length: usize,
  factors: usize,
  out: usize,
): void {
  for (let j: usize = 0; j < count; j += 4) {
    const x0 = set + j * stride,
      x1 = x0 + stride,
      x2 = x1 + stride,
      x3 = x2 + stride;
    const f0 = v128.load64_splat(factors + 8 * j),
      f1 = v128.load64_splat(factors + 8 * j, 8);
    const f2 = v128.load64_splat(factors + 8 * j, 16),
      f3 = v128.load64_splat(factors + 8 * j, 24);
    for (let at: usize = 0; at < length; at += 16) {
      const first = fused(fused(v128.load(out + at), f0, v128.load(x0 + at)), f1, v128.load(x1 + at));
      v128.store(out + at, fused(fused(first, f2, v128.load(x2 + at)), f3, v128.load(x3 + at)));
    }
  }
}

/**
 * out[i][j] += sum of weights * set[i] * set[j], for j up to i at least, in a square of side `count`, a multiple of 4.
 * `panel` is room for four vectors. Four by two sums at a time is the most that fits in sixteen registers.
 */
export function addCrossProducts(
  set: usize,
  stride: usize,
  count: usize,
  length: usize,
  weights: usize,
  panel: usize,
  out: usize,
): void {
  const side = 8 * count;
  for (let i: usize = 0; i < count; i += 4) {
    for (let k: usize = 0; k < 4; k++) {
      for (let at: usize = 0; at < length; at += 16) {
        v128.store(panel + 4 * at + 16 * k, f64x2.mul(v128.load(weights + at), v128.load(set + (i + k) * stride + at)));
      }
    }
    for (let j: usize = 0; j < i + 4; j += 2) {
      const left = set + j * stride,
        right = left + stride;
      let a0 = f64x2.splat(0),
        a1 = a0,
        a2 = a0,
        a3 = a0,
        b0 = a0,
        b1 = a0,
        b2 = a0,
        b3 = a0;
      for (let at: usize = 0, w = panel; at < length; at += 16, w += 64) {
        const a = v128.load(left + at),
          b = v128.load(right + at);
        const w0 = v128.load(w),
          w1 = v128.load(w, 16),
          w2 = v128.load(w, 32),
          w3 = v128.load(w, 48);
        a0 = fused(a0, w0, a);
        b0 = fused(b0, w0, b);
        a1 = fused(a1, w1, a);
        b1 = fused(b1, w1, b);
        a2 = fused(a2, w2, a);
        b2 = fused(b2, w2, b);
        a3 = fused(a3, w3, a);
        b3 = fused(b3, w3, b);
      }
      const cell = out + i * side + 8 * j;
      addTo(cell, a0);
      addTo(cell + 8, b0);
      addTo(cell + side, a1);
      addTo(cell + side + 8, b1);
      addTo(cell + 2 * side, a2);
      addTo(cell + 2 * side + 8, b2);
      addTo(cell + 3 * side, a3);
      addTo(cell + 3 * side + 8, b3);
    }
  }
}

/** Writes a set of `count` vectors, an even number, row by row. */
export function transpose(set: usize, stride: usize, count: usize, length: usize, rows: usize): void {
  const side = 8 * count;
  for (let j: usize = 0; j < count; j += 2) {
    const left = set + j * stride;
    for (let at: usize = 0, to = rows + 8 * j; at < length; at += 16, to += 2 * side) {
      const a = v128.load(left + at),
        b = v128.load(left + stride + at);
      v128.store(to, v128.shuffle<f64>(a, b, 0, 2));
      v128.store(to + side, v128.shuffle<f64>(a, b, 1, 3));
    }
  }
}

/** table[slots[r]] += weights[r] * rows[r], for `count` rows. Rows of both take `length` bytes, a multiple of 32. */
export function addRowsBySlot(
  rows: usize,
  length: usize,
  count: usize,
  slots: usize,
  weights: usize,
  table: usize,
): void {
  for (let r: usize = 0; r < count; r++) {
    const weight = v128.load64_splat(weights + 8 * r);
    let to = table + load<u32>(slots + 4 * r) * length;
    for (const end = rows + length; rows < end; rows += 32, to += 32) {
      v128.store(to, fused(v128.load(to), weight, v128.load(rows)));
      v128.store(to, fused(v128.load(to, 16), weight, v128.load(rows, 16)), 16);
    }
  }
}

/** out[r] = table[slots[r]] . rows[r], laid out as for `addRowsBySlot`. */
export function dotRowsBySlot(rows: usize, length: usize, count: usize, slots: usize, table: usize, out: usize): void {
  for (let r: usize = 0; r < count; r++) {
    let from = table + load<u32>(slots + 4 * r) * length,
      first = f64x2.splat(0),
      second = first;
    for (const end = rows + length; rows < end; rows += 32, from += 32) {
      first = fused(first, v128.load(from), v128.load(rows));
      second = fused(second, v128.load(from, 16), v128.load(rows, 16));
    }
    store<f64>(out + 8 * r, across(f64x2.add(first, second)));
  }
}

/** vector = (vector - centre) * factor */
export function standardise(vector: usize, length: usize, centre: f64, factor: f64): void {
  const centres = f64x2.splat(centre),
    factors = f64x2.splat(factor);
  for (let at: usize = 0; at < length; at += 16)
    v128.store(vector + at, f64x2.mul(f64x2.sub(v128.load(vector + at), centres), factors));
}

/** The sum, the sum of squares and the largest size of a vector's entries, folded into the three doubles at `out`. */
export function addMoments(vector: usize, length: usize, out: usize): void {
  let sum = f64x2.splat(0),
    squares = sum,
    largest = sum;
  for (let at: usize = 0; at < length; at += 16) {
    const x = v128.load(vector + at);
    sum = f64x2.add(sum, x);
    squares = fused(squares, x, x);
    largest = f64x2.pmax(largest, f64x2.abs(x));
  }
  addTo(out, sum);
  addTo(out + 8, squares);
  store<f64>(out, max(load<f64>(out, 16), max(f64x2.extract_lane(largest, 0), f64x2.extract_lane(largest, 1))), 16);
}
