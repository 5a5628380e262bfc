// What a script asks of its library's reader, and what is left for it to do column by column.
import { isMissing, missingRuleOf } from '../cells/missing';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import { missingCodes, readsAsNumbers } from './written-cells';

export interface FilePlan {
  /** Whether every cell is read as text, because names alone cannot be relied on to say which are numbers. */
  readsAllAsText: boolean;
  decimal: string;
  /** The codes that the reader takes for missing in every column. */
  missing: string[];
  /** A column's other codes that are not numbers. */
  ownMissing: (input: SavedInput) => string[];
  /** Whether the reader itself can make numbers of a column. */
  isPlain: (input: SavedInput) => boolean;
  /** Lines above the header, and whether there are others that are not data. Only the training file has these. */
  titleLines: number;
  hasOtherLines: boolean;
}

export function planFile(model: SavedModel, readsAllAsText = false): FilePlan {
  const { inputs, reading } = model;
  readsAllAsText ||= reading.format !== 'text' || reading.isPadded || inputs.some(({ heading }) => heading === null);
  const decimal =
    inputs.filter(readsAsNumbers).some((input) => input.decimal === ',') && reading.delimiter !== ',' ? ',' : '.';
  const codesOf = (input: SavedInput): string[] => missingCodes(model, input).texts;
  const missing = [...new Set(inputs.flatMap(codesOf))].filter((code) =>
    inputs.every((input) => readsAsNumbers(input) || isMissing(code, missingRuleOf(model.reading, input))),
  );
  // A reader may compare a cell with its codes before it has trimmed it.
  const ownMissing = (input: SavedInput): string[] =>
    codesOf(input).filter((code) => reading.isPadded || !missing.includes(code));
  const isPlain = (input: SavedInput): boolean =>
    !readsAllAsText &&
    readsAsNumbers(input) &&
    !input.hasStrays &&
    (input.type === 'category' || input.levels.length === 0) &&
    (input.decimal ?? '.') === decimal &&
    input.symbols === '' &&
    ownMissing(input).length === 0;
  return {
    readsAllAsText,
    decimal,
    missing,
    ownMissing,
    isPlain,
    titleLines: (reading.headerLine || reading.bodyLine || reading.dataLine) - 1,
    hasOtherLines: reading.bodyLine !== null || reading.footerLines > 0,
  };
}
