import { t } from '@vscode/l10n';
import { sum } from '../../../math/vectors';
import { labelOfTerm } from '../../../model/coding/term-labels';
import type { BootstrapAccount } from '../../../model/resampling/bootstrap';
import type { Measures } from '../../../model/resampling/optimism';
import { tableBlock, type Block } from '../../../report/report';
import { weighingsIn } from '../../../spec/steps';
import { formatCount, formatFixed, formatPercent } from '../../../text/format';
import { sentences } from '../../../text/phrases';
import type { FitBasis } from '../estimates';
import { describeValidation } from '../methods-text';
import { measuredSets, scoresTable } from '../present-performance';
import { drawing } from './result';

function optimismTable({ resamples, failures, measures, outOfBagAuc }: BootstrapAccount, basis: FitBasis): Block {
  const names: Partial<Record<keyof Measures, string>> = {
    auc: t('AUC'),
    accuracy: t('Accuracy'),
    brier: t('Brier score'),
    logLoss: t('Log loss'),
    calibrationSlope: t('Calibration slope'),
    calibrationIntercept: t('Calibration intercept'),
  };
  const rows = measures.flatMap(({ name, apparent, training, test, optimism, corrected }) =>
    names[name]
      ? [[names[name], ...[apparent, training, test, optimism, corrected].map((value) => formatFixed(value, 3))]]
      : [],
  );
  const notes = [
    sentences(
      t("Optimism is how much better a resample's model does on that resample than on the original rows."),
      t(
        '{0} of {1} resamples were used.',
        formatCount(resamples - sum(failures.map(({ count }) => count))),
        formatCount(resamples),
      ),
      basis.family === 'binary' &&
        t('On the rows that each left out, the mean AUC was {0}.', formatFixed(outOfBagAuc, 3)),
    ),
    ...failures.slice(0, 5).map(({ reason, count }) => t('{0} failed: {1}', formatCount(count), reason)),
  ];
  return tableBlock(
    'optimism',
    t('Correction for optimism'),
    [t('Measure'), t('Apparent'), t('On the resample'), t('On the original'), t('Optimism'), t('Corrected')],
    rows,
    { notes },
  );
}

function selectedTable({ validation, labels, selection }: FitBasis): Block[] {
  if (!validation?.selected || validation.folds.length === 1) return [];
  const rows = validation.selected
    .toSorted((a, b) => b.share - a.share)
    .map(({ term, share }) => [
      labelOfTerm(labels, term),
      formatPercent(share),
      selection?.kept.includes(term) ? t('Yes') : t('No'),
    ]);
  return [
    tableBlock(
      'selected',
      t('How often each term was selected'),
      [t('Term'), validation.bootstrap ? t('Resamples') : t('Folds'), t('In the model')],
      rows,
    ),
  ];
}

function validationBlocks(result: FitBasis): Block[] {
  if (!result.validation) return [];
  const { folds, bootstrap: account } = result.validation;
  if (account) return [optimismTable(account, result)];
  const rows = folds.map(({ trainingRows, cases, accuracy, auc, logLoss }, at) => [
    String(at + 1),
    formatCount(trainingRows),
    formatCount(cases),
    formatPercent(accuracy, 2),
    formatFixed(auc, 3),
    formatFixed(logLoss, 4),
  ]);
  return [
    tableBlock(
      'folds',
      t('Validation by split'),
      [t('Split'), t('Trained on'), t('Tested on'), t('Accuracy'), t('AUC'), t('Log loss')],
      rows,
      { notes: [describeValidation(result)] },
    ),
  ];
}

export const foldsResult = drawing('validation', (basis) => [
  {
    id: 'validation',
    blocks: [
      scoresTable(measuredSets(basis), weighingsIn(basis.steps).length > 0),
      ...validationBlocks(basis),
      ...selectedTable(basis),
    ],
  },
]);
