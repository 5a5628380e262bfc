import type { Vector } from '../math/vectors';
import { pickCase } from '../model/design/linear-predictors';
import { FAMILY } from '../model/families/families';
import type { Outcome } from '../model/outcome';
import { predictedClass } from '../model/performance';
import { sharedFloats, sharedInts } from '../parallel/job';
import type { AddedColumn, Addition } from '../sources/added-cells';
import type { DecimalMark } from '../spec/analysis';
import type { SavedModel } from '../spec/saved-model';
import { Verdicts } from './verdicts';

const classColumns = ({ family, classes }: Outcome): string[] =>
  family === 'binary' ? [] : classes.map((name) => `probability[${name}]`);

export const additionOf = ({ outcome }: SavedModel, decimal: DecimalMark): Addition => ({
  names: ['probability', 'predicted', 'note', ...classColumns(outcome)],
  noteAt: 2,
  decimal,
});

/** The columns that `additionOf` names. `eta` has the linear predictors of the scored rows alone, in order. */
export function scoredColumns(
  { outcome, threshold }: SavedModel,
  { rows, noteOf, notes }: Verdicts,
  eta: readonly Vector[],
): AddedColumn[] {
  const { family, classes } = outcome;
  const blank = (): Float64Array => sharedFloats(noteOf.length).fill(NaN);
  const probability = blank();
  const ofClasses = classColumns(outcome).map(blank);
  const predicted = sharedInts(noteOf.length).fill(classes.length);
  const own = new Float64Array(eta.length);
  const p = new Float64Array(classes.length);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    FAMILY[family].probabilities(pickCase(eta, at, own), p);
    predicted[row] = predictedClass(family, own, p, threshold);
    probability[row] = p[family === 'binary' ? 1 : predicted[row]];
    for (let k = 0; k < ofClasses.length; k++) ofClasses[k][row] = p[k];
  }
  return [
    { values: probability },
    { codes: predicted, texts: [...classes, ''] },
    { codes: noteOf, texts: notes },
    ...ofClasses.map((values) => ({ values })),
  ];
}
