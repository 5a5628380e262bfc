import type { FixedStep } from '../spec/steps';
import { stepInputs } from './prepare';

/** The steps that some columns depend on, and the columns of the file that those start from. */
export interface Lineage {
  steps: FixedStep[];
  inputs: string[];
}

export function lineageOf(
  steps: readonly FixedStep[],
  columns: readonly string[],
  keepsFilter: (index: number) => boolean = () => false,
): Lineage {
  const needed = new Set(columns);
  const kept: FixedStep[] = [];
  for (let index = steps.length - 1; index >= 0; index--) {
    const step = steps[index];
    if (
      !(step.kind === 'filter'
        ? keepsFilter(index)
        : 'name' in step
          ? needed.delete(step.name)
          : needed.has(step.column))
    )
      continue;
    kept.unshift(step);
    for (const input of stepInputs(step)) needed.add(input);
  }
  return { steps: kept, inputs: [...needed] };
}
