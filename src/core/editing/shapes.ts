import { type Formula, parseFormula, type Term, termColumns, termKey, writeFormula } from '../language/formula';
import { writeName } from '../language/tokens';
import type { Shape } from '../spec/edit';

/** The ways in which the form can put a number column into a model. */
const SHAPES = {
  number: (x: string) => x,
  category: (x: string) => `C(${x})`,
  log: (x: string) => `log(${x})`,
  square: (x: string) => `${x} + I(${x}^2)`,
  spline: (x: string) => `rcs(${x}, 4)`,
};

const termsOf = (shape: Shape, column: string): Term[] => parseFormula(`y ~ ${SHAPES[shape](writeName(column))}`).terms;
const isMainEffect = (term: Term, column: string): boolean =>
  term.length === 1 && termColumns(term).every((name) => name === column);

/** Null where the formula was typed with some other use of the column. */
export function shapeOf({ terms }: Formula, column: string): Shape | null {
  const own = terms
    .filter((term) => isMainEffect(term, column))
    .map(termKey)
    .join();
  return (Object.keys(SHAPES) as Shape[]).find((shape) => termsOf(shape, column).map(termKey).join() === own) ?? null;
}

/** The column's main effects in a new shape. Its interactions follow the first of them. */
export function withShape(formula: Formula, column: string, shape: Shape): string {
  const fresh = termsOf(shape, column);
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
