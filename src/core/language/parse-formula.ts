import { t } from '@vscode/l10n';
import { attempt, refuse } from '../report/notice';
import { readExpression, readOperand, writeExpression, type Expression } from './expression';
import {
  checkTermCount,
  columnFactor,
  distinctTerms,
  termColumns,
  termKey,
  weighedFactor,
  type Factor,
  type Formula,
  type Term,
} from './formula';
import { Cursor, writeName } from './tokens';

function cross(left: readonly Term[], right: readonly Term[]): Term[] {
  checkTermCount((left.length * right.length) / 4);
  return distinctTerms(
    left.flatMap((a) =>
      right.map((b) => [...a, ...b.filter((factor) => !a.some(({ source }) => source === factor.source))]),
    ),
  );
}

export const CATEGORY_FUNCTIONS = ['C', 'factor', 'as.factor'];

function refuseRandomTerm(): never {
  refuse(
    'syntax',
    t('A model takes one random intercept, added by itself as in y ~ x + (1 | clinic), and no random slopes.'),
  );
}

class FormulaParser {
  readonly offsets: Expression[] = [];
  /** The terms that a dot stood for. */
  private readonly fromDot = new Set<Term>();
  readonly removed = new Set<string>();
  /** Each factor's place by first mention, which orders the factors within an interaction. */
  readonly mentions = new Map<string, number>();
  hasDot = false;
  group?: string;

  constructor(
    private readonly cursor: Cursor,
    private readonly others: readonly string[],
  ) {}

  sum(depth: number): Term[] {
    const { cursor } = this;
    cursor.checkDepth(depth);
    const terms = new Map<string, Term>();
    let adds = !cursor.takes('-');
    do {
      if (cursor.peek().kind === 'number') this.intercept(adds);
      else if (adds && depth === 0 && cursor.sees('(') && cursor.peek(1).text === '1' && cursor.sees('or', 2))
        this.randomIntercept();
      else if (adds && depth === 0 && this.seesOffset()) this.offset();
      else for (const term of this.product(depth)) this[adds ? 'add' : 'remove'](terms, term);
      checkTermCount(terms.size);
      adds = cursor.sees('+');
    } while (cursor.takes('+') || cursor.takes('-'));
    return [...terms.values()];
  }

  /** The key of the column that a dot brought in, if this term is that column as categories. */
  private dotKey(terms: ReadonlyMap<string, Term>, [factor, ...others]: Term): string | undefined {
    const key = writeName(factor.label);
    const plain = factor.isCategorical && others.length === 0 ? terms.get(key) : undefined;
    return plain && this.fromDot.has(plain) ? key : undefined;
  }

  /** `. + C(a)` has a once, as categories. */
  private add(terms: Map<string, Term>, term: Term): void {
    const replaced = this.dotKey(terms, term);
    if (replaced !== undefined) terms.set(replaced, term);
    else if (!terms.has(termKey(term))) terms.set(termKey(term), term);
  }

  private remove(terms: Map<string, Term>, term: Term): void {
    terms.delete(this.dotKey(terms, term) ?? termKey(term));
    for (const name of termColumns(term)) this.removed.add(name);
  }

  isGroupFromDot(term: Term): boolean {
    return this.fromDot.has(term) && term[0].label === this.group;
  }

  private seesOffset(): boolean {
    return this.cursor.peek().kind === 'name' && this.cursor.peek().text === 'offset' && this.cursor.sees('(', 1);
  }

  private offset(): void {
    const { cursor } = this;
    cursor.next();
    cursor.expect('(');
    this.offsets.push(readExpression(cursor, 1));
    cursor.expect(')');
  }

  private randomIntercept(): void {
    const { cursor } = this;
    for (let token = 0; token < 3; token++) cursor.next();
    if (cursor.peek().kind !== 'name') cursor.fail(t('a column'));
    const isSecond = this.group !== undefined;
    this.group = cursor.next().text;
    if (isSecond || !cursor.takes(')')) refuseRandomTerm();
  }

  private intercept(adds: boolean): void {
    const { text } = this.cursor.peek();
    if (text !== '0' && text !== '1') this.cursor.fail(t('a column'));
    if (adds !== (text === '1'))
      refuse('syntax', t('A model always has an intercept. Remove the “0” or “- 1” from the formula.'));
    this.cursor.next();
  }

  private product(depth: number): Term[] {
    let terms = this.interaction(depth);
    while (this.cursor.takes('*')) {
      const right = this.interaction(depth);
      terms = distinctTerms([...terms, ...right, ...cross(terms, right)]);
    }
    return terms;
  }

