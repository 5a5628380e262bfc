// How SQL reads a column that the database may have typed as text, as numbers or as booleans.
import { missingRuleOf, USUAL_MISSING } from '../cells/missing';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import { bracketNegative } from './shared-text';
import type { Spelling } from './spelling';
import type { SqlDialect } from './sql-dialects';
import { missingCodes, numberReplacements, type Replacement, respellings, truthLevels } from './written-cells';

/** With an exponent a literal is a double everywhere. Without one it may be an integer or a short decimal. */
export const sqlNumber = (value: number): string =>
  bracketNegative(value, /e/.test(String(value)) ? String(value) : `${value}e0`);

/** Levels as a loader may have retyped them: yes and no as booleans, and codes such as 007 as numbers. */
function retypings(input: SavedInput): Replacement[] {
  const { levels } = input;
  const truths = truthLevels(input)?.flatMap((level, truth) =>
    [truth ? 'true' : 'false', ...(levels.length === 2 ? [`${truth}`, `${truth}.0`] : [])].map((cell): Replacement => [
      cell,
      level,
    ]),
  );
  const areCodes =
    levels.every((level) => /^\d{1,15}$/.test(level)) && new Set(levels.map(Number)).size === levels.length;
  const codes = areCodes
    ? levels.flatMap((level) => ['', '.0'].map((end): Replacement => [Number(level) + end, level]))
    : [];
  const known = new Set([...levels, ...respellings(input).map(([cell]) => cell)]);
  return (truths ?? codes).filter(([cell]) => !known.has(cell));
}

/** Whether levels such as 1.1 and 1.10 would be one if they were stored as numbers. */
export const needsText = ({ levels }: SavedInput): boolean =>
  levels.every((level) => !Number.isNaN(Number(level))) && new Set(levels.map(Number)).size < levels.length;

export function sqlReading(model: SavedModel, dialect: SqlDialect): Pick<Spelling, 'readNumber' | 'readText'> {
  const { text, asText, isText, isNumber, doubleType } = dialect;
  const among = (value: string, items: readonly string[]): string => `${value} IN (${items.map(text).join(', ')})`;
  const isMissing = (input: SavedInput, cell: string): string => {
    const { missing, keep } = missingRuleOf(model.reading, input);
    const usual = among(`LOWER(${cell})`, USUAL_MISSING);
    return [
      `${cell} IS NULL`,
      keep.length > 0 ? `(${usual} AND NOT ${among(cell, keep)})` : usual,
      ...(missing.length > 0 ? [among(cell, missing)] : []),
    ].join(' OR ');
  };
  return {
    readNumber(input, { define, require, toleratesGaps }) {
      const stored = dialect.source(input.source);
      const cell = define(`TRIM(${asText(stored)})`);
      const replacements = numberReplacements(input);
      const replaced = replacements.reduce((code, [from, to]) => `REPLACE(${code}, ${text(from)}, ${text(to)})`, cell);
      const cast = (value: string): string => `CAST(${value} AS ${doubleType})`;
      // SQLite prints only 15 digits of a stored number, and PostgreSQL has no cast from a boolean.
      const plain = cast(dialect.form === 'subqueries' && !input.isZeroOne && input.type === 'number' ? stored : cell);
      // Where a point groups thousands, only its type tells the number 1.234 from the text.
      const isPlain =
        isNumber(cell) + (replacements.some(([from]) => from === '.') ? ` AND NOT ${isText(stored)}` : '');
      const cases = [`WHEN ${isPlain} THEN ${plain}`];
      if (replacements.length > 0) {
        const digits = define(replaced);
        cases.push(`WHEN ${isNumber(digits)} THEN ${cast(digits)}`);
      }
      if (input.isZeroOne || input.levels.join() === '0,1')
        cases.push(`WHEN LOWER(${cell}) = 'true' THEN 1e0 WHEN LOWER(${cell}) = 'false' THEN 0e0`);
      const value = define(`CASE ${cases.join('\n      ')} END`);
      if (toleratesGaps) require(`(${value} IS NOT NULL OR ${isMissing(input, cell)})`);
      const { numbers } = missingCodes(model, input);
      return numbers.length === 0
        ? value
        : define(numbers.reduce((code, own) => `NULLIF(${code}, ${sqlNumber(own)})`, value));
    },
    readText(input, { define, require, toleratesGaps }) {
      const stored = dialect.source(input.source);
      const cell = define(`TRIM(${asText(stored)})`);
      if (needsText(input)) require(`(${stored} IS NULL OR ${isText(stored)})`);
      const cases = [
        ...(toleratesGaps ? [`WHEN ${isMissing(input, cell)} THEN NULL`] : []),
        ...[...respellings(input), ...retypings(input)].map(
          ([from, to]) => `WHEN ${cell} = ${text(from)} THEN ${text(to)}`,
        ),
      ];
      return cases.length === 0 ? cell : define(`CASE ${cases.join('\n      ')} ELSE ${cell} END`);
    },
  };
}
