import { logChoose } from '../../math/distributions';
import { freeCount } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { numbersOf } from '../../table/table';
import { caseCount } from '../design/design';
import type { RatioTests } from '../estimators/estimator';
import { estimatorOf } from '../estimators/estimators';
import type { Fit } from '../fit';
import { nullLogLik } from '../solve/empty-model';
import { hasLikelihood, type Covariance } from '../study-design/study-design';
import { usesWaldTests } from './joint-tests';
import type { ChiSquareTest } from './wald';
import { waldTermTester } from './wald-tests';

export interface Criteria {
  logLik: number;
  nullLogLik: number;
  aic: number;
  bic: number;
  mcFadden: number;
}

export interface Goodness extends Criteria {
  coxSnell: number;
  nagelkerke: number;
  modelTest: ChiSquareTest;
  /** The number of parameters that are not aliased. */
  rank: number;
  /** Twice the log-likelihood below that of a model that fits each row exactly. */
  deviance: number;
  nullDeviance: number;
  /** With trials, the same figures for one row a trial. */
  ungrouped?: Criteria & { n: number };
}

const criteria = (logLik: number, nullValue: number, rank: number, n: number): Criteria => ({
  logLik,
  nullLogLik: nullValue,
  aic: 2 * rank - 2 * logLik,
  bic: rank * Math.log(n) - 2 * logLik,
  mcFadden: 1 - logLik / nullValue,
});

/** With trials, R counts rows and includes the binomial coefficients in the likelihood. */
function groupedTerms({
  setup: { prepared, spec, sample, outcome },
}: Fit): { constant: number; rows: number; saturated: number } | undefined {
  const trials = numbersOf(prepared.table, spec.design.trials);
  const frequencies = numbersOf(prepared.table, spec.design.frequencies);
  const successes = trials && numbersOf(prepared.table, outcome.name);
  if (!trials || !successes) return undefined;
  const total = (value: (row: number) => number): number =>
    sample.rows.reduce((so, row) => so + (frequencies?.[row] ?? 1) * value(row), 0);
  const entropy = (count: number, of: number): number => (count === 0 ? 0 : count * Math.log(count / of));
  return {
    constant: total((row) => logChoose(trials[row], successes[row])),
    rows: total(() => 1),
    saturated: total(
      (row) => entropy(successes[row], trials[row]) + entropy(trials[row] - successes[row], trials[row]),
    ),
  };
}

function modelTestOf(
  job: Job,
  fit: Fit,
  tests: RatioTests,
  nullValue: number,
  df: number,
  covariance?: Covariance,
): Promise<ChiSquareTest> | ChiSquareTest {
  const { spec, coding } = fit.setup;
  return covariance && usesWaldTests(spec)
    ? waldTermTester(fit, covariance)(coding.terms.map((_, term) => term))
    : tests.modelTest(job, fit, nullValue, df);
}

const NO_LIKELIHOOD = {
  logLik: NaN,
  nullLogLik: NaN,
  aic: NaN,
  bic: NaN,
  mcFadden: NaN,
  coxSnell: NaN,
  nagelkerke: NaN,
  deviance: NaN,
  nullDeviance: NaN,
};

export async function goodnessOf(job: Job, fit: Fit, covariance?: Covariance): Promise<Goodness> {
  const { design, logLik, aliased } = fit;
  const { ownLikelihood } = estimatorOf(fit);
  const nullValue = await (ownLikelihood?.nullLogLik(job, fit) ?? nullLogLik(job, design));
  const n = ownLikelihood?.size(fit) ?? caseCount(design);
  const rank = freeCount(aliased) + (ownLikelihood?.variances ?? 0);
  const df = freeCount(aliased) - (aliased[0] ? 0 : design.classCount - 1);
  const grouped = groupedTerms(fit);
  const individual = criteria(logLik, nullValue, rank, n);
  // On the log scale: the likelihoods themselves underflow on a few thousand rows, and would give an R² of 1.
  const coxSnell = -Math.expm1((2 * (nullValue - logLik)) / n);

  const tests = fit.converged ? estimatorOf(fit).tests : undefined;
  return {
    ...(grouped
      ? {
          ...criteria(logLik + grouped.constant, nullValue + grouped.constant, rank, grouped.rows),
          ungrouped: { n, ...individual },
        }
      : individual),
    deviance: 2 * ((grouped?.saturated ?? 0) - logLik),
    nullDeviance: 2 * ((grouped?.saturated ?? 0) - nullValue),
    coxSnell,
    nagelkerke: coxSnell / -Math.expm1((2 * nullValue) / n),
    modelTest: tests ? await modelTestOf(job, fit, tests, nullValue, df, covariance) : { chiSquare: NaN, df, p: NaN },
    rank,
    // Counting parameters overstates the freedom of a penalised fit, and these all assume a maximum.
    ...(!tests && { aic: NaN, bic: NaN }),
    ...(ownLikelihood && { mcFadden: NaN, coxSnell: NaN, nagelkerke: NaN }),
    ...(!hasLikelihood(fit.setup.spec) && NO_LIKELIHOOD),
    ...(!fit.converged && { mcFadden: NaN, coxSnell: NaN, nagelkerke: NaN }),
  };
}
