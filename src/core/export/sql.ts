import { t } from '@vscode/l10n';
import { logit } from '../math/sigmoid';
import { listParameters } from '../model/design/parameters';
import { scoringLineage } from '../scoring/lineage';
import type { SavedModel } from '../spec/saved-model';
import { Program, refuseExport } from './program';
import { comment } from './shared-text';
import { type SqlDialect, sqlSpelling } from './sql-spelling';
import type { DialectName } from './targets';

const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;
const refuseDates = (): never =>
  refuseExport(t('databases have no common way to count days, and this model reads a date.'));

const STANDARD: SqlDialect = {
  textType: 'VARCHAR',
  text: (value) => `'${value.replaceAll("'", "''")}'`,
  // Qualified, because SQLite takes an unknown quoted name for a string.
  source: ({ source }) => `input_rows.${identifier(source)}`,
  parseNumber: (cell) => `CAST(${cell} AS DOUBLE PRECISION)`,
  readDate: refuseDates,
  datePart: refuseDates,
};

/** Clamped, since some databases raise an error when EXP overflows or underflows. */
const exp = (z: string): string => `EXP(CASE WHEN ${z} > 700 THEN 700e0 WHEN ${z} < -700 THEN -700e0 ELSE ${z} END)`;

function classProbabilities({ outcome: { family } }: SavedModel, etas: readonly string[]): string[] {
  if (family === 'multinomial') {
    const all = ['0e0', ...etas];
    return all.map((own) => `1e0 / (${all.map((other) => exp(`(${other} - ${own})`)).join(' + ')})`);
  }
  const upTo = ['0e0', ...etas.map((eta) => `1e0 / (1e0 + ${exp(`(- ${eta})`)})`), '1e0'];
  return family === 'binary' ? [upTo[1]] : upTo.slice(1).map((upper, k) => `${upper} - ${upTo[k]}`);
}

export function exportSql(model: SavedModel, _?: DialectName): string {
  const { outcome, coefficients, options, threshold } = model;
  const spelling = sqlSpelling(model, STANDARD);
  const program = new Program(model, scoringLineage(model), spelling, 'logit_');
  const design = program.design();
  const parameters = listParameters(outcome.family, outcome.classes.length, design.length);
  const conditions = [...program.filters, ...program.knownLevels()];
  const linearPredictor = (m: number): string => {
    const terms = parameters.flatMap(({ predictor, column }, j) =>
      (predictor ?? m) === m
        ? [
            `${spelling.number((predictor === undefined ? -1 : 1) * (coefficients[j].estimate ?? 0))} * ${design[column].code} -- ${comment(design[column].name)}\n`,
          ]
        : [],
    );
    const all = [...terms, ...(options.offset === null ? [] : [`${program.column(options.offset)}\n`])];
    // SQLite limits how deep a sum may nest, so a long one is added in groups.
    const groups = Array.from(
      { length: Math.ceil(all.length / 50) },
      (_, at) => `(${all.slice(50 * at, 50 * at + 50).join('    + ')}    )`,
    );
    return `CASE WHEN ${conditions.join('\n    AND ') || '1 = 1'} THEN\n    ${groups.join(' + ')} END`;
  };

  const etas = outcome.classes.slice(1).map((_, m) => `logit_z${m + 1}`);
  const reads = program.assignments.filter(({ code }) => code.includes('input_rows.'));
  const layers = [reads, ...program.assignments.filter((own) => !reads.includes(own)).map((own) => [own])]
    .filter((layer) => layer.length > 0)
    .map((layer) => layer.map(({ name, code, column }) => `-- ${comment(column)}\n    ${code} AS ${name}`));
  layers.push(etas.map((name, m) => `${linearPredictor(m)} AS ${name}`));
  const { text } = STANDARD;
  const probabilities = classProbabilities(model, etas);
  let last: string[];
  if (outcome.family === 'binary') {
    const cut = spelling.number(Math.max(-1e300, Math.min(1e300, logit(threshold))));
    last = [
      `${probabilities[0]} AS probability`,
      `CASE WHEN logit_z1 > ${cut} THEN ${text(outcome.classes[1])} WHEN logit_z1 <= ${cut} THEN ${text(outcome.classes[0])} END AS predicted`,
    ];
  } else {
    const names = probabilities.map((_, k) => `probability_${k + 1}`);
    layers.push(probabilities.map((code, k) => `-- ${comment(outcome.classes[k])}\n    ${code} AS ${names[k]}`));
    const likeliest = (value: (k: number) => string): string =>
      `CASE ${names.map((own, k) => `WHEN ${names.map((other) => `${own} >= ${other}`).join(' AND ')} THEN ${value(k)}`).join('\n    ')} END`;
    last = [
      `${likeliest((k) => names[k])} AS probability`,
      `${likeliest((k) => text(outcome.classes[k]))} AS predicted`,
    ];
  }
  const steps = layers.map(
    (layer, at) =>
      `step_${at + 1} AS (\n  SELECT *,\n    ${layer.join(',\n    ')}\n  FROM ${at === 0 ? 'input_rows' : `step_${at}`}\n)`,
  );
  return `-- ${comment(t('Scores each row with the Logit Lab model {0}.', options.formula))}
-- ${t('Replace "data" with your table. Number columns must be stored as numbers.')}
-- ${t('A row that is filtered out, lacks a value or has a level or spelling not seen in training gets NULL.')}
WITH input_rows AS (SELECT * FROM "data"),
${steps.join(',\n')}
SELECT *,
  ${last.join(',\n  ')}
FROM step_${layers.length};
`;
}
