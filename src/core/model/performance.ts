import { sum, type Vector } from '../math/vectors';
import { spanOf, type Job, type Task } from '../parallel/job';
import { logLoss, probabilityScores, riskGroups, stripes, type RiskGroup, type Stripe } from '../stats/calibration';
import { decisionCurve, rateLimits, type NetBenefit, type RateLimits } from '../stats/classification';
import {
  aucInfluences,
  discrimination,
  influenceVariance,
  rocPoints,
  withInterval,
  type Discrimination,
  type RocPoint,
} from '../stats/discrimination';
import { confusionAt, predictsEvent, rank, type Confusion, type Ranking } from '../stats/ranking';
import { calibrationOf, type Calibration } from './calibration';
import { classTotals, type Cases } from './design/design';
import { pickCase } from './design/linear-predictors';
import { FAMILY } from './families/families';
import { LogSum } from './families/family';

/** Cases with a model's linear predictors for them. */
export type Scored = Omit<Cases, 'rows'> & { eta: Vector[] };

export interface Rates {
  confusion: Confusion;
  accuracy: number;
  sensitivity: number;
  specificity: number;
  /** The positive predictive value, and the negative. */
  precision: number;
  npv: number;
  f1: number;
}

/** How well predictions match outcomes. Weights and trials count as individuals. The optional parts are binary. */
export interface Performance extends Partial<Discrimination>, Partial<Calibration>, Partial<Omit<Rates, 'accuracy'>> {
  cases: number;
  accuracy: number;
  /** The accuracy of always guessing the class that was commonest in training. */
  baselineAccuracy: number;
  logLoss: number;
  brier: number;
  /** Rows are the observed classes and columns the predicted ones. */
  confusionMatrix: number[][];
  tjur?: number;
  roc?: RocPoint[];
  stripes?: Stripe[];
  deciles?: RiskGroup[];
  decisionCurve?: NetBenefit[];
  /** There are none where the cases are not independent. */
  rateLimits?: RateLimits;
}

/** The part of the performance that no threshold changes, with what is needed to apply one. */
export interface Assessment {
  performance: Performance;
  ranking?: Ranking;
  hasGroups?: boolean;
  /** Stands in for the ranking's own counts, where those are corrected for optimism. */
  confusionFor?: (threshold: number) => Confusion;
}

export function ratesOf(confusion: Confusion): Rates {
  const { tn, fp, fn, tp } = confusion;
  return {
    confusion,
    accuracy: (tp + tn) / (tn + fp + fn + tp),
    sensitivity: tp / (tp + fn),
    specificity: tn / (tn + fp),
    precision: tp / (tp + fp),
    npv: tn / (tn + fn),
    f1: (2 * tp) / (2 * tp + fp + fn),
  };
}

export const commonestClass = (totals: readonly number[]): number => totals.indexOf(Math.max(...totals));

/** The event above the threshold, or else the likeliest class. */
export function predictedClass(family: Cases['family'], eta: Vector, probabilities: Vector, threshold: number): number {
  if (family === 'binary') return Number(predictsEvent(eta[0], threshold));
  let likeliest = 0;
  for (let k = 1; k < probabilities.length; k++) if (probabilities[k] > probabilities[likeliest]) likeliest = k;
  return likeliest;
}

interface ClassTally {
  /** The confusion matrix, row by row. */
  counts: Float64Array;
  logLik: number;
  squares: number;
}

export const assessClassesTask: Task<Scored & { parts: number }, ClassTally> = {
  name: 'assess-classes',
  run({ family, classCount, eta, outcome, weights, parts }, part) {
    const counts = new Float64Array(classCount ** 2);
    const own = new Float64Array(eta.length);
    const p = new Float64Array(classCount);
    const [from, to] = spanOf(part, parts, outcome.length);
    const logs = new LogSum();
    const likelihood = FAMILY[family];
    let squares = 0;
    for (let at = from; at < to; at++) {
      const weight = weights ? weights[at] : 1;
      likelihood.probabilities(pickCase(eta, at, own), p);
      counts[outcome[at] * classCount + predictedClass(family, own, p, 0.5)] += weight;
      logs.add(p[outcome[at]], weight);
      for (let k = 0; k < classCount; k++) squares += weight * (p[k] - +(k === outcome[at])) ** 2;
    }
    return { counts, logLik: logs.total, squares };
  },
};

