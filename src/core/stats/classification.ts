import { Z_95 } from '../math/distributions';
import type { Confusion } from './ranking';

// What follows from a confusion matrix, beyond its rates.

export interface NetBenefit {
  threshold: number;
  netBenefit: number;
  /** That of treating everybody. Treating nobody has none. */
  treatAll: number;
}

/** Net benefit is (TP - FP t / (1 - t)) / n at each threshold t from 1% to 99% (Vickers and Elkin 2006). */
export function decisionCurve(confusionFor: (threshold: number) => Confusion): NetBenefit[] {
  return Array.from({ length: 99 }, (_, at) => {
    const threshold = (at + 1) / 100;
    const { tp, fp, tn, fn } = confusionFor(threshold);
    const benefit = (found: number, alarms: number): number =>
      (found - (alarms * threshold) / (1 - threshold)) / (tp + fp + tn + fn);
    return { threshold, netBenefit: benefit(tp, fp), treatAll: benefit(tp + fn, fp + tn) };
  });
}

/** The 95% score interval of a proportion (Wilson 1927). */
export function wilsonInterval(hits: number, misses: number): [number, number] {
  const n = hits + misses;
  if (n === 0) return [NaN, NaN];
  const centre = (hits + Z_95 ** 2 / 2) / (n + Z_95 ** 2);
  const half = (Z_95 * Math.sqrt((hits * misses) / n + Z_95 ** 2 / 4)) / (n + Z_95 ** 2);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

export type RateLimits = Record<'accuracy' | 'sensitivity' | 'specificity' | 'precision' | 'npv', [number, number]>;

export const rateLimits = ({ tp, fp, tn, fn }: Confusion): RateLimits => ({
  accuracy: wilsonInterval(tp + tn, fp + fn),
  sensitivity: wilsonInterval(tp, fn),
  specificity: wilsonInterval(tn, fp),
  precision: wilsonInterval(tp, fp),
  npv: wilsonInterval(tn, fn),
});
