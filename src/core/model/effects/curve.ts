// The odds ratio along a curved predictor, against one value of it.
import { t } from '@vscode/l10n';
import { evenlySpaced } from '../../math/sigmoid';
import { modelRemedy, refuse } from '../../report/notice';
import type { NumberVariable } from '../../spec/coding';
import { quantiles } from '../../stats/quantiles';
import { summarise, type Histogram } from '../../stats/summary';
import { quoted } from '../../text/phrases';
import type { Estimate } from '../inference/wald';
import type { Setup } from '../setup';
import { comparedClasses, type Contrast } from './contrasts';
import {
  combinedPoint,
  fittedValues,
  moderatorsOf,
  scaleOf,
  strataOf,
  type Condition,
  type Predictor,
} from './predictors';

export interface DoseResponse {
  name: string;
  knots: number[];
  reference: number;
  /** Log odds ratios against the reference. With moderators, those of the first line. */
  atKnots: Estimate[];
  x: number[];
  lines: { where: Condition[]; outcome?: string; curve: Estimate[]; atKnots: Estimate[] }[];
  histogram: Histogram;
}

const POINTS = 80;
const MOST_LINES = 6;

function referenceOf({ spec }: Setup, name: string, values: Float64Array): number {
  const chosen = spec.references.findLast(({ column }) => column === name)?.level;
  if (chosen === undefined) return quantiles(values, [0.5])[0];
  if (chosen.trim() !== '' && Number.isFinite(Number(chosen))) return Number(chosen);
  refuse(
    'options',
    t('The reference for the curve of {0} must be a number, not {1}.', quoted(name), quoted(chosen)),
    modelRemedy(t('Reset the option'), { references: spec.references.filter(({ column }) => column !== name) }),
  );
}

export function doseResponse(
  setup: Setup,
  contrast: Contrast,
  predictor: Predictor,
  all: readonly Predictor[],
): DoseResponse {
  const scale = scaleOf(setup, predictor);
  const values = fittedValues(setup, scale.values);
  const { knots = [] } = setup.coding.variables[predictor.variables[0]] as NumberVariable;
  const reference = referenceOf(setup, scale.name, values);
  // The last hundredth at each end would give most of the chart to the few rows that say least.
  const [low, high] = quantiles(values, [0.01, 0.99]);
  const x = [...new Set([...evenlySpaced(low, high, POINTS), reference])].sort((a, b) => a - b);
  const [from] = scale.pointsAt([reference]);
  const classes = comparedClasses(setup.outcome);
  const strata = strataOf(setup, moderatorsOf(predictor, all), Math.max(1, MOST_LINES / classes.length)) ?? [];
  const lines = classes.flatMap((outcome) =>
    strata.map(({ where, point }) => {
      const along = (xs: readonly number[]): Estimate[] =>
        scale.pointsAt(xs).map((to) => contrast(combinedPoint(point, to), combinedPoint(point, from), outcome));
      return { where, outcome, curve: along(x), atKnots: along(knots) };
    }),
  );
  const { histogram } = summarise(
    values.filter((value) => value >= low && value <= high),
    0,
  );
  return { name: predictor.name, knots, reference, atKnots: lines.at(0)?.atKnots ?? [], x, lines, histogram };
}
