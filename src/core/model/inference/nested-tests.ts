import { t } from '@vscode/l10n';
import { cholesky, invert, leftOut, solve } from '../../math/cholesky';
import { chiSquareTail } from '../../math/distributions';
import { congruent, dot, freeCount, plus, sum, times, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { ParameterMap } from '../design/parameters';
import { type Fit, fitModel } from '../fit';
import { withTerms } from '../setup';
import { maximiseFirth } from '../solve/firth';
import { Likelihood } from '../solve/likelihood';
import { maximise, type NewtonEnd, type NewtonOptions } from '../solve/newton';
import type { Point } from '../solve/objective';
import { validTest } from '../study-design';
import { covarianceOf } from './sandwich';
import { type ChiSquareTest, likelihoodRatio, waldTest } from './wald';

/** The maximum with more parameters held at 0, starting from the full model's `best` if that is near. */
async function refit(likelihood: Likelihood, best: Point, options: NewtonOptions): Promise<NewtonEnd> {
  const [{ fixed }, information] = [options, best.information as Vector];
  const dropped = best.parameters.map((value, j) => value * fixed[j]);
  const pull = times(information, dropped);
  if (likelihood.informationCost === 0 || dot(dropped, pull) >= 0.02 * sum(likelihood.totals))
    return maximise(likelihood, await likelihood.evaluate(await likelihood.firstGuess(fixed), true), options);
  // The quadratic approximation says how the other parameters make up for the dropped ones.
  const factor = cholesky(information, likelihood.size, fixed);
  const guess = plus(plus(best.parameters, dropped, -1), solve(factor, pull));
  return maximise(likelihood, await likelihood.evaluate(guess, false), { ...options, factor });
}

/** Returns a function that refits with some terms' coefficients held at 0, and gives the maximum and the rank. */
export async function termDropper(
  job: Job,
  fit: Fit,
): Promise<(terms: readonly number[]) => Promise<{ value: number; rank: number }>> {
  const { setup } = fit;
  const likelihood = new Likelihood(job, fit.design);
  const { list, tangles } = likelihood.map;
  // Dropping a term can free an aliased column, end a separation or change an untangled column, so those fits start afresh.
  if (fit.firthValue === undefined && (fit.separation || fit.aliased.includes(1) || tangles.length > 0)) {
    return async (terms) => {
      const smaller = await fitModel(
        job,
        withTerms(
          { ...setup, spec: { ...setup.spec, method: 'newton', iterations: null } },
          setup.coding.terms.filter((_, term) => !terms.includes(term)),
        ),
      );
      return { value: smaller.converged ? smaller.logLik : NaN, rank: freeCount(smaller.aliased) };
    };
  }
  const best = fit.firthValue === undefined ? await likelihood.evaluate(fit.parameters, true) : undefined;
  return async (terms) => {
    const fixed = fit.fixed.map((isFixed, j) => isFixed | Number(terms.includes(setup.columns[list[j].column].term)));
    // An untangled column that stays would bring the dropped ones back in.
    if (
      tangles.some(({ at, shares, others }) => !fixed[at] && shares.some((share, k) => share !== 0 && fixed[others[k]]))
    )
      return { value: NaN, rank: freeCount(fixed) };
    const options = { fixed, enoughGain: 1e-8, maxSteps: 1000 };
    const end = await (best ? refit(likelihood, best, options) : maximiseFirth(likelihood, fit.aliased, options));
    return { value: end.status === 'converged' ? end.point.value : NaN, rank: freeCount(fixed) };
  };
}

/** Type II likelihood-ratio tests: each term is tested in the model without the interactions that contain it. */
export async function termTests(job: Job, fit: Fit): Promise<(ChiSquareTest & { term: string })[]> {
  const { terms } = fit.setup.coding;
  const drop = await termDropper(job, fit);
  const whole = await drop([]);
  const tests = [];
  for (const [at, { label, factors }] of terms.entries()) {
    await job.pause({ stage: t('Testing each term'), fraction: at / terms.length });
    const containing = terms.flatMap((other, index) =>
      index !== at && factors.every(({ variable }) => other.factors.some((factor) => factor.variable === variable))
        ? [index]
        : [],
    );
    const [larger, smaller] = [containing.length > 0 ? await drop(containing) : whole, await drop([...containing, at])];
    tests.push({ term: label, ...likelihoodRatio(larger.value, smaller.value, larger.rank - smaller.rank) });
  }
  return tests;
}

/** The score test of one set of slopes against a set for each threshold. It needs no second fit, which might not exist. */
export async function proportionalOddsTest(job: Job, fit: Fit): Promise<ChiSquareTest> {
  const [shared, separate] = [new ParameterMap(fit.design), new Likelihood(job, fit.design, false)];
  const parameters = new Float64Array(separate.size);
  shared.coefficients(fit.parameters).forEach((coefficients, m) => separate.map.addSums(m, coefficients, parameters));
  const { gradient, information } = await separate.evaluate(parameters, true);
  const factor = cholesky(information as Vector, separate.size);
  const df = freeCount(fit.fixed) > 0 ? separate.size - factor.dependent.length - freeCount(fit.fixed) : 0;
  const step = solve(factor, gradient);
  if (validTest(fit.setup.spec) === 'likelihood-ratio') {
    const chiSquare = dot(gradient, step);
    return { chiSquare, df, p: chiSquareTail(chiSquare, df) };
  }
  // The generalised score test (Boos 1992): whether one Newton step parts the slopes, judged by its sandwich variance.
  const { list, size } = separate.map;
  const left = leftOut(factor);
  const { matrix, clusters = Infinity } = await covarianceOf(
    job,
    { ...fit, parameters, aliased: left },
    invert(factor),
    false,
  );
  const lessFirst = (vector: Vector): Vector =>
    vector.map((value, j) => (j < fit.design.width ? value : value - vector[list[j].column]));
  const tested = list.flatMap(({ predictor, column }, j) => (predictor && column > 0 && !left[j] ? [j] : []));
  return df < clusters
    ? waldTest(lessFirst(step), congruent(matrix, size, lessFirst), tested)
    : { chiSquare: NaN, df, p: NaN };
}
