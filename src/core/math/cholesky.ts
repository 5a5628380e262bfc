import { kernels, roundUp, workspace } from './kernels';
import { plus, rowOf, unitVector, type Vector } from './vectors';

/** A symmetric matrix as L L', over the columns that were kept. Rows and columns of L are zero for the others. */
export interface Cholesky {
  size: number;
  lower: Vector;
  /** The columns that were not skipped, but are combinations of earlier ones. */
  dependent: number[];
}

/**
 * A column is dependent when earlier columns leave less than this share of its sum of squares. Rounding in sums over
 * millions of rows reaches about 1e-13.
 */
const DEPENDENCE = 1e-11;

/** Works from left to right without pivoting, so that of two dependent columns the later one goes. */
export function cholesky(matrix: Vector, size: number, skipped?: Uint8Array, tolerance = DEPENDENCE): Cholesky {
  const stride = roundUp(size, 2);
  const [lower, dots] = workspace(size * stride, size);
  const dependent: number[] = [];
  for (let j = 0; j < size; j++) {
    const row = lower.byteOffset + 8 * j * stride;
    dots.fill(0, j);
    if (!skipped?.[j]) kernels().addDots(row, 8 * stride, size - j, 8 * roundUp(j, 2), row, dots.byteOffset + 8 * j);
    const pivot = matrix[j * size + j] - dots[j];
    if (skipped?.[j] || !(pivot > tolerance * matrix[j * size + j])) {
      if (!skipped?.[j]) dependent.push(j);
      lower.fill(0, j * stride, (j + 1) * stride);
      continue;
    }
    const root = Math.sqrt(pivot);
    for (let i = j; i < size; i++) lower[i * stride + j] = (matrix[j * size + i] - dots[i]) / root;
  }
  const packed = new Float64Array(size * size);
  for (let i = 0; i < size; i++) packed.set(lower.subarray(i * stride, i * stride + i + 1), i * size);
  return { size, lower: packed, dependent };
}

/** Solves over the kept columns. The others get 0. */
export function solve({ size, lower }: Cholesky, right: Vector): Vector {
  const x = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    let rest = right[i];
    for (let j = 0; j < i; j++) rest -= lower[i * size + j] * x[j];
    x[i] = lower[i * size + i] === 0 ? 0 : rest / lower[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    if (lower[i * size + i] === 0) continue;
    const value = (x[i] /= lower[i * size + i]);
    for (let j = 0; j < i; j++) x[j] -= lower[i * size + j] * value;
  }
  return x;
}

/** The inverse over the kept columns, as W W' where W is the transposed inverse of L. */
export function invert({ size, lower }: Cholesky): Vector {
  const stride = roundUp(size, 2);
  const [upper, row, dots] = workspace(size * stride, stride, size);
  const at = (i: number, j: number): number => upper.byteOffset + 8 * (i * stride + j);
  const BAND = 32;
  for (let i = 0; i < size; i++) {
    const diagonal = lower[i * size + i];
    if (diagonal === 0) continue;
    row.set(rowOf(lower, size, i));
    dots.fill(0, 0, i);
    // Rows of W are zero left of the diagonal, so each band of them starts further right.
    for (let j = 0; j < i; j += BAND)
      kernels().addDots(
        at(j, j),
        8 * stride,
        Math.min(BAND, i - j),
        8 * roundUp(i - j, 2),
        row.byteOffset + 8 * j,
        dots.byteOffset + 8 * j,
      );
    for (let j = 0; j < i; j++) upper[j * stride + i] = -dots[j] / diagonal;
    upper[i * stride + i] = 1 / diagonal;
  }
  const inverse = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    const from = i - (i % 2);
    kernels().addDots(at(0, from), 8 * stride, i + 1, 8 * (stride - from), at(i, from), dots.fill(0).byteOffset);
    for (let j = 0; j <= i; j++) inverse[i * size + j] = inverse[j * size + i] = dots[j];
  }
  return inverse;
}

export function logDeterminant({ size, lower }: Cholesky): number {
  let total = 0;
  for (let i = 0; i < size; i++) if (lower[i * size + i] !== 0) total += 2 * Math.log(lower[i * size + i]);
  return total;
}

/** A mask of the skipped columns and the dependent ones together. */
export function leftOut({ size, lower }: Cholesky): Uint8Array {
  return Uint8Array.from({ length: size }, (_, i) => Number(lower[i * size + i] === 0));
}

/** For one of a factor's dependent columns, the direction along which the matrix is flat: that column less its fit by the others. */
export const flatDirection = (matrix: Vector, factor: Cholesky, column: number): Vector =>
  plus(unitVector(factor.size, column), solve(factor, rowOf(matrix, factor.size, column)), -1);
