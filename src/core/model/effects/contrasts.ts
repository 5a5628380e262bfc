import { dot, sum, type Vector } from '../../math/vectors';
import type { Alias } from '../../spec/saved-model';
import { estimateOf, type Estimated } from '../inference/infer';
import { NO_ESTIMATE, type Estimate } from '../inference/wald';
import type { Outcome } from '../outcome';
import { parameterNames } from '../parameter-names';
import type { Setup } from '../setup';
import type { Placement } from './predictors';

// The log odds ratio between two settings of the predictors: (x₁ - x₀)'b.

function entryOf(coding: Setup['coding'], { term, picks }: Setup['columns'][number], point: Placement): number {
  return (coding.terms[term]?.factors ?? []).reduce((product, { variable }, at) => {
    const own = coding.variables[variable];
    const placed = point.get(variable);
    if (own.kind === 'number') return product * ((placed as number[] | undefined)?.[picks[at]] ?? 0);
    return product * Number(picks[at] === (placed ?? own.levels.indexOf(own.reference)));
  }, 1);
}

/** The design's row. A variable that is not placed is at its reference level, or 0. */
export const designRow = ({ coding, columns }: Pick<Setup, 'coding' | 'columns'>, point: Placement): Vector =>
  Float64Array.from(columns, (column) => entryOf(coding, column, point));

/** The classes that each have odds ratios of their own. Only a multinomial model names them. */
export const comparedClasses = ({ family, classes }: Outcome): (string | undefined)[] =>
  family === 'multinomial' ? classes.slice(1) : [undefined];

export type Contrast = (to: Placement, from: Placement, compared?: string) => Estimate;

/** `cells` are the empty cells of interactions. A contrast that is one coefficient has that coefficient's own interval. */
export function contrasts({ fit, inference }: Estimated, cells: readonly Alias[]): Contrast {
  const { setup } = fit;
  const names = parameterNames(setup.outcome, setup.columns);
  const isLevel = setup.columns.map(({ term }) => {
    const factors = setup.coding.terms[term]?.factors ?? [];
    return factors.length === 1 && setup.coding.variables[factors[0].variable].kind === 'category';
  });
  const { coding, columns } = setup;
  const byVariable = coding.variables.map((): number[] => []);
  names.forEach(({ column }, j) =>
    coding.terms[columns[column].term]?.factors.forEach(({ variable }) => byVariable[variable].push(j)),
  );
  return (to, from, compared) => {
    // Only the columns of the placed variables can differ, and among thousands the rest are not worth a visit.
    const slopeOf = new Map<number, number>();
    for (const j of [...new Set([...to.keys(), ...from.keys()])].flatMap((variable) => byVariable[variable])) {
      const column = columns[names[j].column];
      const change = names[j].outcome === compared ? entryOf(coding, column, to) - entryOf(coding, column, from) : 0;
      if (change !== 0) slopeOf.set(j, change);
    }
    const moved = [...slopeOf.keys()];
    const entersEmptyCell = cells.some(
      ({ factors, tolerance }) =>
        Math.abs(sum([...slopeOf].map(([j, change]) => factors[names[j].column] * change))) > tolerance,
    );
    // A level that is aliased is unknown. A piece of a curve that is aliased is simply not in the model,
    // unless it went with the intercept, as what is constant within matched sets does.
    const isUnknown = (j: number): boolean =>
      fit.aliased[j] === 1 && (isLevel[names[j].column] || fit.aliased[0] === 1);
    const isLost =
      moved.some((j) => fit.separation?.infinite[j] || isUnknown(j)) ||
      (moved.length > 0 && moved.every((j) => fit.aliased[j]));
    if (entersEmptyCell || isLost || [...slopeOf.values()].includes(NaN)) return NO_ESTIMATE;
    if (moved.length === 1 && slopeOf.get(moved[0]) === 1) return inference.estimates[moved[0]];
    const gradient = Float64Array.from(names, (_, j) => slopeOf.get(j) ?? 0);
    return estimateOf(inference, dot(gradient, inference.equation.estimates), gradient);
  };
}