async function assessClasses(
  job: Job,
  { family, classCount, eta, outcome, weights }: Scored,
  cases: number,
): Promise<Omit<Performance, 'cases' | 'baselineAccuracy'>> {
  const parts = Math.ceil(outcome.length / 50_000);
  const tallies = await job.map(assessClassesTask, { family, classCount, eta, outcome, weights, parts }, parts);
  const total = (figure: (tally: ClassTally) => number): number => sum(tallies.map(figure));
  const classes = Array.from({ length: classCount }, (_, k) => k);
  const confusionMatrix = classes.map((observed) =>
    classes.map((predicted) => total(({ counts }) => counts[observed * classCount + predicted])),
  );
  return {
    confusionMatrix,
    accuracy: sum(confusionMatrix.map((row, k) => row[k])) / cases,
    logLoss: -total(({ logLik }) => logLik) / cases,
    brier: total(({ squares }) => squares) / cases,
  };
}

interface Known {
  /** It spares a pass. */
  logLik?: number;
  /** Each case's group, where cases are not independent. */
  groups?: Int32Array;
}

/** `guess` is the class that the baseline always predicts. */
export async function assess(
  job: Job,
  scored: Scored,
  guess: number,
  { logLik, groups }: Known = {},
): Promise<Assessment> {
  const totals = classTotals(scored);
  const cases = sum(totals);
  const common = { cases, baselineAccuracy: totals[guess] / cases };
  if (scored.family !== 'binary') return { performance: { ...common, ...(await assessClasses(job, scored, cases)) } };
  const ranking = rank(scored.eta[0], scored.outcome, scored.weights);
  const ranks = discrimination(ranking);
  const measures = {
    ...ranks,
    ...(groups &&
      withInterval(
        ranks.auc,
        influenceVariance(aucInfluences(ranking, ranks.auc, scored.eta[0], scored.outcome), scored, groups),
      )),
    ...probabilityScores(ranking),
    logLoss: logLik === undefined ? logLoss(ranking) : -logLik / cases,
  };
  return {
    ranking,
    hasGroups: !!groups,
    performance: {
      ...common,
      ...measures,
      accuracy: NaN,
      confusionMatrix: [],
      roc: rocPoints(ranking),
      stripes: stripes(ranking),
    },
  };
}

export async function withCalibration(job: Job, assessment: Assessment, scored: Scored): Promise<Assessment> {
  const { performance, ranking, hasGroups } = assessment;
  return ranking
    ? { ...assessment, performance: { ...performance, ...(await calibrationOf(job, scored, ranking, !hasGroups)) } }
    : assessment;
}

/** `byRule` is given where the cases did not all have the same threshold. */
export function performanceAt(
  assessment: Assessment,
  threshold: number,
  withDetail: boolean,
  byRule?: Confusion,
): Performance {
  const { performance, ranking, hasGroups } = assessment;
  if (!ranking) return performance;
  const { confusionFor = (own) => confusionAt(ranking, own) } = assessment;
  const confusion = byRule ?? confusionFor(threshold);
  // Kept on the assessment, so that moving the threshold does not count them again.
  if (withDetail && !assessment.confusionFor) performance.deciles ??= riskGroups(ranking, 10);
  const rates = ratesOf(confusion);
  const { tn, fp, fn, tp } = rates.confusion;
  return {
    ...performance,
    ...rates,
    deciles: withDetail ? performance.deciles : undefined,
    ...(withDetail && {
      decisionCurve: decisionCurve(confusionFor),
      rateLimits: hasGroups ? undefined : rateLimits(confusion),
    }),
    confusionMatrix: [
      [tn, fp],
      [fn, tp],
    ],
  };
}
