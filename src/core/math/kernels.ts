import { wasmBytes } from '#kernels';

/** The functions of `src/kernels/dense.ts`, which documents them. Their arguments count bytes. */
interface Kernels {
  memory: WebAssembly.Memory;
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

let instance: Kernels | undefined;

export function kernels(): Kernels {
  return (instance ??= new WebAssembly.Instance(new WebAssembly.Module(wasmBytes)).exports as unknown as Kernels);
}

/** Zeroed arrays in the kernels' memory. A thread has one such memory, so they are valid only until the next call. */
export function workspace(...lengths: number[]): Float64Array[] {
  const { memory } = kernels();
  const padded = lengths.map((length) => 8 * Math.ceil(length / 8));
  const total = padded.reduce((sum, length) => sum + length, 0);
  if (8 * total > memory.buffer.byteLength) memory.grow(Math.ceil((8 * total - memory.buffer.byteLength) / 65_536));
  const all = new Float64Array(memory.buffer, 0, total).fill(0);
  let start = 0;
  return lengths.map((length, at) => all.subarray(start, (start += padded[at]) - padded[at] + length));
}

export const roundUp = (count: number, multiple: number): number => multiple * Math.ceil(count / multiple);
