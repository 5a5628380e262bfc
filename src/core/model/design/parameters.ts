import type { Vector } from '../../math/vectors';
import type { FamilyName } from '../../spec/settings';
import { FAMILY } from '../families/families';
import type { Design } from './design';
import { slotScaling } from './scaling';

/** Which linear predictor and design column a parameter belongs to. A slope that all predictors share has none. */
export interface Parameter {
  linearPredictor: number | undefined;
  column: number;
}

export function listParameters(
  family: FamilyName,
  classCount: number,
  width: number,
  sharesSlopes = !!FAMILY[family].sharedSlopeSign,
): Parameter[] {
  const predictors = Array.from({ length: classCount - 1 }, (_, linearPredictor) => linearPredictor);
  const columns = Array.from({ length: width }, (_, column) => column);
  if (!sharesSlopes)
    return predictors.flatMap((linearPredictor) => columns.map((column) => ({ linearPredictor, column })));
  return [
    ...predictors.map((linearPredictor) => ({ linearPredictor, column: 0 })),
    ...columns.slice(1).map((column) => ({ linearPredictor: undefined, column })),
  ];
}

/** The link between a fit's parameters and the coefficients, by linear predictor and slot, that a pass works with. */
export class ParameterMap {
  readonly list: Parameter[];
  readonly size: number;
  /** For each linear predictor and slot, the parameter and the sign that it enters with. */
  readonly indices: Int32Array[];
  readonly signs: Int8Array[];
  /** The parameters of orthogonalised columns, last first, with the parameters that their shares refer to. */
  readonly orthogonalisations: { at: number; size: number; shares: Vector; others: Int32Array }[];
  private readonly scaling: ReturnType<typeof slotScaling>;

  constructor(
    private readonly design: Design,
    sharesSlopes?: boolean,
  ) {
    const { family, classCount, width, slots } = design;
    this.list = listParameters(family, classCount, width, sharesSlopes);
    this.size = this.list.length;
    this.indices = Array.from({ length: classCount - 1 }, () => new Int32Array(width));
    this.signs = this.indices.map(() => new Int8Array(width));
    this.list.forEach(({ linearPredictor, column }, index) => {
      for (let m = linearPredictor ?? 0; m <= (linearPredictor ?? classCount - 2); m++) {
        this.indices[m][slots[column]] = index;
        this.signs[m][slots[column]] = linearPredictor === undefined ? (FAMILY[family].sharedSlopeSign ?? 1) : 1;
      }
    });
    this.scaling = slotScaling(design);
    this.orthogonalisations = this.list
      .flatMap(({ linearPredictor = 0, column }, at) => {
        const orthogonalised = design.dense[slots[column] - 1]?.orthogonalised;
        return orthogonalised ? [{ at, ...orthogonalised, others: this.indices[linearPredictor].subarray(1) }] : [];
      })
      .reverse();
  }

  coefficients(parameters: Vector): Vector[] {
    return this.indices.map((indices, m) => {
      const coefficients = new Float64Array(indices.length + 1);
      for (let slot = 0; slot < indices.length; slot++)
        coefficients[slot] = this.signs[m][slot] * parameters[indices[slot]];
      return coefficients;
    });
  }

  /** Adds one linear predictor's sums by slot to a vector by parameter. */
  addSums(linearPredictor: number, sums: Vector, into: Vector): void {
    const indices = this.indices[linearPredictor];
    const signs = this.signs[linearPredictor];
    for (let slot = 0; slot < indices.length; slot++) into[indices[slot]] += signs[slot] * sums[slot];
  }

  /** Adds the lower triangle of one pair of predictors' products by slot to a symmetric matrix by parameter. */
  addProducts([a, b]: [number, number], products: Vector, into: Vector): void {
    this.addBlock(a, b, products, into);
    if (a !== b) this.addBlock(b, a, products, into);
  }

  private addBlock(a: number, b: number, products: Vector, into: Vector): void {
    const { size } = this;
    const side = this.design.width + 1;
    const rows = this.indices[a];
    const columns = this.indices[b];
    const signs = this.signs[b];
    for (let i = 0; i < side - 1; i++) {
      const start = rows[i] * size;
      const sign = this.signs[a][i];
      for (let j = 0; j < side - 1; j++)
        into[start + columns[j]] += sign * signs[j] * products[j <= i ? i * side + j : j * side + i];
    }
  }

  /** From the solver's centred and scaled columns to the data's own. The map is linear. */
  readonly toOriginal = (parameters: Vector): Vector => {
    const { scales } = this.scaling;
    const original = parameters.slice();
    for (const { at, size, shares, others } of this.orthogonalisations) {
      original[at] /= size;
      shares.forEach((share, k) => (original[others[k]] -= share * original[at]));
    }
    for (let at = 0; at < this.size; at++) original[at] /= scales[this.design.slots[this.list[at].column]];
    return this.shiftIntercepts(original, original, -1);
  };

  /** For the ascent methods, whose designs have no orthogonalised columns. */
  fromOriginal(original: Vector): Vector {
    const scaled = original.map((value, at) => value * this.scaling.scales[this.design.slots[this.list[at].column]]);
    return this.shiftIntercepts(scaled, original, 1);
  }

  private shiftIntercepts(target: Vector, original: Vector, direction: number): Vector {
    this.indices.forEach((indices, m) => {
      for (let slot = 1; slot <= this.design.dense.length; slot++)
        target[indices[0]] += direction * this.signs[m][slot] * original[indices[slot]] * this.scaling.centres[slot];
    });
    return target;
  }

  /** Parameters with every slope 0. */
  withIntercepts(intercepts: readonly number[]): Vector {
    const parameters = new Float64Array(this.size);
    this.indices.forEach((indices, m) => (parameters[indices[0]] = intercepts[m]));
    return parameters;
  }
}
