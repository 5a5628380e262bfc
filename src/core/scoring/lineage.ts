import { codingInputs, offsetInputs } from '../model/coding/columns';
import { lineageOf, type Lineage } from '../prepare/lineage';
import { stepInputs } from '../prepare/prepare';
import { countColumns, groupingColumns, splitColumns } from '../spec/roles';
import type { SavedModel } from '../spec/saved-model';
import type { FixedStep } from '../spec/steps';

type Recipe = Pick<SavedModel, 'steps' | 'coding' | 'options' | 'outcome'>;

export const predictorInputs = ({ coding }: Recipe): string[] => [...codingInputs(coding), ...offsetInputs(coding)];
export const outcomeInputs = ({ outcome, options }: Recipe): string[] => [
  outcome.name,
  ...countColumns(options.design),
];

/** Columns that take no part in the fit, but whose missing cells dropped rows from it. */
export const roleInputs = ({ options }: Recipe): string[] => [
  ...groupingColumns(options.design),
  ...splitColumns(options.validation),
];

const isTrainingFilter = (step: FixedStep): boolean => step.kind === 'filter' && !!step.trainingOnly;

/** What scoring replays. A filter on the outcome cannot apply to rows whose outcome is not yet known. */
export function scoringLineage(model: Recipe): Lineage {
  const { steps } = model;
  const predictors = lineageOf(steps, predictorInputs(model)).inputs;
  const ofOutcome = lineageOf(steps, outcomeInputs(model)).inputs.filter((name) => !predictors.includes(name));
  const readsOutcome = (index: number): boolean =>
    lineageOf(steps.slice(0, index), stepInputs(steps[index])).inputs.some((name) => ofOutcome.includes(name));
  return lineageOf(steps, predictorInputs(model), (index) => !isTrainingFilter(steps[index]) && !readsOutcome(index));
}

/** What it takes to know each row's outcome as training did. */
export const outcomeLineage = (model: Recipe): Lineage =>
  lineageOf(model.steps, outcomeInputs(model), (index) => !isTrainingFilter(model.steps[index]));

export const refitLineage = (model: Recipe): Lineage =>
  lineageOf(model.steps, [...predictorInputs(model), ...outcomeInputs(model), ...roleInputs(model)], () => true);
