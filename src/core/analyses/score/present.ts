import { t } from '@vscode/l10n';
import { version } from '../../../../package.json';
import { summary } from '../../report/notice';
import { noticeSection, reportOf, tableBlock, type Report } from '../../report/report';
import { describeUnscored } from '../../scoring/verdicts';
import { classLabels, columnLabel } from '../../table/labels';
import { formatCount, formatFixed } from '../../text/format';
import { sentences } from '../../text/phrases';
import { calibrationChart, decisionChart, describeCalibration } from '../fit/present-calibration';
import { detailBlocks } from '../fit/present-deciles';
import { classificationTable, confusionTable, intervalsTable, rocChart, scoresTable } from '../fit/present-performance';
import { markerBlocks } from '../fit/present-rocs';
import { bandsTable, scoresChart } from '../points/present-scorecard';
import { LARGE_DRIFT, LEAST_DRIFT_ROWS, type ScoreResult } from './compute';

export function presentScore(result: ScoreResult): Report {
  const {
    rowsRead,
    rowsScored,
    unscored,
    drift,
    labels,
    threshold,
    metrics,
    markers,
    scoreBands,
    scoreDrift,
    notices,
  } = result;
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
      [
        ...(scoreDrift === undefined ? [] : [{ name: t('Score'), psi: scoreDrift }]),
        ...drift.map(({ column, psi }) => ({ name: columnLabel(labels, column), psi })),
      ].map(({ name, psi }) => [name, formatFixed(psi, 3), size(psi)]),
      {
        notes: [
          t('The population stability index, on training deciles or levels. It is noisy below a few hundred rows.'),
        ],
      },
    ),
  ];
  const set = metrics && { id: 'scored', label: t('Scored rows'), performance: metrics };
  const methods = sentences(
    t('The model {0} was applied unchanged to {1} new records.', result.formula, formatCount(rowsScored)),
    metrics?.roc && describeCalibration(),
    t('Analyses were done in Logit Lab, version {0}.', version),
  );
  return reportOf(metrics ? t('External validation') : t('Scoring'), [
    noticeSection('notices', [
      summary('scored', t('{0} of {1} rows were scored.', formatCount(rowsScored), formatCount(rowsRead))),
      ...notices,
    ]),
    { id: 'tables', blocks: tables.filter(({ rows }) => rows.length > 0) },
    set && {
      id: 'metrics',
      title: t('Against the outcomes in the file'),
      blocks: [
        ...(metrics.roc ? [intervalsTable([set], threshold)] : []),
        classificationTable([set], threshold),
        scoresTable([set], !!scoreBands),
        confusionTable(set, classLabels(result)),
        ...(metrics.roc
          ? [
              rocChart([set]),
              calibrationChart('calibration', t('Calibration'), [set]),
              decisionChart('decision', t('Decision curve'), [set]),
            ]
          : []),
        ...detailBlocks(set),
        ...(markers ? markerBlocks(labels, set.label, markers, []) : []),
        ...(scoreBands ? [bandsTable('scored', set.label, scoreBands), scoresChart(set.label, scoreBands)] : []),
      ],
    },
    set && { ...noticeSection('methods', [summary('methods', methods)]), title: t('Methods'), folded: true },
  ]);
}
