import { t } from '@vscode/l10n';
import { cholesky, invert, leftOut } from '../../math/cholesky';
import { largest, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { modelRemedy, refuse } from '../../report/notice';
import { asCategory } from '../../table/levels';
import { findColumn } from '../../table/table';
import { quoted } from '../../text/phrases';
import { classTotals } from '../design/design';
import { groupedBy, type Grouped } from '../design/grouped';
import { ParameterMap } from '../design/parameters';
import { scaleDesign } from '../design/scaling';
import type { Fit } from '../fit';
import type { Setup } from '../setup';
import { conditionalLikelihood } from '../solve/conditional';
import { maximise } from '../solve/newton';
import { studyOf } from '../study-design/study-design';
import { Trace } from '../trace';
import type { Estimator, SolverFigures } from './estimator';
import type { SearchSpec } from './newton';
import { endlessNotices, refittedTests } from './refitted-tests';

// Conditional logistic regression of matched sets, as R's clogit with the exact method. The intercept is held at 0.

type ConditionalFit = Fit<{
  method: 'conditional';
  sets: NonNullable<SolverFigures['matchedSets']>;
  endless?: Uint8Array;
}>;

/** A step this long, on scaled columns, is no rounding error. Under separation the steps never get shorter. */
const LONG_STEP = 1e-3;
const MOST_ITERATIONS = 25;

function census({ x, size, outcome, starts }: Grouped): ConditionalFit['estimation']['sets'] {
  const sets = { count: starts.length - 1, oneClass: 0, alike: 0 };
  for (let set = 0; set < sets.count; set++) {
    const from = starts[set];
    const to = starts[set + 1];
    let at = from + 1;
    while (at < to && outcome[at] === outcome[from]) at++;
    let cell = (from + 1) * size;
    while (cell < to * size && x[cell] === x[cell - size]) cell++;
    if (at === to) sets.oneClass++;
    else if (cell === to * size && size > 1) sets.alike++;
  }
  return sets;
}

async function fitConditional(job: Job, setup: Setup, iterations?: number | null): Promise<ConditionalFit> {
  const name = studyOf(setup.spec).unit as string;
  const design = await scaleDesign(job, setup.design);
  const grouped = groupedBy(design, asCategory(findColumn(setup.prepared.table, name)).codes);
  const sets = census(grouped);
  if (sets.oneClass === sets.count)
    refuse(
      'no-sets',
      t('No set of {0} has both a case and a control.', quoted(name)),
      modelRemedy(t('Reset the option'), { matched: null }),
    );
  const objective = conditionalLikelihood(job, grouped);
  const { size } = objective;
  const start = await objective.evaluate(new Float64Array(size), true);
  const information = start.information as Vector;
  // What is constant within sets has no information but rounding.
  const isConstant = Uint8Array.from({ length: size }, (_, j) =>
    Number(information[j * size + j] < 1e-20 * design.rows.length),
  );
  const aliased = leftOut(cholesky(information, size, isConstant));
  const trace = new Trace(job);
  const map = new ParameterMap(design);
  let lastStep: Vector = new Float64Array(size);
  const { status, point, factor } = await maximise(objective, start, {
    fixed: aliased,
    maxIterations: iterations ?? MOST_ITERATIONS,
    onPoint: (own) => trace.record(own, map),
    review: (_, step) => Promise.resolve(largest((lastStep = step)) > LONG_STEP ? 'unsettled' : 'fine'),
    enoughGain: 1e-13,
  });
  const converged = status === 'converged';
  const endless =
    converged || iterations ? undefined : Uint8Array.from(lastStep, (step) => Number(Math.abs(step) > LONG_STEP));
  return {
    setup,
    design,
    parameters: point.parameters,
    logLik: point.value,
    converged,
    aliased,
    fixed: aliased,
    trace,
    inverseInformation: converged ? invert(factor) : undefined,
    estimation: { method: 'conditional', sets, endless },
  };
}

export const conditionalEstimator: Estimator<SearchSpec, ConditionalFit> = {
  fit: (job, setup, { iterations }) => fitConditional(job, setup, iterations),
  tests: refittedTests(fitConditional),
  // As in R, the n of BIC is the number of cases.
  ownLikelihood: {
    nullLogLik: (_, { trace }) => Promise.resolve(trace.points[0].logLik),
    size: ({ design }) => classTotals(design)[1],
    variances: 0,
  },
  figures: ({ estimation }) => ({ matchedSets: estimation.sets }),
  diagnose: (fit) => endlessNotices(fit, fit.estimation.endless),
  describe: () =>
    t('Coefficients were estimated by conditional logistic regression, with the exact conditional likelihood.'),
};
