import type { Vector } from '../../math/vectors';
import { sharedFloats, type Task } from '../../parallel/job';
import { type Design, partCount } from '../design/design';
import { TileProducts } from '../design/tile-products';
import { DerivativeTile } from './derivative-tile';
import type { Likelihood } from './likelihood';

interface LeverageInput {
  design: Design;
  coefficients: Vector[];
  /** The inverse of the information, by slot. */
  covariance: Vector;
  parts: number;
  into?: Vector;
}

/** Finds each case's leverage h = w x'Vx, and returns the sums of h (1/2 - p) x. */
export const leverageTask: Task<LeverageInput, Vector> = {
  name: 'leverage',
  run({ design, coefficients, covariance, parts, into }, part) {
    const derivatives = new DerivativeTile(design, coefficients, 1);
    const { tile, block } = derivatives;
    const [score] = block.score;
    const [curvature] = block.curvature;
    const [forms] = block.spare;
    const { outcome, weights } = design;
    const sums = new Float64Array(design.width + 1);
    const products = new TileProducts(tile, [covariance]);
    products.loadForm();
    derivatives.sweep(part, parts, () => {
      products.quadraticForms(forms);
      for (let r = 0, at = tile.from; r < tile.count; r++, at++) {
        const leverage = curvature[r] * forms[r];
        const p = outcome[at] - score[r] / (weights ? weights[at] : 1);
        if (into) into[at] = leverage;
        score[r] = leverage * (0.5 - p);
      }
      tile.addSums(score, sums);
    });
    return sums;
  },
};

/** For a binary fit, the gradient of half the log determinant of the information. Leverages go to `into`. */
export async function leveragePass(
  { design, job, map, size }: Likelihood,
  parameters: Vector,
  inverse: Vector,
  into?: Vector,
): Promise<Vector> {
  const side = design.width + 1;
  const covariance = sharedFloats(side * side);
  for (let i = 0; i < size; i++)
    for (let j = 0; j < size; j++) covariance[design.slots[i] * side + design.slots[j]] = inverse[i * size + j];
  const parts = partCount(design);
  const gradient = new Float64Array(size);
  for (const sums of await job.map(
    leverageTask,
    { design, coefficients: map.coefficients(parameters), covariance, parts, into },
    parts,
  ))
    map.addSums(0, sums, gradient);
  return gradient;
}
