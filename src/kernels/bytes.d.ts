/** The kernels as WebAssembly. `scripts/build.mjs` writes the module that this describes. */
export declare const wasmBytes: Uint8Array<ArrayBuffer>;
