// Seeded draws for generated data: the sample, the tests' tables and the benchmark's files.
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export const sigmoid = (z) => 1 / (1 + Math.exp(-z));

export function randomSource(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const uniform = () => uniformFloat64(generator);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  /** An index, with probability in proportion to its weight. */
  const weighted = (weights) => {
    let left = uniform() * weights.reduce((total, weight) => total + weight);
    return Math.max(
      0,
      weights.findIndex((weight) => (left -= weight) < 0),
    );
  };
  return { uniform, normal, weighted, below: (count) => Math.floor(uniform() * count) };
}

export function generate(count, seed, makeRow) {
  const random = randomSource(seed);
  return Array.from({ length: count }, (_, row) => makeRow(random, row));
}
