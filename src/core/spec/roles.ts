// The columns that a model reads outside its formula.
import type { DesignSpec, ModelSpec, ValidationSpec } from './model';

export const named = (...names: (string | null)[]): string[] => names.filter((name) => name !== null);

/** The columns whose product is the number of people in a row. */
export interface CountColumns {
  frequencies: string | null;
  trials: string | null;
}

export const countColumns = ({ frequencies, trials }: CountColumns): string[] => named(frequencies, trials);

/** The columns that say which rows belong together. */
export const groupingColumns = (design: DesignSpec): string[] => (design.kind === 'clustered' ? [design.cluster] : []);

export const splitColumns = (validation: ValidationSpec): string[] =>
  named(validation.scheme === 'date' ? validation.date : validation.group);

/** The columns that cannot be predictors too. */
export const reservedColumns = ({ design, offset }: ModelSpec): string[] => [
  ...named(design.frequencies, offset),
  ...groupingColumns(design),
];

export const roleColumns = ({ design, offset, validation }: ModelSpec): string[] => [
  ...countColumns(design),
  ...named(offset),
  ...groupingColumns(design),
  ...splitColumns(validation),
];
