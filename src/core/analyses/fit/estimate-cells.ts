import { t } from '@vscode/l10n';
import type { Estimate } from '../../model/inference/wald';
import { formatFixed, formatNumber, formatP } from '../../text/format';
import { interval } from '../../text/phrases';

/** A profile p-value does not come from z, so `hasZ` is false beside one. */
export const estimateHeadings = (first: string, hasZ = true): string[] => [
  first,
  t('Std. error'),
  ...(hasZ ? [t('z')] : []),
  t('p'),
  t('95% CI'),
];

export function estimateCells({ estimate, se, z, p, ciLow, ciHigh }: Estimate, hasZ = true): string[] {
  return [
    formatNumber(estimate),
    formatNumber(se),
    ...(hasZ ? [formatFixed(z, 2)] : []),
    formatP(p),
    interval(ciLow, ciHigh, (limit) => formatNumber(limit, 3)),
  ];
}
