import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import { refuse } from '../report/notice';
import { formatCount } from '../text/format';
import { quoted } from '../text/phrases';

export interface Token {
  kind: 'number' | 'name' | 'text' | 'symbol' | 'end';
  /** Names and texts without their quotes, and symbols in their one standard spelling. */
  text: string;
  start: number;
  end: number;
}

const NAME = String.raw`[\p{L}_.][\p{L}\p{M}\p{N}_.]*`;
const TOKEN = new RegExp(
  String.raw`\s*(?:((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(${NAME})|(\x60(?:[^\x60]|\x60\x60)*\x60|"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’)|(%in%|[<>=!]=|<>|&&|\|\||\*\*|\S))`,
  'uy',
);
const PLAIN_NAME = new RegExp(`^${NAME}$`, 'u');
const WORDS = ['and', 'or', 'not', 'in'];
const SPELLINGS = new Map(
  Object.entries({
    '&': 'and',
    '&&': 'and',
    '|': 'or',
    '||': 'or',
    '!': 'not',
    '%in%': 'in',
    '=': '==',
    '<>': '!=',
    '≠': '!=',
    '≤': '<=',
    '≥': '>=',
    '**': '^',
    '−': '-',
  }),
);

export function tokenize(source: string): Token[] {
  if (source.length > LIMITS.expressionCharacters)
    refuse(
      'limit',
      t('A formula or expression may have at most {0} characters.', formatCount(LIMITS.expressionCharacters)),
    );
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(source); match; match = TOKEN.exec(source)) {
    const [, number, name, enclosed, symbol] = match;
    const end = TOKEN.lastIndex;
    const push = (kind: Token['kind'], text: string): number =>
      tokens.push({ kind, text, start: end - match[0].trimStart().length, end });
    if (number) push('number', number);
    else if (name === '.' || (name && WORDS.includes(name.toLowerCase()))) push('symbol', name.toLowerCase());
    else if (name) push('name', name.normalize('NFC'));
    else if (enclosed)
      push(
        enclosed[0] === '`' ? 'name' : 'text',
        enclosed.slice(1, -1).replaceAll(enclosed[0].repeat(2), enclosed[0]).normalize('NFC'),
      );
    // Chinese input methods type full-width brackets and operators.
    else push('symbol', SPELLINGS.get(symbol.normalize('NFKC')) ?? symbol.normalize('NFKC'));
  }
  return [...tokens, { kind: 'end', text: '', start: source.length, end: source.length }];
}

export function writeName(name: string): string {
  const isPlain = PLAIN_NAME.test(name) && !/^\.\d|^\.$/.test(name) && !WORDS.includes(name.toLowerCase());
  return isPlain ? name : `\`${name.replaceAll('`', '``')}\``;
}

export const writeText = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** Renames a column in a formula or an expression, and leaves the rest as it was typed. */
export function renameIn(source: string, from: string, to: string): string {
  const tokens = tokenize(source);
  const isCall = (at: number): boolean => tokens[at + 1].kind === 'symbol' && tokens[at + 1].text === '(';
  return tokens.reduceRight(
    (text, token, at) =>
      token.kind === 'name' && token.text === from && !isCall(at)
        ? text.slice(0, token.start) + writeName(to) + text.slice(token.end)
        : text,
    source,
  );
}

/** A position in a list of tokens, for the two parsers. */
export class Cursor {
  private readonly tokens: Token[];
  private at = 0;

  constructor(private readonly source: string) {
    this.tokens = tokenize(source);
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.at + ahead, this.tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    this.at++;
    return token;
  }

  sees(symbol: string, ahead = 0): boolean {
    return this.peek(ahead).kind === 'symbol' && this.peek(ahead).text === symbol;
  }

  takes(symbol: string): boolean {
    return this.sees(symbol) && !!this.next();
  }

  expect(symbol: string): void {
    if (!this.takes(symbol)) this.fail(quoted(symbol));
  }

  expectEnd(): void {
    if (this.peek().kind !== 'end') this.fail(t('an operator such as +'));
  }

  checkDepth(depth: number): void {
    if (depth > LIMITS.expressionDepth)
      refuse(
        'limit',
        t(
          '{0} is nested more than {1} deep. Split it into derived columns.',
          quoted(this.source),
          LIMITS.expressionDepth,
        ),
      );
  }

  fail(expected: string): never {
    const { kind, start, end } = this.peek();
    if (kind === 'end') refuse('syntax', t('{0} ends too early: {1} should follow.', quoted(this.source), expected));
    const message = t(
      '{0} has {1} at character {2}, where {3} should be. Put backticks around a name with spaces or signs, and close every quote.',
      quoted(this.source),
      quoted(this.source.slice(start, end)),
      start + 1,
      expected,
    );
    refuse('syntax', message);
  }
}
