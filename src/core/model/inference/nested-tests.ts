import { cholesky, invert, leftOut, solve } from '../../math/cholesky';
import { chiSquareTail } from '../../math/distributions';
import { congruent, dot, freeCount, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { ParameterMap } from '../design/parameters';
import type { RatioTests, SmallerFit, TermDropper } from '../estimators/estimator';
import type { Fit } from '../fit';
import { Likelihood } from '../solve/likelihood';
import { studyOf } from '../study-design/study-design';
import { likelihoodRatio, waldTest, type ChiSquareTest } from './wald';

/** The ratio test of each set of terms, in the model that lacks some others. */
async function testDrops(
  drop: TermDropper,
  asked: readonly { absent: number[]; tested: number[] }[],
): Promise<ChiSquareTest[]> {
  const pairs = asked.map(({ absent, tested }) => [absent, [...absent, ...tested]]);
  const sets = new Map(pairs.flat().map((terms) => [terms.join(), terms]));
  const refits = await drop([...sets.values()]);
  const byKey = new Map([...sets.keys()].map((key, at) => [key, refits[at]]));
  return pairs.map((pair) => {
    const [larger, smaller] = pair.map((terms) => byKey.get(terms.join()) as SmallerFit);
    return likelihoodRatio(larger.value, smaller.value, larger.rank - smaller.rank);
  });
}

/** Type II likelihood-ratio tests: each term is tested in the model without the interactions that contain it. */
export async function ratioTermTests(
  job: Job,
  fit: Fit,
  ratios: RatioTests,
): Promise<(ChiSquareTest & { term: string })[]> {
  const { terms } = fit.setup.coding;
  const containing = terms.map(({ factors }, at) =>
    terms.flatMap((other, index) =>
      index !== at && factors.every(({ variable }) => other.factors.some((factor) => factor.variable === variable))
        ? [index]
        : [],
    ),
  );
  const tests = await testDrops(
    await ratios.termDropper(job, fit),
    containing.map((others, at) => ({ absent: others, tested: [at] })),
  );
  return tests.map((test, at) => ({ term: terms[at].label, ...test }));
}

/** The score test of one set of slopes against a set for each threshold. It needs no second fit, which might not exist. */
export async function proportionalOddsTest(job: Job, fit: Fit): Promise<ChiSquareTest> {
  const shared = new ParameterMap(fit.design);
  const separate = new Likelihood(job, fit.design, false);
  const parameters = new Float64Array(separate.size);
  shared.coefficients(fit.parameters).forEach((coefficients, m) => separate.map.addSums(m, coefficients, parameters));
  const { gradient, information } = await separate.evaluate(parameters, true);
  const factor = cholesky(information as Vector, separate.size);
  const df = freeCount(fit.fixed) > 0 ? separate.size - factor.dependent.length - freeCount(fit.fixed) : 0;
  const step = solve(factor, gradient);
  const study = studyOf(fit.setup.spec);
  if (study.test === 'likelihood-ratio') {
    const chiSquare = dot(gradient, step);
    return { chiSquare, df, p: chiSquareTail(chiSquare, df) };
  }
  // The generalised score test (Boos 1992): whether one Newton step parts the slopes, judged by its sandwich variance.
  const { list, size } = separate.map;
  const left = leftOut(factor);
  const {
    matrix,
    clusters = Infinity,
    residualDf,
  } = await study.covariance(job, { ...fit, parameters, aliased: left }, invert(factor), false);
  const lessFirst = (vector: Vector): Vector =>
    vector.map((value, j) => (j < fit.design.width ? value : value - vector[list[j].column]));
  const tested = list.flatMap(({ linearPredictor, column }, j) =>
    linearPredictor && column > 0 && !left[j] ? [j] : [],
  );
  return df < clusters
    ? waldTest(lessFirst(step), congruent(matrix, size, lessFirst), tested, residualDf)
    : { chiSquare: NaN, df, p: NaN };
}
