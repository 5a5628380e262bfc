import { sigmoid } from '../../math/sigmoid';
import type { Vector } from '../../math/vectors';
import { sharedFloats, type Task } from '../../parallel/job';
import { type Design, partCount } from '../design/design';
import { DerivativeTile, type Likelihood } from './likelihood';

interface LeverageInput {
  design: Design;
  coefficients: Vector[];
  /** The inverse of the information, by slot. */
  covariance: Vector;
  parts: number;
  into?: Vector;
}

function quadraticForm(matrix: Vector, side: number, slots: Int32Array, values: Vector): number {
  let total = 0;
  for (let i = 0; i < slots.length; i++) {
    const start = slots[i] * side;
    let inner = 0;
    for (let j = 0; j < i; j++) inner += matrix[start + slots[j]] * values[j];
    total += values[i] * (2 * inner + matrix[start + slots[i]] * values[i]);
  }
  return total;
}

/** Finds each case's leverage h = w x'Vx, and returns the sums of h (1/2 - p) x. */
export const leverageTask: Task<LeverageInput, Vector> = {
  name: 'leverage',
  run({ design, coefficients, covariance, parts, into }, part) {
    const derivatives = new DerivativeTile(design, coefficients, false);
    const { tile, block } = derivatives;
    const [slots, values, sums] = [
      new Int32Array(tile.entryCount),
      new Float64Array(tile.entryCount),
      new Float64Array(design.width + 1),
    ];
    derivatives.sweep(part, parts, () => {
      for (let r = 0; r < tile.count; r++) {
        tile.entries(r, slots, values);
        const leverage = block.curvature[0][r] * quadraticForm(covariance, design.width + 1, slots, values);
        if (into) into[tile.from + r] = leverage;
        block.score[0][r] = leverage * (0.5 - sigmoid(block.eta[0][r]));
      }
      tile.addSums(block.score[0], sums);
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
