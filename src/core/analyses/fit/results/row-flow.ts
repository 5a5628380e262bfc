import { t } from '@vscode/l10n';
import { outlineBlock, type OutlineRow } from '../../../report/report';
import { formatCount } from '../../../text/format';
import { sentences } from '../../../text/phrases';
import { countAndShare } from '../../baseline/present';
import { exclusionText } from '../../rows-used';
import { drawing } from './result';

export const rowFlowResult = drawing('summary', (basis) => {
  const { rowsRead, rowsUsed, dropped, labels, weightTotal, events } = basis;
  if (labels.isForPrint && dropped.length === 0) return [];
  let left = rowsRead;
  const rows: OutlineRow[] = [
    { cells: [t('Read from the file'), '', formatCount(rowsRead)] },
    ...dropped.map((own) => ({
      cells: [exclusionText(own, labels), formatCount(own.count), formatCount((left -= own.count))],
      isIndented: true,
    })),
    { cells: [t('Analysed'), '', formatCount(rowsUsed)] },
  ];
  const notes = sentences(
    dropped.filter(({ reason }) => reason === 'missing').length > 1 &&
      t('A row that lacks several values is counted under the first.'),
    weightTotal !== rowsUsed && t('The rows stand for {0} cases in all.', formatCount(weightTotal)),
    events !== undefined && t('Events: {0}.', countAndShare(events, weightTotal)),
  );
  const table = outlineBlock(
    'row-flow',
    t('Rows read, excluded and analysed'),
    [t('Stage'), t('Excluded'), t('Remaining')],
    rows,
    notes ? [notes] : [],
  );
  return [{ id: 'row-flow', title: t('The rows that were used'), folded: true, blocks: [table] }];
});
