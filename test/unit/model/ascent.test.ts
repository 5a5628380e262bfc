import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { training } from '../../../src/core/analyses/training/compute';
import { presentFrame } from '../../../src/core/analyses/training/present';
import { specOf } from '../../../src/core/settings/nesting';
import answers from '../../reference/answers.json';
import { codesOf, contextOf, expectClose, fitTo } from '../../support/lab';
import { study } from '../../support/tables.mjs';

const sample = readFileSync('media/sample/admissions-synthetic.csv', 'utf8');
const FORMULA = 'admit ~ gre + gpa + C(rank)';
const run = (options, data = sample) => fitTo(data, FORMULA, options);
const weights = ({ coefficients }) => coefficients.map(({ estimate }) => estimate);
const advice = ({ notices }) => notices.find(({ code }) => code === 'not-converged');

test.each(['gradient', 'stochastic'])("the tutorial's %s method gives NumPy's weights", async (method) => {
  const result = await run({ method, tutorial: true });
  expectClose(weights(result), answers.sample[method], 1e-9);
  expect(result).toMatchObject({ converged: false, coefficients: { 1: { se: NaN, p: NaN } } });
});

test('the sample shows the failure of the tutorial, and its one remedy mends it', async () => {
  const failed = await run({ method: 'gradient', tutorial: true });
  expect([failed.confusion.tp + failed.confusion.fp, failed.accuracy, codesOf(failed)]).toEqual([
    0,
    failed.baselineAccuracy,
    ['not-converged', 'one-class'],
  ]);
  expect(advice(failed).message).toMatch(/oscillates.*“gre”/);
  const mended = await run({ ...failed.options, ...advice(failed).remedies[0].edit.change });
  expect([mended.converged, mended.accuracy]).toEqual([true, 0.72]);
});

test('by default, gradient ascent reaches the maximum', async () =>
  expectClose(weights(await run({ method: 'gradient' })), answers.sample.newton, 1e-6));

test.each(['stochastic', 'stochastic-decay'])(
  'by default, %s comes within 0.1 of the maximum for any seed, on a file sorted by outcome',
  async (method) => {
    const [header, ...lines] = sample.trim().split('\n');
    const sorted = [header, ...lines.sort()].join('\n');
    for (let seed = 0; seed < 15; seed++)
      expect(await run({ method, seed }, sorted)).toMatchObject({
        converged: true,
        logLik: expect.closeTo(answers.sample.logLik, 1),
      });
  },
);

test.each(['stochastic', 'stochastic-decay'])('%s converges on a large sorted file, dealt in runs', async (method) => {
  const sorted = study(60_000).sort((a, b) => a.ill - b.ill || a.age - b.age);
  const { converged, logLik, bestLogLik } = await fitTo(sorted, 'ill ~ age + dose + town', { method, iterations: 40 });
  expect([converged, bestLogLik - logLik < 0.1]).toEqual([true, true]);
});

test('a seed fixes the run', async () => {
  const [a, b, c] = await Promise.all(
    [3, 3, 4].map((seed) => run({ method: 'stochastic-decay', tutorial: true, seed })),
  );
  expect(weights(a)).toEqual(weights(b));
  expect(weights(a)).not.toEqual(weights(c));
});

test.each([
  [{ step: 1e-7, iterations: 50 }, /crawls/],
  [{ step: 1, iterations: 50 }, /oscillates/],
])('%j is diagnosed, and the remedy converges', async (options, cause) => {
  const failed = await run({ method: 'gradient', ...options });
  expect(advice(failed).message).toMatch(cause);
  expect((await run({ ...failed.options, ...advice(failed).remedies[0].edit.change })).converged).toBe(true);
});

test('the trace is bounded, and keeps the first and the last round', async () => {
  const { trace } = await run({ method: 'gradient', tutorial: true, iterations: 5001 });
  expect(trace.length).toBeLessThan(330);
  expect([trace[0].round, trace.at(-1).round]).toEqual([0, 5001]);
});

test('a frame draws the boundary where the probability is a half, and contours at their stated heights', async () => {
  const result = await training(contextOf(sample), specOf({ formula: 'admit ~ gre + gpa', method: 'gradient' }), {
    overlays: ['newton'],
  });
  const blocks = presentFrame(result, { moment: 3, clock: 'round' }).sections.flatMap((section) => section.blocks);
  const series = (id) => blocks.find((block) => block.id === id).series;
  const [{ x, y }] = series('boundary');
  const now = result.runs[0].points[3].coefficients;
  const best = result.best.coefficients;
  expectClose(now[0] + now[1] * x[0] + now[2] * y[0], 0);
  expect(series('log-likelihood').map((own) => own.x.length)).toEqual([4, 4, 2]);
  const { drop, x: across, y: up } = result.contour.curves[2];
  const logLik = result.cases.reduce(
    (total, { x: [, gre, gpa], outcome }) =>
      total -
      Math.log1p(Math.exp((1 - 2 * outcome) * (best[0] + (best[1] + across[7]) * gre + (best[2] + up[7]) * gpa))),
    0,
  );
  expectClose(result.best.logLik - logLik, drop, 1e-3);
});
