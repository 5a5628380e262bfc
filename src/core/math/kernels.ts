import { wasmBytes } from '#kernels';
import { sum } from './vectors';

/** The functions of `src/kernels`, which documents them. Their arguments count bytes. */
interface Kernels {
  standardise(vector: number, length: number, centre: number, factor: number): void;
  addMoments(vector: number, length: number, out: number): void;
  expOfMinusSize(vector: number, length: number, out: number): void;
  logisticDerivatives(
    eta: number,
    length: number,
    outcomes: number,
    weights: number,
    score: number,
    curvature: number,
    out: number,
  ): void;
  dot(a: number, b: number, length: number): number;
  weightedSums(vector: number, length: number, weights: number, out: number): void;
  addWeighted(vector: number, length: number, centre: number, factor: number, weights: number, out: number): void;
  transpose(set: number, stride: number, count: number, length: number, rows: number): void;
  addRowsBySlot(rows: number, length: number, count: number, slots: number, weights: number, table: number): void;
  dotRowsBySlot(rows: number, length: number, count: number, slots: number, table: number, out: number): void;
  addDots(set: number, stride: number, count: number, length: number, vector: number, out: number): void;
  addCombination(set: number, stride: number, count: number, length: number, factors: number, out: number): void;
  addCrossProducts(
    set: number,
    stride: number,
    count: number,
    length: number,
    weights: number,
    panel: number,
    out: number,
  ): void;
}

const PAGE_BYTES = 65_536;
const LEAST_BYTES = 2 ** 24;

let compiled: WebAssembly.Module | undefined;
let loaded: { functions: Kernels; buffer: ArrayBuffer } | undefined;

/** More room means a new memory. Growing one detaches its buffer, after which V8 slows every typed array down. */
function withRoom(bytes: number): NonNullable<typeof loaded> {
  if (loaded && loaded.buffer.byteLength >= bytes) return loaded;
  const memory = new WebAssembly.Memory({ initial: Math.ceil(Math.max(LEAST_BYTES, bytes) / PAGE_BYTES) });
  const { exports } = new WebAssembly.Instance((compiled ??= new WebAssembly.Module(wasmBytes)), { env: { memory } });
  return (loaded = { functions: exports as unknown as Kernels, buffer: memory.buffer });
}

export const kernels = (): Kernels => (loaded ?? withRoom(0)).functions;

/** Zeroed arrays in the kernels' memory. A thread has one such memory, so they are valid only until the next call. */
export function workspace(...lengths: number[]): Float64Array[] {
  const padded = lengths.map((length) => 8 * Math.ceil(length / 8));
  const total = sum(padded);
  const all = new Float64Array(withRoom(8 * total).buffer, 0, total).fill(0);
  let start = 0;
  return lengths.map((length, at) => all.subarray(start, (start += padded[at]) - padded[at] + length));
}

export const roundUp = (count: number, multiple: number): number => multiple * Math.ceil(count / multiple);

/** out = exp(-|vector|) over the first `count` entries. Both must come from `workspace`, and may be the same. */
export function expOfMinusSize(vector: Float64Array, count: number, out: Float64Array): void {
  kernels().expOfMinusSize(vector.byteOffset, 8 * roundUp(count, 2), out.byteOffset);
}
