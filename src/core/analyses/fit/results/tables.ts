import { t } from '@vscode/l10n';
import type { Estimate } from '../../../model/inference/wald';
import { fullName } from '../../../model/parameter-names';
import { type Block, tableBlock } from '../../../report/report';
import { ABSENT, formatCount, formatNumber, formatP, formatRatio } from '../../../text/format';
import { equation, interval } from '../../../text/phrases';
import { countAndShare } from '../../describe/present';
import type { FitBasis } from '../estimates';
import { describeCoding, describeInference } from '../methods-text';
import { type Characteristic, type PaperRow, type PaperTables, paperTables } from '../paper-tables';
import { rescalingNotes } from './coefficients';
import { inView, type Result } from './result';

function characteristicRows(characteristic: Characteristic, totals: readonly number[]): string[][] {
  const three = (value: number): string => formatNumber(value, 3);
  const rows =
    characteristic.kind === 'category'
      ? characteristic.levels.map(({ level, counts }) => [
          level,
          ...counts.map((count, at) => countAndShare(count, totals[at] - characteristic.missing[at])),
        ])
      : [
          [t('Mean (SD)'), ...characteristic.summaries.map(({ mean, std }) => `${three(mean)} (${three(std)})`)],
          [
            t('Median (IQR)'),
            ...characteristic.summaries.map(
              ({ median, q25, q75 }) => `${three(median)} (${interval(q25, q75, three)})`,
            ),
          ],
        ];
  if (characteristic.missing[0] > 0) rows.push([t('Missing'), ...characteristic.missing.map(formatCount)]);
  return rows.map((row, at) => [at === 0 ? characteristic.name : '', ...row]);
}

function ratioCells(estimate: Estimate | undefined, isReference: boolean): string[] {
  if (isReference) return [t('1 (reference)'), ''];
  if (!estimate || Number.isNaN(estimate.estimate)) return [ABSENT, ABSENT];
  return [
    `${formatRatio(Math.exp(estimate.estimate))} (${interval(Math.exp(estimate.ciLow), Math.exp(estimate.ciHigh), formatRatio)})`,
    formatP(estimate.p),
  ];
}

function oddsRatioRow(row: PaperRow, previous: PaperRow | undefined): string[] {
  const { label, isReference, cases, events, crude, adjusted } = row;
  const counts =
    cases === undefined
      ? ''
      : events === undefined
        ? formatCount(cases)
        : `${formatCount(events)}/${formatCount(cases)}`;
  return [
    previous && fullName(previous) === fullName(row) ? '' : fullName(row),
    label,
    counts,
    ...ratioCells(crude, isReference),
    ...ratioCells(adjusted, isReference),
  ];
}

function paperBlocks(
  { totals, characteristics, rows }: PaperTables,
  { outcome, levels, family }: FitBasis,
  notes: string[],
): Block[] {
  const groups = [t('All'), ...levels.map((level) => equation(outcome, level))].map(
    (name, at) => `${name} (n = ${formatCount(totals[at])})`,
  );
  return [
    tableBlock(
      'table-1',
      t('Table 1. Predictors by {0}', outcome),
      [t('Predictor'), '', ...groups],
      characteristics.flatMap((characteristic) => characteristicRows(characteristic, totals)),
      {
        labelColumns: 2,
        notes: [
          t('All filtered rows with a known outcome. Categories show n (%), of the rows where the predictor is known.'),
        ],
      },
    ),
    tableBlock(
      'table-2',
      t('Table 2. Crude and adjusted odds ratios'),
      [
        t('Predictor'),
        '',
        family === 'binary' ? t('Events/N') : t('N'),
        t('Crude OR (95% CI)'),
        t('p'),
        t('Adjusted OR (95% CI)'),
        t('p'),
      ],
      rows.map((row, at) => oddsRatioRow(row, rows[at - 1])),
      {
        labelColumns: 2,
        notes: [t('Crude ratios come from each predictor alone, on the same rows as the adjusted ones.'), ...notes],
      },
    ),
  ];
}

export const tablesResult: Result<{ tables: PaperTables }> = {
  views: inView('effects'),
  optional: 'tables',
  compute: async ({ fit, inference, kept }) =>
    fit.inverseInformation && { tables: await kept('tables', (job) => paperTables(job, fit, inference.estimates)) },
  present(result) {
    const notes = [describeCoding(result), ...rescalingNotes(result), describeInference(result)];
    return result.tables ? [{ id: 'tables', blocks: paperBlocks(result.tables, result, notes) }] : [];
  },
};