  private interaction(depth: number): Term[] {
    let terms = this.power(depth);
    while (this.cursor.takes(':')) terms = cross(terms, this.power(depth));
    return terms;
  }

  /** (a + b + c)^2 is the terms with all their interactions up to that order. */
  private power(depth: number): Term[] {
    const isDot = this.cursor.sees('.');
    const base = this.atom(depth);
    if (!this.cursor.takes('^')) return base;
    // R reads x^2 as x, which nobody means.
    if (base.length === 1 && !isDot) refuse('syntax', t('Write a power as I(x^2), and an interaction as a:b or a*b.'));
    const { kind, text } = this.cursor.peek();
    if (kind !== 'number' || !/^[1-9]\d*$/.test(text)) this.cursor.fail(t('a whole number'));
    this.cursor.next();
    let terms = base;
    for (let order = 2; order <= Math.min(Number(text), base.length); order++)
      terms = distinctTerms([...terms, ...cross(terms, base)]);
    return terms;
  }

  private atom(depth: number): Term[] {
    const { cursor } = this;
    if (cursor.takes('(')) {
      const terms = this.sum(depth + 1);
      if (cursor.sees('or')) refuseRandomTerm();
      cursor.expect(')');
      return terms;
    }
    const isDot = cursor.takes('.');
    this.hasDot ||= isDot;
    const factors = isDot ? this.others.map((name) => columnFactor(name)) : [this.factor(depth)];
    for (const { source } of factors) if (!this.mentions.has(source)) this.mentions.set(source, this.mentions.size);
    const terms = factors.map((factor) => [factor]);
    if (isDot) for (const term of terms) this.fromDot.add(term);
    return terms;
  }

  private factor(depth: number): Factor {
    const { cursor } = this;
    if (cursor.peek().kind !== 'name') cursor.fail(t('a column'));
    if (!cursor.sees('(', 1)) return columnFactor(cursor.next().text);
    const named = (source: string, expression: Expression, knots?: number): Factor => ({
      label: source,
      source,
      expression,
      knots,
    });
    const name = cursor.peek().text;
    if (name === 'offset') refuse('syntax', t('An offset is added by itself, as in y ~ x + offset(log(time)).'));
    if (![...CATEGORY_FUNCTIONS, 'I', 'rcs', 'woe'].includes(name)) {
      const expression = readOperand(cursor, depth);
      return named(writeExpression(expression), expression);
    }
    cursor.next();
    cursor.expect('(');
    const inner = readExpression(cursor, depth + 1);
    const knots = name === 'rcs' && cursor.takes(',') ? Number(cursor.next().text) : 4;
    cursor.expect(')');
    if (name === 'I') return named(`I(${writeExpression(inner)})`, inner);
    if (name === 'rcs') {
      if (![3, 4, 5, 6, 7].includes(knots)) refuse('syntax', t('A spline takes 3 to 7 knots, as in rcs(age, 4).'));
      return named(`rcs(${writeExpression(inner)}, ${knots})`, inner, knots);
    }
    if (name === 'woe') {
      if (inner.kind !== 'column') refuse('syntax', t('woe() takes the name of one column, as in woe(income).'));
      return weighedFactor(inner.name);
    }
    if (inner.kind !== 'column') refuse('syntax', t('C() takes the name of one column, as in C(rank).'));
    return columnFactor(inner.name, true);
  }
}

/** `columns` are the names that a dot stands for, less the outcome. */
export function parseFormula(source: string, columns: readonly string[] = []): Formula {
  const cursor = new Cursor(source);
  if (cursor.peek().kind !== 'name' || cursor.sees('(', 1))
    refuse('syntax', t('A formula starts with the name of the outcome column, as in y ~ a + b.'));
  const outcome = cursor.next().text;
  cursor.expect('~');
  const parser = new FormulaParser(
    cursor,
    columns.filter((name) => name !== outcome),
  );
  const terms = distinctTerms(parser.sum(0)).filter((term) => !parser.isGroupFromDot(term));
  cursor.expectEnd();
  const place = ({ source }: Factor): number => parser.mentions.get(source) ?? 0;
  return {
    outcome,
    terms: terms.map((term) => term.toSorted((a, b) => place(a) - place(b))).sort((a, b) => a.length - b.length),
    offsets: parser.offsets,
    ...(parser.group !== undefined && { group: parser.group }),
    removed: [...parser.removed],
    hasDot: parser.hasDot,
  };
}

/** The groups of a formula's random intercept, if it can be read and has one. */
export const groupIn = (source: string): string | undefined =>
  source.includes('(') ? attempt(() => parseFormula(source)).value?.group : undefined;
