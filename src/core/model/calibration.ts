import { columnNamed, writeExpression } from '../language/expression';
import { invert } from '../math/cholesky';
import { logit, sigmoid } from '../math/sigmoid';
import { dot, type Vector } from '../math/vectors';
import type { Job } from '../parallel/job';
import { attempt } from '../report/notice';
import { riskGroups } from '../stats/calibration';
import { quantiles, repeated } from '../stats/quantiles';
import { firstWhere, type Ranking } from '../stats/ranking';
import { allRows, tableOfValues } from '../table/table';
import { placeKnots, splineBasis } from './coding/spline';
import { expressionValues } from './design/build-design';
import type { Cases, Design } from './design/design';
import { NO_ESTIMATE, standardErrorOf, wald, type Estimate } from './inference/wald';
import type { Scored } from './performance';
import { Likelihood } from './solve/likelihood';
import { maximise } from './solve/newton';
import type { Objective, Point } from './solve/objective';

// How a model's probabilities agree with outcomes, by regressions of the outcome on its linear predictor z (Van Calster and others 2016).

export interface CalibrationLine {
  /** The b of logit P = a + b z, and its a. */
  slope: Estimate;
  level: number;
  /** The a with b held at 1: calibration in the large. */
  intercept: Estimate;
}

export interface CalibrationPoint {
  predicted: number;
  observed: number;
  low: number;
  high: number;
}

type Outcomes = Pick<Cases, 'outcome' | 'weights'>;

/** The likelihood of some columns and an intercept. So few columns make the information as cheap as the gradient. */
function likelihoodOf(job: Job, { outcome, weights }: Outcomes, columns: readonly Vector[]): Objective {
  const size = columns.length + 1;
  const dense = columns.map((values) => ({ values, centre: 0, scale: 1 }));
  const design: Design = {
    family: 'binary',
    classCount: 2,
    rows: allRows(outcome.length),
    outcome,
    weights,
    width: size,
    dense,
    sparse: [],
    slots: Int32Array.from({ length: size }, (_, at) => at),
  };
  const likelihood = new Likelihood(job, design);
  return { size, informationCost: 0, evaluate: (parameters) => likelihood.evaluate(parameters, true) };
}

async function maximum(
  objective: Objective,
  start: Point,
  fixed: Uint8Array,
  enoughGain: number,
): Promise<{ estimates: Vector; covariance: Vector } | undefined> {
  const { status, point, factor } = await maximise(objective, start, { fixed, enoughGain, maxIterations: 40 });
  return status === 'converged' ? { estimates: point.parameters, covariance: invert(factor) } : undefined;
}

const hasBothClasses = ({ scores, events, others }: Ranking): boolean =>
  events > 0 && others > 0 && Number.isFinite(scores[0] + scores[scores.length - 1]);

/** Whether the classes' scores overlap, without which a slope has no finite estimate. */
function overlaps({ scores, eventsBelow, othersBelow, events, others }: Ranking): boolean {
  const endOf = (below: Float64Array, total: number): number =>
    firstWhere(scores.length, (at) => below[at + 1] >= total);
  const startOf = (below: Float64Array): number => firstWhere(scores.length, (at) => below[at + 1] > 0);
  return endOf(othersBelow, others) > startOf(eventsBelow) && endOf(eventsBelow, events) > startOf(othersBelow);
}

/** A rough line is good to about four digits, which is enough for one resample among hundreds. */
export async function calibrationLine(
  job: Job,
  scored: Scored,
  ranking: Ranking,
  isRough = false,
): Promise<CalibrationLine> {
  if (!hasBothClasses(ranking)) return { slope: NO_ESTIMATE, level: NaN, intercept: NO_ESTIMATE };
  const objective = likelihoodOf(job, scored, scored.eta);
  const start = await objective.evaluate(Float64Array.of(0, 1), true);
  const enough = isRough ? 1e-2 : 1e-9;
  const line = overlaps(ranking) ? await maximum(objective, start, Uint8Array.of(0, 0), enough) : undefined;
  const shift = await maximum(objective, start, Uint8Array.of(0, 1), enough);
  return {
    slope: line ? wald(line.estimates[1], Math.sqrt(line.covariance[3])) : NO_ESTIMATE,
    level: line?.estimates[0] ?? NaN,
    intercept: shift ? wald(shift.estimates[0], Math.sqrt(shift.covariance[0])) : NO_ESTIMATE,
  };
}

