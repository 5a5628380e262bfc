import { t } from '@vscode/l10n';
import { sum } from '../../math/vectors';
import { summary } from '../../report/notice';
import {
  chartBlock,
  noticeSection,
  reportOf,
  tableBlock,
  type Block,
  type Report,
  type Series,
} from '../../report/report';
import { testIndependence } from '../../stats/contingency';
import { columnLabel, levelLabel, levelLabels, measureLabel } from '../../table/labels';
import { formatCount, formatFixed, formatP, formatPercent, formatRatio, formatValue } from '../../text/format';
import { equation, interval, pValue, sentences } from '../../text/phrases';
import { describeRowsUsed } from '../rows-used';
import type { CrosstabResult } from './compute';

const MOST_BARS = 40;
const MOST_SERIES = 10;

/** A table with margins. `cell` gets each count with its row's and its column's total. */
function withMargins(
  result: CrosstabResult,
  id: string,
  title: string,
  cell: (count: number, rowTotal: number, columnTotal: number) => string,
): Block {
  const { row, column, rowLevels, columnLevels, counts, rowTotals, columnTotals, weightTotal } = result;
  const line = (label: string, own: readonly number[], total: number): string[] => [
    label,
    ...own.map((count, j) => cell(count, total, columnTotals[j])),
    cell(total, total, weightTotal),
  ];
  return tableBlock(
    id,
    title,
    [`${row} \\ ${column}`, ...columnLevels, t('Total')],
    [...counts.map((own, i) => line(rowLevels[i], own, rowTotals[i])), line(t('Total'), columnTotals, weightTotal)],
  );
}

function testTable({ chiSquare, df, p, cramersV, fisherP }: CrosstabResult): Block {
  const rows = [
    [t("Pearson's chi-square"), formatFixed(chiSquare, 3), String(df), formatP(p)],
    [t("Cramér's V"), formatFixed(cramersV, 3), '', ''],
  ];
  if (fisherP !== undefined) rows.push([t("Fisher's exact test"), '', '', formatP(fisherP)]);
  return tableBlock('tests', t('Association'), [t('Measure'), t('Value'), t('df'), t('p')], rows, {
    notes: [
      t('The chi-square has no continuity correction.'),
      ...(Number.isNaN(fisherP) ? [t('The table is too large for an exact test.')] : []),
    ],
  });
}

function ratioTables({
  row,
  column,
  event = '',
  group = '',
  reference = '',
  risks,
  oddsRatio,
  riskRatio,
}: CrosstabResult): Block[] {
  if (!risks || !oddsRatio || !riskRatio) return [];
  const rows = (
    [
      [t('Odds ratio'), oddsRatio],
      [t('Risk ratio'), riskRatio],
    ] as const
  ).map(([name, { estimate, ciLow, ciHigh }]) => [name, formatRatio(estimate), interval(ciLow, ciHigh, formatRatio)]);
  const note = t(
    'Rows with {0} are compared with rows with {1}. The outcome is {2}, which {3} of the first group and {4} of the second have. Intervals are Wald intervals on the log scale.',
    equation(column, group),
    equation(column, reference),
    equation(row, event),
    formatPercent(risks[0]),
    formatPercent(risks[1]),
  );
  return [
    tableBlock('ratios', t('Odds ratio and risk ratio'), [t('Measure'), t('Value'), t('95% CI')], rows, {
      notes: [note],
    }),
  ];
}

function charts({ row, column, rowLevels, columnLevels, counts, columnTotals, weights }: CrosstabResult): Block[] {
  if (columnLevels.length > MOST_BARS || rowLevels.length > MOST_SERIES) return [];
  const series = (height: (count: number, j: number) => number): Series[] =>
    counts.map((own, i) => ({
      name: equation(row, rowLevels[i]),
      mark: 'bars' as const,
      x: own.map((_, j) => j),
      y: own.map(height),
    }));
  const x = { title: column, categories: columnLevels };
  return [
    chartBlock(
      'count-bars',
      t('Counts'),
      x,
      { title: weights ?? t('Rows'), min: 0, scale: 'whole' },
      series((count) => count),
    ),
    chartBlock(
      'share-bars',
      t('Shares within each column'),
      x,
      { title: t('Share'), min: 0, max: 1, scale: 'percent' },
      series((count, j) => count / columnTotals[j]),
      { bars: 'stacked' },
    ),
  ];
}

