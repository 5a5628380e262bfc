import { t } from '@vscode/l10n';
import type { SavedModel } from '../spec/saved-model';
import type { Assignment } from './program';
import { applied, COMMON_OPERATIONS, infix } from './shared-text';
import { refuseExport, type Spelling } from './spelling';
import type { SqlDialect } from './sql-dialects';
import { sqlNumber, sqlReading } from './sql-reading';

const refuseDates = (): never =>
  refuseExport(t('databases have no common way to count days, and this model reads a date.'));

const where = (test: string, value: string): string => `CASE WHEN ${test} THEN ${value} END`;
const choose = (test: string, yes: string, no: string): string =>
  `CASE WHEN ${test} THEN ${yes} WHEN NOT ${test} THEN ${no} END`;
const logarithm =
  (base: number) =>
  (x: string): string =>
    `(${where(`${x} > 0`, `LN(${x})`)} / ${sqlNumber(Math.log(base))})`;

export function sqlSpelling(model: SavedModel, dialect: SqlDialect): Spelling {
  const { text, asText, integerType } = dialect;
  const rounding =
    (name: string) =>
    (x: string): string =>
      `CAST(${name}(${x}) AS ${dialect.doubleType})`;
  return {
    number: sqlNumber,
    text,
    ...sqlReading(model, dialect),
    readDate: refuseDates,
    merge: (x, levels, into) => `CASE WHEN ${x} IN (${levels.join(', ')}) THEN ${into} ELSE ${x} END`,
    bin: (x, cuts, levels) =>
      asText(
        `CASE ${cuts.map((cut, at) => `WHEN ${x} < ${cut} THEN ${levels[at]} `).join('')}WHEN ${x} IS NOT NULL THEN ${levels[cuts.length]} END`,
      ),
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
      exp: (x) => `CASE WHEN ${x} < -700 THEN 0e0 WHEN ${x} < 709 THEN EXP(${x}) END`,
      sqrt: (x) => where(`${x} >= 0`, `SQRT(${x})`),
      abs: applied('ABS'),
      floor: rounding('FLOOR'),
      ceiling: rounding('CEILING'),
      round: (x) => rounding('FLOOR')(`${x} + 0.5e0`),
      min: (a, b) => choose(`(${a} < ${b})`, a, b),
      max: (a, b) => choose(`(${a} > ${b})`, a, b),
      if: choose,
      'choose-text': (...args) => asText(choose(args[0], args[1], args[2])),
      missing: (x) => `(${x} IS NULL)`,
      fill: applied('COALESCE'),
      year: refuseDates,
      month: refuseDates,
      'as-number': (test) => choose(test, '1e0', '0e0'),
      'as-truth': (x) => `(${x} <> 0)`,
      'as-text': (x) =>
        `CASE WHEN ${x} = FLOOR(${x}) THEN ${asText(`CAST(${x} AS ${integerType})`)} ELSE ${asText(x)} END`,
      comparable: (x) => x,
      finite: (x) => x,
    },
  };
}

/** The assignments in as few groups as can be, since a SELECT cannot use a name that it defines. */
export function layersOf(assignments: readonly Assignment[]): Assignment[][] {
  const layerOf = new Map<string, number>();
  const layers: Assignment[][] = [];
  for (const assignment of assignments) {
    const layer = (assignment.code.match(/\w+/g) ?? []).reduce(
      (most, word) => Math.max(most, (layerOf.get(word) ?? -1) + 1),
      0,
    );
    layerOf.set(assignment.name, layer);
    (layers[layer] ??= []).push(assignment);
  }
  return layers;
}
