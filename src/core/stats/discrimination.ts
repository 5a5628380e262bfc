import { Z_95 } from '../math/distributions';
import { sigmoid } from '../math/sigmoid';
import { dot, sum } from '../math/vectors';
import { firstWhere, type Ranking } from './ranking';

export interface Auc {
  auc: number;
  aucSe: number;
  /** The 95% interval. */
  aucLow: number;
  aucHigh: number;
}

export function withInterval(auc: number, variance: number): Auc {
  const aucSe = Math.sqrt(Math.max(0, variance));
  return { auc, aucSe, aucLow: Math.max(0, auc - Z_95 * aucSe), aucHigh: Math.min(1, auc + Z_95 * aucSe) };
}

/**
 * The AUC is P(event's score > other's) + P(tie) / 2. Its variance is var(V₁) / m + var(V₀) / n, where a placement V is
 * the share of the other class that a case is ranked rightly against (DeLong, DeLong and Clarke-Pearson 1988).
 */
export interface Discrimination extends Auc {
  averagePrecision: number;
  /** The widest gap between the two classes' distributions of scores. */
  ks: number;
}

export function discrimination({ scores, eventsBelow, othersBelow, events, others }: Ranking): Discrimination {
  let auc = 0;
  let eventSquares = 0;
  let otherSquares = 0;
  let averagePrecision = 0;
  let ks = 0;
  for (let at = 0; at < scores.length; at++) {
    const ownEvents = eventsBelow[at + 1] - eventsBelow[at];
    // A case's placement is the share of the other class that it is ranked correctly against. Ties count half.
    const eventPlacement = (othersBelow[at] + othersBelow[at + 1]) / (2 * others);
    const otherPlacement = 1 - (eventsBelow[at] + eventsBelow[at + 1]) / (2 * events);
    auc += ownEvents * eventPlacement;
    eventSquares += ownEvents * eventPlacement * eventPlacement;
    otherSquares += (othersBelow[at + 1] - othersBelow[at]) * otherPlacement * otherPlacement;
    averagePrecision +=
      (ownEvents * (events - eventsBelow[at])) / (events - eventsBelow[at] + others - othersBelow[at]);
    ks = Math.max(ks, Math.abs(othersBelow[at] / others - eventsBelow[at] / events));
  }
  auc /= events;
  const variance =
    (eventSquares / events - auc ** 2) / (events - 1) + (otherSquares / others - auc ** 2) / (others - 1);
  return { ...withInterval(auc, variance), averagePrecision: averagePrecision / events, ks };
}

export interface Outcomes {
  outcome: Uint8Array;
  weights?: Float64Array;
}

/** How far each case pulls the AUC: its placement less the AUC, over the size of its class. */
export function aucInfluences(
  { scores, eventsBelow, othersBelow, events, others }: Ranking,
  auc: number,
  eta: Float64Array,
  outcome: Uint8Array,
): Float64Array {
  return new Float64Array(eta.length).map((_, at) => {
    const place = firstWhere(scores.length, (other) => scores[other] >= eta[at]);
    return outcome[at]
      ? ((othersBelow[place] + othersBelow[place + 1]) / (2 * others) - auc) / events
      : (1 - (eventsBelow[place] + eventsBelow[place + 1]) / (2 * events) - auc) / others;
  });
}

/** DeLong's variance from such pulls, or from their differences. Where cases come in groups, they are summed by group first (Obuchowski 1997). */
export function influenceVariance(
  influences: Float64Array,
  { outcome, weights }: Outcomes,
  groups?: Int32Array,
): number {
  if (groups) {
    const sums = new Float64Array(groups.reduce((most, group) => Math.max(most, group + 1), 0));
    influences.forEach((own, at) => (sums[groups[at]] += (weights?.[at] ?? 1) * own));
    return sums.length > 1 ? (dot(sums, sums) * sums.length) / (sums.length - 1) : NaN;
  }
  const sizes = [0, 0];
  const squares = [0, 0];
  influences.forEach((own, at) => {
    sizes[outcome[at]] += weights?.[at] ?? 1;
    squares[outcome[at]] += (weights?.[at] ?? 1) * own ** 2;
  });
  return sum(sizes.map((size, k) => (squares[k] * size) / (size - 1)));
}

export interface RocPoint {
  falsePositiveRate: number;
  sensitivity: number;
  precision: number;
}

/** The ROC and precision-recall curves from the highest threshold down. All their points, or 400 spread along them. */
export function rocPoints({ scores, eventsBelow, othersBelow, events, others }: Ranking): RocPoint[] {
  const MOST = 400;
  const travelled = (at: number): number => (eventsBelow[at] / events + othersBelow[at] / others) / 2;
  const cuts =
    scores.length <= MOST
      ? Array.from(eventsBelow.keys())
      : Array.from({ length: MOST + 1 }, (_, step) => firstWhere(scores.length, (at) => travelled(at) >= step / MOST));
  return [...new Set(cuts)].reverse().map((cut) => {
    const tp = events - eventsBelow[cut];
    const fp = others - othersBelow[cut];
    return { falsePositiveRate: fp / others, sensitivity: tp / events, precision: tp / (tp + fp) };
  });
}

/** The thresholds that are best for some ratio of costs: the corners of the ROC curve's convex hull. */
export function candidateThresholds({
  scores,
  eventsBelow,
  othersBelow,
  others,
}: Ranking): { threshold: number; fn: number; fp: number }[] {
  const hull: number[] = [];
  for (let cut = 0; cut <= scores.length; cut++) {
    for (let top = hull.length - 1; top >= 1; top--) {
      const a = hull[top - 1];
      const b = hull[top];
      const turn =
        (othersBelow[b] - othersBelow[a]) * (eventsBelow[cut] - eventsBelow[a]) -
        (eventsBelow[b] - eventsBelow[a]) * (othersBelow[cut] - othersBelow[a]);
      if (turn > 0) break;
      hull.pop();
    }
    hull.push(cut);
  }
  const between = (cut: number): number =>
    cut === 0 ? 0 : cut === scores.length ? 1 : (sigmoid(scores[cut - 1]) + sigmoid(scores[cut])) / 2;
  return hull.map((cut) => ({ threshold: between(cut), fn: eventsBelow[cut], fp: others - othersBelow[cut] }));
}
