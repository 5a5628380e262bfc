import type { NumberEvidence } from './numbers';

const [MINUS, POINT, ZERO] = [45, 46, 48];
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** Whole numbers of up to this many digits are exact in a double. */
const EXACT_DIGITS = 15;

/**
 * The fast path for cells such as -12.5, which are nearly all the cells of a large file. It stores the correctly
 * rounded value, or returns false and leaves the cell to `parseWritten`.
 */
export function readPlainNumber(
  cell: string,
  mark: number,
  values: Float64Array,
  row: number,
  evidence: NumberEvidence,
): boolean {
  const length = cell.length;
  if (length === 0) return false;
  const first = cell.charCodeAt(0) === MINUS ? 1 : 0;
  let digits = 0;
  let markAt = -1;
  for (let at = first; at < length; at++) {
    const code = cell.charCodeAt(at);
    if ((code - ZERO) >>> 0 <= 9) digits = digits * 10 + (code - ZERO);
    else if (code === mark && markAt === -1) markAt = at;
    else return false;
  }
  if (markAt === -1) {
    const count = length - first;
    if (count === 0 || count > EXACT_DIGITS || (count > 1 && cell.charCodeAt(first) === ZERO)) return false;
    values[row] = digits * (1 - 2 * first);
  } else {
    const decimals = length - markAt - 1;
    if (decimals === 0 || length > 40) return false;
    // Both operands are exact, so the one division rounds correctly.
    if (digits < 2 ** 53 && decimals < POWERS_OF_TEN.length)
      values[row] = (digits * (1 - 2 * first)) / POWERS_OF_TEN[decimals];
    else values[row] = Number(mark === POINT ? cell : cell.replace(',', '.'));
    const mayBeThousands = decimals === 3 && markAt > first && markAt - first <= 3 && cell.charCodeAt(first) !== ZERO;
    if (mark === POINT) {
      if (mayBeThousands) evidence.ambiguousPoint++;
      else evidence.pointOnly++;
    } else if (mayBeThousands) evidence.ambiguousComma++;
    else evidence.commaOnly++;
  }
  evidence.numbers++;
  return true;
}
