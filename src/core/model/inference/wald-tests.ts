// Tests that use a fit's robust or cluster covariance, where a likelihood ratio would ignore it.
import { congruent } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { withSettings } from '../../settings/nesting';
import type { ModelSpec } from '../../spec/model';
import { ParameterMap } from '../design/parameters';
import { fitModel } from '../estimators/estimators';
import { isFinite, type Fit } from '../fit';
import { withTerms, type Setup } from '../setup';
import { studyOf, type Covariance } from '../study-design/study-design';
import { pooledTest } from './missing-information';
import { waldTest, type ChiSquareTest } from './wald';

/** The test that the coefficients of some terms are all 0. The covariance is on the solver's scale. */
export function waldTermTester(
  fit: Fit,
  { matrix, clusters = Infinity, residualDf, pooling }: Covariance,
): (terms: readonly number[]) => ChiSquareTest {
  const { list, size, toOriginal, orthogonalisations } = new ParameterMap(fit.design);
  // Scaling a column changes no test, but an orthogonalised column is a mixture of others.
  const estimates = orthogonalisations.length > 0 ? toOriginal(fit.parameters) : fit.parameters;
  const covariance = orthogonalisations.length > 0 ? congruent(matrix, size, toOriginal) : matrix;
  return (terms) => {
    const tested = list.flatMap(({ column }, j) =>
      !fit.aliased[j] && terms.includes(fit.setup.columns[column].term) ? [j] : [],
    );
    const df = tested.length;
    if (df >= clusters || !tested.every((j) => isFinite(fit, j))) return { chiSquare: NaN, df, p: NaN };
    if (pooling && df > 0) return pooledTest(fit.parameters, matrix, pooling, tested);
    return terms.length === fit.setup.coding.terms.length
      ? waldTest(fit.parameters, matrix, tested, residualDf)
      : waldTest(estimates, covariance, tested, residualDf);
  };
}

export function waldTermTests(fit: Fit, covariance: Covariance): (ChiSquareTest & { term: string })[] {
  const test = waldTermTester(fit, covariance);
  return fit.setup.coding.terms.map(({ label }, term) => ({ term: label, ...test([term]) }));
}

/**
 * The test of a model against a larger one on the same cases, with the errors that `spec` asks for. The larger is
 * refitted with the smaller's terms first, so that what is left of its own is just what the smaller lacks.
 */
export async function waldNestedTest(job: Job, small: Setup, large: Setup, spec: ModelSpec): Promise<ChiSquareTest> {
  const shift = small.coding.variables.length;
  const added = large.coding.terms.map(({ label, factors }) => ({
    label,
    factors: factors.map((factor) => ({ ...factor, variable: factor.variable + shift })),
  }));
  const both = withTerms(
    {
      ...large,
      spec,
      coding: { ...large.coding, variables: [...small.coding.variables, ...large.coding.variables] },
      values: [...small.values, ...large.values],
    },
    [...small.coding.terms, ...added],
  );
  const fit = await fitModel(job, { ...both, spec: withSettings(spec, { method: 'newton' }) });
  if (!fit.inverseInformation) return { chiSquare: NaN, df: NaN, p: NaN };
  const test = waldTermTester(fit, await studyOf(spec).covariance(job, fit, fit.inverseInformation));
  return test(added.map((_, at) => small.coding.terms.length + at));
}
