import { cholesky, type Cholesky } from '../../math/cholesky';
import type { Vector } from '../../math/vectors';
import { sharedFloats } from '../../parallel/job';
import { casesAt, classTotals, type Design } from '../design/design';
import { Likelihood, passCosts } from './likelihood';
import { maximise } from './newton';
import { SLIGHT_RIDGE, withRidge } from './objective';

export interface WarmStart {
  parameters: Vector;
  factor: Cholesky;
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Cases are taken in runs, because each jump costs a wait on memory for every column. */
function pickPositions(outcome: Uint8Array, shares: Float64Array, run: number): Int32Array {
  const positions: number[] = [];
  for (let from = 0, phase = 0; from < outcome.length; from += run) {
    phase += GOLDEN - Math.floor(phase + GOLDEN);
    for (let at = from; at < Math.min(outcome.length, from + run); at++)
      if (phase < shares[outcome[at]]) positions.push(at);
  }
  return new Int32Array(positions);
}

/**
 * About `size` cases, with more from any rare class, weighted up to the whole. They are picked by the
 * golden-ratio sequence, which spreads evenly over a sorted file and falls in step with no period.
 */
function subsample(design: Design, size: number): Design {
  const counts = classTotals({ ...design, weights: undefined });
  const shares = Float64Array.from(counts, (count) =>
    Math.min(1, Math.max(size / 2 / design.classCount / count, size / design.rows.length)),
  );
  const picked = casesAt(design, pickPositions(design.outcome, shares, Math.min(200, 8 + design.dense.length)));
  const weights = sharedFloats(picked.rows.length);
  const whole = classTotals(design);
  const part = classTotals(picked);
  for (let at = 0; at < weights.length; at++)
    weights[at] = ((picked.weights?.[at] ?? 1) * whole[picked.outcome[at]]) / part[picked.outcome[at]];
  return { ...picked, weights };
}

/**
 * A starting point and a stand-in for the information, from a subsample. There is none when that would not pay, or
 * when the subsample's columns are dependent. So a warm start also proves that no column is aliased.
 */
export async function warmStart(full: Likelihood): Promise<WarmStart | undefined> {
  const { design, size, job } = full;
  const sampleSize = Math.max(12_000, 50 * design.width, design.rows.length / 40);
  if (design.settled || design.rows.length < 5 * sampleSize || size ** 3 > passCosts(design, size).gradient)
    return undefined;
  const sample = new Likelihood(job, subsample(design, sampleSize));
  if (sample.totals.includes(0)) return undefined;
  const start = await sample.evaluateAtStart();
  if (cholesky(start.information as Vector, size, undefined, 1e-8).dependent.length > 0) return undefined;

  // A slight ridge keeps the estimates finite where the subsample alone is separated.
  const scaleUp = design.rows.length / sample.design.rows.length;
  const objective = {
    ...withRidge(sample, SLIGHT_RIDGE * scaleUp),
    informationCost: sample.informationCost > 3 ? Infinity : 0,
  };
  const fixed = new Uint8Array(size);
  const first = design.offset ? await objective.evaluate(await sample.firstGuess(fixed), true) : start;
  const rough = await maximise(objective, first, { fixed, enoughGain: 0.02 * size * scaleUp, maxIterations: 20 });
  const { parameters, information } = await objective.evaluate(rough.point.parameters, true);
  const factor = cholesky(information as Vector, size);
  return rough.status === 'converged' && factor.dependent.length === 0 ? { parameters, factor } : undefined;
}
