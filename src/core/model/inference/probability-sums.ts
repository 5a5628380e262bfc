import { plus, type Vector } from '../../math/vectors';
import type { Job, Task } from '../../parallel/job';
import { type Design, partCount } from '../design/design';
import { ParameterMap } from '../design/parameters';
import { fillPredictors, pickCase } from '../design/predictors';
import { Tile } from '../design/tile';
import { FAMILY } from '../families/families';

/** A weighted sum of one class's probabilities, and its gradient in the parameters. */
export interface Total {
  value: number;
  gradient: Vector;
}

export const probabilitySumsTask: Task<
  { design: Design; parameters: Vector; classes: number[]; parts: number },
  Total[]
> = {
  name: 'probability-sums',
  run({ design, parameters, classes, parts }, part) {
    const [family, map] = [FAMILY[design.family], new ParameterMap(design)];
    const coefficients = map.coefficients(parameters);
    const count = coefficients.length;
    const tile = new Tile(design, count * (1 + classes.length));
    const [etas, slopes] = [tile.vectors.slice(0, count), tile.vectors.slice(count)];
    const [eta, p] = [new Float64Array(count), new Float64Array(count + 1)];
    const [values, sums] = [new Float64Array(classes.length), slopes.map(() => new Float64Array(design.width + 1))];
    tile.sweep(part, parts, () => {
      fillPredictors(tile, coefficients, etas);
      for (let r = 0; r < tile.count; r++) {
        const weight = design.weights?.[tile.from + r] ?? 1;
        family.probabilities(pickCase(etas, r, eta), p);
        for (let c = 0; c < classes.length; c++) {
          values[c] += weight * p[classes[c]];
          for (let m = 0; m < count; m++) slopes[c * count + m][r] = weight * family.slope(eta, p, classes[c], m);
        }
      }
      slopes.forEach((weights, at) => tile.addSums(weights, sums[at]));
    });
    return classes.map((_, c) => {
      const gradient = new Float64Array(map.size);
      for (let m = 0; m < count; m++) map.addSums(m, sums[c * count + m], gradient);
      return { value: values[c], gradient };
    });
  },
};

export async function probabilitySums(
  job: Job,
  design: Design,
  parameters: Vector,
  classes: number[],
): Promise<Total[]> {
  const parts = partCount(design);
  const outputs = await job.map(probabilitySumsTask, { design, parameters, classes, parts }, parts);
  return outputs.reduce((totals, next) => combined(totals, next));
}

/** a + factor * b, class by class. */
export const combined = (a: readonly Total[], b: readonly Total[], factor = 1): Total[] =>
  a.map(({ value, gradient }, c) => ({
    value: value + factor * b[c].value,
    gradient: plus(gradient, b[c].gradient, factor),
  }));
