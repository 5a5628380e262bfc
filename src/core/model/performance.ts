import type { Vector } from '../math/vectors';
import { logLoss, probabilityScores, type RiskGroup, riskGroups, type Stripe, stripes } from '../stats/calibration';
import { sum } from '../stats/contingency';
import {
  type Confusion,
  confusionAt,
  type CurvePoint,
  curvePoints,
  type Discrimination,
  discrimination,
  predictsEvent,
  rank,
  type Ranking,
} from '../stats/ranking';
import { type Cases, classTotals } from './design/design';
import { pickCase } from './design/predictors';
import { FAMILY } from './families/families';

/** Cases with a model's linear predictors for them. */
export type Scored = Omit<Cases, 'rows'> & { eta: Vector[] };

export interface Rates {
  confusion: Confusion;
  accuracy: number;
  sensitivity: number;
  specificity: number;
  precision: number;
  f1: number;
}

/** How well predictions match outcomes. Weights and trials count as individuals. The optional parts are binary. */
export interface Performance extends Partial<Discrimination>, Partial<Omit<Rates, 'accuracy'>> {
  cases: number;
  accuracy: number;
  /** The accuracy of always guessing the class that was commonest in training. */
  baselineAccuracy: number;
  logLoss: number;
  brier: number;
  /** Rows are the observed classes and columns the predicted ones. */
  confusionMatrix: number[][];
  tjur?: number;
  curve?: CurvePoint[];
  stripes?: Stripe[];
  deciles?: RiskGroup[];
}

/** The part of the performance that no threshold changes, with what is needed to apply one. */
export interface Assessment {
  performance: Performance;
  ranking?: Ranking;
}

export function ratesOf(confusion: Confusion): Rates {
  const { tn, fp, fn, tp } = confusion;
  return {
    confusion,
    accuracy: (tp + tn) / (tn + fp + fn + tp),
    sensitivity: tp / (tp + fn),
    specificity: tn / (tn + fp),
    precision: tp / (tp + fp),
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

function assessClasses(
  { family, classCount, eta, outcome, weights }: Scored,
  cases: number,
): Omit<Performance, 'cases' | 'baselineAccuracy'> {
  const confusionMatrix = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  const [own, p] = [new Float64Array(eta.length), new Float64Array(classCount)];
  let loss = 0;
  let brier = 0;
  for (let at = 0; at < outcome.length; at++) {
    const weight = weights?.[at] ?? 1;
    FAMILY[family].probabilities(pickCase(eta, at, own), p);
    confusionMatrix[outcome[at]][predictedClass(family, own, p, 0.5)] += weight;
    loss -= weight * Math.log(p[outcome[at]]);
    for (let k = 0; k < classCount; k++) brier += weight * (p[k] - +(k === outcome[at])) ** 2;
  }
  return {
    confusionMatrix,
    accuracy: sum(confusionMatrix.map((row, k) => row[k])) / cases,
    logLoss: loss / cases,
    brier: brier / cases,
  };
}

/** `guess` is the class that the baseline always predicts. A known log-likelihood spares a pass. */
export function assess(scored: Scored, guess: number, logLik?: number): Assessment {
  const totals = classTotals(scored);
  const cases = sum(totals);
  const common = { cases, baselineAccuracy: totals[guess] / cases };
  if (scored.family !== 'binary') return { performance: { ...common, ...assessClasses(scored, cases) } };
  const ranking = rank(scored.eta[0], scored.outcome, scored.weights);
  const measures = {
    ...discrimination(ranking),
    ...probabilityScores(ranking),
    logLoss: logLik === undefined ? logLoss(ranking) : -logLik / cases,
  };
  return {
    ranking,
    performance: {
      ...common,
      ...measures,
      accuracy: NaN,
      confusionMatrix: [],
      curve: curvePoints(ranking),
      stripes: stripes(ranking),
    },
  };
}

export function performanceAt(
  { performance, ranking }: Assessment,
  threshold: number,
  withDeciles: boolean,
): Performance {
  if (!ranking) return performance;
  // Kept on the assessment, so that moving the threshold does not count them again.
  if (withDeciles) performance.deciles ??= riskGroups(ranking, 10);
  const rates = ratesOf(confusionAt(ranking, threshold));
  const { tn, fp, fn, tp } = rates.confusion;
  return {
    ...performance,
    ...rates,
    deciles: withDeciles ? performance.deciles : undefined,
    confusionMatrix: [
      [tn, fp],
      [fn, tp],
    ],
  };
}
