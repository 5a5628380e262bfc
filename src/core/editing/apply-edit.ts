import { renameIn } from '../language/tokens';
import { specOf, wantedSettings } from '../settings/nesting';
import { blankLabel, entryOf, optionsOf, type Analysis, type ColumnLabel, type ColumnOptions } from '../spec/analysis';
import type { Edit } from '../spec/edit';
import type { ModelSpec } from '../spec/model';
import { COLUMN_SETTINGS, type Settings } from '../spec/settings';
import { withTrainingFilter, type Step } from '../spec/steps';
import { labelEntry } from '../table/labels';
import { changedModel } from './change-model';
import { editFormula, withoutNewRoles } from './edit-formula';
import { withItem, withItemShown, withoutModel, withRenamedItems } from './edit-report';

function withColumnOptions(analysis: Analysis, source: string, change: Partial<ColumnOptions>): Analysis {
  const options = { ...optionsOf(analysis.columns, source), ...change };
  const isDefault = JSON.stringify(options) === JSON.stringify(optionsOf([], source));
  const others = analysis.columns.filter((other) => other !== entryOf(analysis.columns, source));
  return {
    ...analysis,
    columns: isDefault ? others : [...others, options].sort((a, b) => (a.source < b.source ? -1 : 1)),
  };
}

function withLabel(analysis: Analysis, column: string, change: Partial<ColumnLabel>): Analysis {
  const entry = { ...blankLabel(column), ...labelEntry({ columns: analysis.labels }, column), ...change };
  const others = analysis.labels.filter((other) => other.column !== column);
  const isEmpty = JSON.stringify(entry) === JSON.stringify(blankLabel(column));
  return { ...analysis, labels: isEmpty ? others : [...others, entry].sort((a, b) => (a.column < b.column ? -1 : 1)) };
}

/** A rename follows the column into every step, page and model that names it. */
function rename(analysis: Analysis, from: string, to: string, inFile?: string): Analysis {
  const swap = <Name extends string | null>(name: Name): Name | string => (name === from ? to : name);
  const renameStep = (step: Step): Step => {
    if (step.kind === 'filter') return { ...step, condition: renameIn(step.condition, from, to) };
    if (step.kind === 'derive')
      return { ...step, name: swap(step.name), expression: renameIn(step.expression, from, to) };
    return { ...step, column: swap(step.column) };
  };
  const renameModel = (model: ModelSpec): ModelSpec => {
    const settings = wantedSettings(model);
    return specOf({
      ...settings,
      ...Object.fromEntries(COLUMN_SETTINGS.map((key) => [key, swap(settings[key])])),
      formula: renameIn(settings.formula, from, to),
      subgroups: settings.subgroups.map(swap),
      markers: settings.markers.map(swap),
      auxiliary: settings.auxiliary.map(swap),
      force: settings.force.map((own) => (own === from ? to : renameIn(own, from, to))),
      bins: settings.bins.map((own) => ({ ...own, column: swap(own.column) })),
      at: settings.at.map((own) => ({ ...own, column: swap(own.column) })),
      references: settings.references.map(({ column, level }) => ({ column: swap(column), level })),
    });
  };
  const { row, column, weights } = analysis.crosstab;
  const isDerived = analysis.steps.some((step) => step.kind === 'derive' && step.name === from);
  const source = inFile ?? analysis.columns.find(({ name }) => name === from)?.source ?? from;
  return {
    ...(isDerived ? analysis : withColumnOptions(analysis, source, { name: to === source ? null : to })),
    labels: analysis.labels.map((own) => ({ ...own, column: swap(own.column) })),
    steps: analysis.steps.map(renameStep),
    describe: {
      ...analysis.describe,
      by: swap(analysis.describe.by),
      columns: analysis.describe.columns?.map(swap) ?? null,
    },
    crosstab: { row: swap(row), column: swap(column), weights: swap(weights) },
    models: analysis.models.map(renameModel),
    report: withRenamedItems(analysis.report, from, to),
  };
}

/** A derived column that is given another name in its step keeps its uses. */
function withStep(analysis: Analysis, index: number, step: Step): Analysis {
  const old = analysis.steps.at(index);
  const renamed =
    old?.kind === 'derive' && step.kind === 'derive' && old.name !== step.name
      ? rename(analysis, old.name, step.name)
      : analysis;
  return { ...renamed, steps: renamed.steps.map((own, at) => (at === index ? step : own)) };
}

/** `model` is the index of the model on screen, and `columns` are what a dot in its formula stands for. */
export function applyEdit(analysis: Analysis, edit: Edit, model: number, columns: readonly string[] = []): Analysis {
  const { models, steps } = analysis;
  const withModel = (change: Partial<Settings>): Analysis => ({
    ...analysis,
    models: models.with(model, changedModel(models[model], change)),
  });
  switch (edit.kind) {
    case 'data':
      return { ...analysis, data: edit.path };
    case 'reading':
      return { ...analysis, reading: { ...analysis.reading, ...edit.change } };
    case 'column':
      return withColumnOptions(analysis, edit.source, edit.change);
    case 'label':
      return withLabel(analysis, edit.column, edit.change);
    case 'forget-column':
      return { ...analysis, columns: analysis.columns.filter(({ source }) => source !== edit.source) };
    case 'rename':
      return rename(analysis, edit.from, edit.to.trim().normalize('NFC'), edit.source);
    case 'add-step':
      return { ...analysis, steps: [...steps, edit.step] };
    case 'replace-step':
      return withStep(analysis, edit.index, edit.step);
    case 'move-step':
      return { ...analysis, steps: steps.toSpliced(edit.index, 1).toSpliced(edit.to, 0, steps[edit.index]) };
    case 'remove-step':
      return { ...analysis, steps: steps.toSpliced(edit.index, 1) };
    case 'training-filter':
      return { ...analysis, steps: withTrainingFilter(steps, edit.condition) };
    case 'describe':
      return { ...analysis, describe: { ...analysis.describe, ...edit.change } };
    case 'crosstab':
      return { ...analysis, crosstab: { ...analysis.crosstab, ...edit.change } };
    case 'report':
      return { ...analysis, report: { ...analysis.report, ...edit.change } };
    case 'show-item':
      return withItemShown(analysis, edit.key, edit.isShown);
    case 'item':
      return { ...analysis, report: withItem(analysis.report, edit.key, edit.change) };
    case 'model':
      return withModel(withoutNewRoles(models[model], edit.change, columns));
    case 'copy-model':
      return { ...analysis, models: [...models, { ...models[model], name: edit.name }] };
    case 'remove-model':
      return models.length > 1
        ? { ...analysis, models: models.toSpliced(model, 1), report: withoutModel(analysis.report, model) }
        : analysis;
    case 'outcome':
      return withModel({
        event: null,
        family: 'binary',
        levels: null,
        trials: null,
        formula: editFormula(models[model].formula, edit, columns),
        ...edit.change,
      });
    default:
      return withModel({ formula: editFormula(models[model].formula, edit, columns) });
  }
}
