import { isMainEffectOf, termColumns, termKey, withCoding, writeFormula, type Formula } from '../language/formula';
import { parseFormula } from '../language/parse-formula';
import { writeName } from '../language/tokens';
import { attempt } from '../report/notice';
import type { Edit } from '../spec/edit';
import type { ModelSpec } from '../spec/model';
import type { Settings } from '../spec/settings';
import { withShape } from './shapes';

type FormulaEdit = Extract<
  Edit,
  { kind: 'outcome' | 'add-term' | 'remove-term' | 'remove-predictor' | 'code-predictor' | 'shape-predictor' }
>;

/** What can be done to a formula's text alone, so that nothing that was typed is lost. */
function editText(source: string, edit: FormulaEdit): string {
  const terms = source.slice(source.indexOf('~') + 1).trim();
  if (edit.kind === 'outcome') return `${writeName(edit.column)} ~ ${terms || '1'}`;
  if (edit.kind === 'add-term') return `${source} + ${edit.term}`;
  return edit.kind === 'remove-predictor' ? `${source} - ${writeName(edit.column)}` : source;
}

/** The formula, unless it has a typo, or a dot whose columns are not known yet. */
function readable(source: string, columns: readonly string[]): Formula | undefined {
  const formula = attempt(() => parseFormula(source, columns)).value;
  return formula?.hasDot && columns.length === 0 ? undefined : formula;
}

export function editFormula(source: string, edit: FormulaEdit, columns: readonly string[]): string {
  const formula = readable(source, columns);
  if (!formula) return source.trim() === '' && edit.kind !== 'outcome' ? source : editText(source, edit);
  const without = (column: string): Formula => ({
    ...formula,
    terms: formula.terms.filter((term) => !termColumns(term).includes(column)),
    group: formula.group === column ? undefined : formula.group,
  });
  switch (edit.kind) {
    case 'outcome':
      return writeFormula({ ...without(edit.column), outcome: edit.column });
    case 'remove-predictor':
      return writeFormula(without(edit.column));
    case 'add-term':
      return writeFormula(parseFormula(`${writeFormula(formula)} + ${edit.term}`));
    case 'remove-term': {
      const keys = parseFormula(`y ~ ${edit.term}`).terms.map(termKey);
      return writeFormula({ ...formula, terms: formula.terms.filter((term) => !keys.includes(termKey(term))) });
    }
    case 'shape-predictor':
      return withShape(formula, edit.column, edit.shape, edit.knots);
    case 'code-predictor':
      return writeFormula({ ...formula, terms: withCoding(formula.terms, [edit.column], edit.categorical) });
  }
}

/** A column that is given a role in the study design stops being a predictor. */
export function withoutNewRoles(
  model: ModelSpec,
  change: Partial<Settings>,
  columns: readonly string[],
): Partial<Settings> {
  const roles = [
    change.weights,
    change.trials,
    change.offset,
    change.cluster,
    change.surveyWeights,
    change.psu,
    change.matched,
  ].flatMap((name) => name ?? []);
  const formula = readable(
    change.formula ?? model.formula,
    columns.filter((name) => !roles.includes(name)),
  );
  const terms = formula?.terms.filter((term) => !roles.some((name) => isMainEffectOf(term, name))) ?? [];
  return formula && terms.length < formula.terms.length
    ? { ...change, formula: writeFormula({ ...formula, terms }) }
    : change;
}
