import { t } from '@vscode/l10n';
import { type Notice, refuse } from '../report/notice';
import { hasGaps, MISSING_CODE, rowsWhere, usableColumn } from '../table/table';
import { formatCount } from '../text/format';
import { listed, quoted } from '../text/phrases';
import type { Dropped, Prepared } from './prepare';

/** The rows that an analysis uses, with an account of all the others. */
export interface Sample {
  rows: Int32Array;
  dropped: Dropped[];
  notices: Notice[];
}

export function describeDropped({ reason, subject, count }: Dropped): string {
  const rows = formatCount(count);
  if (reason === 'filter') return t('{0} by the filter {1}', rows, quoted(subject));
  if (reason === 'missing') return t('{0} with {1} missing', rows, quoted(subject));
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
      'No rows are left. Dropped: {0}. Loosen the filters, or leave out a column with many missing cells.',
      listed(sample.dropped.map(describeDropped)),
    ),
  );
}

/** The filtered rows that have a value in each of the columns. A row is put down to its first missing column. */
export function completeRows(prepared: Prepared, names: readonly string[]): Sample {
  const columns = [...new Set(names)].map((name) => usableColumn(prepared.table, name, prepared.rows));
  const notices = [...new Set([...prepared.notices, ...columns.flatMap((column) => column.notices)])];
  let sample = checked({ rows: prepared.rows, dropped: prepared.dropped, notices });
  for (const column of columns.filter(hasGaps)) {
    const keep =
      column.kind === 'category'
        ? (row: number) => column.codes[row] !== MISSING_CODE
        : (row: number) => !Number.isNaN(column.values[row]);
    sample = narrow(sample, 'missing', column.name, keep);
  }
  return sample;
}
