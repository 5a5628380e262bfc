// Data are separated when some direction of the parameters takes no case towards a rival class and takes some away.
// The likelihood then rises for ever along it. Separation is only ever declared by exhibiting such a direction.
// The definition is that of Albert and Anderson (1984).
import { cholesky, solve } from '../../math/cholesky';
import { plus, times, type Vector } from '../../math/vectors';
import { sharedInts, type Task } from '../../parallel/job';
import { type Design, partCount } from '../design/design';
import { pickCase } from '../design/linear-predictors';
import { Tile } from '../design/tile';
import { FAMILY } from '../families/families';
import type { Likelihood } from './likelihood';

/** A level, or a cell of an interaction, whose cases lack a class. `code` is the level's code in its sparse group. */
export interface PureLevel {
  group: number;
  code: number;
  present: number;
}

/** Finds by counting the commonest kind of separation, where a dummy column is itself the direction. */
export function settlePureLevels(
  design: Design,
  mainEffects: readonly number[],
): { settled?: Int32Array; levels: PureLevel[] } {
  const { rows, outcome, classCount } = design;
  const family = FAMILY[design.family];
  const levels: PureLevel[] = [];
  let settled: Int32Array | undefined;
  design.sparse.forEach(({ codes, slotOf, values }, group) => {
    if (values) return;
    const present = new Int32Array(slotOf.length);
    for (let at = 0; at < rows.length; at++) present[codes[rows[at]]] |= 1 << outcome[at];
    // A main effect's reference level has no column, but is the intercept less the other levels.
    const isInSpan = (code: number): boolean => slotOf[code] !== design.width || mainEffects.includes(group);
    const escaped = present.map((classes, code) =>
      classes !== 0 && isInSpan(code) ? family.escaped(classes, classCount) : 0,
    );
    if (escaped.every((rivals) => rivals === 0)) return;
    escaped.forEach((rivals, code) => rivals !== 0 && levels.push({ group, code, present: present[code] }));
    settled ??= sharedInts(rows.length);
    for (let at = 0; at < rows.length; at++) settled[at] |= escaped[codes[rows[at]]];
  });
  return { settled, levels };
}

interface MarginInput {
  design: Design;
  coefficients: Vector[];
  parts: number;
  cutoff: number;
  /** Gains a bit for each unsettled margin above the cutoff. */
  into: Int32Array;
}

/** The least unsettled margin, and how many are above the cutoff. */
interface Margins {
  least: number;
  above: number;
}

export const separatingMarginsTask: Task<MarginInput, Margins> = {
  name: 'separating-margins',
  run({ design, coefficients, parts, cutoff, into }, part) {
    const family = FAMILY[design.family];
    const tile = new Tile(design, coefficients.length);
    const eta = new Float64Array(coefficients.length);
    let least = Infinity;
    let above = 0;
    tile.sweep(part, parts, () => {
      coefficients.forEach((vector, m) => tile.linear(vector, tile.vectors[m], false));
      for (let r = 0, at = tile.from; r < tile.count; r++, at++) {
        const rivals = family.rivals(design.outcome[at], design.classCount) & ~(design.settled?.[at] ?? 0);
        for (let rival = 0; rival < design.classCount; rival++) {
          if (!(rivals & (1 << rival))) continue;
          const margin = family.margin(pickCase(tile.vectors, r, eta), design.outcome[at], rival);
          least = Math.min(least, margin);
          if (margin > cutoff) {
            into[at] |= 1 << rival;
            above++;
          }
        }
      }
    });
    return { least, above };
  },
};

/** Newton steps on separated data move the nearest separated cases by about 1, so these are on that scale. */
const MOVING = 0.01;
const FAR = 15;
const ROUNDING = 1e-8;

/**
 * Tries to prove separation from a Newton iterate and its step. The cases that are moving away, or are already far
 * away, are suspects. Removing from a direction all that moves the other cases leaves a candidate, which is then
 * checked on every case. Returns the settled cases, old and new.
 */
export async function proveSeparation(
  likelihood: Likelihood,
  fixed: Uint8Array,
  parameters: Vector,
  step: Vector,
): Promise<Int32Array | undefined> {
  const { design, job, map, size } = likelihood;
  const parts = partCount(design);
  const known = (): Int32Array => {
    const settled = sharedInts(design.rows.length);
    settled.set(design.settled ?? []);
    return settled;
  };
  const mark = (direction: Vector, cutoff: number, into: Int32Array): Promise<Margins[]> =>
    job.map(separatingMarginsTask, { design, coefficients: map.coefficients(direction), parts, cutoff, into }, parts);
  const verify = async (direction: Vector): Promise<Int32Array | undefined> => {
    const settled = known();
    const margins = await mark(direction, 1e4 * ROUNDING, settled);
    return margins.every(({ least }) => least >= -ROUNDING) && margins.some(({ above }) => above > 0)
      ? settled
      : undefined;
  };

  const plain = await verify(parameters);
  if (plain) return plain;
  const suspects = known();
  await mark(step, MOVING, suspects);
  for (const includeFar of [false, true]) {
    if (includeFar) await mark(parameters, FAR, suspects);
    const others = (await likelihood.evaluateAtStart(suspects)).information as Vector;
    const factor = cholesky(others, size, fixed);
    if (factor.dependent.length === 0) continue;
    for (const direction of [step, parameters]) {
      const settled = await verify(plus(direction, solve(factor, times(others, direction)), -1));
      if (settled) return settled;
    }
  }
  return undefined;
}

export function isComplete({ settled, outcome, family, classCount }: Design): boolean {
  return !!settled?.every((rivals, at) => rivals === FAMILY[family].rivals(outcome[at], classCount));
}
