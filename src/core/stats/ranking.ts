import { sortPairs } from '../math/order';
import { logit } from '../math/sigmoid';

/** Cases grouped by their linear predictor, lowest first. Every measure of a binary fit is a walk along this. */
export interface Ranking {
  scores: Float64Array;
  /** The weight of events, and of other cases, below each group, and then in all. */
  eventsBelow: Float64Array;
  othersBelow: Float64Array;
  events: number;
  others: number;
}

/** The sign carries the class, so that one value serves for both. */
function fillSignedWeights(into: Float64Array, outcome: Uint8Array, weights: Float64Array | undefined): void {
  for (let at = 0; at < outcome.length; at++) into[at] = (2 * outcome[at] - 1) * (weights ? weights[at] : 1);
}

/** Closes sorted scores up to the distinct ones, in place, and returns how many there are. */
function groupTies(
  scores: Float64Array,
  signed: Float64Array,
  eventsBelow: Float64Array,
  othersBelow: Float64Array,
): number {
  let groups = 0;
  let events = 0;
  let others = 0;
  for (let at = 0; at < scores.length; at++) {
    if (groups === 0 || scores[at] !== scores[groups - 1]) scores[groups++] = scores[at];
    eventsBelow[groups] = events += (Math.abs(signed[at]) + signed[at]) / 2;
    othersBelow[groups] = others += (Math.abs(signed[at]) - signed[at]) / 2;
  }
  return groups;
}

export function rank(eta: Float64Array, outcome: Uint8Array, weights?: Float64Array): Ranking {
  const eventsBelow = new Float64Array(eta.length + 1);
  const othersBelow = new Float64Array(eta.length + 1);
  // Borrowed until the sort has made its own copy.
  fillSignedWeights(othersBelow.subarray(1), outcome, weights);
  const { keys: scores, values: signed } = sortPairs(eta, othersBelow.subarray(1));
  const groups = groupTies(scores, signed, eventsBelow, othersBelow);
  return {
    scores: scores.subarray(0, groups),
    eventsBelow: eventsBelow.subarray(0, groups + 1),
    othersBelow: othersBelow.subarray(0, groups + 1),
    events: eventsBelow[groups],
    others: othersBelow[groups],
  };
}

/** The first index in [0, count] at which a condition holds, given that it holds from there on. */
export function firstWhere(count: number, holds: (at: number) => boolean): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The one rule for predicting the event: a probability above the threshold. */
export const predictsEvent = (eta: number, threshold: number): boolean => eta > logit(threshold);

export interface Confusion {
  tn: number;
  fp: number;
  fn: number;
  tp: number;
}

export function confusionAt(
  { scores, eventsBelow, othersBelow, events, others }: Ranking,
  threshold: number,
): Confusion {
  const cut = firstWhere(scores.length, (at) => predictsEvent(scores[at], threshold));
  return { tn: othersBelow[cut], fp: others - othersBelow[cut], fn: eventsBelow[cut], tp: events - eventsBelow[cut] };
}
