import { chiSquareTail } from '../math/distributions';
import { logSigmoid, sigmoid } from '../math/sigmoid';
import { sum } from '../math/vectors';
import { firstWhere, type Ranking } from './ranking';

/** Cases of neighbouring predicted probability. */
export interface RiskGroup {
  count: number;
  events: number;
  /** The sum of the predicted probabilities. */
  expected: number;
  /** The sum of p (1 - p). */
  variance: number;
}

/** Groups cut at quantiles of the predicted probability, lowest first. Ties stay together, so there may be fewer. */
export function riskGroups({ scores, eventsBelow, othersBelow, events, others }: Ranking, groups: number): RiskGroup[] {
  const below = (at: number): number => eventsBelow[at] + othersBelow[at];
  const endOf = (group: number): number =>
    firstWhere(scores.length, (at) => below(at) > Math.floor(((events + others - 1) * group) / groups + 1e-9));
  const ends = [0, ...new Set(Array.from({ length: groups }, (_, group) => endOf(group + 1)))];
  return ends.slice(1).map((end, group) => {
    let expected = 0;
    let variance = 0;
    for (let at = ends[group]; at < end; at++) {
      const p = sigmoid(scores[at]);
      expected += (below(at + 1) - below(at)) * p;
      variance += (below(at + 1) - below(at)) * p * (1 - p);
    }
    return {
      count: below(end) - below(ends[group]),
      events: eventsBelow[end] - eventsBelow[ends[group]],
      expected,
      variance,
    };
  });
}

/** The sum over groups of (O - E)² / (E (1 - E / n)), on two degrees of freedom fewer than groups (Hosmer and Lemeshow 1980). */
export function hosmerLemeshow(groups: readonly RiskGroup[]): { chiSquare: number; df: number; p: number } {
  const chiSquare = sum(
    groups.map(({ count, events, expected }) => (events - expected) ** 2 / (expected * (1 - expected / count)) || 0),
  );
  return { chiSquare, df: groups.length - 2, p: chiSquareTail(chiSquare, groups.length - 2) };
}

/** Brier's score, and Tjur's R²: the mean probability of events less that of the other cases. */
export function probabilityScores({ scores, eventsBelow, othersBelow, events, others }: Ranking): {
  brier: number;
  tjur: number;
} {
  let brier = 0;
  let tjur = 0;
  for (let at = 0; at < scores.length; at++) {
    const p = sigmoid(scores[at]);
    const ownEvents = eventsBelow[at + 1] - eventsBelow[at];
    const ownOthers = othersBelow[at + 1] - othersBelow[at];
    brier += ownEvents * (1 - p) * (1 - p) + ownOthers * p * p;
    tjur += p * (ownEvents / events - ownOthers / others);
  }
  return { brier: brier / (events + others), tjur };
}

export function logLoss({ scores, eventsBelow, othersBelow, events, others }: Ranking): number {
  let total = 0;
  for (let at = 0; at < scores.length; at++) {
    const logP = logSigmoid(scores[at]);
    total -=
      (eventsBelow[at + 1] - eventsBelow[at]) * logP + (othersBelow[at + 1] - othersBelow[at]) * (logP - scores[at]);
  }
  return total / (events + others);
}

/** The cases at one place along the linear predictor. */
export interface Stripe {
  eta: number;
  events: number;
  others: number;
}

/** The observations for the fitted sigmoid: each distinct score, or 200 stripes. Separated cases stand at the ends. */
export function stripes({ scores, eventsBelow, othersBelow }: Ranking): Stripe[] {
  const MOST = 200;
  const EDGE = 15;
  const clamp = (eta: number): number => Math.max(-EDGE, Math.min(EDGE, eta));
  const low = clamp(scores[0]);
  const high = clamp(scores[scores.length - 1]);
  const endOf = (stripe: number): number =>
    stripe === MOST
      ? scores.length
      : firstWhere(scores.length, (at) => scores[at] > low + ((high - low) * stripe) / MOST);
  const ends =
    scores.length <= 2 * MOST
      ? Array.from(eventsBelow.keys())
      : [...new Set([0, ...Array.from({ length: MOST }, (_, stripe) => endOf(stripe + 1))])];
  return ends
    .slice(1)
    .map((end, at) => ({
      eta: clamp(scores[(ends[at] + end - 1) >> 1]),
      events: eventsBelow[end] - eventsBelow[ends[at]],
      others: othersBelow[end] - othersBelow[ends[at]],
    }));
}
