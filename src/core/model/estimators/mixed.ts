import { t } from '@vscode/l10n';
import { invert } from '../../math/cholesky';
import { gaussHermite } from '../../math/quadrature';
import { submatrix, type Vector } from '../../math/vectors';
import { sharedFloats, type Job } from '../../parallel/job';
import { info, refuse, warning } from '../../report/notice';
import { asCategory } from '../../table/levels';
import { findColumn } from '../../table/table';
import { formatCount } from '../../text/format';
import { quoted } from '../../text/phrases';
import { caseCount } from '../design/design';
import { groupedBy, type Grouped } from '../design/grouped';
import { ParameterMap } from '../design/parameters';
import type { Fit } from '../fit';
import { likelihoodRatio } from '../inference/wald';
import { withTerms, type Setup } from '../setup';
import { maximise, type NewtonEnd } from '../solve/newton';
import { marginalLikelihood } from '../solve/random-intercept';
import { Trace } from '../trace';
import type { Estimator, RandomIntercept } from './estimator';
import { fitByLikelihood, type SearchSpec } from './newton';
import { endlessNotices, refittedTests } from './refitted-tests';

// A random intercept for each group, as R's glmer. Predictions for the fitted groups include their own intercepts.

type MixedFit = Fit<{ method: 'mixed'; intercept: RandomIntercept; endless?: Uint8Array }>;

/** Points are added until the next rule would move no parameter by this share of its standard error. */
const POINT_COUNTS = [7, 15, 31, 63, 127];
const SETTLED = 1e-3;
/** Past this, nearly every group has one outcome, and the likelihood has no maximum worth the name. */
const MOST_SD = 30;
const LEAST_SD = 1e-4;
/** The upper quartile of the standard normal. */
const Z_75 = 0.6744897501960817;

async function search(
  job: Job,
  groups: Grouped,
  ordinary: Fit,
  trace: Trace,
  maxIterations: number,
): Promise<NewtonEnd & { points: number; modes: Vector; spreads: Vector }> {
  const count = groups.codes.length;
  const state = { modes: sharedFloats(count), spreads: sharedFloats(count) };
  const fixed = Uint8Array.of(...ordinary.aliased, 0);
  const map = new ParameterMap(ordinary.design);
  let parameters: Vector = Float64Array.of(...ordinary.parameters, 0.7);
  for (let turn = 0; ; turn++) {
    const points = POINT_COUNTS[turn];
    const objective = marginalLikelihood(job, { groups, rule: gaussHermite(points), ...state }, fixed);
    const end = await maximise(objective, await objective.evaluate(parameters, true), {
      fixed,
      maxIterations,
      enoughGain: SETTLED ** 2 / 2,
      onPoint: (point) => trace.record({ ...point, parameters: point.parameters.subarray(0, -1) }, map),
      review: (point) => Promise.resolve(Math.abs(point.parameters[groups.size]) > MOST_SD ? 'stop' : 'fine'),
    });
    const isSettled = turn > 0 && end.status === 'converged' && end.iterations === 0;
    if (isSettled || end.status === 'stopped' || turn === POINT_COUNTS.length - 1)
      return { ...end, status: isSettled ? 'converged' : 'not-converged', points, ...state };
    parameters = end.point.parameters;
  }
}

