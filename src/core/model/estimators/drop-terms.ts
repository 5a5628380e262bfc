import { t } from '@vscode/l10n';
import { cholesky, solve } from '../../math/cholesky';
import { dot, freeCount, plus, sum, times, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import type { Fit } from '../fit';
import { withTerms, type Setup } from '../setup';
import { Likelihood } from '../solve/likelihood';
import { maximise, type NewtonEnd, type NewtonOptions } from '../solve/newton';
import type { Point } from '../solve/objective';
import type { SmallerFit, TermDropper } from './estimator';

/** The maximum with more parameters held at 0, starting from the full model's `best` if that is near. */
export async function refitFrom(likelihood: Likelihood, best: Point, options: NewtonOptions): Promise<NewtonEnd> {
  const { fixed } = options;
  const information = best.information as Vector;
  const dropped = best.parameters.map((value, j) => value * fixed[j]);
  const pull = times(information, dropped);
  if (likelihood.informationCost === 0 || dot(dropped, pull) >= 0.02 * sum(likelihood.totals))
    return maximise(likelihood, await likelihood.evaluate(await likelihood.firstGuess(fixed), true), options);
  // The quadratic approximation says how the other parameters make up for the dropped ones.
  const factor = cholesky(information, likelihood.size, fixed);
  const guess = plus(plus(best.parameters, dropped, -1), solve(factor, pull));
  const start = await likelihood.evaluate(guess, false);
  // The last gain is counted, and is known to about a percent, so the fall keeps five digits or more.
  const enoughGain = Math.max(options.enoughGain ?? 0, 2e-4 * (best.value - start.value));
  return maximise(likelihood, start, { ...options, factor, enoughGain });
}

/** Drops terms from a fit's own design, by holding their parameters at 0 in `search`. */
export function holdingAtZero(
  { setup, fixed: held }: Fit,
  likelihood: Likelihood,
  search: (options: NewtonOptions) => Promise<NewtonEnd>,
): TermDropper {
  const { map } = likelihood;
  const refit = async (terms: readonly number[]): Promise<SmallerFit> => {
    const fixed = held.map((isFixed, j) => isFixed | Number(terms.includes(setup.columns[map.list[j].column].term)));
    // An orthogonalised column that stays would bring the dropped ones back in.
    const isMixedIn = map.orthogonalisations.some(
      ({ at, shares, others }) => !fixed[at] && shares.some((share, k) => share !== 0 && fixed[others[k]]),
    );
    const end = isMixedIn ? undefined : await search({ fixed, enoughGain: 1e-8, maxIterations: 1000 });
    return { value: end?.status === 'converged' ? end.point.value : NaN, rank: freeCount(fixed) };
  };
  return (sets) => likelihood.sideBySide(sets, t('Testing each term'), refit);
}

/** Drops terms by fitting the model without them afresh. */
export function fittingAfresh(job: Job, setup: Setup, fitTo: (smaller: Setup) => Promise<Fit> | Fit): TermDropper {
  return async (sets) => {
    const refits: SmallerFit[] = [];
    for (const terms of sets) {
      await job.pause({ stage: t('Testing each term'), fraction: refits.length / sets.length });
      const own = await fitTo(
        withTerms(
          setup,
          setup.coding.terms.filter((_, term) => !terms.includes(term)),
        ),
      );
      refits.push({ value: own.converged ? own.logLik : NaN, rank: freeCount(own.aliased) });
    }
    return refits;
  };
}
