import type { Vector } from '../../math/vectors';
import { type Job, sharedFloats, type Task } from '../../parallel/job';
import { FAMILY } from '../families/families';
import { type Design, partCount } from './design';
import { ParameterMap } from './parameters';
import { Tile } from './tile';

/** Copies one case's value from each of several vectors. */
export function pickCase(vectors: readonly Vector[], at: number, into: Vector): Vector {
  for (let m = 0; m < vectors.length; m++) into[m] = vectors[m][at];
  return into;
}

/** Fills a tile's linear predictors, with separated cases at their limits. */
export function fillPredictors(tile: Tile, coefficients: readonly Vector[], eta: readonly Vector[]): void {
  for (let m = 0; m < eta.length; m++) tile.linear(coefficients[m], eta[m]);
  const { settled, outcome, family } = tile.design;
  if (!settled) return;
  const own = new Float64Array(eta.length);
  for (let r = 0; r < tile.count; r++) {
    if (settled[tile.from + r] === 0) continue;
    FAMILY[family].settle(pickCase(eta, r, own), outcome[tile.from + r], settled[tile.from + r]);
    for (let m = 0; m < eta.length; m++) eta[m][r] = own[m];
  }
}

export const predictorsTask: Task<{ design: Design; coefficients: Vector[]; parts: number; into: Vector[] }, void> = {
  name: 'predictors',
  run({ design, coefficients, parts, into }, part) {
    const tile = new Tile(design, into.length);
    tile.sweep(part, parts, () => {
      fillPredictors(tile, coefficients, tile.vectors);
      into.forEach((vector, m) => vector.set(tile.vectors[m].subarray(0, tile.count), tile.from));
    });
  },
};

/** Each linear predictor on every case. */
export async function linearPredictors(job: Job, design: Design, parameters: Vector): Promise<Vector[]> {
  const coefficients = new ParameterMap(design).coefficients(parameters);
  const into = coefficients.map(() => sharedFloats(design.rows.length));
  const parts = partCount(design);
  await job.map(predictorsTask, { design, coefficients, parts, into }, parts);
  return into;
}
