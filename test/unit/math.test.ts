import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cholesky, invert, solve } from '../../src/core/math/cholesky';
import { expOfMinusSize, workspace } from '../../src/core/math/kernels';
import { ascendingOrder } from '../../src/core/math/order';
import { rowOf, times, unitVector } from '../../src/core/math/vectors';
import { quantiles } from '../../src/core/stats/quantiles';
import { discrimination } from '../../src/core/stats/discrimination';
import { rank } from '../../src/core/stats/ranking';
import { summarise } from '../../src/core/stats/summary';
import { expectClose } from '../support/lab';
import { generate } from '../support/tables.mjs';

const anyValue = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.integer({ min: -3, max: 3 }),
  fc.nat(1000).map((step) => 1e9 + step * 1e-6),
);
const values = fc.array(anyValue, { minLength: 1, maxLength: 400, size: 'max' });

test('the SIMD exponential is within two units in the last place', () => {
  const [x, out] = workspace(20_000, 20_000);
  x.set(x.map((_, at) => (at % 2 ? 1 : -1) * 707 * (at / x.length) ** 3));
  x.set([0, 709, 1000, -Infinity]);
  expOfMinusSize(x, x.length, out);
  expect([...out.subarray(0, 4)]).toEqual([1, 0, 0, 0]);
  expect(
    Math.max(...out.map((value, at) => Math.abs(value / Math.exp(-Math.abs(x[at])) - 1)).subarray(4)),
  ).toBeLessThanOrEqual(2 * Number.EPSILON);
});

test('the order is that of a stable sort', () => {
  fc.assert(
    fc.property(values, (keys) => {
      expect([...ascendingOrder(Float64Array.from(keys))]).toEqual(
        [...keys.keys()].sort((a, b) => +(keys[a] > keys[b]) - +(keys[a] < keys[b])),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('quantiles that fall on a value are those of a sort', () => {
  fc.assert(
    fc.property(values, (own) => {
      const odd = Float64Array.from(own.length % 2 ? own : [0, ...own]);
      expect(quantiles(odd.slice(), [0, 0.5, 1]).map((value) => value + 0)).toEqual(
        [0, (odd.length - 1) / 2, odd.length - 1].map((at) => odd.toSorted()[at] + 0),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a large mean costs the standard deviation no digits, and the histogram holds every value', () => {
  const { std, histogram } = summarise(
    Float64Array.from([1, 2, 3, 4], (value) => 1e12 + value),
    0,
  );
  expectClose(std, Math.sqrt(5 / 3), 1e-12);
  expect(histogram.counts).toEqual([1, 1, 1, 1]);
});

test('the AUC is the share of pairs in the right order, with ties counting half', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(6), fc.nat(1), fc.integer({ min: 1, max: 3 })), { maxLength: 60 }),
      (drawn) => {
        const cases = [[0, 0, 1], [0, 1, 1], ...drawn];
        const pairs = cases
          .filter(([, y]) => y)
          .flatMap(([a, , u]) => cases.filter(([, y]) => !y).map(([b, , v]) => [u * v, (Math.sign(a - b) + 1) / 2]));
        const [eta, outcome, weights] = [Float64Array, Uint8Array, Float64Array].map((kind, at) =>
          kind.from(cases, (own) => own[at]),
        );
        expectClose(
          discrimination(rank(eta, outcome, weights)).auc,
          pairs.reduce((total, [weight, share]) => total + weight * share, 0) /
            pairs.reduce((total, [weight]) => total + weight, 0),
        );
      },
    ),
    { seed: 1 },
  );
});

test.each([1, 2, 7, 70])(
  'a factor of size %i solves and inverts, and leaves out the later of two dependent columns',
  (size) => {
    const rows = generate(size + 20, size, ({ normal }) => Array.from({ length: size }, normal)).map((row) => [
      ...row,
      row[0] - 2 * row[size - 1],
    ]);
    const gram = new Float64Array((size + 1) ** 2).map((_, at) =>
      rows.reduce((total, row) => total + row[at % (size + 1)] * row[Math.floor(at / (size + 1))], 0),
    );
    const factor = cholesky(gram, size + 1);
    expect(factor.dependent).toEqual([size]);
    const inverse = invert(factor);
    const unit = unitVector(size + 1, size - 1);
    expectClose([...times(gram, solve(factor, unit))].slice(0, size), [...unit].slice(0, size));
    expectClose([...rowOf(inverse, size + 1, size - 1)], [...solve(factor, unit)]);
  },
);
