import { t } from '@vscode/l10n';
import { dot, largest, plus, scaled, times, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { sum } from '../../stats/contingency';
import type { Design } from '../design/design';
import { type ScaledDesign, unscaled } from '../design/scaling';
import { Likelihood } from '../solve/likelihood';
import type { Point } from '../solve/objective';
import { Trace } from '../trace';
import type { AscentSettings } from './settings';
import { stochasticPasses } from './stochastic';

export interface Ascent {
  /** On the original scale. */
  estimates: Vector;
  trace: Trace;
  step: number;
  /** Above this step, batch ascent cannot settle at the maximum. */
  stableStep: number;
}

function standardised(design: ScaledDesign): Design {
  return { ...design, dense: design.dense.map((column, at) => ({ ...column, centre: design.spreads[at].mean })) };
}

/** The largest eigenvalue of diag(rates) times a symmetric matrix, by power iteration. */
function largestEigenvalue(matrix: Vector, rates: Vector): number {
  const roots = rates.map(Math.sqrt);
  let vector: Vector = roots.map((root, at) => root * (1 + Math.sin(at + 1) / 2));
  let value = 0;
  for (let round = 0; round < 50; round++) {
    const image = times(
      matrix,
      vector.map((entry, at) => entry * roots[at]),
    ).map((entry, at) => entry * roots[at]);
    value = Math.sqrt(dot(image, image) / dot(vector, vector));
    vector = scaled(image, 1 / largest(image));
  }
  return value;
}

/**
 * Scaling a dummy by its root mean square is the same as multiplying its step by a rate, which keeps it sparse. A row
 * at a time, a rare level's rate is capped so that one row cannot throw it far.
 */
function columnRates(
  { design, size }: Likelihood,
  gram: Vector,
  aliased: Uint8Array,
  settings: AscentSettings,
): Vector {
  const cap = settings.method === 'gradient' ? Infinity : 50;
  const isScaled = (j: number): boolean => settings.standardize && design.slots[j] > design.dense.length;
  return Float64Array.from(aliased, (isAliased, j) =>
    isAliased ? 0 : isScaled(j) ? Math.min(cap, gram[0] / gram[j * size + j]) : 1,
  );
}

/** Batch ascent: w += step * X'(y - sigmoid(Xw)). */
async function climb(
  likelihood: Likelihood,
  start: Point,
  rates: Vector,
  step: number,
  settings: AscentSettings,
  trace: Trace,
): Promise<Vector> {
  const cases = sum(likelihood.totals);
  // The estimates settle long after the likelihood has. On large data, those last digits are not worth the wait.
  const flat = 1e-10 * Math.max(cases, cases ** 2 / 1e4) ** 0.75;
  let point = start;
  for (let round = 1; round <= settings.rounds; round++) {
    const move = point.gradient.map((slope, j) => slope * rates[j]);
    if (!settings.isTutorial && Math.sqrt(dot(move, point.gradient)) < flat) break;
    const parameters = plus(point.parameters, move, step);
    if (!(largest(parameters) < 1e100)) break;
    point = await likelihood.evaluate(parameters, false);
    trace.record(point, likelihood.map);
    await likelihood.job.pause({ stage: t('Training'), fraction: round / settings.rounds });
  }
  return point.parameters;
}

/** `best` is the maximum-likelihood estimate, used only to judge the step. */
export async function ascend(
  job: Job,
  design: ScaledDesign,
  aliased: Uint8Array,
  best: Vector,
  settings: AscentSettings,
): Promise<Ascent> {
  const trace = new Trace(job);
  const likelihood = new Likelihood(job, settings.standardize ? standardised(design) : unscaled(design));
  const { map, size } = likelihood;
  // The information is never greater than where every probability is 1/2.
  const bound = (await likelihood.evaluate(new Float64Array(size), true, { ...likelihood.design, offset: undefined }))
    .information as Vector;
  const rates = columnRates(likelihood, bound, aliased, settings);
  const start = await likelihood.evaluate(
    Float64Array.from(aliased, (isAliased) => (isAliased ? 0 : settings.start)),
    false,
  );
  trace.record(start, map);

  let parameters = start.parameters;
  let { step } = settings;
  if (settings.method === 'gradient') {
    step ??= 1.5 / largestEigenvalue(bound, rates);
    parameters = await climb(likelihood, start, rates, step, settings, trace);
  } else {
    const cases = design.rows.length;
    const meanSquare = (4 * sum(rates.map((rate, j) => rate * bound[j * size + j]))) / cases;
    step ??= Math.min(0.1, (settings.method === 'stochastic' ? 3 : 6) / Math.sqrt(cases)) / meanSquare;
    for await (const reached of stochasticPasses(likelihood, parameters, rates, step, settings)) {
      if (!(largest(reached) < 1e100)) break;
      parameters = reached;
      trace.record(await likelihood.evaluate(parameters, false), map);
    }
  }
  const curvature = (await likelihood.evaluate(map.fromOriginal(best), true)).information as Vector;
  return { estimates: map.toOriginal(parameters), trace, step, stableStep: 2 / largestEigenvalue(curvature, rates) };
}
