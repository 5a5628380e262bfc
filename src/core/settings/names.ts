import { t } from '@vscode/l10n';
import type { Criterion, Method } from '../spec/settings';

export function methodName(method: Method): string {
  return {
    newton: t('Newton (maximum likelihood)'),
    firth: t('Firth (bias-reduced)'),
    gradient: t('Gradient ascent'),
    stochastic: t('Stochastic ascent'),
    'stochastic-decay': t('Stochastic, decaying step'),
  }[method];
}

export const describeScaling = (isScaled: boolean): string =>
  isScaled ? t('standardised columns') : t('unscaled columns');

export const criterionName = (criterion: Criterion): string =>
  ({ aic: t('AIC'), bic: t('BIC'), p: t('p-value') })[criterion];
