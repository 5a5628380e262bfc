import { t } from '@vscode/l10n';
import { logit } from '../math/sigmoid';
import { listParameters } from '../model/design/parameters';
import { savedScorecard, scoreExpression } from '../model/scorecard/points';
import { scoringLineage } from '../scoring/lineage';
import type { SavedModel } from '../spec/saved-model';
import { designCode } from './design-code';
import { Names } from './names';
import { Program, type Assignment } from './program';
import { comment, longSum } from './shared-text';
import { SQL_DIALECTS, type SqlDialect } from './sql-dialects';
import { needsText, sqlNumber } from './sql-reading';
import { layersOf, sqlSpelling } from './sql-spelling';
import { DIALECTS, type DialectName } from './targets';

type Result = Pick<Assignment, 'name' | 'code'>;

/** Clamped, since some databases raise an error when EXP overflows or underflows. */
const exp = (z: string): string => `EXP(CASE WHEN ${z} > 700 THEN 700e0 WHEN ${z} < -700 THEN -700e0 ELSE ${z} END)`;

function classProbabilities({ outcome: { family } }: SavedModel, etas: readonly string[]): string[] {
  if (family === 'multinomial') {
    const all = ['0e0', ...etas];
    return all.map(
      (own) => `1e0 / (${all.map((other) => (other === own ? '1e0' : exp(`(${other} - ${own})`))).join(' + ')})`,
    );
  }
  const upTo = ['0e0', ...etas.map((eta) => `1e0 / (1e0 + ${exp(`(- ${eta})`)})`), '1e0'];
  return family === 'binary' ? [upTo[1]] : upTo.slice(1).map((upper, k) => `${upper} - ${upTo[k]}`);
}

/** Defines the linear predictors, which are NULL for a row that cannot be scored, and returns their names. */
function linearPredictors(model: SavedModel, program: Program): string[] {
  const { outcome, coefficients, coding } = model;
  const design = designCode(model, program);
  const parameters = listParameters(outcome.family, outcome.classes.length, design.columns.length);
  const conditions = [...program.conditions, ...design.conditions];
  return outcome.classes.slice(1).map((_, m) => {
    const terms = parameters.flatMap(({ linearPredictor, column }, j) => {
      if ((linearPredictor ?? m) !== m) return [];
      const { name, code } = design.columns[column];
      const estimate = (linearPredictor === undefined ? -1 : 1) * (coefficients[j].estimate ?? 0);
      return [`${sqlNumber(estimate)}${column === 0 ? '' : ` * ${code}`} -- ${comment(name)}\n      `];
    });
    const sum = longSum([...terms, ...(coding.offset === null ? [] : [program.expression(coding.offset)])], '+ ');
    return program.define(
      'log odds',
      conditions.length === 0 ? sum : `CASE WHEN ${conditions.join('\n      AND ')} THEN\n      ${sum} END`,
    );
  });
}

function resultsOf(model: SavedModel, program: Program): Result[] {
  const { outcome, threshold } = model;
  const classes = outcome.classes.map(program.spelling.text);
  const etas = linearPredictors(model, program);
  const probabilities = classProbabilities(model, etas);
  if (outcome.family === 'binary') {
    const card = savedScorecard(model);
    const cut = sqlNumber(Math.max(-1e300, Math.min(1e300, logit(threshold))));
    return [
      { name: 'probability', code: probabilities[0] },
      {
        name: 'predicted',
        code: `CASE WHEN ${etas[0]} > ${cut} THEN ${classes[1]} WHEN ${etas[0]} <= ${cut} THEN ${classes[0]} END`,
      },
      ...(card
        ? [
            {
              name: 'score',
              code: `CASE WHEN ${etas[0]} IS NOT NULL THEN ${program.expression(scoreExpression(card))} END`,
            },
          ]
        : []),
    ];
  }
  const shares = probabilities.map((code, k) => program.define(`P(${outcome.classes[k]})`, code));
  const ofLikeliest = (values: readonly string[]): string =>
    `CASE ${shares
      .map(
        (own, k) =>
          `WHEN ${shares
            .filter((other) => other !== own)
            .map((other) => `${own} >= ${other}`)
            .join(' AND ')} THEN ${values[k]}`,
      )
      .join('\n    ')} END`;
  return [
    ...shares.map((code, k) => ({ name: `probability_${k + 1}`, code })),
    { name: 'probability', code: ofLikeliest(shares) },
    { name: 'predicted', code: ofLikeliest(classes) },
  ];
}

/** The table's rows with the results added, and none of the steps' columns. */
function query(
  { form, identifier }: SqlDialect,
  assignments: readonly Assignment[],
  results: readonly Result[],
): string {
  const table = identifier('data');
  const layers = layersOf(assignments).map((layer) =>
    layer.map(({ name, code, column }) => `\n    -- ${comment(column)}\n    ${code} AS ${name}`).join(','),
  );
  const named = results.map(({ name, code }) => `${code} AS ${name}`).join(',\n  ');
  // Each step has one row. Saying so keeps a database from copying its code into every place that uses it.
  const fence = typeof form === 'object' ? '' : ' LIMIT 1';
  if (form === 'lateral') {
    const joins = layers.map(
      (columns, at) => `\nCROSS JOIN LATERAL (\n  SELECT${columns}\n ${fence}\n) AS step_${at + 1}`,
    );
    return `SELECT input_rows.*,\n  ${named}\nFROM ${table} AS input_rows${joins.join('')}`;
  }
  const first = typeof form === 'object' ? `SELECT ${form.wholeRow} AS input_row FROM ${table}` : 'SELECT 1 AS one_row';
  const steps = layers.map(
    (columns, at) => `,\nstep_${at + 1} AS (\n  SELECT *,${columns}\n  FROM step_${at}${fence}\n)`,
  );
  const select = (columns: string): string =>
    `WITH step_0 AS (${first})${steps.join('')}\nSELECT ${columns}\nFROM step_${steps.length}`;
  if (typeof form === 'object') return select(`input_row.*,\n  ${named}`);
  return `SELECT input_rows.*, ${results.map(({ name, code }) => `(\n${select(code)}\n) AS ${name}`).join(', ')}\nFROM ${table} AS input_rows`;
}

export function exportSql(model: SavedModel, name: DialectName = 'sqlite'): string {
  const dialect = SQL_DIALECTS[name];
  const lineage = scoringLineage(model);
  const program = new Program(model, lineage, sqlSpelling(model, dialect), new Names([], true));
  const results = resultsOf(model, program);
  const notes = [
    t('Scores each row in {0} with the Logit Lab model {1}.', DIALECTS[name], model.options.formula),
    t('Replace {0} with your table.', dialect.identifier('data')),
    t('A row that is filtered out, lacks a value or has a level or spelling not seen in training gets NULL.'),
    ...model.inputs
      .filter((input) => lineage.inputs.includes(input.name) && needsText(input))
      .map(({ source }) => t('As categories, the codes in {0} must be stored as text.', source)),
    ...(model.outcome.family === 'binary' ? [] : model.outcome.classes.map((own, k) => `probability_${k + 1}: ${own}`)),
  ];
  return `${notes.map((note) => `-- ${comment(note)}\n`).join('')}${query(dialect, program.assignments, results)};\n`;
}
