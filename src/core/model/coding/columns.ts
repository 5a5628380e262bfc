import { columnsIn, parseExpression } from '../../language/expression';
import type { CategoryVariable, CodedTerm, Coding, Variable } from '../../spec/coding';

export const INTERCEPT = '(Intercept)';

/** One column of the design matrix. */
export interface DesignColumn {
  name: string;
  /** The index of its term, or -1 for the intercept. */
  term: number;
  /** For each factor of the term, the index of the level or the part that it takes. */
  picks: number[];
}

function choices(variable: Variable, allLevels: boolean): { name: string; pick: number }[] {
  if (variable.kind === 'number') return variable.parts.map(({ name }, pick) => ({ name, pick }));
  return variable.levels.flatMap((level, pick) =>
    allLevels || level !== variable.reference ? [{ name: `${variable.label}[${level}]`, pick }] : [],
  );
}

export function termWidth(coding: Coding, { factors }: CodedTerm): number {
  return factors.reduce(
    (width, { variable, allLevels }) => width * choices(coding.variables[variable], allLevels).length,
    1,
  );
}

/** The columns in R's order: the intercept, then term by term, with the first factor varying fastest. */
export function designColumns(coding: Coding): DesignColumn[] {
  const ofTerm = ({ factors }: CodedTerm, term: number): DesignColumn[] =>
    factors.reduce<DesignColumn[]>(
      (columns, { variable, allLevels }, at) =>
        choices(coding.variables[variable], allLevels).flatMap(({ name, pick }) =>
          columns.map((column) => ({
            name: at === 0 ? name : `${column.name}:${name}`,
            term,
            picks: [...column.picks, pick],
          })),
        ),
      [{ name: '', term, picks: [] }],
    );
  return [{ name: INTERCEPT, term: -1, picks: [] }, ...coding.terms.flatMap(ofTerm)];
}

/** The columns of data that a variable reads. */
export function variableInputs(variable: Variable): string[] {
  return variable.kind === 'category' ? [variable.label] : columnsIn(parseExpression(variable.parts[0].expression));
}

export const codingInputs = (coding: Coding): string[] => [...new Set(coding.variables.flatMap(variableInputs))];

export const offsetInputs = ({ offset }: Coding): string[] =>
  offset === null ? [] : columnsIn(parseExpression(offset));

/** The variable that codes a column as categories, if the model does so. */
export const categoryNamed = ({ variables }: Coding, name: string): CategoryVariable | undefined =>
  variables.find((variable): variable is CategoryVariable => variable.kind === 'category' && variable.label === name);
