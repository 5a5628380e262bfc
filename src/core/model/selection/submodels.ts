import { cholesky, solve } from '../../math/cholesky';
import { dot, freeCount, plus, rowOf, submatrix, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { ParameterMap } from '../design/parameters';
import { fitByLikelihood } from '../estimators/newton';
import type { Fit } from '../fit';
import { fitOrPool } from '../imputation/pool';
import { infer } from '../inference/infer';
import { jointTester, type JointTester } from '../inference/joint-tests';
import { likelihoodRatio, type ChiSquareTest } from '../inference/wald';
import { withTerms, type Setup } from '../setup';
import { reachOf } from '../solve/maximum-likelihood';
import { studyOf } from '../study-design/study-design';

export interface Submodel {
  /** NaN if the fit did not converge. */
  logLik: number;
  rank: number;
}

/** Fits and tests of subsets of a model's terms, each on the same cases. A subset is a rising list of indices. */
export class Submodels {
  private readonly known = new Map<string, Submodel>();
  /** The last few, since a search soon asks about the one that it moved to. */
  private readonly recent = new Map<string, Fit>();
  private waldTester?: { key: string; test: JointTester };

  constructor(
    private readonly job: Job,
    private readonly setup: Setup,
  ) {}

  private async fitOf(terms: readonly number[]): Promise<Fit> {
    const { job, setup, recent } = this;
    const key = terms.join();
    const fitTo = (own: Setup): Promise<Fit> => fitByLikelihood(job, own);
    const fit =
      recent.get(key) ??
      (await fitOrPool(
        withTerms(
          setup,
          terms.map((term) => setup.coding.terms[term]),
        ),
        fitTo,
        false,
      ));
    recent.set(key, fit);
    if (recent.size > 4) recent.delete([...recent.keys()][0]);
    this.known.set(key, { logLik: fit.converged ? fit.logLik : NaN, rank: freeCount(fit.aliased) });
    return fit;
  }

  async of(terms: readonly number[]): Promise<Submodel> {
    if (!this.known.has(terms.join())) await this.fitOf(terms);
    return this.known.get(terms.join()) as Submodel;
  }

  /** The test of one of the terms, by the study's own kind of test. */
  async test(terms: readonly number[], term: number): Promise<ChiSquareTest> {
    const { job, setup } = this;
    if (studyOf(setup.spec).test === 'wald') {
      const key = terms.join();
      if (this.waldTester?.key !== key) {
        const fit = await this.fitOf(terms);
        this.waldTester = { key, test: jointTester(job, { fit, inference: await infer(job, fit) }) };
      }
      return this.waldTester.test([terms.indexOf(term)]);
    }
    const larger = await this.of(terms);
    const smaller = await this.of(terms.filter((other) => other !== term));
    return likelihoodRatio(larger.logLik, smaller.logLik, larger.rank - smaller.rank);
  }

  /**
   * For each term, a statistic that its likelihood ratio cannot fall short of, which spares most refits. Along a step
   * that moves no linear predictor by more than R, the curvature falls by at most exp(-R), so the ratio is at least
   * 2 (exp(-R) + R - 1) / R² times Wald's (Bach 2010). R is doubled, since the refit does not take just Wald's step.
   */
  async leastTests(terms: readonly number[]): Promise<ChiSquareTest[] | undefined> {
    if (studyOf(this.setup.spec).test === 'wald') return undefined;
    const { design, parameters, inverseInformation: inverse, separation, aliased, setup } = await this.fitOf(terms);
    const map = new ParameterMap(design);
    if (!inverse || separation || aliased.includes(1) || map.orthogonalisations.length > 0) return undefined;
    return terms.map((_, term) => {
      const own = map.list.flatMap(({ column }, j) => (setup.columns[column].term === term ? j : []));
      const estimates = Float64Array.from(own, (j) => parameters[j]);
      const pull = solve(cholesky(submatrix(inverse, map.size, own), own.length), estimates);
      const step = own.reduce<Vector>(
        (total, j, at) => plus(total, rowOf(inverse, map.size, j), pull[at]),
        new Float64Array(map.size),
      );
      const reach = Math.max(1e-3, 2 * reachOf(map, design, step));
      return likelihoodRatio((dot(estimates, pull) * (Math.expm1(-reach) + reach)) / reach ** 2, 0, own.length);
    });
  }
}
