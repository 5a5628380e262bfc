// Which columns a formula stands for, and what is doubtful about them.
import { t } from '@vscode/l10n';
import { columnsIn } from '../language/expression';
import {
  isColumnFactor,
  isMainEffectOf,
  predictorColumns,
  termColumns,
  withCoding,
  type Formula,
  type Term,
} from '../language/formula';
import { parseFormula } from '../language/parse-formula';
import { writeName } from '../language/tokens';
import { attempt, info, refuse, warning, type Notice } from '../report/notice';
import type { ModelSpec } from '../spec/model';
import { countColumns, reservedColumns, roleColumns } from '../spec/roles';
import { isIdLike, suggestsCategory } from '../table/levels';
import { findColumn, isMissingAt, namesIn, type Column, type NumberColumn, type Table } from '../table/table';
import { quoted, quotedList } from '../text/phrases';
import { removePredictor } from './predictor-remedies';

function isIdText(column: Column, table: Table): boolean {
  return column.kind === 'category' && !column.ofNumbers && isIdLike(column.levels.length, table.rowCount);
}

const ID_NAME =
  /^(?:column_1|Unnamed: 0|\.\.\.1|#|no\.?|nr\.?|index|obs|row.?(?:names?|num(?:ber)?|no)?|序号|编号|(?:.*[^a-z])?id)$/i;

/**
 * Whether a column numbers the rows: its values are whole and all differ, and either its name says so or they fill
 * most of their range. Calendar years do that too.
 */
function numbersRows({ name, values }: NumberColumn): 'by-name' | 'by-values' | undefined {
  if (values.length < 5 || !Number.isInteger(values[0])) return undefined;
  const probe = Array.from(values.subarray(0, 2000));
  if (!probe.every(Number.isInteger) || new Set(probe).size < probe.length) return undefined;
  if (ID_NAME.test(name) || /[a-z]I[Dd]$/.test(name)) return 'by-name';
  const least = Math.min(...probe);
  const most = Math.max(...probe);
  const areYears = least >= 1800 && most <= 2100;
  return values.length >= 20 && most - least < 2 * values.length && !areYears ? 'by-values' : undefined;
}

/** Whether a dot stands for a column. In a table of counts, a column that looks like row numbers is a dose or an age. */
export type DotUse = 'always' | 'with-counts' | 'never';

export function dotUseOf(column: Column, table: Table): DotUse {
  const isEmpty = !column.obstacle && table.lines.every((_, row) => isMissingAt(column, row));
  if (column.kind === 'date' || isIdText(column, table) || isEmpty) return 'never';
  const numbering = column.kind === 'number' ? numbersRows(column) : undefined;
  return numbering === 'by-name' ? 'never' : numbering ? 'with-counts' : 'always';
}

/** The columns that a dot stands for: not IDs, dates or empty columns, nor those that have another role. */
export function dotNames(columns: readonly { name: string; dotUse: DotUse }[], spec: ModelSpec): string[] {
  const roles = otherRoles(spec);
  const hasCounts = countColumns(spec.design).length > 0;
  return columns
    .filter(
      ({ name, dotUse }) => !roles.includes(name) && (dotUse === 'always' || (dotUse === 'with-counts' && hasCounts)),
    )
    .map(({ name }) => name);
}

function otherRoles(spec: ModelSpec): string[] {
  const offsets = attempt(() => parseFormula(spec.formula)).value?.offsets ?? [];
  return [...roleColumns(spec), ...offsets.flatMap(columnsIn)];
}

function withoutDesignColumns(terms: readonly Term[], spec: ModelSpec, notices: Notice[]): Term[] {
  const both = reservedColumns(spec).filter((name) => terms.some((term) => isMainEffectOf(term, name)));
  for (const name of both) {
    const message = t(
      '{0} gives the weights, the offset, the clusters or the sets, so it was left out of the predictors. To use it as both, derive a copy.',
      quoted(name),
    );
    notices.push(warning('role-as-predictor', message, removePredictor(name)));
  }
  return terms.filter((term) => !both.some((name) => isMainEffectOf(term, name)));
}

export function readFormula(table: Table, spec: ModelSpec, notices: Notice[]): Formula {
  const usable = parseFormula(spec.formula).hasDot
    ? dotNames(
        table.columns.map((column) => ({ name: column.name, dotUse: dotUseOf(column, table) })),
        spec,
      )
    : [];
  const formula = parseFormula(spec.formula, usable);
  const predictors = predictorColumns(formula);
  for (const name of formula.removed) if (!table.unread?.includes(name)) findColumn(table, name);
  if (predictors.includes(formula.outcome))
    refuse(
      'outcome-as-predictor',
      t('{0} is the outcome, so it cannot also be a predictor.', quoted(formula.outcome)),
      removePredictor(formula.outcome),
    );
  const { group } = formula;
  if (group !== undefined && (group === formula.outcome || formula.terms.some((term) => isMainEffectOf(term, group))))
    refuse(
      'options',
      t(
        '{0} names the groups of the random intercept, so it cannot also be the outcome or a predictor.',
        quoted(group),
      ),
    );
  const accounted = new Set([
    formula.outcome,
    ...usable,
    ...predictors,
    ...formula.removed,
    formula.group,
    ...otherRoles(spec),
  ]);
  const skipped = namesIn(table).filter((name) => formula.hasDot && !accounted.has(name));
  if (skipped.length > 0)
    notices.push(
      info('id-column', t('The dot leaves out IDs, row numbers, dates and empty columns: {0}.', quotedList(skipped))),
    );
  // Text is categories already, so there C(a) and a are one factor.
  const texts = table.columns.filter(({ kind }) => kind === 'category').map(({ name }) => name);
  const asTyped = formula.terms.flat().filter((factor) => factor.isCategorical && texts.includes(factor.label));
  const terms = withCoding(
    formula.terms,
    asTyped.map(({ label }) => label),
    true,
  );
  return { ...formula, terms: withoutDesignColumns(terms, spec, notices) };
}

export function numberNotices(table: Table, formula: Formula, spec: ModelSpec): Notice[] {
  const plain = formula.terms
    .filter((term) => term.length === 1 && isColumnFactor(term[0]) && !term[0].isCategorical)
    .flatMap(termColumns);
  return plain.flatMap((name) => {
    const column = findColumn(table, name);
    if (column.kind !== 'number') return [];
    const numbering = numbersRows(column);
    if (numbering === 'by-name' || (numbering && countColumns(spec.design).length === 0))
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

const MOST_TABLE_LEVELS = 20;

/** Table 1 leaves out what a dot does, and columns of many levels, unless they are named. */
export const suitsTableOne = ({ dotUse, levelCount = 0 }: { dotUse: DotUse; levelCount?: number }): boolean =>
  dotUse === 'always' && levelCount <= MOST_TABLE_LEVELS;
