// A fit with aliased columns can predict a row only if those columns are the same combinations there as in training.
import { cholesky, solve } from '../math/cholesky';
import { largest, plus, times, type Vector } from '../math/vectors';
import { sharedBytes, type Job } from '../parallel/job';
import type { Coding } from '../spec/coding';
import type { Alias } from '../spec/saved-model';
import { isZeroOne } from '../table/levels';
import type { Design } from './design/design';
import { linearPredictors } from './design/linear-predictors';
import { ParameterMap } from './design/parameters';
import { isShrunk } from './estimators/estimators';
import type { Fit } from './fit';
import type { Setup } from './setup';
import { Likelihood } from './solve/likelihood';

/** The columns' combinations do not depend on the outcome, so one linear predictor serves for every family. */
const withOnePredictor = (design: Design): Design => ({
  ...design,
  family: 'binary',
  classCount: 2,
  offset: undefined,
  settled: undefined,
});

/** A main effect of amounts that is aliased is simply not in the model. A level or a cell that is aliased is unknown. */
function hasLevels({ coding, values }: Setup, term: number): boolean {
  const [{ variable }, ...others] = coding.terms[term].factors;
  const own = values[variable];
  return others.length > 0 || !Array.isArray(own) || own.every(isZeroOne);
}

/** One alias for each term with levels that has aliased columns. A penalty gives every coefficient a value, and a fit with no intercept predicts nothing. */
export async function aliasesOf(job: Job, fit: Fit): Promise<Alias[]> {
  if (isShrunk(fit) || !fit.aliased.includes(1) || fit.aliased[0]) return [];
  const { setup } = fit;
  const aliased = new Uint8Array(setup.columns.length);
  new ParameterMap(fit.design).list.forEach(({ column }, j) => (aliased[column] |= fit.aliased[j]));
  const terms = [...new Set(setup.columns.filter((_, column) => aliased[column]).map(({ term }) => term))].filter(
    (term) => hasLevels(setup, term),
  );
  if (terms.length === 0) return [];

  const likelihood = new Likelihood(job, {
    ...withOnePredictor(fit.design),
    outcome: sharedBytes(fit.design.rows.length),
  });
  const gram = (await likelihood.evaluate(new Float64Array(likelihood.size), true)).information as Vector;
  const factor = cholesky(gram, likelihood.size, aliased, 0);
  const aliases: Alias[] = [];
  for (const term of terms) {
    // With shares in no simple ratio, a row that breaks any of the term's combinations breaks their sum.
    const shares = Float64Array.from(setup.columns, (column, j) =>
      aliased[j] && column.term === term ? 2 + Math.sin(j) : 0,
    );
    const combination = plus(shares, solve(factor, times(gram, shares)), -1);
    const factors = likelihood.map.toOriginal(combination.map((value) => (Math.abs(value) > 1e-9 ? value : 0)));
    const [left] = await linearPredictors(job, withOnePredictor(setup.design), factors);
    aliases.push({ term, factors: [...factors], tolerance: Math.max(1e-6, 10 * largest(left)) });
  }
  return aliases;
}

/** For each case of a design on the original scale, the term that cannot be estimated there, or -1. */
export async function brokenAliases(job: Job, design: Design, aliases: readonly Alias[]): Promise<Int32Array> {
  const broken = new Int32Array(design.rows.length).fill(-1);
  for (const { term, factors, tolerance } of aliases.toReversed()) {
    const [left] = await linearPredictors(job, withOnePredictor(design), Float64Array.from(factors));
    for (let at = 0; at < left.length; at++) if (Math.abs(left[at]) > tolerance) broken[at] = term;
  }
  return broken;
}

/** The aliases that stand for empty cells of interactions. Effects and curves are those of the model without the others. */
export const emptyCells = ({ terms }: Coding, aliases: readonly Alias[]): Alias[] =>
  aliases.filter(({ term }) => terms[term].factors.length > 1);
