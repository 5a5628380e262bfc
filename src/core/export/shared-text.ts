import { oneLine } from '../render/document';
import type { Op } from './spelling';

/** Text that is safe after a line comment's mark in any of the targets. */
export const comment = (text: string): string => oneLine(text).replaceAll('\\', '/').replaceAll('${', '$ {');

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

/** Parsers limit how deep a sum may nest, so a long one is added in groups. */
export function longSum(parts: readonly string[], plus: string): string {
  const groups = Array.from(
    { length: Math.ceil(parts.length / 50) },
    (_, at) => `(${parts.slice(50 * at, 50 * at + 50).join(plus)})`,
  );
  return groups.length === 1 ? groups[0] : `(${groups.join(plus)})`;
}

/** A script's expression without the brackets around the whole of it. */
export function bare(code: string): string {
  let inner = code.slice(1, -1).replace(/"(?:[^"\\]|\\.)*"/g, '');
  for (let before; before !== inner;) [before, inner] = [inner, inner.replace(/\([^()]*\)/g, '')];
  return /^\(.*\)$/s.test(code) && !/[()]/.test(inner) ? code.slice(1, -1) : code;
}

/** The definitions, by name, that a script's body calls. */
export const helpersFor = (body: string, helpers: Record<string, string>): string[] =>
  Object.entries(helpers).flatMap(([name, code]) => (new RegExp(`(?<![\\w."])${name}\\(`).test(body) ? [code] : []));

type Piece = string | false | null | undefined;

/** Joins the pieces that there are. */
export const joined = (separator: string, ...pieces: Piece[]): string => pieces.filter(Boolean).join(separator);
export const lines = (...pieces: Piece[]): string => joined('\n', ...pieces);
export const listOf = (...pieces: Piece[]): string => joined(', ', ...pieces);

/** A script's comment with what a name stands for, where the name does not say. */
export const labelComment = ({ name, column }: { name: string; column: string }): string =>
  name === column ? '' : `  # ${comment(column)}`;
