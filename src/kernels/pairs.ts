// AssemblyScript: what the kernels do with a pair of doubles.

export function across(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function addTo(target: usize, pair: v128): void {
  store<f64>(target, load<f64>(target) + across(pair));
}

export function fused(total: v128, a: v128, b: v128): v128 {
  return f64x2.add(total, f64x2.mul(a, b));
}
