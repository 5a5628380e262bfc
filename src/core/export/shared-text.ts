import { USUAL_MISSING } from '../csv/missing';
import { parseNumber } from '../csv/numbers';
import { oneLine } from '../render/document';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import type { Op } from './program';

/** Text that is safe after a line comment's mark in any of the targets. */
export const comment = (text: string): string => oneLine(text).replaceAll('\\', '/');

export const hashComments = (lines: readonly string[]): string => lines.map((line) => `# ${comment(line)}`).join('\n');

export const infix =
  (sign: string) =>
  (a: string, b: string): string =>
    `(${a} ${sign} ${b})`;
export const applied =
  (name: string) =>
  (...args: string[]): string =>
    `${name}(${args.join(', ')})`;
export const bracketNegative = (value: number, text = String(value)): string => (value < 0 ? `(${text})` : text);

/** The operators that all the targets write alike. */
export const COMMON_OPERATIONS = {
  '+': infix('+'),
  '-': infix('-'),
  '*': infix('*'),
  '/': infix('/'),
  '<': infix('<'),
  '<=': infix('<='),
  '>': infix('>'),
  '>=': infix('>='),
  '==': infix('=='),
  '!=': infix('!='),
  negate: (x: string) => `(- ${x})`,
} satisfies Partial<Record<Op, unknown>>;

/** A column's missing codes: the usual ones in lower case, its own as typed, and those of its own that are numbers. */
export function missingCodes(
  { reading }: SavedModel,
  input: SavedInput,
): { usual: string[]; exact: string[]; numbers: number[] } {
  const exact = [...reading.missing, ...input.missing];
  const kept = input.keep.map((code) => code.toLowerCase());
  const numbers = exact.map((code) => parseNumber(code, input.decimal ?? '.')).filter((value) => !Number.isNaN(value));
  return { usual: USUAL_MISSING.filter((code) => code === '' || !kept.includes(code)), exact, numbers };
}

/** A pattern, in the syntax common to Python, PCRE and Java, for all that surrounds or groups a number's digits. */
export function numberClutter({ decimal }: SavedInput): string {
  return `^[A-Z]{0,3}(?=[\\s$€£¥₹])|[\\s\u00a0\u202f'’%$€£¥￥₹元)${decimal === ',' ? '.' : ','}]|(?<=[0-9]) [A-Za-z]{2,3}$`;
}
