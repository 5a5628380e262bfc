import { t } from '@vscode/l10n';
import type { Dropped } from '../prepare/prepare';
import { describeDropped } from '../prepare/sample';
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
