// Each fold's scores come from a model of its own, so ranking them against another fold's biases every measure of rank.
import { sum } from '../math/vectors';
import {
  discrimination,
  rocPoints,
  withInterval,
  type Auc,
  type Discrimination,
  type RocPoint,
} from './discrimination';
import { rank, type Ranking } from './ranking';

/**
 * The mean of the folds' AUCs. The folds share training rows, so the variance of their mean is not a Kth of one fold's
 * variance but 1/K + 1/(K - 1) times it (Nadeau and Bengio 2003). That variance is the larger of what DeLong's method
 * gives within the folds and what is seen between them.
 */
export function meanAuc(folds: readonly Partial<Auc>[], foldCount: number): Auc {
  const known = (key: 'auc' | 'aucSe'): number[] => folds.map((fold) => fold[key] ?? NaN).filter(Number.isFinite);
  const aucs = known('auc');
  const errors = known('aucSe');
  const mean = sum(aucs) / aucs.length;
  const between = sum(aucs.map((auc) => (auc - mean) ** 2)) / (aucs.length - 1);
  const within = sum(errors.map((se) => se ** 2)) / errors.length;
  const variance = Math.max(between || 0, within || 0) || NaN;
  return withInterval(mean, variance * (1 / aucs.length + 1 / (foldCount - 1)));
}

/** The curves and the other measures of rank, with each case placed by its percentile in its own fold. */
export function rankedWithinFolds(
  folds: readonly Ranking[],
): Pick<Discrimination, 'averagePrecision' | 'ks'> & { roc: RocPoint[] } {
  const room = 2 * sum(folds.map(({ scores }) => scores.length));
  const places = new Float64Array(room);
  const weights = new Float64Array(room);
  const outcome = new Uint8Array(room);
  let count = 0;
  for (const { scores, eventsBelow, othersBelow, events, others } of folds) {
    if (events === 0 || others === 0) continue;
    for (let at = 0; at < scores.length; at++) {
      const place = (eventsBelow[at] + eventsBelow[at + 1] + othersBelow[at] + othersBelow[at + 1]) / (events + others);
      for (let isEvent = 0; isEvent <= 1; isEvent++) {
        const below = isEvent ? eventsBelow : othersBelow;
        if (below[at + 1] === below[at]) continue;
        places[count] = place;
        outcome[count] = isEvent;
        weights[count++] = below[at + 1] - below[at];
      }
    }
  }
  const ranking = rank(places.subarray(0, count), outcome.subarray(0, count), weights.subarray(0, count));
  const { averagePrecision, ks } = discrimination(ranking);
  return { averagePrecision, ks: count > 0 ? ks : NaN, roc: rocPoints(ranking) };
}
