import {
  type Formula,
  isMainEffectOf,
  parseFormula,
  termColumns,
  termKey,
  withCoding,
  writeFormula,
} from '../language/formula';
import { renameIn, writeName } from '../language/tokens';
import { reconciled } from '../model/check-options';
import { attempt } from '../report/notice';
import { type Analysis, type ColumnOptions, optionsOf } from '../spec/analysis';
import type { Edit } from '../spec/edit';
import type { ModelSpec } from '../spec/model';
import { type Step, withTrainingFilter } from '../spec/steps';
import { withShape } from './shapes';

function withColumnOptions(analysis: Analysis, source: string, change: Partial<ColumnOptions>): Analysis {
  const options = { ...optionsOf(analysis.columns, source), ...change };
  const isDefault = JSON.stringify(options) === JSON.stringify(optionsOf([], source));
  const others = analysis.columns.filter((other) => other.source !== source);
  return {
    ...analysis,
    columns: isDefault ? others : [...others, options].sort((a, b) => (a.source < b.source ? -1 : 1)),
  };
}

/** A rename follows the column into every step, page and model that names it. */
function rename(analysis: Analysis, from: string, to: string): Analysis {
  const swap = <Name extends string | null>(name: Name): Name | string => (name === from ? to : name);
  const renameStep = (step: Step): Step => {
    if (step.kind === 'filter') return { ...step, condition: renameIn(step.condition, from, to) };
    if (step.kind === 'derive')
      return { ...step, name: swap(step.name), expression: renameIn(step.expression, from, to) };
    return { ...step, column: swap(step.column) };
  };
  const renameModel = (model: ModelSpec): ModelSpec => {
    const renamed = {
      ...model,
      formula: renameIn(model.formula, from, to),
      references: model.references.map(({ column, level }) => ({ column: swap(column), level })),
    };
    for (const key of [
      'weights',
      'trials',
      'offset',
      'cluster',
      'curve',
      'curveBy',
      'splitGroup',
      'splitDate',
    ] as const)
      renamed[key] = swap(model[key]);
    return renamed;
  };
  const { row, column, weights } = analysis.crosstab;
  const isDerived = analysis.steps.some((step) => step.kind === 'derive' && step.name === from);
  const source = analysis.columns.find(({ name }) => name === from)?.source ?? from;
  return {
    ...(isDerived ? analysis : withColumnOptions(analysis, source, { name: to === source ? null : to })),
    steps: analysis.steps.map(renameStep),
    describe: { ...analysis.describe, by: swap(analysis.describe.by) },
    crosstab: { row: swap(row), column: swap(column), weights: swap(weights) },
    models: analysis.models.map(renameModel),
  };
}

type FormulaEdit = Extract<
  Edit,
  { kind: 'outcome' | 'add-term' | 'remove-term' | 'remove-predictor' | 'code-predictor' | 'shape-predictor' }
>;

function editFormula(source: string, edit: FormulaEdit, columns: readonly string[]): string {
  const formula = attempt(() => parseFormula(source, columns)).value;
  if (!formula) return edit.kind === 'outcome' ? `${writeName(edit.column)} ~ 1` : source;
  const without = (column: string): Formula => ({
    ...formula,
    terms: formula.terms.filter((term) => !termColumns(term).includes(column)),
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
      return withShape(formula, edit.column, edit.shape);
    case 'code-predictor':
      return writeFormula({ ...formula, terms: withCoding(formula.terms, [edit.column], edit.categorical) });
  }
}

/** A column that is given a role in the study design stops being a predictor. */
function withoutNewRoles(model: ModelSpec, change: Partial<ModelSpec>, columns: readonly string[]): Partial<ModelSpec> {
  const roles = [change.weights, change.trials, change.offset, change.cluster].flatMap((name) => name ?? []);
  const formula = attempt(() =>
    parseFormula(
      change.formula ?? model.formula,
      columns.filter((name) => !roles.includes(name)),
    ),
  ).value;
  const terms = formula?.terms.filter((term) => !roles.some((name) => isMainEffectOf(term, name))) ?? [];
  return formula && terms.length < formula.terms.length
    ? { ...change, formula: writeFormula({ ...formula, terms }) }
    : change;
}

/** `model` is the index of the model on screen, and `columns` are what a dot in its formula stands for. */
export function applyEdit(analysis: Analysis, edit: Edit, model: number, columns: readonly string[] = []): Analysis {
  const { models, steps } = analysis;
  const withModel = (change: Partial<ModelSpec>): Analysis => ({
    ...analysis,
    models: models.with(model, reconciled({ ...models[model], ...change })),
  });
  switch (edit.kind) {
    case 'data':
      return { ...analysis, data: edit.path };
    case 'reading':
      return { ...analysis, reading: { ...analysis.reading, ...edit.change } };
    case 'column':
      return withColumnOptions(analysis, edit.source, edit.change);
    case 'rename':
      return rename(analysis, edit.from, edit.to.trim().normalize('NFC'));
    case 'add-step':
      return { ...analysis, steps: [...steps, edit.step] };
    case 'replace-step':
      return { ...analysis, steps: steps.map((step, at) => (at === edit.index ? edit.step : step)) };
    case 'remove-step':
      return { ...analysis, steps: steps.toSpliced(edit.index, 1) };
    case 'training-filter':
      return { ...analysis, steps: withTrainingFilter(steps, edit.condition) };
    case 'describe':
      return { ...analysis, describe: { ...analysis.describe, ...edit.change } };
    case 'crosstab':
      return { ...analysis, crosstab: { ...analysis.crosstab, ...edit.change } };
    case 'model':
      return withModel(withoutNewRoles(models[model], edit.change, columns));
    case 'copy-model':
      return { ...analysis, models: [...models, { ...models[model], name: edit.name }] };
    case 'remove-model':
      return models.length > 1 ? { ...analysis, models: models.toSpliced(model, 1) } : analysis;
    case 'outcome':
      return withModel({
        event: null,
        family: null,
        levels: null,
        trials: null,
        formula: editFormula(models[model].formula, edit, columns),
        ...edit.change,
      });
    default:
      return withModel({ formula: editFormula(models[model].formula, edit, columns) });
  }
}
