import { t } from '@vscode/l10n';
import { formatCount } from '../text/format';
import { type Column, hasGaps, isMissingAt } from './table';

export interface MissingCount {
  code: string;
  count: number;
}

/** How often each missing code stands in a column on some rows, the commonest first. */
export function missingCounts(column: Column, rows: Int32Array): MissingCount[] {
  const { missingCodeAt, strayAt } = column;
  if (!missingCodeAt || !hasGaps(column)) return [];
  const counts = new Map<string, number>();
  for (let at = 0; at < rows.length; at++) {
    if (!isMissingAt(column, rows[at]) || strayAt?.(rows[at]) !== undefined) continue;
    const code = missingCodeAt(rows[at]);
    counts.set(code, (counts.get(code) ?? 0) + 1);
  }
  return Array.from(counts, ([code, count]) => ({ code, count })).sort((a, b) => b.count - a.count);
}

export const describeMissingCount = ({ code, count }: MissingCount): string =>
  `${code === '' ? t('blank') : code} (${formatCount(count)})`;
