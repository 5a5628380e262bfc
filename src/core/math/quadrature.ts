import type { Vector } from './vectors';

export interface Quadrature {
  nodes: Vector;
  logWeights: Vector;
}

/** The orthonormal Hermite polynomials of the standard normal, of degree n and n - 1. */
function hermite(n: number, z: number): [number, number] {
  let before = 0;
  let own = 1;
  for (let degree = 1; degree <= n; degree++) {
    const next = (z * own - Math.sqrt(degree - 1) * before) / Math.sqrt(degree);
    before = own;
    own = next;
  }
  return [own, before];
}

/** Gauss-Hermite points for the mean of a function of a standard normal. The roots are bracketed on a grid and halved. */
export function gaussHermite(count: number): Quadrature {
  const reach = 2 * Math.sqrt(count);
  const step = reach / (10 * count + 0.5);
  const isPositive = (z: number): boolean => hermite(count, z)[0] > 0;
  const roots: number[] = [];
  for (let from = -reach; from < reach; from += step) {
    if (isPositive(from) === isPositive(from + step)) continue;
    let low = from;
    for (let width = step / 2; width > 1e-16; width /= 2)
      if (isPositive(low + width) === isPositive(from)) low += width;
    roots.push(low);
  }
  const nodes = Float64Array.from(roots);
  return { nodes, logWeights: nodes.map((z) => -Math.log(count * hermite(count, z)[1] ** 2)) };
}