async function fitMixed(job: Job, setup: Setup, iterations?: number | null): Promise<MixedFit> {
  const group = setup.formula.group as string;
  const column = asCategory(findColumn(setup.prepared.table, group));
  const ordinary = await fitByLikelihood(job, setup);
  const groups = groupedBy(ordinary.design, column.codes);
  const count = groups.codes.length;
  if (count === 1)
    refuse(
      'one-cluster',
      t('{0} has one value on the rows in use. A random intercept needs several groups.', quoted(group)),
    );
  if (count === caseCount(setup.design))
    refuse(
      'one-cluster',
      t('Each group of {0} has one row, so the variance between groups cannot be told.', quoted(group)),
    );

  const trace = new Trace(job);
  // What separates the rows still does with random intercepts.
  const end =
    ordinary.separation || !ordinary.converged
      ? undefined
      : await search(job, groups, ordinary, trace, iterations ?? 50);
  const converged = end?.status === 'converged';
  const { size } = groups;
  const signed = end?.point.parameters[size] ?? NaN;
  const isZero = converged && (Math.abs(signed) < LEAST_SD || end.point.value <= ordinary.logLik);
  const sd = isZero ? 0 : Math.abs(signed);
  const logLik = end && !isZero ? end.point.value : ordinary.logLik;
  const ratio = likelihoodRatio(converged ? logLik : NaN, ordinary.logLik, 1);
  const effects = Array.from(groups.codes, (code, at) => ({
    level: column.levels[code],
    estimate: end && !isZero ? signed * end.modes[at] : 0,
    se: sd * (end?.spreads[at] ?? NaN),
  }));
  const intercept = {
    group,
    groups: count,
    sd,
    variance: sd ** 2,
    icc: sd ** 2 / (sd ** 2 + Math.PI ** 2 / 3),
    medianOddsRatio: Math.exp(Math.SQRT2 * Z_75 * sd),
    test: { ...ratio, p: isZero ? 1 : ratio.p / 2 },
    quadraturePoints: end?.points ?? 0,
    effects,
  };
  const estimation = { method: 'mixed', intercept, endless: ordinary.separation?.infinite } as const;
  if (isZero) return { ...ordinary, estimation };
  if (!end) return { ...ordinary, converged: false, separation: undefined, inverseInformation: undefined, estimation };

  const offset = sharedFloats(column.codes.length);
  const ofLevel = new Float64Array(column.levels.length);
  groups.codes.forEach((code, at) => (ofLevel[code] = effects[at].estimate));
  for (let row = 0; row < offset.length; row++)
    offset[row] = (ordinary.design.offset?.[row] ?? 0) + (ofLevel[column.codes[row]] ?? 0);
  return {
    ...ordinary,
    design: { ...ordinary.design, offset },
    parameters: end.point.parameters.slice(0, size),
    logLik,
    converged,
    trace,
    inverseInformation: converged
      ? submatrix(invert(end.factor), size + 1, [...ordinary.parameters.keys()])
      : undefined,
    estimation,
  };
}

export const mixedEstimator: Estimator<SearchSpec, MixedFit> = {
  fit: (job, setup, { iterations }) => fitMixed(job, setup, iterations),
  tests: refittedTests(fitMixed),
  ownLikelihood: {
    nullLogLik: async (job, { setup }) => (await fitMixed(job, withTerms(setup, []))).logLik,
    size: ({ design }) => caseCount(design),
    variances: 1,
  },
  figures: ({ estimation }) => ({ randomIntercept: estimation.intercept }),
  notices: ({ converged, estimation: { intercept } }) => [
    ...(converged && intercept.sd === 0
      ? [
          info(
            'zero-variance',
            t(
              'The variance between the groups of {0} is estimated as 0, so the fit is that of independent rows.',
              quoted(intercept.group),
            ),
          ),
        ]
      : []),
    ...(intercept.groups < 5
      ? [
          warning(
            'few-groups',
            t(
              'With only {0} groups, their variance is poorly known and the intervals may be too narrow.',
              intercept.groups,
            ),
          ),
        ]
      : []),
  ],
  diagnose: (fit) =>
    fit.estimation.intercept.sd > MOST_SD / 3
      ? [
          warning(
            'not-converged',
            t(
              'Nearly every group of {0} has one outcome, so the variance between them has no reliable estimate.',
              quoted(fit.estimation.intercept.group),
            ),
          ),
        ]
      : endlessNotices(fit, fit.estimation.endless),
  describe: (_, { randomIntercept }) =>
    t(
      'The model had a normal random intercept for each of {0} groups, and was fitted by maximum likelihood with adaptive Gauss-Hermite quadrature ({1} points).',
      formatCount(randomIntercept?.groups),
      formatCount(randomIntercept?.quadraturePoints),
    ),
};
