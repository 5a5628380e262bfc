import { t } from '@vscode/l10n';
import { summary } from '../../report/notice';
import { chartBlock, noticeSection, reportOf, tableBlock, type Block, type Report } from '../../report/report';
import { columnLabel, labelEntry, levelLabel, measureLabel } from '../../table/labels';
import { isIdLike } from '../../table/levels';
import { placeHeading } from '../../table/places';
import { formatDate } from '../../table/table';
import { ABSENT, formatCount, formatFixed, formatValue, shorten } from '../../text/format';
import { equation, listed } from '../../text/phrases';
import { baselineTable, countAndShare } from '../baseline/present';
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

function overallTables(
  { columns, dateColumns, textColumns, strayCells, missingCodes, origin }: DescribeResult,
  notes: string[],
): Block[] {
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
      { notes },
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
      [t('Column'), t('Cell'), placeHeading(origin)],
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

function histogram({ name, histogram: { start, width, counts } }: NumberDescription, id: string): Block {
  const x = counts.map((_, bin) => Number((start + (bin + 0.5) * width).toPrecision(12)));
  return chartBlock(
    `histogram:${id}`,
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

function levelBars({ name, levels, distinct }: TextDescription, id: string): Block {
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
    `levels:${id}`,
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

function labelled(result: DescribeResult): DescribeResult {
  const { labels, by, groups, correlations, strayCells, missingCodes } = result;
  const renamed = <Own extends { name: string }>(own: Own): Own => ({ ...own, name: measureLabel(labels, own.name) });
  const ofColumn = <Own extends { column: string }>(own: Own): Own => ({
    ...own,
    column: columnLabel(labels, own.column),
  });
  return {
    ...result,
    columns: result.columns.map(renamed),
    dateColumns: result.dateColumns.map(renamed),
    textColumns: result.textColumns.map((column) => ({
      ...renamed(column),
      levels: column.levels.map(({ level, count }) => ({ level: levelLabel(labels, column.name, level), count })),
    })),
    strayCells: strayCells.map(ofColumn),
    missingCodes: missingCodes.map(ofColumn),
    by: by && measureLabel(labels, by),
    groups: groups?.map((group) => ({ ...group, level: levelLabel(labels, by ?? '', group.level) })),
    correlations: correlations && {
      ...correlations,
      names: correlations.names.map((name) => columnLabel(labels, name)),
    },
  };
}

/** What the codes of number columns stand for, which their means and histograms do not show. */
function codeNotes({ labels, columns }: DescribeResult): string[] {
  return columns.flatMap(({ name }) => {
    const codes = labelEntry(labels, name)?.codes.map(({ code, label }) => equation(code, label)) ?? [];
    return codes.length > 0 ? t('{0}: {1}', columnLabel(labels, name), listed(codes, 20)) : [];
  });
}

function tableOne({ baseline, labels, by, groups = [], summary: how }: DescribeResult): Block[] {
  if (!baseline) return [];
  return [
    baselineTable(baseline, {
      id: 'table-1',
      title:
        by === undefined
          ? t('Characteristics of the sample')
          : t('Characteristics of the sample, by {0}', columnLabel(labels, by)),
      groups: groups.map(({ level }) => levelLabel(labels, by ?? '', level)),
      labels,
      summary: how,
      notes: [],
    }),
  ];
}

export function presentDescription(named: DescribeResult): Report {
  const result = labelled(named);
  const { columns, dateColumns, textColumns, correlations, rowsRead, dropped } = result;
  const size = t(
    'The data has {0} rows and {1} columns.',
    formatCount(rowsRead),
    formatCount(columns.length + dateColumns.length + textColumns.length),
  );
  const charts = [
    ...columns.flatMap((own, at) => (own.count > 0 ? histogram(own, named.columns[at].name) : [])),
    ...textColumns.flatMap((own, at) =>
      own.count > 0 && !isIdLike(own.distinct, own.count) ? levelBars(own, named.textColumns[at].name) : [],
    ),
  ];
  return reportOf(t('Description of the columns'), [
    noticeSection('notices', [
      summary('size', dropped.length > 0 ? `${size} ${describeRowsUsed(result)}` : size),
      ...result.notices,
    ]),
    {
      id: 'tables',
      blocks: [
        ...tableOne(named),
        ...overallTables(result, codeNotes(named)),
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
