// AssemblyScript: dense linear algebra on pairs of doubles. Pointers, strides and lengths are in bytes, and a length
// is a multiple of 16. A "vector set" is `count` vectors that start `stride` bytes apart.

function across(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

function addTo(target: usize, pair: v128): void {
  store<f64>(target, load<f64>(target) + across(pair));
}

function fused(total: v128, a: v128, b: v128): v128 {
  return f64x2.add(total, f64x2.mul(a, b));
}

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

function line(constant: f64, slope: f64, x: v128): v128 {
  return fused(f64x2.splat(constant), f64x2.splat(slope), x);
}

/**
 * out = exp(-|vector|), to within 2 units in the last place, and 0 past 708. The argument is split as k ln 2 + r with
 * |r| < 0.35, where thirteen terms of the series for exp(r) are enough. Then k goes into the exponent's bits.
 */
export function expOfMinusSize(vector: usize, length: usize, out: usize): void {
  const rounder = f64x2.splat(6755399441055744 + 1023);
  for (let at: usize = 0; at < length; at += 16) {
    const x = f64x2.neg(f64x2.abs(v128.load(vector + at)));
    const biased = fused(rounder, x, f64x2.splat(Math.LOG2E));
    const k = f64x2.sub(biased, rounder);
    const r = fused(fused(x, k, f64x2.splat(-0.6931471803691238)), k, f64x2.splat(-1.9082149292705877e-10));
    // Estrin's grouping, whose products do not wait for one another.
    const r2 = f64x2.mul(r, r),
      r4 = f64x2.mul(r2, r2);
    const low = fused(line(1.0 / 2, 1.0 / 6, r), line(1.0 / 24, 1.0 / 120, r), r2);
    const middle = fused(line(1.0 / 720, 1.0 / 5040, r), line(1.0 / 40320, 1.0 / 362880, r), r2);
    const high = fused(line(1.0 / 3628800, 1.0 / 39916800, r), line(1.0 / 479001600, 1.0 / 6227020800, r), r2);
    const series = f64x2.add(f64x2.splat(1), fused(r, r2, fused(low, fused(middle, high, r4), r4)));
    v128.store(out + at, v128.andnot(f64x2.mul(series, i64x2.shl(biased, 52)), f64x2.lt(x, f64x2.splat(-708))));
  }
}

/**
 * The score and curvature of binary cases, whose outcomes are bytes. `curvature` comes in as exp(-|eta|). `out` gets the
 * weighted size of the wrong predictors, the weight of the right ones, the size of the worst, and the product of
 * 1 + weight * exp(-|eta|).
 */
export function logisticDerivatives(
  eta: usize,
  length: usize,
  outcomes: usize,
  weights: usize,
  score: usize,
  curvature: usize,
  out: usize,
): void {
  const zero = f64x2.splat(0),
    one = f64x2.splat(1);
  let wrongSizes = zero,
    right = zero,
    worst = zero,
    product = one;
  for (let at: usize = 0; at < length; at += 16, outcomes += 2) {
    const x = v128.load(eta + at),
      weight = v128.load(weights + at),
      tail = v128.load(curvature + at);
    const outcome = f64x2.convert_low_i32x4_s(i32x4.extend_low_i16x8_u(v128.load8x8_u(outcomes)));
    const sign = f64x2.sub(f64x2.add(outcome, outcome), one);
    const shortfall = f64x2.neg(f64x2.mul(sign, x));
    const isWrong = f64x2.gt(shortfall, zero);
    const likelier = f64x2.div(one, f64x2.add(one, tail));
    const weighted = f64x2.mul(weight, likelier);
    v128.store(score + at, f64x2.mul(f64x2.mul(sign, weighted), v128.bitselect(one, tail, isWrong)));
    v128.store(curvature + at, f64x2.mul(f64x2.mul(weighted, tail), likelier));
    wrongSizes = fused(wrongSizes, weight, v128.and(shortfall, isWrong));
    right = f64x2.add(right, v128.andnot(weight, v128.xor(f64x2.gt(x, zero), f64x2.gt(sign, zero))));
    worst = f64x2.pmax(worst, shortfall);
    product = f64x2.mul(product, fused(one, weight, tail));
  }
  store<f64>(out, across(wrongSizes));
  store<f64>(out, across(right), 8);
  store<f64>(out, max(f64x2.extract_lane(worst, 0), f64x2.extract_lane(worst, 1)), 16);
  store<f64>(out, f64x2.extract_lane(product, 0) * f64x2.extract_lane(product, 1), 24);
}
