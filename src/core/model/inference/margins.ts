import { t } from '@vscode/l10n';
import { dot, plus, scaled, times, type Vector } from '../../math/vectors';
import { type Job, sharedFloats, sharedInts, type Task } from '../../parallel/job';
import { sum } from '../../stats/contingency';
import { asNumbers, type Column, findColumn, withColumn } from '../../table/table';
import { codingInputs, variableInputs } from '../coding/columns';
import { buildDesign, valuesOf } from '../design/build-design';
import { classTotals, type Design, partCount } from '../design/design';
import { ParameterMap } from '../design/parameters';
import { fillPredictors, pickCase } from '../design/predictors';
import { Tile } from '../design/tile';
import { FAMILY } from '../families/families';
import type { Fit } from '../fit';
import { type Estimate, wald } from './wald';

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

/** The column moved a little up and down, with case weights that turn the difference into a mean derivative. */
function nudged({ design, setup }: Fit, name: string): { up: Column; down: Column; weights: Vector } {
  const column = asNumbers(findColumn(setup.prepared.table, name));
  const { rows } = design;
  const mean = rows.reduce((total, row) => total + column.values[row], 0) / rows.length;
  const spread = rows.reduce((total, row) => total + Math.abs(column.values[row] - mean), 0) / rows.length || 1;
  // A positive column may stand under a logarithm, where the nudge must be small beside the value itself.
  const isPositive = rows.every((row) => column.values[row] > 0);
  const [up, down, weights] = [
    sharedFloats(column.values.length),
    sharedFloats(column.values.length),
    sharedFloats(rows.length),
  ];
  for (let at = 0; at < rows.length; at++) {
    const value = column.values[rows[at]];
    const nudge = NUDGE * (isPositive ? Math.min(value, spread) : spread);
    up[rows[at]] = value + nudge;
    down[rows[at]] = value - nudge;
    weights[at] = (design.weights?.[at] ?? 1) / (up[rows[at]] - down[rows[at]]);
  }
  return { up: { ...column, values: up }, down: { ...column, values: down }, weights };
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
  const classes = outcome.family === 'binary' ? [1] : outcome.classes.map((_, k) => k);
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
        ...wald((high[c].value - low[c].value) / cases, Math.sqrt(dot(gradient, times(covariance, gradient)))),
      });
    });

  const inputs = codingInputs(coding);
  const sameCode = sharedInts(prepared.table.rowCount);
  for (const [at, name] of inputs.entries()) {
    await job.pause({ stage: t('Averaging marginal effects'), fraction: at / inputs.length });
    const variable = coding.variables.find(({ kind, label }) => kind === 'category' && label === name);
    const column = findColumn(prepared.table, name);
    if (variable?.kind === 'category') {
      const allAt = (level: string): Column =>
        column.kind === 'number'
          ? { ...column, values: sharedFloats(sameCode.length).fill(Number(level)) }
          : { kind: 'category', name, levels: [level], codes: sameCode, notices: [] };
      const reference = await totalsWith(allAt(variable.reference));
      for (const level of variable.levels)
        if (level !== variable.reference) addContrast(`${name}[${level}]`, await totalsWith(allAt(level)), reference);
    } else if (column.kind !== 'category') {
      const { up, down, weights } = nudged(fit, name);
      addContrast(name, await totalsWith(up, weights), await totalsWith(down, weights));
    }
  }
  return effects;
}
