// How a model's columns were written in training, as the plain replacements that exported code makes.
import { isMissing, missingRuleOf } from '../cells/missing';
import { parseNumber, UNIT_WORDS } from '../cells/numbers';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import { halfWidth, truthOf } from '../table/spellings';

export type Replacement = [from: string, to: string];

/** Whether a column is read by value, so that 3 and 3.0 are the same. */
export const readsAsNumbers = ({ type, ofNumbers, levels }: SavedInput): boolean =>
  type === 'number' || (ofNumbers && levels.every((level) => String(Number(level)) === level));

/** The missing codes that a script looks for: the two commonest, those that training saw, and the user's own. */
export function missingCodes(model: SavedModel, input: SavedInput): { texts: string[]; numbers: number[] } {
  const rule = missingRuleOf(model.reading, input);
  const codes = [...new Set(['', 'NA', ...input.missingSeen, ...rule.missing])].filter((code) => isMissing(code, rule));
  const valueOf = (code: string): number => (readsAsNumbers(input) ? parseNumber(code, input.decimal ?? '.') : NaN);
  return {
    texts: codes.filter((code) => Number.isNaN(valueOf(code))),
    numbers: [...new Set(codes.map(valueOf))].filter((value) => !Number.isNaN(value)),
  };
}

/** What turns the column's cells into numbers as programs write them, in order. */
export function numberReplacements({ symbols, decimal, percent }: SavedInput): Replacement[] {
  const words = UNIT_WORDS.filter((word) =>
    [...word].every((letter) => symbols.includes(letter) || letter === decimal),
  );
  const plainOf = (symbol: string): string => {
    const narrow = halfWidth(symbol);
    if (/[-−–(]/.test(narrow)) return '-';
    if (narrow === '%' && percent === 'fractions') return 'e-2';
    return /\d/.test(narrow) || narrow === decimal ? narrow : '';
  };
  const singles = [...symbols].filter(
    (symbol) => symbol !== '-' && (symbol === '.' || !words.join('').includes(symbol)),
  );
  return [
    ...words.map((word): Replacement => [word, '']),
    ...singles.map((symbol): Replacement => [symbol, plainOf(symbol)]),
    ...(decimal === ',' ? [[',', '.'] satisfies Replacement] : []),
  ];
}

/** The spellings of levels that training saw. Codes such as 1.10 may have been written with a decimal comma. */
export function respellings({ type, spellings, levels, decimal }: SavedInput): Replacement[] {
  if (type === 'category') return spellings.map(({ cell, level }) => [cell, level]);
  return levels.flatMap((level): Replacement[] =>
    decimal === ',' && level.includes('.') ? [[level.replace('.', ','), level]] : [],
  );
}

/** The levels for false and true, if the column has one of each and so may be loaded as booleans. */
export function truthLevels({ levels }: SavedInput): [no: string, yes: string] | undefined {
  const [no, yes] = [0, 1].map((truth) => levels.filter((level) => truthOf(level) === truth));
  return no.length === 1 && yes.length === 1 ? [no[0], yes[0]] : undefined;
}

/** The first of the hundred years that the column's two-digit years mean, if it has them. */
export const firstYear = ({ reading }: SavedModel, { dateFormat, yearsFrom }: SavedInput): number | null =>
  dateFormat?.endsWith('%y') ? (yearsFrom ?? reading.yearsFrom) : null;
