import { t } from '@vscode/l10n';
import { sharedInts } from '../parallel/job';
import type { Remedy } from '../report/notice';
import { rowsWhere } from '../table/table';
import { shorten } from '../text/format';
import { quoted } from '../text/phrases';

export type UnscoredReason = 'stray' | 'filter' | 'missing' | 'unseen-level' | 'unseen-combination' | 'undefined';

export interface Unscored {
  reason: UnscoredReason;
  /** The column, term or condition. */
  subject: string;
  count: number;
}

export function describeUnscored({ reason, subject }: Pick<Unscored, 'reason' | 'subject'>): string {
  return {
    stray: t('Unreadable cell in {0}', subject),
    filter: t('Excluded by the filter {0}', subject),
    missing: t('Missing value in {0}', subject),
    'unseen-level': t('Level not seen in training in {0}', subject),
    'unseen-combination': t('Combination not seen in training in {0}', subject),
    undefined: t('No finite value for {0}', subject),
  }[reason];
}

/** The rows still in play, and for each of the others the first reason why it is not. */
export class Verdicts {
  readonly unscored: Unscored[] = [];
  readonly notes = [''];
  /** Each row's index into `notes`. */
  readonly noteOf: Int32Array;

  constructor(
    rowCount: number,
    public rows: Int32Array,
  ) {
    this.noteOf = sharedInts(rowCount);
  }

  /** `cell` gives the text to quote in a rejected row's note. */
  reject(
    reason: UnscoredReason,
    subject: string,
    isRejected: (row: number, position: number) => boolean,
    cell?: (row: number) => string,
  ): void {
    const before = this.rows.length;
    const lead = describeUnscored({ reason, subject });
    const codes = new Map<string, number>();
    this.rows = rowsWhere(this.rows, (row, at) => {
      if (!isRejected(row, at)) return true;
      const text = cell ? `${lead}: ${shorten(cell(row))}` : lead;
      if (!codes.has(text)) codes.set(text, this.notes.push(text) - 1);
      this.noteOf[row] = codes.get(text) ?? 0;
      return false;
    });
    if (this.rows.length < before) this.unscored.push({ reason, subject, count: before - this.rows.length });
  }
}

/** A filter that chose the training rows, such as a range of years, need not apply to the rows that are scored. */
export function filterRemedies(unscored: readonly Unscored[]): Remedy[] {
  return unscored
    .filter(({ reason }) => reason === 'filter')
    .map(({ subject: condition }) => ({
      label: t('Apply {0} to training only', quoted(condition)),
      edit: { kind: 'training-filter', condition },
    }));
}
