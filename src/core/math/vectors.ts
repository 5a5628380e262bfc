export type Vector = Float64Array;

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** How many places a mask leaves free. */
export const freeCount = (mask: Uint8Array): number => mask.length - sum(mask);

export function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** a + factor * b */
export function plus(a: Vector, b: Vector, factor = 1): Vector {
  const result = new Float64Array(a.length);
  for (let at = 0; at < a.length; at++) result[at] = a[at] + factor * b[at];
  return result;
}

export const scaled = (a: Vector, factor: number): Vector => a.map((value) => value * factor);

export const largest = (a: Vector): number => a.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** Matrices are square and stored row by row. */
export const rowOf = (matrix: Vector, size: number, row: number): Vector =>
  matrix.subarray(row * size, (row + 1) * size);

export const times = (matrix: Vector, vector: Vector): Vector =>
  vector.map((_, row) => dot(rowOf(matrix, vector.length, row), vector));

export function unitVector(size: number, at: number): Vector {
  const vector = new Float64Array(size);
  vector[at] = 1;
  return vector;
}

export function transpose(matrix: Vector, size: number): Vector {
  const result = new Float64Array(matrix.length);
  for (let row = 0; row < size; row++)
    for (let column = 0; column < size; column++) result[column * size + row] = matrix[row * size + column];
  return result;
}

/** A M A' for a symmetric M, where `apply` multiplies a vector by A. */
export function congruent(matrix: Vector, size: number, apply: (vector: Vector) => Vector): Vector {
  const onRows = (input: Vector): Vector => {
    const output = new Float64Array(input.length);
    for (let row = 0; row < size; row++) output.set(apply(rowOf(input, size, row)), row * size);
    return output;
  };
  return onRows(transpose(onRows(matrix), size));
}

export function pickInto<A extends Int32Array | Uint8Array | Float64Array>(positions: Int32Array, from: A, into: A): A {
  for (let at = 0; at < positions.length; at++) into[at] = from[positions[at]];
  return into;
}

/** The rows and columns of a matrix at some places. */
export function submatrix(matrix: Vector, size: number, picked: readonly number[]): Vector {
  return Float64Array.from(
    { length: picked.length ** 2 },
    (_, at) => matrix[picked[Math.floor(at / picked.length)] * size + picked[at % picked.length]],
  );
}

/** Fills an array with some others, one after another. */
export function joinInto<A extends Int32Array | Uint8Array | Float64Array>(
  into: A,
  parts: readonly ArrayLike<number>[],
): A {
  parts.reduce((at, part) => (into.set(part, at), at + part.length), 0);
  return into;
}
