import type { Vector } from '../math/vectors';
import { pickCase } from '../model/design/linear-predictors';
import { FAMILY } from '../model/families/families';
import type { Outcome } from '../model/outcome';
import { predictedClass } from '../model/performance';
import { reasonsOf, savedScorecard, type Scorecard } from '../model/scorecard/points';
import { sharedFloats, sharedInts } from '../parallel/job';
import type { AddedColumn, Addition } from '../sources/added-cells';
import type { DecimalMark } from '../spec/analysis';
import type { SavedModel } from '../spec/saved-model';
import { columnLabel } from '../table/labels';
import type { Table } from '../table/table';
import { Verdicts } from './verdicts';

const classColumns = ({ family, classes }: Outcome): string[] =>
  family === 'binary' ? [] : classes.map((name) => `probability[${name}]`);

/** No more than there are characteristics. */
const reasonCount = ({ options }: SavedModel, card: Scorecard): number =>
  Math.min(options.scorecard.reasons, card.characteristics.length);

export function additionOf(model: SavedModel, decimal: DecimalMark): Addition {
  const card = savedScorecard(model);
  const ofCard = card
    ? ['score', ...Array.from({ length: reasonCount(model, card) }, (_, at) => `reason_${at + 1}`)]
    : [];
  return { names: ['probability', 'predicted', 'note', ...classColumns(model.outcome), ...ofCard], noteAt: 2, decimal };
}

/** What a scorecard adds after the others. `scores` run by row of the table. */
export function scorecardColumns(
  model: SavedModel,
  card: Scorecard,
  table: Table,
  scores: Float64Array,
  rows: Int32Array,
): AddedColumn[] {
  const values = sharedFloats(table.rowCount).fill(NaN);
  for (const row of rows) values[row] = scores[row];
  const texts = ['', ...card.characteristics.map(({ column }) => columnLabel({ columns: model.labels }, column))];
  return [{ values }, ...reasonsOf(card, table, rows, reasonCount(model, card)).map((codes) => ({ codes, texts }))];
}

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
