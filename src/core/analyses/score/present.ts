import { t } from '@vscode/l10n';
import { summary } from '../../report/notice';
import { noticeSection, reportOf, tableBlock, type Report } from '../../report/report';
import { describeUnscored } from '../../scoring/verdicts';
import { classLabels, columnLabel } from '../../table/labels';
import { formatCount, formatFixed } from '../../text/format';
import { detailBlocks } from '../fit/present-deciles';
import { classificationTable, confusionTable, rocChart, scoresTable } from '../fit/present-performance';
import { LARGE_DRIFT, LEAST_DRIFT_ROWS, type ScoreResult } from './compute';

export function presentScore(result: ScoreResult): Report {
  const { rowsRead, rowsScored, unscored, drift, labels, threshold, metrics, notices } = result;
  const size = (psi: number): string =>
    Number.isNaN(psi) || rowsRead < LEAST_DRIFT_ROWS
      ? ''
      : psi > LARGE_DRIFT
        ? t('large')
        : psi > 0.1
          ? t('moderate')
          : t('small');
  const tables = [
    tableBlock(
      'unscored',
      t('Rows not scored'),
      [t('Reason'), t('Rows')],
      unscored.map((own) => [describeUnscored(own), formatCount(own.count)]),
    ),
    tableBlock(
      'drift',
      t('Drift from the training data'),
      [t('Column'), t('PSI'), t('Shift')],
      drift.map(({ column, psi }) => [columnLabel(labels, column), formatFixed(psi, 3), size(psi)]),
      {
        notes: [
          t('The population stability index, on training deciles or levels. It is noisy below a few hundred rows.'),
        ],
      },
    ),
  ];
  const set = metrics && { id: 'scored', label: t('Scored rows'), performance: metrics };
  return reportOf(t('Scoring'), [
    noticeSection('notices', [
      summary('scored', t('{0} of {1} rows were scored.', formatCount(rowsScored), formatCount(rowsRead))),
      ...notices,
    ]),
    { id: 'tables', blocks: tables.filter(({ rows }) => rows.length > 0) },
    set && {
      id: 'metrics',
      title: t('Against the outcomes in the file'),
      blocks: [
        classificationTable([set], threshold),
        scoresTable([set]),
        confusionTable(set, classLabels(result)),
        ...(metrics.roc ? [rocChart([set])] : []),
        ...detailBlocks(set),
      ],
    },
  ]);
}
