import { casesOfRows, casesOfTrials, isCount } from '../model/cases';
import type { Cases } from '../model/design/design';
import type { SavedModel } from '../spec/saved-model';
import { asCategory } from '../table/levels';
import { findColumn, MISSING_CODE, numbersOf, rowsWhere, type Table } from '../table/table';
import { outcomeLineage } from './lineage';
import { Replay } from './replay';

/** The scored rows that have a usable outcome. */
export function knownCases(model: SavedModel, source: Table, scored: Int32Array): Cases {
  const { outcome, options } = model;
  const { table, verdicts } = new Replay(source, outcomeLineage(model), scored);
  const weights = numbersOf(table, options.design.frequencies);
  const trials = numbersOf(table, options.design.trials);
  const weighted = rowsWhere(verdicts.rows, (row) => !weights || (isCount(weights[row]) && weights[row] > 0));
  const successes = trials && numbersOf(table, outcome.name);
  if (trials && successes)
    return casesOfTrials(
      table,
      outcome.name,
      trials,
      rowsWhere(weighted, (row) => isCount(trials[row]) && isCount(successes[row]) && successes[row] <= trials[row]),
      weights,
    );
  const column = asCategory(findColumn(table, outcome.name));
  const isKnown = column.levels.map((level) => outcome.classes.includes(level) || outcome.others.includes(level));
  return casesOfRows(
    outcome,
    column,
    rowsWhere(weighted, (row) => column.codes[row] !== MISSING_CODE && isKnown[column.codes[row]]),
    weights,
  );
}
