import { t } from '@vscode/l10n';
import { dot, largest, plus, scaled, sum, times, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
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
  stepSize: number;
  /** Above this step, batch ascent cannot settle at the maximum. */
  stableStepSize: number;
}

/** Turns a gradient into the direction of a step. */
type Preconditioner = (gradient: Vector) => Vector;

const OVERFLOW = 1e100;
/** A row at a time, a rare level's step is multiplied by no more than this, so that one row cannot throw it far. */
const MOST_RATE = 50;

function standardised(design: ScaledDesign): Design {
  return { ...design, dense: design.dense.map((column, at) => ({ ...column, centre: design.spreads[at].mean })) };
}

/** The largest eigenvalue of a preconditioner applied to a symmetric matrix, by power iteration. */
function largestEigenvalue(matrix: Vector, size: number, precondition: Preconditioner): number {
  let vector = precondition(new Float64Array(size).map((_, at) => 1 + Math.sin(at + 1) / 2));
  let value = 0;
  for (let round = 0; round < 50; round++) {
    const pulled = times(matrix, vector);
    const image = precondition(pulled);
    value = dot(pulled, image) / dot(pulled, vector);
    vector = scaled(image, 1 / largest(image));
  }
  return value;
}

/** The step that plain ascent would take if every column, dummies too, had mean 0 and variance 1. None is rewritten. */
function standardisingPreconditioner(gram: Vector, aliased: Uint8Array): Preconditioner {
  const means = Float64Array.from(aliased, (_, j) => (j === 0 ? 0 : gram[j] / gram[0]));
  const rates = means.map((mean, j) => (aliased[j] ? 0 : 1 / (gram[j * means.length + j] / gram[0] - mean ** 2)));
  return (gradient) => {
    const move = gradient.map((slope, j) => rates[j] * (slope - means[j] * gradient[0]));
    return move.with(0, move[0] - dot(means, move));
  };
}

/**
 * Batch ascent: w += step * X'(y - sigmoid(Xw)). A step that the user did not fix starts safe, grows while the slope
 * ahead stays uphill, and is halved when it has passed the crest. A move that would lose ground is not taken.
 */
async function gradientAscent(
  likelihood: Likelihood,
  start: Point,
  precondition: Preconditioner,
  firstSize: number,
  settings: AscentSettings,
  trace: Trace,
): Promise<Vector> {
  const cases = sum(likelihood.totals);
  // About the distance left, in standard errors. Small data can afford every digit, and large data needs only a few.
  const close = Math.min(1e-3, 1e-9 * Math.max(1, likelihood.design.rows.length / 1000) ** 2);
  let point = start;
  let stepSize = firstSize;
  for (let round = 1; round <= settings.rounds; round++) {
    const move = precondition(point.gradient);
    if (!settings.isTutorial && Math.sqrt(dot(move, point.gradient) / cases) < close) break;
    const parameters = plus(point.parameters, move, stepSize);
    if (!(largest(parameters) < OVERFLOW)) break;
    const next = await likelihood.evaluate(parameters, false);
    if (settings.stepSize === null) stepSize *= dot(move, next.gradient) > 0 ? 1.2 : 0.5;
    if (settings.stepSize !== null || next.value >= point.value - 1e-12 * Math.abs(point.value)) point = next;
    trace.record(point, likelihood.map);
    await likelihood.job.pause({ stage: t('Training'), fraction: round / settings.rounds });
  }
  return point.parameters;
}

/** A row at a time, centring would make the dummies dense. They are only scaled, by multiplying their steps. */
async function stochasticAscent(
  likelihood: Likelihood,
  start: Vector,
  gram: Vector,
  aliased: Uint8Array,
  settings: AscentSettings,
  trace: Trace,
): Promise<{ parameters: Vector; stepSize: number }> {
  const { design, size, map } = likelihood;
  const isScaled = (j: number): boolean => settings.standardize && design.slots[j] > design.dense.length;
  const meanSquare = (j: number): number => gram[j * size + j] / gram[0];
  const rates = Float64Array.from(aliased, (isAliased, j) =>
    isAliased ? 0 : isScaled(j) ? Math.min(MOST_RATE, 1 / meanSquare(j)) : 1,
  );
  // Noise falls with the root of the cases, and a rare event flattens the likelihood, so both allow for the step.
  const [others, events] = likelihood.totals;
  const reach = (settings.method === 'stochastic' ? 1.5 : 6) * Math.sqrt((others + events) / (others * events));
  const stepSize = settings.stepSize ?? Math.min(0.2, reach) / sum(rates.map((rate, j) => rate * meanSquare(j)));
  let parameters = start;
  for await (const reached of stochasticPasses(likelihood, start, rates, stepSize, settings)) {
    if (!(largest(reached) < OVERFLOW)) break;
    parameters = reached;
    trace.record(await likelihood.evaluate(parameters, false), map);
  }
  return { parameters, stepSize };
}

/** `best` is the maximum-likelihood estimate, used only to judge the step afterwards. */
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
  const start = await likelihood.evaluate(
    Float64Array.from(aliased, (isAliased) => (isAliased ? 0 : settings.start)),
    false,
  );
  trace.record(start, map);
  if (settings.method !== 'gradient') {
    const { parameters, stepSize } = await stochasticAscent(
      likelihood,
      start.parameters,
      bound,
      aliased,
      settings,
      trace,
    );
    return { estimates: map.toOriginal(parameters), trace, stepSize, stableStepSize: NaN };
  }
  const precondition: Preconditioner = settings.standardize
    ? standardisingPreconditioner(bound, aliased)
    : (gradient) => gradient.map((slope, j) => (aliased[j] ? 0 : slope));
  const stepSize = settings.stepSize ?? 1.5 / largestEigenvalue(bound, size, precondition);
  const parameters = await gradientAscent(likelihood, start, precondition, stepSize, settings, trace);
  const curvature = (await likelihood.evaluate(map.fromOriginal(best), true)).information as Vector;
  return {
    estimates: map.toOriginal(parameters),
    trace,
    stepSize,
    stableStepSize: 2 / largestEigenvalue(curvature, size, precondition),
  };
}
