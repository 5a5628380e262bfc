// In seeded simulations of each design, 95% intervals hold the true log odds ratio about 95% of the time.
import { expect, test } from 'vitest';
import { randomSource, sigmoid } from '../../../scripts/random.mjs';
import { fitTo } from '../../support/lab';

const RUNS = 300;
const SLOPE = 0.8;
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).flat();

const DESIGNS = {
  // Units share most of x and, through one quantile, most of their outcomes. Half of the non-events are not sampled where x is high.
  survey: [
    'y ~ x',
    { surveyWeights: 'w', strata: 'stratum', psu: 'unit' },
    ({ normal, uniform }) =>
      times(60, (unit) => {
        const centre = normal();
        const shared = uniform();
        return times(15, () => {
          const x = centre + 0.5 * normal();
          const y = Number((uniform() < 0.4 ? shared : uniform()) < sigmoid(SLOPE * x));
          const w = y === 0 && x > 0 ? 2 : 1;
          return uniform() < 1 / w ? { x, y, w, unit, stratum: unit % 6 } : [];
        });
      }),
  ],
  matched: [
    'y ~ x',
    { matched: 'set' },
    ({ normal, uniform }) =>
      times(120, (set) => {
        const level = normal();
        return times(4, () =>
          ((x) => ({ x, set, y: Number(uniform() < sigmoid(SLOPE * x - 2 * level)) }))(level + normal()),
        );
      }),
  ],
  mixed: [
    'y ~ x + (1 | group)',
    {},
    ({ normal, uniform }) =>
      times(50, (group) => {
        const intercept = 1.2 * normal();
        const centre = normal();
        return times(8, () =>
          ((x) => ({ x, group, y: Number(uniform() < sigmoid(SLOPE * x + intercept)) }))(centre + 0.5 * normal()),
        );
      }),
  ],
  // x is missing by the outcome and z together, which biases the complete rows.
  imputed: [
    'y ~ x + z + g',
    { impute: 5 },
    ({ normal, uniform }) =>
      times(300, () => {
        const z = normal();
        const x = 0.5 * z + normal();
        const g = uniform() < 0.5;
        const y = Number(uniform() < sigmoid(SLOPE * x + 0.5 * z + 0.5 * g));
        return { y, z, x: uniform() < sigmoid(-1.2 + (y ? z : -z)) ? '' : x, g: uniform() < 0.15 ? '' : g ? 'b' : 'a' };
      }),
  ],
};

test.each(Object.keys(DESIGNS))('%s', async (name) => {
  const [formula, settings, simulate] = DESIGNS[name];
  const random = randomSource(1);
  let covered = 0;
  for (let run = 0; run < RUNS; run++) {
    const { ciLow, ciHigh } = (await fitTo(simulate(random), formula, settings)).coefficients.find(
      ({ term }) => term === 'x',
    );
    covered += Number(ciLow <= SLOPE && SLOPE <= ciHigh);
  }
  // Three standard errors of the simulation.
  expect(Math.abs(covered / RUNS - 0.95)).toBeLessThan(3 * Math.sqrt((0.95 * 0.05) / RUNS));
});
