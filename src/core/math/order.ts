const SHORT_RUN = 32;

/** Keys, and for each a value that moves with it. */
export interface Pairs {
  keys: Float64Array;
  values: Float64Array;
}

function insertionSort(keys: Float64Array, values: Float64Array, from: number, to: number): void {
  for (let next = from + 1; next < to; next++) {
    const key = keys[next];
    const value = values[next];
    let at = next;
    for (; at > from && keys[at - 1] > key; at--) {
      keys[at] = keys[at - 1];
      values[at] = values[at - 1];
    }
    keys[at] = key;
    values[at] = value;
  }
}

function widen(bounds: Float64Array, keys: Float64Array): void {
  for (let at = 0; at < keys.length; at++) {
    if (keys[at] < bounds[0]) bounds[0] = keys[at];
    if (keys[at] > bounds[1]) bounds[1] = keys[at];
  }
}

/** Halving first keeps the difference of any two finite keys finite. */
const bucketOf = (key: number, halfLow: number, factor: number): number => ((key / 2 - halfLow) * factor) | 0;

function countBuckets(keys: Float64Array, halfLow: number, factor: number, counts: Int32Array): void {
  for (let at = 0; at < keys.length; at++) counts[bucketOf(keys[at], halfLow, factor) + 1]++;
}

function runningTotals(counts: Int32Array): void {
  for (let at = 1; at < counts.length; at++) counts[at] += counts[at - 1];
}

function deal(
  keys: Float64Array,
  values: Float64Array,
  halfLow: number,
  factor: number,
  starts: Int32Array,
  toKeys: Float64Array,
  toValues: Float64Array,
): void {
  for (let at = 0; at < keys.length; at++) {
    const to = starts[bucketOf(keys[at], halfLow, factor)]++;
    toKeys[to] = keys[at];
    toValues[to] = values[at];
  }
}

function sortBuckets(keys: Float64Array, values: Float64Array, ends: Int32Array): void {
  for (let bucket = 0, from = 0; bucket < ends.length; from = ends[bucket++]) {
    const to = ends[bucket];
    if (to - from <= SHORT_RUN) insertionSort(keys, values, from, to);
    else {
      const sorted = sortPairs(keys.subarray(from, to), values.subarray(from, to));
      keys.set(sorted.keys, from);
      values.set(sorted.values, from);
    }
  }
}

/**
 * Sorted copies, with ties in their first order. Keys must be finite. They are dealt into equal slices of their range,
 * and a crowded slice is dealt again, which takes a tenth of the time of sorting with a comparator.
 */
export function sortPairs(keys: Float64Array, values: Float64Array): Pairs {
  const bounds = Float64Array.of(Infinity, -Infinity);
  widen(bounds, keys);
  const buckets = Math.min(2 ** 11, keys.length);
  const factor = buckets / (bounds[1] / 2 - bounds[0] / 2);
  if (!(bounds[0] < bounds[1])) return { keys: keys.slice(), values: values.slice() };
  // Keys next to zero can be too close together to slice. Scaling by a power of two is exact.
  if (factor === Infinity) {
    const wider = sortPairs(
      keys.map((key) => key * 2 ** 200),
      values,
    );
    return { keys: wider.keys.map((key) => key / 2 ** 200), values: wider.values };
  }
  const places = new Int32Array(buckets + 2);
  countBuckets(keys, bounds[0] / 2, factor, places);
  runningTotals(places);
  const sorted = { keys: new Float64Array(keys.length), values: new Float64Array(keys.length) };
  deal(keys, values, bounds[0] / 2, factor, places, sorted.keys, sorted.values);
  sortBuckets(sorted.keys, sorted.values, places);
  return sorted;
}

/** The indices of finite keys in ascending order of key. */
export function ascendingOrder(keys: Float64Array): Int32Array {
  const indices = new Float64Array(keys.length);
  for (let at = 0; at < keys.length; at++) indices[at] = at;
  return new Int32Array(sortPairs(keys, indices).values);
}
