// AssemblyScript: the logistic likelihood on pairs of doubles. Pointers and lengths are as in `dense.ts`.
import { across, fused } from './pairs';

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
