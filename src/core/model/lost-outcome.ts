import { t } from '@vscode/l10n';
import type { Formula } from '../language/formula';
import { passes, type Prepared } from '../prepare/prepare';
import { costliestColumn } from '../prepare/sample';
import { refuse } from '../report/notice';
import { allRows, rowsWhere } from '../table/table';
import { formatCount } from '../text/format';
import { quoted } from '../text/phrases';
import { predictorRemedies } from './predictor-remedies';

/**
 * Refuses a sample that has only one outcome because of the rows that were dropped, and names what dropped them.
 * `hasAnother` tells the rows with a known outcome that the sample lacks. If there are none, nothing was lost.
 */
export function checkLostOutcome(
  prepared: Prepared,
  formula: Formula,
  needed: readonly string[],
  hasAnother: (row: number) => boolean,
): void {
  const { table } = prepared;
  const lost = rowsWhere(prepared.rows, hasAnother);
  const culprit = costliestColumn(table, needed, lost);
  if (culprit) {
    const message = t(
      '{0} is missing on {1} of the {2} rows with another value of {3}, so the rows in use all have the same outcome. Leave it out, or fill it.',
      quoted(culprit.name),
      formatCount(culprit.count),
      formatCount(lost.length),
      quoted(formula.outcome),
    );
    refuse('one-outcome', message, ...predictorRemedies(formula, culprit.name));
  }
  const filtered = lost.length === 0 ? rowsWhere(allRows(table.rowCount), hasAnother) : lost.subarray(0, 0);
  const [filter] = prepared.filters
    .map(({ condition, truth }) => ({ condition, count: rowsWhere(filtered, (row) => !passes(truth, row)).length }))
    .sort((a, b) => b.count - a.count);
  if (filter && filter.count > 0)
    refuse(
      'one-outcome',
      t(
        'The filter {0} drops the rows with another value of {1}, so the rows in use all have the same outcome. Loosen it.',
        quoted(filter.condition),
        quoted(formula.outcome),
      ),
    );
}
