import { t } from '@vscode/l10n';
import { conditionInWords } from '../model/coding/term-labels';
import type { Dropped } from '../prepare/prepare';
import { describeDropped } from '../prepare/sample';
import { columnLabel, type Labels } from '../table/labels';
import { formatCount } from '../text/format';
import { listed } from '../text/phrases';

/** Accounts for every row of the file. */
export interface RowsUsed {
  rowsRead: number;
  rowsUsed: number;
  dropped: Dropped[];
}

export function describeRowsUsed({ rowsRead, rowsUsed, dropped }: RowsUsed): string {
  if (dropped.length === 0) return t('All {0} rows were used.', formatCount(rowsRead));
  return t(
    '{0} of {1} rows were used. Dropped: {2}.',
    formatCount(rowsUsed),
    formatCount(rowsRead),
    listed(dropped.map(describeDropped), Infinity),
  );
}

/** How much data there is: rows, or with weights or trials the cases that they stand for. */
export function describeSize(cases: number, rows: number): string {
  return cases === rows
    ? t('{0} rows', formatCount(rows))
    : t('{0} cases in {1} rows', formatCount(cases), formatCount(rows));
}

/** Why some rows were left out, for a reader who has not seen the analysis. */
export function exclusionText({ reason, subject }: Dropped, labels: Labels): string {
  if (reason === 'filter') return t('Not meeting the condition {0}', conditionInWords(labels, subject));
  if (reason === 'missing') return t('Missing {0}', columnLabel(labels, subject));
  if (reason === 'held-out') return t('Held out for validation');
  return reason === 'zero-weight' ? t('{0} equal to 0', columnLabel(labels, subject)) : t('Lacking in another model');
}
