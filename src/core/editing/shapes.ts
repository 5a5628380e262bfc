import { termColumns, termKey, writeFormula, type Formula, type Term } from '../language/formula';
import { parseFormula } from '../language/parse-formula';
import { writeName } from '../language/tokens';
import type { Shape } from '../spec/edit';

/** The ways in which the form can put a number column into a model. */
const SHAPES = {
  number: (x: string) => x,
  category: (x: string) => `C(${x})`,
  log: (x: string) => `log(${x})`,
  square: (x: string) => `${x} + I(${x}^2)`,
  spline: (x: string, knots: number) => `rcs(${x}, ${knots})`,
  woe: (x: string) => `woe(${x})`,
};

const termsOf = (shape: Shape, column: string, knots = 4): Term[] =>
  parseFormula(`y ~ ${SHAPES[shape](writeName(column), knots)}`).terms;
const isMainEffect = (term: Term, column: string): boolean =>
  term.length === 1 && termColumns(term).every((name) => name === column);

export const knotsOf = ({ terms }: Pick<Formula, 'terms'>, column: string): number | undefined =>
  terms.find((term) => isMainEffect(term, column))?.[0].knots;

/** Null where the formula was typed with some other use of the column. */
export function shapeOf({ terms }: Pick<Formula, 'terms'>, column: string): Shape | null {
  const own = terms
    .filter((term) => isMainEffect(term, column))
    .map(termKey)
    .join();
  return (
    (Object.keys(SHAPES) as Shape[]).find(
      (shape) => termsOf(shape, column, knotsOf({ terms }, column)).map(termKey).join() === own,
    ) ?? null
  );
}

/** The column's main effects in a new shape. Its interactions follow the first of them. */
export function withShape(formula: Formula, column: string, shape: Shape, knots?: number): string {
  const fresh = termsOf(shape, column, knots);
  const first = formula.terms.findIndex((term) => isMainEffect(term, column));
  const terms = formula.terms.flatMap((term, at) =>
    isMainEffect(term, column)
      ? at === first
        ? fresh
        : []
      : [term.map((factor) => (isMainEffect([factor], column) ? fresh[0][0] : factor))],
  );
  return writeFormula({ ...formula, terms: first === -1 ? [...fresh, ...terms] : terms });
}
