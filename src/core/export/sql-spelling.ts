import type { SavedInput, SavedModel } from '../spec/saved-model';
import type { Spelling } from './program';
import { applied, bracketNegative, COMMON_OPERATIONS, infix, missingCodes } from './shared-text';

/** What differs between standard SQL and Spark's. */
export interface SqlDialect {
  textType: string;
  text: (value: string) => string;
  /** The input column as it stands in the source. */
  source: (input: SavedInput) => string;
  parseNumber: (cell: string, input: SavedInput) => string;
  readDate: (cell: string, format: string) => string;
  datePart: (part: string, days: string) => string;
}

export function sqlSpelling(model: SavedModel, dialect: SqlDialect): Spelling {
  const { text, textType } = dialect;
  // With an exponent a literal is a double everywhere. Without one it may be an integer or a short decimal.
  const number = (value: number): string =>
    bracketNegative(value, /e/.test(String(value)) ? String(value) : `${value}e0`);
  const trimmed = (input: SavedInput): string => `TRIM(CAST(${dialect.source(input)} AS ${textType}))`;
  const unlessMissing = (input: SavedInput, otherwise: string, more = ''): string => {
    const { usual, exact } = missingCodes(model, input);
    const own = exact.length > 0 ? ` OR ${trimmed(input)} IN (${exact.map(text).join(', ')})` : '';
    return `CASE WHEN LOWER(${trimmed(input)}) IN (${usual.map(text).join(', ')})${own} THEN NULL${more} ELSE ${otherwise} END`;
  };
  const where = (test: string, value: string): string => `CASE WHEN ${test} THEN ${value} END`;
  const logarithm =
    (base: number) =>
    (x: string): string =>
      `(${where(`${x} > 0`, `LN(${x})`)} / ${number(Math.log(base))})`;
  const choose = (test: string, yes: string, no: string): string =>
    `CASE WHEN ${test} THEN ${yes} WHEN NOT ${test} THEN ${no} END`;
  return {
    number,
    text,
    variable: (name) => name,
    readNumber: (input) =>
      missingCodes(model, input).numbers.reduce(
        (code, value) => `NULLIF(${code}, ${number(value)})`,
        unlessMissing(input, dialect.parseNumber(dialect.source(input), input)),
      ),
    readText: (input) =>
      unlessMissing(
        input,
        trimmed(input),
        input.spellings
          .map(({ cell, level }) => ` WHEN ${trimmed(input)} = ${text(cell)} THEN ${text(level)}`)
          .join(''),
      ),
    readDate: (input, format) => unlessMissing(input, dialect.readDate(trimmed(input), format)),
    operations: {
      ...COMMON_OPERATIONS,
      '==': infix('='),
      '!=': infix('<>'),
      and: infix('AND'),
      or: infix('OR'),
      '/': (a, b) => `(${a} / NULLIF(${b}, 0))`,
      '^': (a, b) =>
        /^\d+e0$/.test(b)
          ? `POWER(${a}, ${b})`
          : where(`${a} > 0 OR (${a} = 0 AND ${b} >= 0) OR (${a} < 0 AND ${b} = FLOOR(${b}))`, `POWER(${a}, ${b})`),
      not: (x) => `(NOT ${x})`,
      in: (x, ...values) => `(${x} IN (${values.join(', ')}))`,
      log: (x) => where(`${x} > 0`, `LN(${x})`),
      log2: logarithm(2),
      log10: logarithm(10),
      exp: (x) => where(`${x} < 709`, `EXP(${x})`),
      sqrt: (x) => where(`${x} >= 0`, `SQRT(${x})`),
      abs: applied('ABS'),
      floor: applied('FLOOR'),
      ceiling: applied('CEILING'),
      round: (x) => `FLOOR(${x} + 0.5e0)`,
      min: (a, b) => choose(`(${a} < ${b})`, a, b),
      max: (a, b) => choose(`(${a} > ${b})`, a, b),
      if: choose,
      'choose-text': choose,
      missing: (x) => `(${x} IS NULL)`,
      year: (days) => dialect.datePart('YEAR', days),
      month: (days) => dialect.datePart('MONTH', days),
      'as-number': (test) => choose(test, '1e0', '0e0'),
      'as-truth': (x) => `(${x} <> 0)`,
      'as-text': (x) =>
        `CASE WHEN ${x} = FLOOR(${x}) THEN CAST(CAST(${x} AS BIGINT) AS ${textType}) ELSE CAST(${x} AS ${textType}) END`,
      finite: (x) => x,
    },
  };
}
