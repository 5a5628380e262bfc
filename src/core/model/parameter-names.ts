import type { DesignColumn } from './coding/columns';
import { listParameters } from './design/parameters';
import type { Outcome } from './outcome';

export interface ParameterName {
  term: string;
  outcome?: string;
  column: number;
  isThreshold: boolean;
}

export function parameterNames(
  { family, classes }: Pick<Outcome, 'family' | 'classes'>,
  columns: readonly DesignColumn[],
): ParameterName[] {
  return listParameters(family, classes.length, columns.length).map(({ linearPredictor = 0, column }) => {
    const isThreshold = family === 'ordinal' && column === 0;
    const term = isThreshold ? `${classes[linearPredictor]}|${classes[linearPredictor + 1]}` : columns[column].name;
    return { term, ...(family === 'multinomial' && { outcome: classes[linearPredictor + 1] }), column, isThreshold };
  });
}

export const fullName = ({ term, outcome }: Pick<ParameterName, 'term' | 'outcome'>): string =>
  outcome === undefined ? term : `${outcome}: ${term}`;
