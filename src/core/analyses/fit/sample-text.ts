import { t } from '@vscode/l10n';
import { sum } from '../../math/vectors';
import { conditionInWords } from '../../model/coding/term-labels';
import type { Dropped } from '../../prepare/prepare';
import { countColumns } from '../../spec/roles';
import { weighingsIn } from '../../spec/steps';
import { columnLabel } from '../../table/labels';
import { formatCount, formatPercent } from '../../text/format';
import { inProse, listed } from '../../text/phrases';
import type { FitBasis } from './estimates';

/** The rows that were excluded and analysed, as a methods paragraph tells them. */
export function describeSample({
  rowsRead,
  rowsUsed,
  dropped,
  labels,
  events,
  weightTotal,
  steps,
  imputed,
  spec: { design },
}: FitBasis): (string | false)[] {
  const total = (reason: Dropped['reason']): number =>
    sum(dropped.filter((own) => own.reason === reason).map(({ count }) => count));
  const subjects = (reason: Dropped['reason']): string[] =>
    dropped.filter((own) => own.reason === reason).map(({ subject }) => subject);
  const reasons = [
    total('filter') > 0 &&
      t(
        '{0} that did not meet the inclusion criteria ({1})',
        formatCount(total('filter')),
        subjects('filter')
          .map((own) => conditionInWords(labels, own))
          .join('; '),
      ),
    total('missing') > 0 &&
      t(
        '{0} with missing values ({1})',
        formatCount(total('missing')),
        listed(
          subjects('missing').map((name) => columnLabel(labels, name)),
          Infinity,
        ),
      ),
    total('zero-weight') > 0 && t('{0} with a weight of zero', formatCount(total('zero-weight'))),
  ].filter((reason) => reason !== false);
  const analysed = rowsUsed + total('held-out');
  return [
    reasons.length === 0
      ? weighingsIn(steps).length > 0 || imputed
        ? t('All {0} records were analysed.', formatCount(analysed))
        : t('All {0} records were complete and were analysed.', formatCount(analysed))
      : t(
          'Of {0} records, we excluded {1}, leaving {2} for analysis.',
          formatCount(rowsRead),
          inProse(reasons),
          formatCount(analysed),
        ),
    analysed > rowsUsed && t('The training set had {0} records.', formatCount(rowsUsed)),
    countColumns(design).length > 0 && t('The rows stand for {0} cases in all.', formatCount(weightTotal)),
    events !== undefined &&
      t('The event occurred in {0} of them ({1}).', formatCount(events), formatPercent(events / weightTotal)),
  ];
}
