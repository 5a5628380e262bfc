import { t } from '@vscode/l10n';
import type { Estimate } from '../../model/inference/wald';
import { type Block, tableBlock } from '../../report/report';
import { ABSENT, formatCount, formatNumber, formatP, formatRatio } from '../../text/format';
import { equation, interval } from '../../text/phrases';
import { countAndShare } from '../describe/present';
import { fullName } from '../../model/parameter-names';
import type { FitResult, PaperRow, PaperTables, Profile } from './result';

function profileRows(profile: Profile, totals: readonly number[]): string[][] {
  const three = (value: number): string => formatNumber(value, 3);
  const rows =
    profile.kind === 'category'
      ? profile.levels.map(({ level, counts }) => [
          level,
          ...counts.map((count, at) => countAndShare(count, totals[at] - profile.missing[at])),
        ])
      : [
          [t('Mean (SD)'), ...profile.summaries.map(({ mean, std }) => `${three(mean)} (${three(std)})`)],
          [
            t('Median (IQR)'),
            ...profile.summaries.map(({ median, q25, q75 }) => `${three(median)} (${interval(q25, q75, three)})`),
          ],
        ];
  if (profile.missing[0] > 0) rows.push([t('Missing'), ...profile.missing.map(formatCount)]);
  return rows.map((row, at) => [at === 0 ? profile.name : '', ...row]);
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

export function paperBlocks(
  { totals, profiles, rows }: PaperTables,
  { outcome, levels, family }: FitResult,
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
      profiles.flatMap((profile) => profileRows(profile, totals)),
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
