import { plus, type Vector } from '../../math/vectors';
import type { Job, Task } from '../../parallel/job';
import { partCount, type Design } from '../design/design';
import { fillPredictors, pickCase } from '../design/linear-predictors';
import { ParameterMap } from '../design/parameters';
import { Tile } from '../design/tile';
import { FAMILY } from '../families/families';

/** A weighted sum over the cases for one class, and its gradient in the parameters. */
export interface Total {
  value: number;
  gradient: Vector;
}

/** What to sum in place of the probabilities as they are. */
export interface Variant {
  /** Columns, by slot, that are 0 on every case, except for `on`, which is 1. With `shift` it has that for its coefficient. */
  setting?: { slots: number[]; on?: number; shift?: number };
  /** Sums the derivative of the probability as each linear predictor moves at this rate, which may differ by case. */
  rates?: (Vector | number)[];
}

interface SumsInput {
  design: Design;
  parameters: Vector;
  classes: number[];
  variants: Variant[];
  /** The linear predictors by case, where the design is the derivative of the one that gave them. */
  eta?: Vector[];
}

/** Fills each case's share of the gradient in each linear predictor, and adds its value to the totals. */
function sumTile(
  tile: Tile,
  etas: readonly Vector[],
  { rates }: Variant,
  classes: readonly number[],
  values: Vector,
  slopes: readonly Vector[],
): void {
  const { design } = tile;
  const family = FAMILY[design.family];
  const count = etas.length;
  const eta = new Float64Array(count);
  const p = new Float64Array(count + 1);
  const rate = new Float64Array(count);
  for (let r = 0, at = tile.from; r < tile.count; r++, at++) {
    const weight = design.weights?.[at] ?? 1;
    family.probabilities(pickCase(etas, r, eta), p);
    rates?.forEach((own, m) => (rate[m] = typeof own === 'number' ? own : own[at]));
    for (let c = 0; c < classes.length; c++) {
      if (!rates) values[c] += weight * p[classes[c]];
      for (let m = 0; m < count; m++) {
        let slope = family.slope(eta, p, classes[c], m);
        if (rates) {
          values[c] += weight * slope * rate[m];
          slope = 0;
          for (let other = 0; other < count; other++) slope += family.bend(eta, p, classes[c], m, other) * rate[other];
        }
        slopes[c * count + m][r] = weight * slope;
      }
    }
  }
}

export const probabilitySumsTask: Task<SumsInput & { parts: number }, Total[][]> = {
  name: 'probability-sums',
  run({ design, parameters, classes, variants, eta, parts }, part) {
    const map = new ParameterMap(design);
    const coefficients = map.coefficients(parameters);
    const count = coefficients.length;
    const tile = new Tile(design, count * (1 + classes.length));
    const etas = tile.vectors.slice(0, count);
    const slopes = tile.vectors.slice(count);
    const states = variants.map((variant) => ({
      variant,
      coefficients: coefficients.map((own, m) => withSetting(own, variant, map.signs[m])),
      values: new Float64Array(classes.length),
      sums: slopes.map(() => new Float64Array(design.width + 1)),
    }));
    tile.sweep(part, parts, () => {
      for (const { variant, coefficients: own, values, sums } of states) {
        if (eta) eta.forEach((all, m) => etas[m].set(all.subarray(tile.from, tile.from + tile.count)));
        else fillPredictors(tile, own, etas);
        sumTile(tile, etas, variant, classes, values, slopes);
        slopes.forEach((weights, at) => tile.addSums(weights, sums[at]));
      }
    });
    return states.map(({ variant: { setting }, values, sums }) =>
      classes.map((_, c) => {
        const gradient = new Float64Array(map.size);
        sums.slice(c * count, (c + 1) * count).forEach((own, m) => {
          for (const slot of setting?.slots ?? []) own[slot] = slot === setting?.on ? own[0] : 0;
          map.addSums(m, own, gradient);
        });
        return { value: values[c], gradient };
      }),
    );
  },
};

/** A column that is 1 on every case adds its coefficient to the intercept. */
function withSetting(coefficients: Vector, { setting }: Variant, signs: ArrayLike<number>): Vector {
  const own = coefficients.slice();
  if (setting?.on !== undefined)
    own[0] += setting.shift === undefined ? own[setting.on] : signs[setting.on] * setting.shift;
  for (const slot of setting?.slots ?? []) own[slot] = 0;
  return own;
}

/** For each variant, the total of each class. All the variants share one pass over a design on the original scale. */
export async function probabilitySums(job: Job, input: SumsInput): Promise<Total[][]> {
  const { design, parameters, classes, variants } = input;
  const parts = partCount(design, variants.length * classes.length * parameters.length);
  const outputs = await job.map(probabilitySumsTask, { ...input, parts }, parts);
  return outputs.reduce((totals, next) => totals.map((own, at) => combined(own, next[at])));
}

/** a + factor * b, class by class. */
export const combined = (a: readonly Total[], b: readonly Total[], factor = 1): Total[] =>
  a.map(({ value, gradient }, c) => ({
    value: value + factor * b[c].value,
    gradient: plus(gradient, b[c].gradient, factor),
  }));