function labelled(result: CrosstabResult): CrosstabResult {
  const { labels, row, column, weights, event = '', group = '', reference = '' } = result;
  return {
    ...result,
    row: measureLabel(labels, row),
    column: measureLabel(labels, column),
    weights: weights && columnLabel(labels, weights),
    rowLevels: levelLabels(labels, row, result.rowLevels),
    columnLevels: levelLabels(labels, column, result.columnLevels),
    event: levelLabel(labels, row, event),
    group: levelLabel(labels, column, group),
    reference: levelLabel(labels, column, reference),
  };
}

const percentTables = (result: CrosstabResult): Block[] => [
  withMargins(result, 'row-percent', t('Percent of row'), (count, rowTotal) => formatPercent(count / rowTotal)),
  withMargins(result, 'column-percent', t('Percent of column'), (count, _, columnTotal) =>
    formatPercent(count / columnTotal),
  ),
  withMargins(result, 'total-percent', t('Percent of all'), (count) => formatPercent(count / result.weightTotal)),
];

function presentSurvey(
  result: CrosstabResult,
  { weighted, statistic, df, denominatorDf, p }: NonNullable<CrosstabResult['survey']>,
): Report {
  const { row, column } = result;
  const population = { ...result, ...testIndependence(weighted), counts: weighted, weightTotal: sum(weighted.flat()) };
  const verdict =
    !Number.isNaN(p) &&
    t(
      '{0} by {1}: Rao-Scott F {2} on {3} and {4} df, {5}.',
      row,
      column,
      formatFixed(statistic, 2),
      formatValue(df, 3),
      formatValue(denominatorDf, 3),
      pValue(p),
    );
  return reportOf(t('{0} by {1}', row, column), [
    noticeSection('notices', [
      summary(
        'association',
        sentences(verdict, describeRowsUsed(result), t('Counts are unweighted, and percentages are weighted.')),
      ),
      ...result.notices,
    ]),
    {
      id: 'counts',
      blocks: [
        withMargins(result, 'counts', t('Counts'), formatCount),
        ...percentTables(population),
        ...charts(population).slice(1),
      ],
    },
  ]);
}

export function presentCrosstab(named: CrosstabResult): Report {
  const result = labelled(named);
  if (result.survey) return presentSurvey(result, result.survey);
  const { row, column, rowLevels, columnLevels, expected, weights, weightTotal, chiSquare, df, p } = result;
  const verdict =
    df === 0
      ? ''
      : t('{0} by {1}: chi-square {2} on {3} df, {4}.', row, column, formatFixed(chiSquare, 2), df, pValue(p));
  const counted =
    weights === null
      ? ''
      : `${t('Each row counts {0} times.', weights)} ${t('The rows stand for {0} cases in all.', formatCount(weightTotal))}`;
  return reportOf(t('{0} by {1}', row, column), [
    noticeSection('notices', [
      summary('association', [verdict, describeRowsUsed(result), counted].join(' ').trim()),
      ...result.notices,
    ]),
    {
      id: 'counts',
      blocks: [
        withMargins(result, 'counts', t('Counts'), formatCount),
        testTable(result),
        ...ratioTables(result),
        ...charts(result),
      ],
    },
    {
      id: 'percentages',
      title: t('Percentages and expected counts'),
      blocks: [
        ...percentTables(result),
        tableBlock(
          'expected',
          t('Expected counts'),
          [`${row} \\ ${column}`, ...columnLevels],
          expected.map((own, i) => [rowLevels[i], ...own.map((count) => formatFixed(count, 1))]),
        ),
      ],
    },
  ]);
}
