import { t } from '@vscode/l10n';
import { modelFromVersion1 } from '../formats/version-1';
import { LIMITS } from '../limits';
import { sum } from '../math/vectors';
import { designColumns, termWidth } from '../model/coding/columns';
import { parameterNames } from '../model/parameter-names';
import type { Equation } from '../model/predict';
import { refuse } from '../report/notice';
import { parseJsonFile } from '../spec/json-file';
import { MODEL_VERSION, SavedModelSchema, type SavedModel } from '../spec/saved-model';
import { refitLineage } from './lineage';

/** Whether the parts agree with each other, which the schema alone cannot say. */
function isConsistent(model: SavedModel): boolean {
  const { coding, coefficients, covariance, outcome, inputs, training } = model;
  if (
    !coding.terms.every(
      ({ factors }) => factors.length > 0 && factors.every(({ variable }) => variable < coding.variables.length),
    )
  )
    return false;
  if (sum(coding.terms.map((term) => termWidth(coding, term))) > LIMITS.parameters) return false;
  const columns = designColumns(coding);
  const names = parameterNames(outcome, columns);
  return (
    (outcome.family !== 'binary' || outcome.classes.length === 2) &&
    training.classCounts.length === outcome.classes.length &&
    coding.variables.every((variable) => variable.kind === 'number' || variable.levels.includes(variable.reference)) &&
    names.length === coefficients.length &&
    names.every(
      ({ term, outcome: compared }, j) => term === coefficients[j].term && compared === coefficients[j].outcome,
    ) &&
    model.aliases.every(({ term, factors }) => term < coding.terms.length && factors.length === columns.length) &&
    (!covariance || (covariance.length === names.length && covariance.every((row, i) => row.length === i + 1))) &&
    refitLineage(model).inputs.every((name) => inputs.some((input) => input.name === name))
  );
}

export function parseModel(text: string): SavedModel {
  const model = parseJsonFile(text, SavedModelSchema, MODEL_VERSION, modelFromVersion1);
  if (!isConsistent(model))
    refuse(
      'damaged-model',
      t(
        'The model file is damaged: its coefficients, coding and columns do not agree. Save the model again from its analysis.',
      ),
    );
  return model;
}

export function savedEquation({ outcome, coding, coefficients, covariance, residualDf }: SavedModel): Equation {
  const size = coefficients.length;
  const entry = (i: number, j: number): number => covariance?.[Math.max(i, j)][Math.min(i, j)] ?? NaN;
  return {
    outcome,
    coding,
    residualDf,
    estimates: Float64Array.from(coefficients, ({ estimate }) => estimate ?? 0),
    covariance: covariance
      ? new Float64Array(size * size).map((_, at) => entry(Math.floor(at / size), at % size))
      : undefined,
  };
}
