export const sigmoid = (z: number): number => 1 / (1 + Math.exp(-z));

export const logit = (p: number): number => Math.log(p / (1 - p));

/** log(sigmoid(z)), without overflow or loss in either tail. */
export const logSigmoid = (z: number): number => Math.min(z, 0) - Math.log1p(Math.exp(-Math.abs(z)));

/** `count` evenly spaced values from `from` to `to`. */
export const evenlySpaced = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count }, (_, at) => from + ((to - from) * at) / (count - 1));
