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
