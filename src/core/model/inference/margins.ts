import { t } from '@vscode/l10n';
import { writeName } from '../../language/tokens';
import { plus, sum, type Vector } from '../../math/vectors';
import { type Job, sharedFloats, sharedInts } from '../../parallel/job';
import { type Column, findColumn, withColumn } from '../../table/table';
import { categoryNamed, codingInputs, variableInputs } from '../coding/columns';
import { buildDesign, valuesOf } from '../design/build-design';
import { classTotals, type Design } from '../design/design';
import { ParameterMap } from '../design/parameters';
import type { Fit } from '../fit';
import { reportedClasses } from '../outcome';
import type { Setup } from '../setup';
import { combined, probabilitySums, type Total } from './probability-sums';
import { type Estimate, standardErrorOf, wald } from './wald';

export interface MarginalEffect extends Estimate {
  term: string;
  outcome?: string;
}

/** Half the width of a central difference, as a share of the column's spread. Its error is about the square of this. */
const NUDGE = 2 ** -15;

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

/** The slot of a column that enters the model once, and as it is. */
function plainSlot({ coding: { variables, terms }, columns, design }: Setup, name: string): number | undefined {
  const [index, ...others] = variables.flatMap((variable, at) => (variableInputs(variable).includes(name) ? [at] : []));
  const [term, ...moreTerms] = terms.flatMap(({ factors }, at) =>
    factors.some(({ variable }) => variable === index) ? [at] : [],
  );
  const variable = variables[index];
  const isPlain =
    variable.kind === 'number' && variable.parts.length === 1 && variable.parts[0].expression === writeName(name);
  if (!isPlain || others.length + moreTerms.length > 0 || terms[term].factors.length > 1) return undefined;
  return design.slots[columns.findIndex((column) => column.term === term)];
}

/**
 * The summed derivatives in a plain column, by its slot. Moving such a column only moves the intercepts, by its
 * coefficients, so a few passes serve every one of them.
 */
async function plainEffects(
  job: Job,
  design: Design,
  estimates: Vector,
  classes: number[],
): Promise<(slot: number) => Total[]> {
  const { indices, signs, size } = new ParameterMap(design);
  const sumsAt = (intercept: number, shift: number): Promise<Total[]> =>
    probabilitySums(job, design, estimates.with(intercept, estimates[intercept] + shift), classes);
  const differences: Total[][] = [];
  for (const [intercept] of indices)
    differences.push(combined(await sumsAt(intercept, NUDGE), await sumsAt(intercept, -NUDGE), -1));

  return (slot) =>
    classes.map((_, c) => {
      const total = { value: 0, gradient: new Float64Array(size) as Vector };
      differences.forEach((own, m) => {
        const [at, factor] = [indices[m][slot], signs[m][slot] / (2 * NUDGE)];
        total.value += factor * estimates[at] * own[c].value;
        total.gradient = plus(total.gradient, own[c].gradient, factor * estimates[at]);
        total.gradient[at] += factor * own[c].value;
      });
      return total;
    });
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
    return probabilitySums(
      job,
      buildDesign(coding, changed, { ...fit.design, weights }, fit.design.offset),
      estimates,
      classes,
    );
  };

  const effects: MarginalEffect[] = [];
  const addEffect = (term: string, totals: readonly Total[]): void =>
    totals.forEach(({ value, gradient }, c) =>
      effects.push({
        term,
        ...(classes.length > 1 && { outcome: outcome.classes[classes[c]] }),
        ...wald(value / cases, standardErrorOf(gradient, covariance) / cases),
      }),
    );
  const map = new ParameterMap(fit.design);
  let plainEffect: ((slot: number) => Total[]) | undefined;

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
    const plain = plainSlot(fit.setup, name);
    if (variable) {
      const allAt = (level: string): Column =>
        column.kind === 'number'
          ? { ...column, values: sharedFloats(rowCount).fill(Number(level)) }
          : { kind: 'category', name, levels: [level], codes: sameCode, notices: [] };
      const reference = await totalsWith(allAt(variable.reference));
      for (const level of variable.levels)
        if (level !== variable.reference)
          addEffect(`${name}[${level}]`, combined(await totalsWith(allAt(level)), reference, -1));
    } else if (plain !== undefined) {
      plainEffect ??= await plainEffects(job, fit.setup.design, estimates, classes);
      if (!fit.aliased[map.indices[0][plain]]) addEffect(name, plainEffect(plain));
    } else if (column.kind !== 'category' && nudge(column.values, fit.design, nudged)) {
      const totalsAt = (moved: Vector): Promise<Total[]> => totalsWith({ ...column, values: moved }, nudged.weights);
      addEffect(name, combined(await totalsAt(nudged.up), await totalsAt(nudged.down), -1));
    }
  }
  return effects;
}
