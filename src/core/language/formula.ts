import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import { refuse } from '../report/notice';
import { formatCount } from '../text/format';
import { columnsIn, writeExpression, type Expression } from './expression';
import { writeName } from './tokens';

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

export function checkTermCount(terms: number): void {
  if (terms > LIMITS.columns)
    refuse('limit', t('The formula has more than {0} terms. Use fewer interactions.', formatCount(LIMITS.columns)));
}

export function distinctTerms(terms: readonly Term[]): Term[] {
  const byKey = new Map<string, Term>();
  for (const term of terms) if (!byKey.has(termKey(term))) byKey.set(termKey(term), term);
  checkTermCount(byKey.size);
  return [...byKey.values()];
}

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
