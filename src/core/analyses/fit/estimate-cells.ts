import { t } from '@vscode/l10n';
import type { ChiSquareTest, Estimate } from '../../model/inference/wald';
import { estimateFigure, limitsFigure, type Cell } from '../../report/figures';
import { formatCount, formatFixed, formatP, formatValue } from '../../text/format';

/** A profile p-value does not come from z, so `hasZ` is false beside one. */
export const estimateHeadings = (first: string, estimates: readonly Estimate[], hasZ = true): string[] => [
  first,
  t('Std. error'),
  ...(hasZ ? [estimates.every(({ df }) => df === undefined) ? t('z') : 't'] : []),
  t('p'),
  t('95% CI'),
];

export function estimateCells({ estimate, se, z, p, ciLow, ciHigh }: Estimate, hasZ = true): Cell[] {
  return [
    estimateFigure(estimate),
    estimateFigure(se),
    ...(hasZ ? [formatFixed(z, 2)] : []),
    formatP(p),
    limitsFigure('estimate', ciLow, ciHigh),
  ];
}

export const testHeadings = (tests: readonly ChiSquareTest[]): string[] => [
  tests.some(({ denominatorDf }) => denominatorDf !== undefined) ? 'F' : t('Chi-square'),
  t('df'),
  t('p'),
];

export const testCells = ({ chiSquare, df, denominatorDf, p }: ChiSquareTest, decimals = 3): string[] =>
  denominatorDf === undefined
    ? [formatFixed(chiSquare, decimals), formatCount(df), formatP(p)]
    : [formatFixed(chiSquare / df, decimals), `${df}, ${formatValue(denominatorDf, 3)}`, formatP(p)];
