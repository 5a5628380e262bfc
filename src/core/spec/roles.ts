// The columns that a model reads outside its formula.
import type { DesignSpec, ModelSpec, ValidationSpec } from './model';

export const named = (...names: (string | null)[]): string[] => names.filter((name) => name !== null);

/** The columns whose product is the number of people in a row. */
export interface CountColumns {
  frequencies: string | null;
  trials: string | null;
}

export const countColumns = ({ frequencies, trials }: CountColumns): string[] => named(frequencies, trials);

/** The columns that say how the rows were drawn. */
export function groupingColumns(design: DesignSpec): string[] {
  if (design.kind === 'survey') return named(design.weights, design.strata, design.psu);
  return design.kind === 'clustered' ? [design.cluster] : design.kind === 'matched' ? [design.set] : [];
}

export const splitColumns = (validation: ValidationSpec): string[] =>
  named(validation.scheme === 'date' ? validation.date : validation.group);

/** The columns that cannot be predictors too. */
export const reservedColumns = ({ design, offset }: ModelSpec): string[] => [
  ...named(design.frequencies, offset),
  // A survey's strata are often a predictor too.
  ...groupingColumns(design).filter((name) => design.kind !== 'survey' || name !== design.strata),
];

export const roleColumns = ({ design, offset, validation }: ModelSpec): string[] => [
  ...countColumns(design),
  ...named(offset),
  ...groupingColumns(design),
  ...splitColumns(validation),
];
