import { parseExpression, type Expression } from '../../language/expression';
import { scaled } from '../../math/vectors';
import type { Variable } from '../../spec/coding';
import type { Alias } from '../../spec/saved-model';
import type { Estimated } from '../inference/infer';
import type { Estimate } from '../inference/wald';
import type { Setup } from '../setup';
import { counted } from '../study-design/study-design';
import { comparedClasses, contrasts, type Contrast } from './contrasts';
import {
  combinedPoint,
  levelsOf,
  moderatorsOf,
  predictorsOf,
  strataOf,
  type Condition,
  type Placement,
  type Predictor,
} from './predictors';

// Each predictor's odds ratios, in a form that can be read without the formula.

export interface OddsRatio {
  /** The level that is compared with the reference. A number has none. */
  level?: string;
  /** Where the predictors that it interacts with stand. */
  where: Condition[];
  estimate: Estimate;
}

export interface LevelCount {
  level: string;
  isReference: boolean;
  cases: number;
  events?: number;
}

export interface PredictorEffects {
  name: string;
  /** In a multinomial model, the class that is compared with the reference. */
  outcome?: string;
  shape: Predictor['shape'];
  /** The number of knots, if it is a spline. */
  knots?: number;
  /** For a logarithm, the column whose doubling the odds ratios speak of. */
  doubled?: string;
  levels: LevelCount[];
  moderators: string[];
  /** A curve has none, nor has a predictor whose moderators have too many combinations. */
  ratios: OddsRatio[];
}

export const MOST_STRATA = 24;

export function levelCountsOf(setup: Setup, predictor: Predictor): LevelCount[] {
  const { rows, outcome, weights, family } = counted(setup.spec, setup.design);
  const levels = levelsOf(setup, predictor) ?? [];
  // Under imputation, the mean count over the completed data sets.
  const sets = levels.length === 0 ? [] : (setup.imputed ?? [setup]);
  const counts = new Float64Array(2 * levels.length);
  for (const { values } of sets) {
    const own = values[predictor.variables[0]];
    const [numbers] = Array.isArray(own) ? own : [];
    const category = Array.isArray(own) ? undefined : own;
    for (let at = 0; at < rows.length; at++) {
      const level = category ? category.levelOf[category.codes[rows[at]]] : numbers[rows[at]];
      counts[2 * level + Number(outcome[at] === 1)] += weights ? weights[at] : 1;
    }
  }
  counts.set(scaled(counts, 1 / sets.length));
  return levels.map(({ level, isReference }, k) => ({
    level,
    isReference,
    cases: counts[2 * k] + counts[2 * k + 1],
    events: family === 'binary' ? counts[2 * k + 1] : undefined,
  }));
}

const LOG_OF_TWO = new Map(Object.entries({ log: Math.LN2, log2: 1, log10: Math.log10(2) }));

/** For log(x), the column x and how far doubling it moves the logarithm. */
export function doublingOf(expression: Expression): { column: string; units: number } | undefined {
  const units = expression.kind === 'call' ? LOG_OF_TWO.get(expression.name) : undefined;
  const inner = expression.kind === 'call' ? expression.args[0] : undefined;
  return units && inner?.kind === 'column' ? { column: inner.name, units } : undefined;
}

const doublingIn = (variable: Variable): ReturnType<typeof doublingOf> =>
  variable.kind === 'number' ? doublingOf(parseExpression(variable.parts[0].expression)) : undefined;

/** What a predictor's odds ratios compare. */
function changesIn(setup: Setup, predictor: Predictor): { level?: string; to: Placement; from: Placement }[] {
  const levels = levelsOf(setup, predictor);
  const from = levels?.find(({ isReference }) => isReference)?.point ?? new Map<number, number>();
  if (levels)
    return levels.filter(({ isReference }) => !isReference).map(({ level, point }) => ({ level, to: point, from }));
  return predictor.shape === 'curve' ? [] : [{ to: new Map([[predictor.variables[0], [1]]]), from }];
}

/** An interval that was found for one unit, such as a profile's, holds for any multiple. */
function changeOf(
  contrast: Contrast,
  to: Placement,
  from: Placement,
  compared: string | undefined,
  units: number,
): Estimate {
  const own = contrast(to, from, compared);
  return {
    ...own,
    estimate: units * own.estimate,
    se: units * own.se,
    ciLow: units * own.ciLow,
    ciHigh: units * own.ciHigh,
  };
}

export function oddsRatiosOf(
  model: Estimated,
  cells: readonly Alias[],
  only?: (predictor: Predictor) => boolean,
): PredictorEffects[] {
  const { setup } = model.fit;
  const contrast = contrasts(model, cells);
  const all = predictorsOf(setup);
  const byPredictor = all.filter(only ?? Boolean).map((predictor) => {
    const { name, shape, variables } = predictor;
    const first = setup.coding.variables[variables[0]];
    const interacts = predictor.terms.some((term) => setup.coding.terms[term].factors.length > 1);
    const moderators = interacts ? moderatorsOf(predictor, all) : [];
    const strata = strataOf(setup, moderators, MOST_STRATA) ?? [];
    const doubling = shape === 'slope' ? doublingIn(first) : undefined;
    const common = {
      name,
      shape,
      knots: first.kind === 'number' ? first.knots?.length : undefined,
      doubled: doubling?.column,
      levels: levelCountsOf(setup, predictor),
      moderators: moderators.map((other) => other.name),
    };
    return comparedClasses(setup.outcome).map((outcome) => ({
      ...common,
      outcome,
      ratios: changesIn(setup, predictor).flatMap(({ level, to, from }) =>
        strata.map(({ where, point }) => ({
          level,
          where,
          estimate: changeOf(
            contrast,
            combinedPoint(point, to),
            combinedPoint(point, from),
            outcome,
            doubling?.units ?? 1,
          ),
        })),
      ),
    }));
  });
  return comparedClasses(setup.outcome).flatMap((_, k) => byPredictor.map((own) => own[k]));
}
