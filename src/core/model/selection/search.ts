import { t } from '@vscode/l10n';
import type { Job } from '../../parallel/job';
import type { Criterion } from '../../spec/settings';
import { caseCount } from '../design/design';
import type { ChiSquareTest } from '../inference/wald';
import type { Setup } from '../setup';
import { innerTerms, withMargins } from './hierarchy';
import { Submodels } from './submodels';

// Stepwise selection as R's step() does it, and the screen of each term alone.

export interface SelectionStep extends ChiSquareTest {
  action: 'start' | 'drop' | 'add' | 'keep' | 'reject';
  term: string;
  /** The AIC or BIC of the model after the step. */
  criterion?: number;
}

export interface Search {
  job: Job;
  setup: Setup;
  criterion: Criterion;
  /** The p-value below which a term is kept. */
  level: number;
  forced: readonly number[];
}

export interface Chosen {
  terms: number[];
  steps: SelectionStep[];
}

interface Move {
  term: number;
  isDrop: boolean;
  test: ChiSquareTest;
  merit: number;
}

/** As in step(), a move must gain more than rounding. */
const LEAST_MERIT = 1e-7;

const costOfParameter = ({ criterion, setup }: Search): number =>
  criterion === 'bic' ? Math.log(caseCount(setup.design)) : 2;

/** How much better the model is with the term than without it. NaN where a fit failed. */
function worthOf(search: Search, { chiSquare, df, p }: ChiSquareTest): number {
  if (df === 0) return -Infinity;
  if (search.criterion !== 'p') return chiSquare - costOfParameter(search) * df;
  // Past the smallest p-value there is, the statistic still tells terms apart.
  return p === 0 ? 1000 + chiSquare : Math.log(search.level / p);
}

/** Tries the hopeful terms first, and stops where even the least statistic that a term can have would not make it the best. */
async function bestDrop(
  search: Search,
  models: Submodels,
  kept: readonly number[],
  free: readonly number[],
): Promise<Move | undefined> {
  const least = free.length > 2 ? await models.leastTests(kept) : undefined;
  const hopes = free.map((term) => ({ term, hope: least ? -worthOf(search, least[kept.indexOf(term)]) : Infinity }));
  let best: Move | undefined;
  for (const { term, hope } of least ? hopes.sort((a, b) => b.hope - a.hope) : hopes) {
    if (hope < (best?.merit ?? LEAST_MERIT)) break;
    const test = await models.test(kept, term);
    const merit = -worthOf(search, test);
    // Of terms that say the same, the later goes.
    if (merit >= (best?.merit ?? LEAST_MERIT)) best = { term, isDrop: true, test, merit };
  }
  return best;
}

async function bestAddition(
  search: Search,
  models: Submodels,
  kept: readonly number[],
  open: readonly number[],
): Promise<Move | undefined> {
  let best: Move | undefined;
  for (const term of open) {
    const test = await models.test(
      [...kept, term].sort((a, b) => a - b),
      term,
    );
    const merit = worthOf(search, test);
    if (merit > (best?.merit ?? 0) + LEAST_MERIT) best = { term, isDrop: false, test, merit };
  }
  return best;
}

/** Backward and both start from every term, and forward from the forced ones. */
export async function stepwise(search: Search, direction: 'backward' | 'forward' | 'both'): Promise<Chosen> {
  const { job, setup, criterion, forced } = search;
  const all = [...setup.coding.terms.keys()];
  const margins = innerTerms(setup.coding);
  const models = new Submodels(job, setup);
  const steps: SelectionStep[] = [];
  const visited = new Set<string>();
  let kept = direction === 'forward' ? withMargins(margins, forced) : all;
  const record = async (action: SelectionStep['action'], term: string, test: ChiSquareTest): Promise<void> => {
    const { logLik, rank } = await models.of(kept);
    steps.push({
      action,
      term,
      ...test,
      ...(criterion !== 'p' && { criterion: costOfParameter(search) * rank - 2 * logLik }),
    });
  };
  await record('start', '', { chiSquare: NaN, df: NaN, p: NaN });
  // By p, dropping and adding can go round in a circle.
  while (!visited.has(kept.join())) {
    visited.add(kept.join());
    await job.pause({ stage: t('Selecting terms'), fraction: Math.min(1, steps.length / (all.length + 1)) });
    const held = new Set([...forced, ...kept.flatMap((term) => margins[term])]);
    const open = all.filter((term) => !kept.includes(term) && margins[term].every((inner) => kept.includes(inner)));
    const drop =
      direction === 'forward'
        ? undefined
        : await bestDrop(
            search,
            models,
            kept,
            kept.filter((term) => !held.has(term)),
          );
    const addition =
      direction === 'backward' || (drop && criterion === 'p')
        ? undefined
        : await bestAddition(search, models, kept, open);
    const move = drop && drop.merit >= (addition?.merit ?? 0) ? drop : addition;
    if (!move) break;
    kept = all.filter((term) => (term === move.term ? !move.isDrop : kept.includes(term)));
    await record(move.isDrop ? 'drop' : 'add', setup.coding.terms[move.term].label, move.test);
  }
  return { terms: kept, steps };
}

/** Each term is tested in a model of its own, with only the terms that lie within it. */
export async function screenAlone(search: Search): Promise<Chosen> {
  const { job, setup, forced } = search;
  const margins = innerTerms(setup.coding);
  const models = new Submodels(job, setup);
  const tests: ChiSquareTest[] = [];
  for (const term of margins.keys()) {
    await job.pause({ stage: t('Selecting terms'), fraction: term / margins.length });
    tests.push(await models.test(withMargins(margins, [term]), term));
  }
  // A term that cannot be tested, as under separation, is not thereby shown to be useless.
  const terms = withMargins(margins, [
    ...forced,
    ...tests.flatMap((test, term) => (worthOf(search, test) <= 0 ? [] : term)),
  ]);
  return {
    terms,
    steps: tests.map((test, term) => ({
      action: terms.includes(term) ? 'keep' : 'reject',
      term: setup.coding.terms[term].label,
      ...test,
    })),
  };
}
