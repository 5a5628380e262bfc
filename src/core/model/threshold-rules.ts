import { binaryOf, type ModelSpec } from '../spec/model';
import type { ThresholdRule } from '../spec/settings';
import { candidateThresholds } from '../stats/discrimination';

export type Thresholds = ReturnType<typeof candidateThresholds>;

function cheapest(candidates: Thresholds, missCost: number, falseAlarmCost: number): number {
  const cost = ({ fn, fp }: Thresholds[number]): number => missCost * fn + falseAlarmCost * fp;
  return candidates.reduce((best, next) => (cost(next) < cost(best) ? next : best)).threshold;
}

export function thresholdByRule(rule: ThresholdRule, candidates: Thresholds, spec: ModelSpec): number {
  // Youden's index weighs each error by the size of its class, which the two extreme thresholds give.
  return rule === 'cost'
    ? cheapest(candidates, binaryOf(spec).missCost, binaryOf(spec).falseAlarmCost)
    : cheapest(candidates, 1 / candidates[candidates.length - 1].fn, 1 / candidates[0].fp);
}
