import { cholesky, flatDirection, leftOut, type Cholesky } from '../../math/cholesky';
import { dot, largest, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { ParameterMap } from '../design/parameters';
import { slotScaling, type ScaledDesign } from '../design/scaling';
import { Likelihood } from './likelihood';
import { maximise, type NewtonEnd, type NewtonOptions } from './newton';
import { SLIGHT_RIDGE, withRidge, type Point } from './objective';
import { isComplete, proveSeparation, settlePureLevels, type PureLevel } from './separation';
import { warmStart } from './warm-start';

export interface Separation {
  kind: 'complete' | 'quasi-complete';
  /** The parameters, on the original scale, with no finite estimate. */
  infinite: Uint8Array;
  pureLevels: PureLevel[];
}

export interface Solution {
  /** Its design carries the settled cases, if there are any. */
  likelihood: Likelihood;
  end: NewtonEnd;
  aliased: Uint8Array;
  /** The aliased parameters, and those held at 0 because separation leaves nothing to estimate them from. */
  fixed: Uint8Array;
  separation?: Separation;
}

export interface SolveOptions extends Pick<NewtonOptions, 'maxIterations' | 'onPoint'> {
  /** The sparse groups that are main effects. */
  mainEffects: readonly number[];
}

/** A parameter is infinite if it moves along any direction that leaves all the unsettled cases where they are. */
function infiniteParameters({ design, map, size }: Likelihood, information: Vector, factor: Cholesky): Uint8Array {
  const infinite = new Uint8Array(size);
  const { scales } = slotScaling(design);
  for (const j of factor.dependent) {
    const raw = flatDirection(information, factor, j);
    const noise = 1e-7 * largest(raw);
    const direction = raw.map((value) => (Math.abs(value) > noise ? value : 0));
    // An intercept on the original scale is a sum of terms, which may cancel.
    map.toOriginal(direction).forEach((value, at) => {
      const { column } = map.list[at];
      const floor = column > 0 ? noise / scales[design.slots[column]] : noise + 1e-7 * Math.abs(value - direction[at]);
      if (Math.abs(value) > floor) infinite[at] = 1;
    });
  }
  return infinite;
}

/** An upper bound on how far a step moves any linear predictor. */
export function reachOf(map: ParameterMap, { extents, slots }: ScaledDesign, step: Vector): number {
  return map.list.reduce((reach, { column }, at) => reach + Math.abs(step[at]) * extents[slots[column]], 0);
}

export async function aliasedParameters(
  likelihood: Likelihood,
): Promise<{ start: Point; factor: Cholesky; aliased: Uint8Array }> {
  const start = await likelihood.evaluateAtStart();
  const factor = cholesky(start.information as Vector, likelihood.size);
  return { start, factor, aliased: leftOut(factor) };
}

/**
 * Fits by maximum likelihood, setting separated cases aside until the rest have a finite maximum.
 *
 * Convergence is itself the proof that the rest are not separated. After a Newton step that moves no linear predictor
 * by as much as 1, the linearised residuals all keep their signs and balance exactly, which Stiemke's lemma says
 * cannot happen on separated data.
 */
export async function maximumLikelihood(job: Job, design: ScaledDesign, options: SolveOptions): Promise<Solution> {
  const { settled: pure, levels: pureLevels } = settlePureLevels(design, options.mainEffects);
  let settled = pure;
  let likelihood = new Likelihood(job, design);
  const warm = await warmStart(likelihood);
  const cold = warm ? undefined : await aliasedParameters(likelihood);
  const aliased = cold?.aliased ?? new Uint8Array(likelihood.size);

  for (;;) {
    let start = cold?.start;
    let factor = cold?.factor;
    let fixed = aliased;
    let separation: Separation | undefined;
    if (settled) {
      likelihood = new Likelihood(job, { ...design, settled });
      start = await likelihood.evaluateAtStart();
      factor = cholesky(start.information as Vector, likelihood.size, aliased);
      fixed = leftOut(factor);
      const kind = isComplete(likelihood.design) ? 'complete' : 'quasi-complete';
      separation = { kind, infinite: infiniteParameters(likelihood, start.information as Vector, factor), pureLevels };
    } else if (warm) [start, factor] = [await likelihood.evaluate(warm.parameters, false), warm.factor];
    if (!start || (design.offset && start.information))
      [start, factor] = [await likelihood.evaluate(await likelihood.firstGuess(fixed), true), undefined];

    const current = likelihood;
    const review = async (point: Point, step: Vector): Promise<'stop' | 'unsettled' | 'fine'> => {
      if (reachOf(current.map, design, step) < 0.25) return 'fine';
      if (point.accuracy < 1 && dot(step, point.gradient) > 0.01) return 'unsettled';
      const proven = await proveSeparation(current, fixed, point.parameters, step);
      settled = proven ?? settled;
      return proven ? 'stop' : 'unsettled';
    };
    // The factor's dependent columns are now among the fixed ones.
    const end = await maximise(likelihood, start, {
      ...options,
      fixed,
      factor: factor && { ...factor, dependent: [] },
      review,
    });
    if (end.status !== 'stopped') return { likelihood, end, aliased, fixed, separation };
  }
}

/** All but the maximum of the likelihood: a ridge too weak to matter elsewhere keeps it finite under separation. */
export async function maximiseWithSlightRidge(
  likelihood: Likelihood,
  start: Vector,
  fixed: Uint8Array,
): Promise<NewtonEnd> {
  const objective = withRidge(likelihood, SLIGHT_RIDGE);
  return maximise(objective, await objective.evaluate(start, true), { fixed, enoughGain: 1e-8 });
}
