import { termColumns, weighedFactors, type Formula } from '../../language/formula';
import type { Prepared } from '../../prepare/prepare';
import { weigh } from '../../prepare/weigh';
import { binChoiceOf } from '../../spec/bins';
import type { ModelSpec } from '../../spec/model';
import { weighingsIn, type FixedStep } from '../../spec/steps';
import { findColumn, refuseRepeatedName, withColumn } from '../../table/table';
import type { Cases } from '../design/design';
import { learnBins } from './learn-bins';

// The columns that a formula's woe() terms stand for. Each is made by a step, so that saving and exporting follow.

export function withEvidence(prepared: Prepared, formula: Formula, training: Cases, spec: ModelSpec): Prepared {
  return weighedFactors(formula).reduce((current, factor) => {
    const { table, steps } = current;
    const name = factor.label.normalize('NFC');
    if (table.columns.some((column) => column.name === name)) refuseRepeatedName(name);
    const column = findColumn(table, termColumns([factor])[0]);
    const bins = learnBins(column, training, binChoiceOf(spec.scorecard.bins, column.name));
    const step = { kind: 'weigh', name, of: column.name, bins } as const;
    return { ...current, table: withColumn(table, weigh(table, step)), steps: [...steps, step] };
  }, prepared);
}

export function withoutEvidence(prepared: Prepared): Prepared {
  const { table, steps } = prepared;
  const names = weighingsIn(steps).map(({ name }) => name);
  if (names.length === 0) return prepared;
  return {
    ...prepared,
    table: { ...table, columns: table.columns.filter(({ name }) => !names.includes(name)) },
    steps: steps.filter(({ kind }) => kind !== 'weigh'),
  };
}

/** The column that was weighed, for the name of a weight of evidence. Any other name stays. */
export const weighedColumn = (steps: readonly FixedStep[], name: string): string =>
  weighingsIn(steps).find((step) => step.name === name)?.of ?? name;
