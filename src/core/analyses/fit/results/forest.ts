import { t } from '@vscode/l10n';
import { INTERCEPT } from '../../../model/coding/columns';
import { parameterLabel } from '../../../model/coding/term-labels';
import { chartBlock, guide, type Block } from '../../../report/report';
import type { FitBasis } from '../estimates';
import { drawing } from './result';

const MOST_FOREST_ROWS = 40;

function forestPlot(basis: FitBasis): Block[] {
  const drawable = basis.coefficients.filter(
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
      { title: t('Term'), categories: shown.map((row) => parameterLabel(basis, row)) },
      [intervals, guide(t('No effect'), [1, 1], [-0.5, shown.length - 0.5])],
      { notes: drawable.length > shown.length ? [t('The first {0} terms.', shown.length)] : [] },
    ),
  ];
}

export const forestResult = drawing('effects', (basis) => [{ id: 'forest', blocks: forestPlot(basis) }]);
