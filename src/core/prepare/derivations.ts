// How derived columns follow from the others, so that an effect, a curve or a sentence can move them with their sources.
import { call, columnsIn, type Expression, numberLiteral, parseExpression, replaceIn } from '../language/expression';
import type { FixedStep } from '../spec/steps';
import type { Column, Table } from '../table/table';
import { evaluate } from './evaluate';
import { recode, type Recoding } from './recode';

export interface Derivation {
  /** In terms of the columns as they are after all the steps. */
  expression: Expression;
  /** The later steps that change the derived column. */
  recodings: Recoding[];
}

/** By the name of the derived column, in the order of the steps. */
export type Derivations = ReadonlyMap<string, Derivation>;

/** How many of a column's earlier units make one after these steps. */
export const rescaling = (recodings: readonly Recoding[]): number =>
  recodings.reduce((per, step) => (step.kind === 'rescale' ? per * step.per : per), 1);

/** A column whose source is binned or merged afterwards is left out, since the values that it came from are gone. */
export function derivationsOf(steps: readonly FixedStep[]): Derivations {
  const derivations = new Map<string, Derivation>();
  steps.forEach((step, index) => {
    if (step.kind !== 'derive') return;
    const later = (name: string): Recoding[] =>
      steps.slice(index + 1).filter((other): other is Recoding => 'column' in other && other.column === name);
    const written = parseExpression(step.expression);
    const kindsOn = (name: string): Recoding['kind'][] => later(name).map(({ kind }) => kind);
    if (
      columnsIn(written)
        .flatMap(kindsOn)
        .some((kind) => kind !== 'rescale' && kind !== 'fill' && kind !== 'order' && kind !== 'missing-level')
    )
      return;
    const expression = replaceIn(written, (part) => {
      const per = part.kind === 'column' ? rescaling(later(part.name)) : 1;
      return per === 1 ? undefined : call('*', part, numberLiteral(per));
    });
    derivations.set(step.name, { expression, recodings: later(step.name) });
  });
  return derivations;
}

/** Some columns together with all that they are derived from, at any remove. */
export function withSources(derivations: Derivations, names: readonly string[]): Set<string> {
  const all = new Set(names);
  for (const name of all) {
    const derivation = derivations.get(name);
    for (const source of derivation ? columnsIn(derivation.expression) : []) all.add(source);
  }
  return all;
}

/** The columns of the file that some columns come from. */
export const rootsOf = (derivations: Derivations, names: readonly string[]): string[] =>
  [...withSources(derivations, names)].filter((name) => !derivations.has(name));

export function deriveAgain(table: Table, name: string, { expression, recodings }: Derivation): Column {
  const derived = evaluate(expression, name, { table, checksLevels: false });
  return recodings.reduce((column, step) => recode(column, step), derived);
}
