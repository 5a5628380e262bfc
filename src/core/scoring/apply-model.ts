import { t } from '@vscode/l10n';
import { interpretColumn } from '../csv/interpret';
import { parseNumber } from '../csv/numbers';
import type { RawColumn } from '../csv/read-cells';
import { isKnownAt, type VariableValues, variableValues } from '../model/design/build-design';
import { sharedInts } from '../parallel/job';
import { passes, stepColumn } from '../prepare/prepare';
import { Refusal } from '../report/notice';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import { mapCodes, matchLevel } from '../table/levels';
import { spellingKey } from '../table/spellings';
import {
  allRows,
  type CategoryColumn,
  cellText,
  type Column,
  findColumn,
  hasGaps,
  isMissingAt,
  rowsWhere,
  type Table,
  withColumn,
} from '../table/table';
import { shorten } from '../text/format';
import { type Lineage, predictorInputs } from './lineage';

/** A new file's levels under the training's spellings. The training's levels come first, then any new ones. */
function withTrainingLevels(column: CategoryColumn, input: SavedInput, raw: RawColumn): CategoryColumn {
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
  const asNumber = (text: string): number | undefined =>
    input.ofNumbers ? exact.get(String(parseNumber(text, raw.decimal))) : undefined;
  const codeOf = Int32Array.from(
    column.levels,
    (text) => exact.get(text) ?? asNumber(text) ?? respelt(text) ?? levels.push(text) - 1,
  );
  return { ...column, levels, codes: mapCodes(column.codes, codeOf) };
}

/** A column of new data, read the way that the model's input was read in training. */
export function readInput(model: SavedModel, input: SavedInput, raw: RawColumn, lines: Int32Array): Column {
  const { column } = interpretColumn(raw, lines, model.reading, { ...input, mergeSpellings: false });
  const obstacle = column.kind === 'date' ? column.obstacle?.(new Int32Array(0)) : undefined;
  if (obstacle) throw new Refusal(obstacle);
  return column.kind === 'category' ? withTrainingLevels(column, input, raw) : column;
}

export type UnscoredReason = 'stray' | 'filter' | 'missing' | 'unseen-level' | 'undefined';

export interface Unscored {
  reason: UnscoredReason;
  /** The column, term or condition. */
  subject: string;
  count: number;
}

export function describeUnscored({ reason, subject }: Pick<Unscored, 'reason' | 'subject'>): string {
  return {
    stray: t('Unreadable cell in {0}', subject),
    filter: t('Excluded by the filter {0}', subject),
    missing: t('Missing value in {0}', subject),
    'unseen-level': t('Level not seen in training in {0}', subject),
    undefined: t('No finite value for {0}', subject),
  }[reason];
}

/** The rows still in play, and for each of the others the first reason why it is not. */
export class Verdicts {
  rows: Int32Array;
  readonly unscored: Unscored[] = [];
  readonly notes = [''];
  /** Each row's index into `notes`. */
  readonly noteOf: Int32Array;

  constructor(rowCount: number) {
    this.rows = allRows(rowCount);
    this.noteOf = sharedInts(rowCount);
  }

  /** `cell` gives the text to quote in a rejected row's note. */
  reject(
    reason: UnscoredReason,
    subject: string,
    isRejected: (row: number) => boolean,
    cell?: (row: number) => string,
  ): void {
    const [before, lead, codes] = [this.rows.length, describeUnscored({ reason, subject }), new Map<string, number>()];
    this.rows = rowsWhere(this.rows, (row) => {
      if (!isRejected(row)) return true;
      const text = cell ? `${lead}: ${shorten(cell(row))}` : lead;
      if (!codes.has(text)) codes.set(text, this.notes.push(text) - 1);
      this.noteOf[row] = codes.get(text) ?? 0;
      return false;
    });
    if (this.rows.length < before) this.unscored.push({ reason, subject, count: before - this.rows.length });
  }
}

/** Replays steps on new rows. A stray cell rejects its row first, so that no step can fill it as if it were missing. */
export function replay(table: Table, { steps, inputs }: Lineage, verdicts: Verdicts): Table {
  for (const { name, strayAt } of inputs.map((input) => findColumn(table, input))) {
    if (strayAt)
      verdicts.reject(
        'stray',
        name,
        (row) => strayAt(row) !== undefined,
        (row) => strayAt(row) ?? '',
      );
  }
  return steps.reduce((current, step) => {
    const column = stepColumn(step, current, false);
    if (step.kind !== 'filter') return withColumn(current, column);
    verdicts.reject('filter', step.condition, (row) => !passes(column, row));
    return current;
  }, table);
}

/** The model's variables on a prepared table, with every row rejected that lacks one. */
export function codeRows(model: SavedModel, table: Table, verdicts: Verdicts): VariableValues {
  const { coding } = model;
  const values = variableValues(coding, table);
  for (const name of new Set(predictorInputs(model))) {
    const column = findColumn(table, name);
    if (hasGaps(column)) verdicts.reject('missing', name, (row) => isMissingAt(column, row));
  }
  coding.variables.forEach((variable, at) => {
    const own = values[at];
    const isUnknown = (row: number): boolean => !isKnownAt(own, row);
    if (Array.isArray(own)) {
      if (own.some((part) => part.includes(NaN))) verdicts.reject('undefined', variable.label, isUnknown);
    } else if (own.levelOf.includes(-1)) {
      const column = findColumn(table, variable.label);
      verdicts.reject('unseen-level', variable.label, isUnknown, (row) => cellText(column, row));
    }
  });
  return values;
}
