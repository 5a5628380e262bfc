import { logSigmoid, sigmoid } from '../../math/sigmoid';

/** Cases with their linear predictor at the maximum, and the two columns whose weights vary. */
export interface Slice {
  eta: number[];
  weights: number[];
  first: number[];
  second: number[];
}

export interface Contour {
  /** How far below the maximum log-likelihood. */
  drop: number;
  /** Offsets from the best two weights. */
  x: number[];
  y: number[];
}

const RAYS = 48;
const LEVELS = 6;

/**
 * The level curves of the log-likelihood in two weights, out to the farthest point of a path. The function is concave,
 * so each ray from the maximum crosses each curve once, and rays follow a narrow ridge where a grid would lose it.
 */
export function contours({ eta, weights, first, second }: Slice, path: readonly [number, number][]): Contour[] {
  const base = eta.map(sigmoid);
  const baseLoss = eta.map((value) => logSigmoid(-value));
  // The fall is measured from the tangent plane, so the outcome drops out and a sample of rows has its top at 0 too.
  const fall = (a: number, b: number): { drop: number; slope: number } => {
    let drop = 0;
    let slope = 0;
    for (let at = 0; at < eta.length; at++) {
      const shift = a * first[at] + b * second[at];
      const loss = logSigmoid(-eta[at] - shift);
      drop += weights[at] * (baseLoss[at] - loss - base[at] * shift);
      slope += weights[at] * shift * (1 - Math.exp(loss) - base[at]);
    }
    return { drop, slope };
  };
  const product = (u: readonly number[], v: readonly number[]): number =>
    u.reduce((total, value, at) => total + weights[at] * base[at] * (1 - base[at]) * value * v[at], 0);
  const aa = product(first, first);
  const ab = product(first, second);
  const bb = product(second, second);
  const across = Math.sqrt(bb - (ab * ab) / aa);
  if (!(across > 0)) return [];
  const directions = Array.from({ length: RAYS + 1 }, (_, ray) => {
    const u = Math.cos((2 * Math.PI * ray) / RAYS);
    const v = Math.sin((2 * Math.PI * ray) / RAYS);
    return [u / Math.sqrt(aa) - (v * ab) / aa / across, v / across];
  });

  const deepest = Math.max(8, ...path.filter((_, at) => at < 5 || at % 20 === 0).map(([a, b]) => fall(a, b).drop));
  const radii = directions.map(() => 1);
  return Array.from({ length: LEVELS }, (_, level) => {
    const drop = deepest * ((level + 1) / LEVELS) ** 3;
    directions.forEach(([a, b], ray) => {
      for (let tries = 0, miss = 1; tries < 30 && Math.abs(miss) > 0.01; tries++) {
        const at = fall(a * radii[ray], b * radii[ray]);
        miss = Math.log(drop / at.drop);
        radii[ray] *= Math.exp((miss * at.drop) / at.slope);
      }
    });
    return { drop, x: directions.map(([a], ray) => a * radii[ray]), y: directions.map(([, b], ray) => b * radii[ray]) };
  });
}
