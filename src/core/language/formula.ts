import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import { attempt, refuse } from '../report/notice';
import { formatCount } from '../text/format';
import { columnsIn, readExpression, readOperand, writeExpression, type Expression } from './expression';
import { Cursor, writeName } from './tokens';

/** A column, or a function of columns, that terms are made of. */
export interface Factor {
  /** Its name in results. */
  label: string;
  /** Its text in a formula, which tells it from every other factor. */
  source: string;
  expression: Expression;
  /** The number of knots, if it is a restricted cubic spline of its expression. */
  knots?: number;
  /** Whether C() makes categories of it. That does not change the column's other uses. */
  isCategorical?: boolean;
  /** Whether it is the weight of evidence of its column's bins. */
  isWeighed?: boolean;
}

export type Term = Factor[];

export interface Formula {
  outcome: string;
  /** Main effects first, as R orders them. */
  terms: Term[];
  /** What offset() adds to the linear predictor. */
  offsets: Expression[];
  /** The column of (1 | group), whose groups each have a random intercept. */
  group?: string;
  /** Columns named after a minus sign. They must exist, though no term uses them. */
  removed: string[];
  hasDot: boolean;
}

export const columnFactor = (name: string, isCategorical = false): Factor => ({
  label: name,
  source: isCategorical ? `C(${writeName(name)})` : writeName(name),
  expression: { kind: 'column', name },
  isCategorical,
});
export function weighedFactor(name: string): Factor {
  const source = `woe(${writeName(name)})`;
  return { label: source, source, expression: { kind: 'column', name }, isWeighed: true };
}
/** Whether a factor is a column as it stands, as numbers or as categories. */
export const isColumnFactor = ({ label, expression }: Factor): boolean =>
  expression.kind === 'column' && expression.name === label;
export const termLabel = (term: Term): string => term.map(({ label }) => label).join(':');
export const termKey = (term: Term): string =>
  term
    .map(({ source }) => source)
    .sort()
    .join(':');
export const termColumns = (term: Term): string[] => term.flatMap(({ expression }) => columnsIn(expression));
export const predictorColumns = (formula: Formula): string[] => [...new Set(formula.terms.flatMap(termColumns))];

function checkSize(terms: number): void {
  if (terms > LIMITS.columns)
    refuse('limit', t('The formula has more than {0} terms. Use fewer interactions.', formatCount(LIMITS.columns)));
}

export function distinctTerms(terms: readonly Term[]): Term[] {
  const byKey = new Map<string, Term>();
  for (const term of terms) if (!byKey.has(termKey(term))) byKey.set(termKey(term), term);
  checkSize(byKey.size);
  return [...byKey.values()];
}

function cross(left: readonly Term[], right: readonly Term[]): Term[] {
  checkSize((left.length * right.length) / 4);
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
      checkSize(terms.size);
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

export const writeTerm = (term: Term): string => term.map(({ source }) => source).join(':');

export function writeFormula({
  outcome,
  terms,
  offsets,
  group,
}: Pick<Formula, 'outcome' | 'terms' | 'offsets' | 'group'>): string {
  const parts = [
    ...terms.map(writeTerm),
    ...offsets.map((offset) => `offset(${writeExpression(offset)})`),
    ...(group === undefined ? [] : [`(1 | ${writeName(group)})`]),
  ];
  return `${writeName(outcome)} ~ ${parts.join(' + ') || '1'}`;
}

/** The terms with each use of a column, as it stands, made categories or numbers. */
export function withCoding(terms: readonly Term[], names: readonly string[], isCategorical: boolean): Term[] {
  const recoded = (factor: Factor): Factor =>
    isColumnFactor(factor) && names.includes(factor.label) ? columnFactor(factor.label, isCategorical) : factor;
  return distinctTerms(terms.map((term) => distinctTerms(term.map((factor) => [recoded(factor)])).flat()));
}

/** Whether a term is a column alone, as numbers or as categories. */
export const isMainEffectOf = (term: Term, name: string): boolean =>
  term.length === 1 && isColumnFactor(term[0]) && term[0].label === name;

export const weighedFactors = ({ terms }: Pick<Formula, 'terms'>): Factor[] => [
  ...new Map(terms.flat().flatMap((factor) => (factor.isWeighed ? [[factor.label, factor] as const] : []))).values(),
];
