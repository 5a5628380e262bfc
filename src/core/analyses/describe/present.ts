import { t } from '@vscode/l10n';
import { summary } from '../../report/notice';
import { type Block, chartBlock, noticeSection, type Report, reportOf, tableBlock } from '../../report/report';
import { isIdLike } from '../../table/levels';
import { formatDate } from '../../table/table';
import { ABSENT, formatCount, formatFixed, formatPercent, formatValue, shorten } from '../../text/format';
import { listed } from '../../text/phrases';
import { describeRowsUsed } from '../rows-used';
import type { DescribeResult, NumberDescription, TextDescription } from './compute';

const MOST_CHARTS = 240;

const numberHeadings = (): string[] => [
  t('Count'),
  t('Missing'),
  t('Mean'),
  t('Std. dev.'),
  t('Min'),
  t('25%'),
  t('Median'),
  t('75%'),
  t('Max'),
];

function numberCells({ count, missing, mean, std, min, q25, median, q75, max }: NumberDescription): string[] {
  return [
    formatCount(count),
    formatCount(missing),
    ...[mean, std, min, q25, median, q75, max].map((value) => formatValue(value)),
  ];
}

export const countAndShare = (count: number, total: number): string =>
  `${formatCount(count)} (${formatPercent(count / total)})`;

function overallTables({ columns, dateColumns, textColumns, strayCells, missingCodes }: DescribeResult): Block[] {
  // Where every missing cell is blank, the counts above say it all.
  const codes = missingCodes.some(({ code }) => code !== '') ? missingCodes : [];
  const date = (days: number): string => (Number.isNaN(days) ? ABSENT : formatDate(days));
  const commonest = ({ levels }: TextDescription): string =>
    listed(
      levels
        .toSorted((a, b) => b.count - a.count)
        .slice(0, 4)
        .map(({ level, count }) => `${shorten(level, 24)} (${formatCount(count)})`),
    );
  return [
    tableBlock(
      'numbers',
      t('Number columns'),
      [t('Column'), ...numberHeadings()],
      columns.map((column) => [column.name, ...numberCells(column)]),
    ),
    tableBlock(
      'categories',
      t('Category columns'),
      [t('Column'), t('Commonest levels'), t('Count'), t('Missing'), t('Levels')],
      textColumns.map((column) => [
        column.name,
        commonest(column),
        ...[column.count, column.missing, column.distinct].map(formatCount),
      ]),
      { labelColumns: 2 },
    ),
    tableBlock(
      'dates',
      t('Date columns'),
      [t('Column'), t('Count'), t('Missing'), t('Earliest'), t('Median'), t('Latest')],
      dateColumns.map(({ name, count, missing, min, median, max }) => [
        name,
        formatCount(count),
        formatCount(missing),
        date(min),
        date(Math.floor(median)),
        date(max),
      ]),
    ),
    tableBlock(
      'missing-codes',
      t('Cells counted as missing'),
      [t('Column'), t('Cell'), t('Count')],
      codes.map(({ column, code, count }) => [column, code === '' ? t('blank') : code, formatCount(count)]),
      { labelColumns: 2 },
    ),
    tableBlock(
      'strays',
      t('Stray cells'),
      [t('Column'), t('Cell'), t('Line')],
      strayCells.map(({ column, cell, line }) => [column, shorten(cell), String(line)]),
      { labelColumns: 2, notes: [t('These count as missing above. At most 20 are listed for each column.')] },
    ),
  ].filter(({ rows }) => rows.length > 0);
}

function groupTables({ by, groups, columns, textColumns }: DescribeResult): Block[] {
  if (by === undefined || !groups) return [];
  const numberRows = columns.flatMap(({ name }, at) =>
    name === by
      ? []
      : groups.map((group, index) => [index === 0 ? name : '', group.level, ...numberCells(group.columns[at])]),
  );
  const levelRows = textColumns.flatMap(({ name, levels, distinct, count }, at) =>
    name === by || isIdLike(distinct, count)
      ? []
      : levels.map(({ level }, index) => [
          index === 0 ? name : '',
          level,
          ...groups.map(({ textColumns: own }) => countAndShare(own[at].levels[index].count, own[at].count)),
        ]),
  );
  return [
    tableBlock('numbers-by', t('Numbers by {0}', by), [t('Column'), by, ...numberHeadings()], numberRows, {
      labelColumns: 2,
    }),
    tableBlock(
      'categories-by',
      t('Categories by {0}', by),
      [t('Column'), t('Level'), ...groups.map(({ level, rows }) => `${level} (n = ${formatCount(rows)})`)],
      levelRows,
      { labelColumns: 2 },
    ),
  ].filter(({ rows }) => rows.length > 0);
}

function correlationTable({ names, matrix }: NonNullable<DescribeResult['correlations']>): Block {
  return tableBlock(
    'correlations',
    t('Correlations'),
    ['', ...names],
    matrix.map((row, at) => [names[at], ...row.map((r) => formatFixed(r, 2))]),
    {
      shades: matrix.map((row, i) => row.map((r, j) => (i === j ? 0 : Math.abs(r) || 0))),
      notes: [t("Pearson's r, each on the rows that have both values.")],
    },
  );
}

function histogram({ name, histogram: { start, width, counts } }: NumberDescription): Block {
  const x = counts.map((_, bin) => Number((start + (bin + 0.5) * width).toPrecision(12)));
  return chartBlock(
    `histogram:${name}`,
    name,
    {
      title: name,
      min: start,
      max: start + counts.length * width,
      scale: width === 1 && start % 1 !== 0 ? 'whole' : undefined,
    },
    { title: t('Rows'), min: 0, scale: 'whole' },
    [{ name: t('Rows'), mark: 'bars', x, y: counts }],
    { bars: 'touching', size: 'small' },
  );
}

function levelBars({ name, levels, distinct }: TextDescription): Block {
  const series = [
    {
      name: t('Rows'),
      mark: 'bars' as const,
      colour: 2,
      x: levels.map(({ count }) => count),
      y: levels.map((_, at) => at),
    },
  ];
  return chartBlock(
    `levels:${name}`,
    name,
    { title: t('Rows'), min: 0, scale: 'whole' },
    { title: name, categories: levels.map(({ level }) => level) },
    series,
    {
      size: 'small',
      notes:
        distinct > levels.length ? [t('The commonest {0} of {1} levels.', levels.length, formatCount(distinct))] : [],
    },
  );
}

export function presentDescription(result: DescribeResult): Report {
  const { columns, dateColumns, textColumns, correlations, rowsRead, dropped } = result;
  const size = t(
    'The data has {0} rows and {1} columns.',
    formatCount(rowsRead),
    formatCount(columns.length + dateColumns.length + textColumns.length),
  );
  const charts = [
    ...columns.filter(({ count }) => count > 0).map(histogram),
    ...textColumns.filter(({ distinct, count }) => count > 0 && !isIdLike(distinct, count)).map(levelBars),
  ];
  return reportOf(t('Description of the columns'), [
    noticeSection('notices', [
      summary('size', dropped.length > 0 ? `${size} ${describeRowsUsed(result)}` : size),
      ...result.notices,
    ]),
    {
      id: 'tables',
      blocks: [
        ...overallTables(result),
        ...groupTables(result),
        ...(correlations ? [correlationTable(correlations)] : []),
      ],
    },
    {
      id: 'distributions',
      title:
        charts.length > MOST_CHARTS ? t('Distributions of the first {0} columns', MOST_CHARTS) : t('Distributions'),
      blocks: charts.slice(0, MOST_CHARTS),
    },
  ]);
}
