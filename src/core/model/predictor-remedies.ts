import { t } from '@vscode/l10n';
import { predictorColumns, weighedFactor, writeFormula, type Formula } from '../language/formula';
import { modelRemedy, type Remedy } from '../report/notice';
import type { Settings } from '../spec/settings';
import { quoted } from '../text/phrases';

export const removePredictor = (column: string): Remedy => ({
  label: t('Remove {0}', quoted(column)),
  edit: { kind: 'remove-predictor', column },
});

export const poolRareLevels = (column: string): Remedy => ({
  label: t('Pool the rare levels of {0}', quoted(column)),
  edit: { kind: 'add-step', step: { kind: 'pool', column, fewerThan: 20, into: t('Other') } },
});

/** A column can be removed only if it is a predictor. */
export const predictorRemedies = (formula: Formula, column: string): Remedy[] =>
  predictorColumns(formula).includes(column) ? [removePredictor(column)] : [];

export const asSurveyWeights = (name: string): Remedy =>
  modelRemedy(t('Use it as survey weights'), { weights: null, se: 'model', cluster: null, surveyWeights: name });

export const asMatchedSets = (name: string): Remedy => modelRemedy(t('Use it as matched sets'), { matched: name });

/** The change that leaves each predictor as its weights of evidence, and nothing else. */
export const asScorecard = (formula: Formula): Partial<Settings> => ({
  formula: writeFormula({
    ...formula,
    terms: predictorColumns(formula).map((name) => [weighedFactor(name)]),
    offsets: [],
  }),
  offset: null,
});
