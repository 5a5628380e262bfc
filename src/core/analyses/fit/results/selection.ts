import { t } from '@vscode/l10n';
import { labelOfTerm } from '../../../model/coding/term-labels';
import type { SelectionStep } from '../../../model/selection/search';
import { tableBlock, type Block } from '../../../report/report';
import { criterionOf } from '../../../settings/learning-features';
import { criterionName } from '../../../settings/names';
import { formatFixed } from '../../../text/format';
import { testCells, testHeadings } from '../estimate-cells';
import type { FitBasis } from '../estimates';
import type { SelectionAccount } from '../selection-text';
import { penaltyCharts } from './penalty-path';
import { drawing } from './result';

function stepsTable({ steps }: SelectionAccount, { labels, options }: FitBasis): Block {
  const criterion = criterionOf(options);
  const tested = (step: SelectionStep): string[] => testCells(step, 2);
  const headings = testHeadings(steps);
  if (options.select === 'univariable')
    return tableBlock(
      'steps',
      t('Univariable screen of the candidates'),
      [t('Term'), ...headings, t('In the model')],
      steps.map((step) => [
        labelOfTerm(labels, step.term),
        ...tested(step),
        step.action === 'keep' ? t('Yes') : t('No'),
      ]),
    );
  const rows = steps.map((step, at) => [
    String(at),
    ...(at === 0
      ? [t('Start'), '', '', '']
      : [
          step.action === 'drop'
            ? t('Drop {0}', labelOfTerm(labels, step.term))
            : t('Add {0}', labelOfTerm(labels, step.term)),
          ...tested(step),
        ]),
    ...(criterion === 'p' ? [] : [formatFixed(step.criterion, 2)]),
  ]);
  return tableBlock(
    'steps',
    t('Steps of selection'),
    [t('No.'), t('Change'), ...headings, ...(criterion === 'p' ? [] : [criterionName(criterion)])],
    rows,
    { labelColumns: 2 },
  );
}

export const selectionResult = drawing('summary', (basis) => {
  const { selection, labels } = basis;
  if (!selection) return [];
  const { lasso, kept, candidates } = selection;
  const blocks = lasso ? penaltyCharts(lasso, lasso.columns, labels) : [stepsTable(selection, basis)];
  return [{ id: 'selection', title: t('Selection kept {0} of {1} terms', kept.length, candidates.length), blocks }];
});
