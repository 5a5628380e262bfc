// Which columns a formula stands for, and what is doubtful about them.
import { t } from '@vscode/l10n';
import { type Formula, parseFormula, predictorColumns, termColumns } from '../language/formula';
import { writeName } from '../language/tokens';
import { info, type Notice, refuse, warning } from '../report/notice';
import { type ModelSpec, roleColumns } from '../spec/model';
import { isIdLike, suggestsCategory } from '../table/levels';
import { type Column, findColumn, isMissingAt, type Table } from '../table/table';
import { quoted, quotedList } from '../text/phrases';
import { removePredictor } from './predictor-remedies';

function isIdText(column: Column, table: Table): boolean {
  return column.kind === 'category' && !column.ofNumbers && isIdLike(column.levels.length, table.rowCount);
}

/** The columns that a dot stands for: not IDs, dates or empty columns, nor those that have another role. */
export function dotColumns(table: Table, spec?: ModelSpec): { usable: string[]; passedOver: string[] } {
  const roles = spec ? roleColumns(spec) : [];
  const candidates = table.columns.filter(({ name }) => !roles.includes(name));
  const isEmpty = (column: Column): boolean =>
    !column.obstacle && table.lines.every((_, row) => isMissingAt(column, row));
  const passedOver = candidates
    .filter((column) => column.kind === 'date' || isIdText(column, table) || isEmpty(column))
    .map(({ name }) => name);
  return { usable: candidates.map(({ name }) => name).filter((name) => !passedOver.includes(name)), passedOver };
}

export function readFormula(table: Table, spec: ModelSpec, notices: Notice[]): Formula {
  const { usable, passedOver } = dotColumns(table, spec);
  const formula = parseFormula(spec.formula, usable);
  const predictors = predictorColumns(formula);
  for (const name of formula.removed) findColumn(table, name);
  if (predictors.includes(formula.outcome))
    refuse(
      'outcome-as-predictor',
      t('{0} is the outcome, so it cannot also be a predictor.', quoted(formula.outcome)),
      removePredictor(formula.outcome),
    );
  const skipped = passedOver.filter(
    (name) =>
      formula.hasDot && name !== formula.outcome && !predictors.includes(name) && !formula.removed.includes(name),
  );
  if (skipped.length > 0)
    notices.push(info('id-column', t('The dot leaves out ID, date and empty columns: {0}.', quotedList(skipped))));
  return formula;
}

/** Whole numbers that all differ and fill most of their range, as row numbers do. */
function isRowNumber(values: Float64Array, rows: Int32Array): boolean {
  if (rows.length < 20 || !Number.isInteger(values[rows[0]])) return false;
  const probe = Array.from(rows.subarray(0, 2000), (row) => values[row]);
  if (!probe.every(Number.isInteger) || new Set(probe).size < probe.length) return false;
  const isRising = probe.every((value, at) => at === 0 || value > probe[at - 1]);
  return (
    (isRising && probe.at(-1) === probe[0] + rows[probe.length - 1] - rows[0]) ||
    Math.max(...probe) - Math.min(...probe) < 2 * rows.length
  );
}

export function numberNotices(table: Table, formula: Formula, rows: Int32Array): Notice[] {
  const plain = formula.terms
    .filter((term) => term.length === 1 && term[0].expression.kind === 'column')
    .flatMap(termColumns);
  return plain.flatMap((name) => {
    const column = findColumn(table, name);
    if (column.kind !== 'number' || formula.categorical.includes(name)) return [];
    if (isRowNumber(column.values, rows))
      return [
        warning(
          'id-column',
          t('{0} looks like an ID or a row number, which cannot predict new rows.', quoted(name)),
          removePredictor(name),
        ),
      ];
    if (!suggestsCategory(column)) return [];
    const message = t(
      '{0} has only a few whole values and is treated as a number. If they are codes, write C({1}).',
      quoted(name),
      writeName(name),
    );
    return [
      info('few-values', message, {
        label: t('Treat it as categories'),
        edit: { kind: 'code-predictor', column: name, categorical: true },
      }),
    ];
  });
}
