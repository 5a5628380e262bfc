import type { Fit } from '../../model/fit';
import { thresholdByRule } from '../../model/threshold-rules';
import { binaryOf } from '../../spec/model';
import { THRESHOLD_RULES, type ThresholdRule } from '../../spec/settings';
import { candidateThresholds } from '../../stats/discrimination';
import type { Ranking } from '../../stats/ranking';
import type { Context } from '../context';
import { assessmentOf, fitKey } from './fitted';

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
