import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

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