const MOST_GROUPS = 1000;
const POINTS = 60;

/** A spline in z with its 95% band, over the middle 98% of the cases. It has 4 knots, or 3 below 100 of either class. */
export async function calibrationCurve(job: Job, ranking: Ranking): Promise<CalibrationPoint[]> {
  if (!hasBothClasses(ranking) || !overlaps(ranking)) return [];
  const groups = riskGroups(ranking, MOST_GROUPS);
  const zs = Float64Array.from(groups, ({ expected, count }) => Math.max(-30, Math.min(30, logit(expected / count))));
  const everyone = repeated(
    zs,
    Float64Array.from(groups, ({ count }) => count / Math.max(1, (ranking.events + ranking.others) / 1e5)),
  );
  const [from, to] = quantiles(everyone, [0.01, 0.99]);
  const knots = attempt(() => placeKnots('', everyone, Math.min(ranking.events, ranking.others) < 100 ? 3 : 4)).value;
  const parts = knots && groups.length > 5 ? splineBasis(columnNamed('z'), knots).map(writeExpression) : ['z'];
  const basisAt = (values: readonly number[]): Vector[] =>
    parts.map((part) => expressionValues(part, tableOfValues('z', values)));
  const cells = groups
    .flatMap(({ count, events }, at) =>
      [count - events, events].map((people, outcome) => ({ z: zs[at], people, outcome })),
    )
    .filter(({ people }) => people > 0);
  const outcomes = {
    outcome: Uint8Array.from(cells, ({ outcome }) => outcome),
    weights: Float64Array.from(cells, ({ people }) => people),
  };
  const objective = likelihoodOf(job, outcomes, basisAt(cells.map(({ z }) => z)));
  const found = await maximum(
    objective,
    await objective.evaluate(new Float64Array(objective.size), true),
    new Uint8Array(objective.size),
    1e-12,
  );
  if (!found) return [];
  const predicted = Array.from(
    { length: POINTS },
    (_, at) => sigmoid(from) + ((sigmoid(to) - sigmoid(from)) * at) / (POINTS - 1),
  );
  const basis = basisAt(predicted.map(logit));
  return predicted.map((p, at) => {
    const row = Float64Array.of(1, ...basis.map((column) => column[at]));
    const { estimate, ciLow, ciHigh } = wald(dot(row, found.estimates), standardErrorOf(row, found.covariance));
    return { predicted: p, observed: sigmoid(estimate), low: sigmoid(ciLow), high: sigmoid(ciHigh) };
  });
}

export interface Calibration {
  calibrationSlope: number;
  calibrationIntercept: number;
  calibration: {
    /** The 95% intervals, and the curve's band, take the cases to be independent. They are NaN where they are not. */
    slopeLimits: [number, number];
    interceptLimits: [number, number];
    curve: CalibrationPoint[];
  };
}

export async function calibrationOf(
  job: Job,
  scored: Scored,
  ranking: Ranking,
  areIndependent: boolean,
): Promise<Calibration> {
  const { slope, intercept } = await calibrationLine(job, scored, ranking);
  const limits = ({ ciLow, ciHigh }: Estimate): [number, number] => (areIndependent ? [ciLow, ciHigh] : [NaN, NaN]);
  const curve = await calibrationCurve(job, ranking);
  return {
    calibrationSlope: slope.estimate,
    calibrationIntercept: intercept.estimate,
    calibration: {
      slopeLimits: limits(slope),
      interceptLimits: limits(intercept),
      curve: areIndependent ? curve : curve.map((point) => ({ ...point, low: NaN, high: NaN })),
    },
  };
}
