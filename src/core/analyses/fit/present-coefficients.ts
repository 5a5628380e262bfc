import { t } from '@vscode/l10n';
import { INTERCEPT } from '../../model/coding/columns';
import { fullName } from '../../model/parameter-names';
import { type Block, chartBlock, guide, tableBlock } from '../../report/report';
import { formatNumber, formatRatio, formatValue } from '../../text/format';
import { interval } from '../../text/phrases';
import { describeRowsUsed } from '../rows-used';
import { describeCoding, describeInference } from './methods-text';
import { estimateCells, estimateHeadings } from './present-inference';
import type { Coefficient, FitResult } from './result';

const MOST_FOREST_ROWS = 40;

export function rescalingNotes({ steps }: FitResult): string[] {
  return steps.flatMap((step) =>
    step.kind === 'rescale' ? [t('{0} is measured per {1}.', step.column, formatValue(step.per))] : [],
  );
}

export function coefficientTables(result: FitResult): Block[] {
  const { coefficients, thresholds, infiniteTerms, lambda, status } = result;
  const hasErrors = status !== 'not-converged' && lambda === undefined;
  const hasZ = result.interval === 'wald';
  const row = (coefficient: Coefficient, withRatio: boolean): string[] => {
    const { estimate, oddsRatio, oddsRatioLow, oddsRatioHigh } = coefficient;
    const cells = hasErrors ? estimateCells(coefficient, hasZ) : [formatNumber(estimate, 6)];
    if (infiniteTerms.includes(fullName(coefficient))) cells[0] = t('not finite');
    return [
      fullName(coefficient),
      ...cells,
      ...(withRatio
        ? [formatRatio(oddsRatio), ...(hasErrors ? [interval(oddsRatioLow, oddsRatioHigh, formatRatio)] : [])]
        : []),
    ];
  };
  const headings = [t('Term'), ...(hasErrors ? estimateHeadings(t('Estimate'), hasZ) : [t('Estimate')])];
  const notes = [
    [describeCoding(result), ...rescalingNotes(result), describeInference(result), describeRowsUsed(result)].join(' '),
  ];
  return [
    tableBlock(
      'coefficients',
      t('Coefficients'),
      [...headings, t('Odds ratio'), ...(hasErrors ? [t('95% CI')] : [])],
      coefficients.map((coefficient) => row(coefficient, true)),
      { notes },
    ),
    ...(thresholds
      ? [
          tableBlock(
            'thresholds',
            t('Thresholds'),
            headings,
            thresholds.map((threshold) => row(threshold, false)),
          ),
        ]
      : []),
  ];
}

export function forestPlot({ coefficients }: FitResult): Block[] {
  const drawable = coefficients.filter(
    ({ term, oddsRatioLow, oddsRatioHigh }) => term !== INTERCEPT && oddsRatioLow > 0 && Number.isFinite(oddsRatioHigh),
  );
  const shown = drawable.slice(0, MOST_FOREST_ROWS);
  if (shown.length === 0) return [];
  const intervals = {
    name: t('Odds ratio'),
    mark: 'interval' as const,
    x: shown.map((row) => row.oddsRatio),
    y: shown.map((_, at) => at),
    low: shown.map((row) => row.oddsRatioLow),
    high: shown.map((row) => row.oddsRatioHigh),
  };
  return [
    chartBlock(
      'forest',
      t('Odds ratios with 95% intervals'),
      { title: t('Odds ratio'), scale: 'log' },
      { title: t('Term'), categories: shown.map(fullName) },
      [intervals, guide(t('No effect'), [1, 1], [-0.5, shown.length - 0.5])],
      { notes: drawable.length > shown.length ? [t('The first {0} terms.', shown.length)] : [] },
    ),
  ];
}
