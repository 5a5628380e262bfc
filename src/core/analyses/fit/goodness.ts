import { logChoose } from '../../math/distributions';
import { freeCount, sum } from '../../math/vectors';
import { classTotals } from '../../model/design/design';
import { slotScaling } from '../../model/design/scaling';
import type { Fit } from '../../model/fit';
import { termDropper } from '../../model/inference/nested-tests';
import type { Covariance } from '../../model/inference/sandwich';
import { type ChiSquareTest, likelihoodRatio } from '../../model/inference/wald';
import { waldTermTester } from '../../model/inference/wald-tests';
import { nullLogLik } from '../../model/solve/empty-model';
import { validTest } from '../../model/study-design';
import type { Job } from '../../parallel/job';
import { numbersOf } from '../../table/table';
import type { Inference } from './fitted';
import type { Criteria, Goodness } from './result';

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
}: Fit): { constant: number; rows: number } | undefined {
  const [trials, frequencies] = [numbersOf(prepared.table, spec.trials), numbersOf(prepared.table, spec.weights)];
  const successes = trials && numbersOf(prepared.table, outcome.name);
  if (!trials || !successes) return undefined;
  const total = (value: (row: number) => number): number =>
    sample.rows.reduce((so, row) => so + (frequencies?.[row] ?? 1) * value(row), 0);
  return { constant: total((row) => logChoose(trials[row], successes[row])), rows: total(() => 1) };
}

async function modelTestOf(
  job: Job,
  fit: Fit,
  nullValue: number,
  df: number,
  covariance?: Covariance,
): Promise<ChiSquareTest> {
  const terms = fit.setup.coding.terms.map((_, term) => term);
  if (covariance && validTest(fit.setup.spec) === 'wald') return waldTermTester(fit, covariance)(terms);
  if (fit.firthValue === undefined) return likelihoodRatio(fit.logLik, nullValue, df);
  const drop = await termDropper(job, fit);
  return likelihoodRatio(fit.firthValue, (await drop(terms)).value, df);
}

export async function goodnessOf(job: Job, fit: Fit, { covariance }: Inference): Promise<Goodness> {
  const { design, logLik, firthValue, aliased } = fit;
  const nullValue = await nullLogLik(job, design);
  const [n, rank] = [sum(classTotals(design)), freeCount(aliased)];
  const df = rank - (design.classCount - 1);
  const grouped = groupedTerms(fit);
  const individual = criteria(logLik, nullValue, rank, n);
  // On the log scale: the likelihoods themselves underflow on a few thousand rows, and would give an R² of 1.
  const coxSnell = -Math.expm1((2 * (nullValue - logLik)) / n);

  const isTestable = fit.converged && !fit.penalty;
  const { scales } = slotScaling(design);
  const logScale = (slot: number): number => Math.log(scales[slot] * (design.dense[slot - 1]?.untangled?.size ?? 1));
  return {
    ...(grouped
      ? {
          ...criteria(logLik + grouped.constant, nullValue + grouped.constant, rank, grouped.rows),
          ungrouped: { n, ...individual },
        }
      : individual),
    coxSnell,
    nagelkerke: coxSnell / -Math.expm1((2 * nullValue) / n),
    modelTest: isTestable ? await modelTestOf(job, fit, nullValue, df, covariance) : { chiSquare: NaN, df, p: NaN },
    rank,
    // Counting parameters overstates the freedom of a penalised fit, and these all assume a maximum.
    ...(!isTestable && { aic: NaN, bic: NaN }),
    ...(!fit.converged && { mcFadden: NaN, coxSnell: NaN, nagelkerke: NaN }),
    ...(firthValue !== undefined && {
      penalizedLogLik: firthValue + sum(Array.from(design.slots, (slot, j) => (aliased[j] ? 0 : logScale(slot)))),
    }),
  };
}
