import type { Fit } from '../../model/fit';
import type { Thresholds } from '../../model/validate';
import type { ModelSpec, ThresholdRule } from '../../spec/model';
import { candidateThresholds } from '../../stats/discrimination';
import type { Ranking } from '../../stats/ranking';
import type { Context } from '../context';
import { assessmentOf, fitKey } from './fitted';
import type { SuggestedThreshold } from './result';

function cheapest(candidates: Thresholds, missCost: number, falseAlarmCost: number): number {
  const cost = ({ fn, fp }: Thresholds[number]): number => missCost * fn + falseAlarmCost * fp;
  return candidates.reduce((best, next) => (cost(next) < cost(best) ? next : best)).threshold;
}

export function thresholdByRule(rule: ThresholdRule, candidates: Thresholds, spec: ModelSpec): number {
  // Youden's index weighs each error by the size of its class, which the two extreme thresholds give.
  return rule === 'cost'
    ? cheapest(candidates, spec.missCost, spec.falseAlarmCost)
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
  const { threshold } = fit.setup.spec;
  return typeof threshold === 'number' ? threshold : learnedThreshold(context, fit, threshold);
}

/** The rule that the threshold came from. A suggestion that was typed in as it is printed has still seen all the rows. */
export function ruleBehind(
  { threshold }: ModelSpec,
  suggestions: readonly SuggestedThreshold[],
): ThresholdRule | undefined {
  if (typeof threshold === 'string') return threshold;
  return suggestions.find((own) => threshold !== 0.5 && Math.abs(own.threshold - threshold) <= 0.0005)?.rule;
}
