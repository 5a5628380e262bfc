import { t } from '@vscode/l10n';
import type { Estimate } from '../../model/inference/wald';
import { estimateFigure, limitsFigure, type Cell } from '../../report/figures';
import { formatFixed, formatP } from '../../text/format';

/** A profile p-value does not come from z, so `hasZ` is false beside one. */
export const estimateHeadings = (first: string, hasZ = true): string[] => [
  first,
  t('Std. error'),
  ...(hasZ ? [t('z')] : []),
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
