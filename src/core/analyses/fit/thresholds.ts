import type { Fit } from '../../model/fit';
import type { Thresholds } from '../../model/resampling/validate';
import { binaryOf, type ModelSpec } from '../../spec/model';
import { THRESHOLD_RULES, type ThresholdRule } from '../../spec/settings';
import { candidateThresholds } from '../../stats/discrimination';
import type { Ranking } from '../../stats/ranking';
import type { Context } from '../context';
import { assessmentOf, fitKey } from './fitted';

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

/** The threshold that a rule learns from all the rows of a binary fit. */
export async function learnedThreshold(context: Context, fit: Fit, rule: ThresholdRule): Promise<number> {
  const { spec } = fit.setup;
  const candidates = await context.remember('thresholds', fitKey(context, spec), 1, async (own) =>
    candidateThresholds((await assessmentOf(own, fit)).ranking as Ranking),
  );
  return thresholdByRule(rule, candidates, spec);
}

export async function thresholdOf(context: Context, fit: Fit): Promise<number> {
  const { threshold } = binaryOf(fit.setup.spec);
  return typeof threshold === 'number' ? threshold : learnedThreshold(context, fit, threshold);
}

/** The rule that the threshold came from. A suggestion that was typed in as it is printed has still seen all the rows. */
export async function ruleBehind(context: Context, fit: Fit): Promise<ThresholdRule | undefined> {
  const { threshold } = binaryOf(fit.setup.spec);
  if (typeof threshold === 'string') return threshold;
  if (threshold === 0.5) return undefined;
  for (const rule of THRESHOLD_RULES)
    if (Math.abs((await learnedThreshold(context, fit, rule)) - threshold) <= 0.0005) return rule;
  return undefined;
}
