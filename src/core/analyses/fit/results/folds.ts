import { t } from '@vscode/l10n';
import { tableBlock, type Block } from '../../../report/report';
import { formatCount, formatFixed, formatPercent } from '../../../text/format';
import type { FitBasis } from '../estimates';
import { describeValidation } from '../methods-text';
import { measuredSets, scoresTable } from '../present-performance';
import { drawing } from './result';

function validationBlocks(result: FitBasis): Block[] {
  if (!result.validation) return [];
  const { folds } = result.validation;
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
  { id: 'validation', blocks: [scoresTable(measuredSets(basis)), ...validationBlocks(basis)] },
]);
