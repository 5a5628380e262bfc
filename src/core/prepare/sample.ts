import { t } from '@vscode/l10n';
import { refuse, type Notice, type Remedy } from '../report/notice';
import { describeMissingCount, missingCounts } from '../table/missing-counts';
import { findColumn, hasGaps, isMissingAt, MISSING_CODE, rowsWhere, usableColumn, type Table } from '../table/table';
import { formatCount } from '../text/format';
import { listed, quoted } from '../text/phrases';
import type { Dropped, Prepared } from './prepare';

/** The rows that an analysis uses, with an account of all the others. */
export interface Sample {
  rows: Int32Array;
  dropped: Dropped[];
  notices: Notice[];
}

export function describeDropped({ reason, subject, count, codes }: Dropped): string {
  const rows = formatCount(count);
  if (reason === 'filter') return t('{0} by the filter {1}', rows, quoted(subject));
  if (codes) return t('{0} with {1} missing [{2}]', rows, quoted(subject), listed(codes.map(describeMissingCount)));
  if (reason === 'missing') return t('{0} with {1} missing', rows, quoted(subject));
  if (reason === 'held-out') return t('{0} held out for validation', rows);
  return reason === 'zero-weight'
    ? t('{0} with {1} equal to 0', rows, quoted(subject))
    : t('{0} that another model lacks', rows);
}

export function narrow(
  sample: Sample,
  reason: Dropped['reason'],
  subject: string,
  keep: (row: number) => boolean,
): Sample {
  const rows = rowsWhere(sample.rows, keep);
  const count = sample.rows.length - rows.length;
  const dropped = count > 0 ? [...sample.dropped, { reason, subject, count }] : sample.dropped;
  return checked({ ...sample, rows, dropped });
}

function checked(sample: Sample): Sample {
  if (sample.rows.length > 0) return sample;
  refuse(
    'no-rows',
    t(
      'No rows are left. Dropped: {0}.',
      listed(sample.dropped.toSorted((a, b) => b.count - a.count).map(describeDropped)),
    ),
  );
}

/** The column that is missing on most of some rows. Each row is put down to its first missing column, which may hide it. */
export function costliestColumn(
  table: Table,
  names: readonly string[],
  rows: Int32Array,
): { name: string; count: number } | undefined {
  const costs = names.map((name) => {
    const column = findColumn(table, name);
    return { name, count: hasGaps(column) ? rowsWhere(rows, (row) => isMissingAt(column, row)).length : 0 };
  });
  return costs.sort((a, b) => b.count - a.count).find(({ count }) => count > 0);
}

/**
 * The filtered rows that have a value in each of the columns. A row is put down to its first missing column.
 * `remediesFor` says what can be done about a column that leaves no rows.
 */
export function completeRows(
  prepared: Prepared,
  names: readonly string[],
  remediesFor: (name: string) => Remedy[] = () => [],
): Sample {
  const { table } = prepared;
  const columns = [...new Set(names)].map((name) => usableColumn(table, name, prepared.rows));
  const notices = [...new Set([...prepared.notices, ...columns.flatMap((column) => column.notices)])];
  let { rows, dropped } = checked({ rows: prepared.rows, dropped: prepared.dropped, notices });
  for (const column of columns.filter(hasGaps)) {
    const keep =
      column.kind === 'category'
        ? (row: number) => column.codes[row] !== MISSING_CODE
        : (row: number) => !Number.isNaN(column.values[row]);
    const kept = rowsWhere(rows, keep);
    if (kept.length === rows.length) continue;
    const codes = missingCounts(column, rows);
    const lost = { reason: 'missing', subject: column.name, count: rows.length - kept.length } as const;
    dropped = [...dropped, codes.some(({ code }) => code !== '') ? { ...lost, codes } : lost];
    rows = kept;
  }
  const culprit = rows.length === 0 && costliestColumn(table, names, prepared.rows);
  if (!culprit) return { rows, dropped, notices };
  const message = t(
    '{0} is missing on {1} of {2} rows, and no row has a value in every column that is needed. Leave it out, or fill it.',
    quoted(culprit.name),
    formatCount(culprit.count),
    formatCount(prepared.rows.length),
  );
  refuse('no-rows', message, ...remediesFor(culprit.name));
}
