import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import { refuse } from '../report/notice';
import { formatCount } from '../text/format';
import { columnsIn, type Expression, readExpression, readOperand, writeExpression } from './expression';
import { Cursor, writeName } from './tokens';

/** A column, or a function of columns, that terms are made of. */
export interface Factor {
  /** Its name in results. */
  label: string;
  /** Its text in a formula, without any C(). */
  source: string;
  expression: Expression;
  /** The number of knots, if it is a restricted cubic spline of its expression. */
  knots?: number;
}

export type Term = Factor[];

export interface Formula {
  outcome: string;
  /** Main effects first, as R orders them. */
  terms: Term[];
  /** Columns that C() makes categorical, wherever they stand. */
  categorical: string[];
  /** Columns named after a minus sign. They must exist, though no term uses them. */
  removed: string[];
  hasDot: boolean;
}

export const columnFactor = (name: string): Factor => ({
  label: name,
  source: writeName(name),
  expression: { kind: 'column', name },
});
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

function distinct(terms: readonly Term[]): Term[] {
  const byKey = new Map<string, Term>();
  for (const term of terms) if (!byKey.has(termKey(term))) byKey.set(termKey(term), term);
  checkSize(byKey.size);
  return [...byKey.values()];
}

function cross(left: readonly Term[], right: readonly Term[]): Term[] {
  checkSize((left.length * right.length) / 4);
  return distinct(
    left.flatMap((a) =>
      right.map((b) => [...a, ...b.filter((factor) => !a.some(({ source }) => source === factor.source))]),
    ),
  );
}

class FormulaParser {
  readonly categorical = new Set<string>();
  readonly removed = new Set<string>();
  /** Each factor's place by first mention, which orders the factors within an interaction. */
  readonly mentions = new Map<string, number>();
  hasDot = false;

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
      else
        for (const term of this.product(depth)) {
          if (!adds) {
            terms.delete(termKey(term));
            for (const name of termColumns(term)) this.removed.add(name);
          } else if (!terms.has(termKey(term))) terms.set(termKey(term), term);
        }
      checkSize(terms.size);
      adds = cursor.sees('+');
    } while (cursor.takes('+') || cursor.takes('-'));
    return [...terms.values()];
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
      terms = distinct([...terms, ...right, ...cross(terms, right)]);
    }
    return terms;
  }

  private interaction(depth: number): Term[] {
    let terms = this.atom(depth);
    while (this.cursor.takes(':')) terms = cross(terms, this.atom(depth));
    if (this.cursor.sees('^')) refuse('syntax', t('Write a power as I(x^2), and an interaction as a:b or a*b.'));
    return terms;
  }

  private atom(depth: number): Term[] {
    const { cursor } = this;
    if (cursor.takes('(')) {
      const terms = this.sum(depth + 1);
      cursor.expect(')');
      return terms;
    }
    const isDot = cursor.takes('.');
    this.hasDot ||= isDot;
    const factors = isDot ? this.others.map(columnFactor) : [this.factor(depth)];
    for (const { source } of factors) if (!this.mentions.has(source)) this.mentions.set(source, this.mentions.size);
    return factors.map((factor) => [factor]);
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
    if (!['C', 'factor', 'I', 'rcs'].includes(name)) {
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
    if (inner.kind !== 'column') refuse('syntax', t('C() takes the name of one column, as in C(rank).'));
    this.categorical.add(inner.name);
    return columnFactor(inner.name);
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
  const terms = parser.sum(0);
  cursor.expectEnd();
  const place = ({ source }: Factor): number => parser.mentions.get(source) ?? 0;
  return {
    outcome,
    terms: terms.map((term) => term.toSorted((a, b) => place(a) - place(b))).sort((a, b) => a.length - b.length),
    categorical: [...parser.categorical],
    removed: [...parser.removed],
    hasDot: parser.hasDot,
  };
}

export function writeTerm(term: Term, categorical: readonly string[]): string {
  return term
    .map(({ source, expression }) =>
      expression.kind === 'column' && source === writeName(expression.name) && categorical.includes(expression.name)
        ? `C(${source})`
        : source,
    )
    .join(':');
}

export function writeFormula({
  outcome,
  terms,
  categorical,
}: Pick<Formula, 'outcome' | 'terms' | 'categorical'>): string {
  return `${writeName(outcome)} ~ ${terms.map((term) => writeTerm(term, categorical)).join(' + ') || '1'}`;
}
