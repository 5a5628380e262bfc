import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { sum } from './vectors';

export type Random = RandomGenerator;

export function seeded(seed: number): Random {
  const random = xoroshiro128plus(seed);
  // The first draws from neighbouring seeds are alike until the state has been stirred.
  random.jump();
  return random;
}

export function shuffle<T extends Int32Array>(items: T, random: Random): T {
  for (let last = items.length - 1; last > 0; last--) {
    const pick = uniformInt(random, 0, last);
    const item = items[pick];
    items[pick] = items[last];
    items[last] = item;
  }
  return items;
}

/** A stream of its own for each part of some work, so that the order in which the parts run changes nothing. */
export const seededPart = (seed: number, part: number): Random => seeded(Math.imul(seed, 100_003) + part);

/** Strictly between 0 and 1. */
export const uniform = (random: Random): number => (uniformInt(random, 0, 2 ** 30 - 1) + 0.5) / 2 ** 30;

/** By Box and Muller's transform. */
export const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(uniform(random))) * Math.cos(2 * Math.PI * uniform(random));

/** A sum of squares, or past 100 of them the cube of Wilson and Hilferty (1931). */
export function chiSquareDraw(random: Random, df: number): number {
  if (df > 100) return df * (1 - 2 / (9 * df) + normal(random) * Math.sqrt(2 / (9 * df))) ** 3;
  return sum(Array.from({ length: df }, () => normal(random) ** 2));
}
