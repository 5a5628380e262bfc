import { textsAsCategory, viewOf } from '../cells/interpret';
import { interpretDates } from '../cells/interpret-dates';
import type { RawView } from '../cells/interpret-figures';
import { interpretNumbers, levelsAsWritten, withoutRoundingError } from '../cells/interpret-numbers';
import { parseNumber } from '../cells/numbers';
import type { RawColumn } from '../cells/raw-column';
import { mapValues } from '../prepare/recode';
import { Refusal } from '../report/notice';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import { mapCodes, matchLevel, noteWrittenLevels } from '../table/levels';
import type { Places } from '../table/places';
import { spellingKey } from '../table/spellings';
import { type CategoryColumn, type Column, MISSING_CODE, type NumberColumn } from '../table/table';

/** One of a model's columns, with how it is written in the file at hand. */
export interface FileInput extends SavedInput {
  /** What the file's numbers must be multiplied by to be in the units of training. */
  factor?: number;
}

/** A new file's levels under the training's spellings. The training's levels come first, then any new ones. */
function withTrainingLevels(column: CategoryColumn, input: SavedInput, { raw, rule }: RawView): CategoryColumn {
  const levels = [...input.levels];
  const exact = new Map(levels.map((level, code) => [level, code]));
  const known = new Map(levels.map((level, code) => [spellingKey(level), code]));
  for (const { cell, level } of input.spellings) exact.set(cell, exact.get(level) ?? -1);
  const respelt = (text: string): number | undefined => {
    if (!input.mergeSpellings) return undefined;
    // Y and Yes are one level only among yes and no, which takes the whole column to tell.
    const at = input.levels.length <= 2 ? matchLevel(input.levels, text) : -1;
    return at === -1 ? known.get(spellingKey(text)) : at;
  };
  const asNumber = (text: string): number | undefined => {
    if (!input.ofNumbers) return undefined;
    const value = parseNumber(text, raw.decimal);
    return rule.missing.some((code) => parseNumber(code, raw.decimal) === value)
      ? MISSING_CODE
      : exact.get(String(value));
  };
  const codeOf = Int32Array.from(
    column.levels,
    (text) => asNumber(text) ?? exact.get(text) ?? respelt(text) ?? levels.push(text) - 1,
  );
  return { ...column, levels, codes: mapCodes(column.codes, codeOf) };
}

function readNumbers(input: FileInput, view: RawView): NumberColumn {
  const column = interpretNumbers(view, input.isZeroOne);
  const { factor = 1, levels } = input;
  if (levels.length > 0) noteWrittenLevels(column.values, levelsAsWritten(view, column.values, levels));
  return factor === 1 ? column : mapValues(column, (value) => withoutRoundingError(value * factor));
}

/** A column of new data, read the way that the model's input was read in training. */
export function readInput(model: SavedModel, input: FileInput, raw: RawColumn, places: Places): Column {
  const view = viewOf(raw, places, model.reading, { ...input, mergeSpellings: false });
  if (input.type === 'number') return readNumbers(input, view);
  if (input.type === 'category') return withTrainingLevels(textsAsCategory(view), input, view);
  const column = interpretDates(view)?.column as NumberColumn;
  const question = column.obstacle?.(new Int32Array(0));
  if (question) throw new Refusal(question);
  return column;
}
