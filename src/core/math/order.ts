const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const SHORT_RUN = 48;

/** Sorts `order` by unsigned 32-bit `keys`, which move with it. */
function radixSort(order: Int32Array, keys: Int32Array): void {
  let [fromOrder, fromKeys] = [order, keys];
  let [toOrder, toKeys]: Int32Array[] = [new Int32Array(order.length), new Int32Array(order.length)];
  const starts = new Int32Array(DIGITS + 1);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    scatter(fromOrder, fromKeys, toOrder, toKeys, starts.fill(0), shift);
    [fromOrder, fromKeys, toOrder, toKeys] = [toOrder, toKeys, fromOrder, fromKeys];
  }
  order.set(fromOrder);
  keys.set(fromKeys);
}

function scatter(
  order: Int32Array,
  keys: Int32Array,
  toOrder: Int32Array,
  toKeys: Int32Array,
  starts: Int32Array,
  shift: number,
): void {
  for (let at = 0; at < keys.length; at++) starts[((keys[at] >>> shift) & (DIGITS - 1)) + 1]++;
  for (let digit = 0; digit < DIGITS; digit++) starts[digit + 1] += starts[digit];
  for (let at = 0; at < keys.length; at++) {
    const to = starts[(keys[at] >>> shift) & (DIGITS - 1)]++;
    toKeys[to] = keys[at];
    toOrder[to] = order[at];
  }
}

function insertionSort(order: Int32Array, from: number, to: number, values: Float64Array): void {
  for (let next = from + 1; next < to; next++) {
    const index = order[next];
    let at = next;
    for (; at > from && values[order[at - 1]] > values[index]; at--) order[at] = order[at - 1];
    order[at] = index;
  }
}

/**
 * The indices of `values` in ascending order, with ties in their first order. There must be no NaN. A radix sort on
 * the doubles' bits, high half first, takes a tenth of the time of sorting indices with a comparator.
 */
export function ascendingOrder(values: Float64Array): Int32Array {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const order = new Int32Array(values.length);
  const keys = new Int32Array(values.length);
  for (let at = 0; at < order.length; at++) {
    const high = words[2 * at + 1];
    order[at] = at;
    // Flipping a negative number's bits, and a positive number's sign, makes unsigned order the numeric order.
    keys[at] = high ^ ((high >> 31) | 0x80000000);
  }
  radixSort(order, keys);
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && keys[to] === keys[from]) to++;
    if (to - from > SHORT_RUN) {
      const run = order.subarray(from, to);
      const lows = run.map((index) => words[2 * index] ^ (words[2 * index + 1] >> 31));
      if (lows.some((low) => low !== lows[0])) radixSort(run, lows);
    } else if (to - from > 1) insertionSort(order, from, to, values);
  }
  return order;
}
