import { t } from '@vscode/l10n';
import { plus, scaled, sum, type Vector } from '../../math/vectors';
import { type Job, sharedFloats, sharedInts, type Task } from '../../parallel/job';
import { type Column, findColumn, withColumn } from '../../table/table';
import { categoryNamed, codingInputs, variableInputs } from '../coding/columns';
import { buildDesign, valuesOf } from '../design/build-design';
import { classTotals, type Design, partCount } from '../design/design';
import { ParameterMap } from '../design/parameters';
import { fillPredictors, pickCase } from '../design/predictors';
import { Tile } from '../design/tile';
import { FAMILY } from '../families/families';
import type { Fit } from '../fit';
import { reportedClasses } from '../outcome';
import { type Estimate, standardErrorOf, wald } from './wald';

/** A weighted sum of one class's probabilities, and its gradient in the parameters. */
interface Total {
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

export interface MarginalEffect extends Estimate {
  term: string;
  outcome?: string;
}

/** Half the width of a central difference, as a share of the column's spread. Its error is about the square of this. */
const NUDGE = 3e-5;

/** A column moved a little up and down, with case weights that turn the difference into a mean derivative. */
interface Nudged {
  up: Vector;
  down: Vector;
  weights: Vector;
}

/** Returns false for a constant column, which has no effect to measure. */
function nudge(values: Vector, { rows, weights: frequencies }: Design, { up, down, weights }: Nudged): boolean {
  if (rows.every((row) => values[row] === values[rows[0]])) return false;
  let [mean, least, spread] = [0, Infinity, 0];
  for (let at = 0; at < rows.length; at++) {
    mean += values[rows[at]] / rows.length;
    if (values[rows[at]] < least) least = values[rows[at]];
  }
  for (let at = 0; at < rows.length; at++) spread += Math.abs(values[rows[at]] - mean) / rows.length;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    // A positive column may stand under a logarithm, where the nudge must be small beside the value itself.
    const size = NUDGE * (least > 0 ? Math.min(values[row], spread) : spread);
    up[row] = values[row] + size;
    down[row] = values[row] - size;
    weights[at] = (frequencies ? frequencies[at] : 1) / (up[row] - down[row]);
  }
  return true;
}

/**
 * Average marginal effects with delta-method errors. For a number, the mean derivative of the probability through
 * every term. For a level, the mean change from the reference. Both arguments are on the original scale.
 */
export async function marginalEffects(
  job: Job,
  fit: Fit,
  estimates: Vector,
  covariance: Vector,
): Promise<MarginalEffect[]> {
  const { coding, values, prepared, outcome } = fit.setup;
  const classes = reportedClasses(outcome);
  const cases = sum(classTotals(fit.design));
  const totalsWith = async (column: Column, weights = fit.design.weights): Promise<Total[]> => {
    const table = withColumn(prepared.table, column);
    const changed = coding.variables.map((variable, at) =>
      variableInputs(variable).includes(column.name) ? valuesOf(variable, table) : values[at],
    );
    const design = buildDesign(coding, changed, { ...fit.design, weights }, fit.design.offset);
    const parts = partCount(design);
    const outputs = await job.map(probabilitySumsTask, { design, parameters: estimates, classes, parts }, parts);
    return outputs.reduce((total, next) =>
      total.map(({ value, gradient }, c) => ({
        value: value + next[c].value,
        gradient: plus(gradient, next[c].gradient),
      })),
    );
  };
  const effects: MarginalEffect[] = [];
  const addContrast = (term: string, high: Total[], low: Total[]): void =>
    classes.forEach((k, c) => {
      const gradient = scaled(plus(high[c].gradient, low[c].gradient, -1), 1 / cases);
      effects.push({
        term,
        ...(classes.length > 1 && { outcome: outcome.classes[k] }),
        ...wald((high[c].value - low[c].value) / cases, standardErrorOf(gradient, covariance)),
      });
    });

  const inputs = codingInputs(coding);
  const { rowCount } = prepared.table;
  const sameCode = sharedInts(rowCount);
  const nudged = {
    up: sharedFloats(rowCount),
    down: sharedFloats(rowCount),
    weights: sharedFloats(fit.design.rows.length),
  };
  for (const [at, name] of inputs.entries()) {
    await job.pause({ stage: t('Averaging marginal effects'), fraction: at / inputs.length });
    const variable = categoryNamed(coding, name);
    const column = findColumn(prepared.table, name);
    if (variable) {
      const allAt = (level: string): Column =>
        column.kind === 'number'
          ? { ...column, values: sharedFloats(rowCount).fill(Number(level)) }
          : { kind: 'category', name, levels: [level], codes: sameCode, notices: [] };
      const reference = await totalsWith(allAt(variable.reference));
      for (const level of variable.levels)
        if (level !== variable.reference) addContrast(`${name}[${level}]`, await totalsWith(allAt(level)), reference);
    } else if (column.kind !== 'category' && nudge(column.values, fit.design, nudged)) {
      const totalsAt = (moved: Vector): Promise<Total[]> => totalsWith({ ...column, values: moved }, nudged.weights);
      addContrast(name, await totalsAt(nudged.up), await totalsAt(nudged.down));
    }
  }
  return effects;
}
