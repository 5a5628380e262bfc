import { t } from '@vscode/l10n';
import { labelOfTerm } from '../../../model/coding/term-labels';
import type { SolverFigures } from '../../../model/estimators/estimator';
import { chartBlock, guide, type Block, type Series } from '../../../report/report';
import type { Labels } from '../../../table/labels';
import { formatValue } from '../../../text/format';
import { drawing } from './result';

const MOST_PATHS = 12;

/** `coefficients` are named in the order of the path. */
export function penaltyCharts(
  { path, lambda, lambdaMin, lambda1se }: Partial<SolverFigures>,
  coefficients: readonly string[],
  labels: Labels,
): Block[] {
  if (!path || path.length === 0 || lambda === undefined) return [];
  const x = path.map((point) => point.lambda);
  const axis = { title: t('Lambda'), scale: 'log' } as const;
  const reach = coefficients.map((_, j) => Math.max(...path.map(({ standardised }) => Math.abs(standardised[j]))));
  const shown = coefficients
    .map((_, j) => j)
    .slice(1)
    .sort((a, b) => reach[b] - reach[a])
    .slice(0, MOST_PATHS);
  const series = shown.map((j): Series => ({
    name: labelOfTerm(labels, coefficients[j]),
    mark: 'line',
    x,
    y: path.map(({ standardised }) => standardised[j]),
  }));
  const places: [name: string, value?: number][] =
    lambdaMin === undefined
      ? [[t('Chosen'), lambda]]
      : [
          [t('Lowest deviance'), lambdaMin],
          [t('One standard error'), lambda1se],
        ];
  const marks = (ys: readonly number[]): Series[] =>
    places.map(([name, value = NaN]) =>
      guide(`${name}: ${formatValue(value, 3)}`, [value, value], [Math.min(...ys), Math.max(...ys)]),
    );
  const notes = coefficients.length - 1 > MOST_PATHS ? [t('The {0} largest coefficients.', MOST_PATHS)] : [];
  const charts = [
    chartBlock(
      'penalty-path',
      t('Penalty path'),
      axis,
      { title: t('Standardised coefficient') },
      [...series, ...marks([0, ...series.flatMap(({ y }) => y)])],
      { notes, size: 'large' },
    ),
  ];
  if (lambda1se === undefined) return charts;
  const [y, low, high] = [0, -1, 1].map((side) =>
    path.map(({ deviance = NaN, devianceSe = NaN }) => deviance + side * devianceSe),
  );
  const deviance: Series[] = [
    { name: t('Cross-validation'), mark: 'line', colour: 0, x, y },
    { name: t('Std. error'), mark: 'band', colour: 0, x, y, low, high },
  ];
  return [
    ...charts,
    chartBlock('penalty-deviance', t('Cross-validated deviance'), axis, { title: t('Mean deviance') }, [
      ...deviance,
      ...marks([...low, ...high]),
    ]),
  ];
}

export const penaltyPathResult = drawing('effects', (basis) => [
  {
    id: 'penalty',
    blocks: penaltyCharts(
      basis,
      basis.coefficients.map(({ term }) => term),
      basis.labels,
    ),
  },
]);
