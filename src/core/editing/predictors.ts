// What the form, the palette and the side panel all need to know about a model's predictors.
import { t } from '@vscode/l10n';
import type { ColumnInfo, SourceInfo } from '../analyses/data/overview';
import type { Formula } from '../language/formula';
import { parseFormula } from '../language/parse-formula';
import { writeName } from '../language/tokens';
import { dotNames } from '../model/choose-predictors';
import { attempt } from '../report/notice';
import type { Edit } from '../spec/edit';
import type { ModelSpec } from '../spec/model';
import { formatCount } from '../text/format';

export const isNumber = ({ kind }: ColumnInfo): boolean => kind === 'number';

/** The model's formula, unless it is empty or cannot be read. */
export const formulaOf = (columns: readonly ColumnInfo[], model: ModelSpec): Formula | undefined =>
  attempt(() => parseFormula(model.formula, dotNames(columns, model))).value;

/** How a column first enters a model. Whole numbers with few values come in as categories. */
export const firstTerm = ({ name, suggestsCategory }: ColumnInfo): string =>
  suggestsCategory ? `C(${writeName(name)})` : writeName(name);

export const togglePredictor = (column: ColumnInfo, isIn: boolean): Edit =>
  isIn ? { kind: 'add-term', term: firstTerm(column) } : { kind: 'remove-predictor', column: column.name };

/** The event is written out, so that a later change in the data cannot flip it. */
export const chooseOutcome = ({ name, levels, event }: ColumnInfo): Edit => ({
  kind: 'outcome',
  column: name,
  change: levels?.length === 2 ? { event } : {},
});

export function describeKind({ kind, levelCount, suggestsCategory, isPredictor }: ColumnInfo): string {
  if (kind === 'date') return t('date');
  if (kind === 'category') return isPredictor ? t('{0} levels', formatCount(levelCount)) : t('ID or text');
  if (levelCount === 0) return t('empty');
  return suggestsCategory || levelCount === 2 ? t('number, {0} values', formatCount(levelCount)) : t('number');
}

export function renameProblem(
  columns: readonly Pick<ColumnInfo, 'name'>[],
  from: string,
  to: string,
): string | undefined {
  const name = to.trim().normalize('NFC');
  if (name === '') return t('A column needs a name.');
  return name !== from && columns.some((column) => column.name === name)
    ? t('Another column already has this name.')
    : undefined;
}

/** Going back to what the reader found is no choice at all, and needs no second reading of the file. */
export function switchType({ source, wasNumbers }: SourceInfo, type: ColumnInfo['kind']): Edit {
  return { kind: 'column', source, change: { type: type === 'number' && wasNumbers ? null : type } };
}
