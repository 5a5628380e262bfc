import { t } from '@vscode/l10n';
import { labelOfTerm, parameterLabel } from '../../../model/coding/term-labels';
import type { Estimate } from '../../../model/inference/wald';
import { fullName } from '../../../model/parameter-names';
import { tableBlock, type Block } from '../../../report/report';
import { classEquations, columnLabel, levelLabel, measureLabel, type Labels } from '../../../table/labels';
import { ABSENT, formatCount, formatNumber, formatP, formatRatio } from '../../../text/format';
import { interval } from '../../../text/phrases';
import { countAndShare } from '../../describe/present';
import type { FitBasis } from '../estimates';
import { describeCoding, describeInference } from '../methods-text';
import { paperTables, type Characteristic, type PaperRow, type PaperTables } from '../paper-tables';
import { rescalingNotes } from './coefficients';
import { inView, type Result } from './result';

function characteristicRows(characteristic: Characteristic, totals: readonly number[], labels: Labels): string[][] {
  const three = (value: number): string => formatNumber(value, 3);
  const rows =
    characteristic.kind === 'category'
      ? characteristic.levels.map(({ level, counts }) => [
          levelLabel(labels, characteristic.name, level),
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
  return rows.map((row, at) => [at === 0 ? measureLabel(labels, characteristic.name) : '', ...row]);
}

function ratioCells(estimate: Estimate | undefined, isReference: boolean): string[] {
  if (isReference) return [t('1 (reference)'), ''];
  if (!estimate || Number.isNaN(estimate.estimate)) return [ABSENT, ABSENT];
  return [
    `${formatRatio(Math.exp(estimate.estimate))} (${interval(Math.exp(estimate.ciLow), Math.exp(estimate.ciHigh), formatRatio)})`,
    formatP(estimate.p),
  ];
}

function oddsRatioRow(row: PaperRow, previous: PaperRow | undefined, basis: FitBasis): string[] {
  const { label, isReference, cases, events, crude, adjusted } = row;
  const counts =
    cases === undefined
      ? ''
      : events === undefined
        ? formatCount(cases)
        : `${formatCount(events)}/${formatCount(cases)}`;
  return [
    previous && fullName(previous) === fullName(row) ? '' : parameterLabel(basis, row),
    cases === undefined ? labelOfTerm(basis.labels, label) : levelLabel(basis.labels, row.term, label),
    counts,
    ...ratioCells(crude, isReference),
    ...ratioCells(adjusted, isReference),
  ];
}

function paperBlocks({ totals, characteristics, rows }: PaperTables, basis: FitBasis, notes: string[]): Block[] {
  const { outcome, family, labels } = basis;
  const groups = [t('All'), ...classEquations(basis)].map((name, at) => `${name} (n = ${formatCount(totals[at])})`);
  return [
    tableBlock(
      'table-1',
      t('Table 1. Predictors by {0}', columnLabel(labels, outcome)),
      [t('Predictor'), '', ...groups],
      characteristics.flatMap((characteristic) => characteristicRows(characteristic, totals, labels)),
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
      rows.map((row, at) => oddsRatioRow(row, rows[at - 1], basis)),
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
