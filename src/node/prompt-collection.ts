const EVERY_BYTES = 2 ** 28;
let promptedAt = 0;

/**
 * Shared memory is freed once every thread has collected its views of it, but V8 does not count it as garbage, so a
 * thread could sit on gigabytes. V8 does count an ordinary buffer, and one that is never written costs no memory.
 * `allocated` is all the shared memory that the engine has ever asked for.
 */
export function promptCollection(allocated: number): void {
  if (allocated - promptedAt < EVERY_BYTES) return;
  promptedAt = allocated;
  new Uint8Array(EVERY_BYTES).at(0);
}
