import { noteDecimals, type NumberEvidence } from './numbers';

const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const LETTER_E = 101;
/** A double holds each of these exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 19 }, (_, power) => Number(`1e${power}`));
/** Whole numbers of up to this many digits are exact in a double. */
const EXACT_DIGITS = 15;
const SPLITTER = 2 ** 27 + 1;

/** The operands of `divideLong`. As arguments, each would be boxed on the heap, which doubles the cost of a cell. */
const operands = new Float64Array(4);

/** What rounding took from a * b, exactly, by Dekker's splitting of each into two halves. */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/**
 * Replaces the first operand by (head * shift + tail) / divisor, worked to twice the precision so that it rounds
 * correctly. It is NaN in the rare case that lies too near halfway between two doubles to tell.
 */
function divideLong(): void {
  const high = operands[0] * operands[1];
  const low = productError(operands[0], operands[1]) + operands[2];
  const divisor = operands[3];
  const quotient = high / divisor;
  const correction = (high - quotient * divisor - productError(quotient, divisor) + low) / divisor;
  const doubt = quotient * 1e-26;
  operands[0] = quotient + (correction - doubt) === quotient + (correction + doubt) ? quotient + correction : NaN;
}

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
  const first = +(cell.charCodeAt(0) === MINUS);
  let head = 0;
  let digit = 0;
  let at = first;
  for (; at < length && (digit = cell.charCodeAt(at) - ZERO) >>> 0 <= 9; at++) head = head * 10 + digit;
  const wholeDigits = at - first;
  if (wholeDigits > EXACT_DIGITS) return false;
  if (at === length) {
    if (wholeDigits === 0 || (wholeDigits > 1 && cell.charCodeAt(first) === ZERO)) return false;
    values[row] = head * (1 - 2 * first);
    evidence.numbers++;
    return true;
  }
  if (digit + ZERO !== mark) return false;

  const isSmallWhole = wholeDigits > 0 && wholeDigits <= 3 && head > 0;
  // The decimals go into two integers of nine digits each, which are quicker to build than doubles.
  const start = ++at;
  let front = 0;
  for (const end = Math.min(length, start + 9); at < end && (digit = cell.charCodeAt(at) - ZERO) >>> 0 <= 9; at++)
    front = (Math.imul(front, 10) + digit) | 0;
  const middle = at;
  let back = 0;
  for (; at < length && (digit = cell.charCodeAt(at) - ZERO) >>> 0 <= 9; at++) back = (Math.imul(back, 10) + digit) | 0;
  const decimals = at - start;
  if (decimals === 0 || (at < length && ((digit + ZERO) | 32) !== LETTER_E)) return false;

  head = head * POWERS_OF_TEN[middle - start] + front;
  let value = NaN;
  if (at === length && decimals <= 18 && head < 2 ** 53) {
    // With both operands exact, one division rounds correctly.
    if (at === middle) value = ((1 - 2 * first) * head) / POWERS_OF_TEN[decimals];
    else {
      operands[0] = head;
      operands[1] = POWERS_OF_TEN[at - middle];
      operands[2] = back;
      operands[3] = POWERS_OF_TEN[decimals];
      divideLong();
      value = (1 - 2 * first) * operands[0];
    }
  }
  if (Number.isNaN(value)) value = Number(mark === POINT ? cell : cell.replace(',', '.'));
  if (!Number.isFinite(value)) return false;
  values[row] = value;

  const mayBeThousands = decimals === 3 && at === length && isSmallWhole && cell.charCodeAt(first) !== ZERO;
  if (mark === POINT) {
    if (mayBeThousands) evidence.ambiguousPoint++;
    else evidence.pointOnly++;
  } else if (mayBeThousands) evidence.ambiguousComma++;
  else evidence.commaOnly++;
  noteDecimals(evidence, decimals, cell.charCodeAt(at - 1) === ZERO);
  evidence.numbers++;
  return true;
}
