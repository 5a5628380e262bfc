import { t } from '@vscode/l10n';
import { seeded, shuffle } from '../../math/random';
import type { Vector } from '../../math/vectors';
import { allRows } from '../../table/table';
import { casesAt, type Design } from '../design/design';
import { packed } from '../design/pack';
import { Tile, TILE_ROWS } from '../design/tile';
import type { Likelihood } from '../solve/likelihood';
import type { AscentSettings } from './settings';

/** How many runs to visit between chances to cancel. */
const STRETCH = 100;

/** From this many cases on, they are shuffled once and then dealt in runs, which memory delivers ten times as fast. */
const LARGE = 50_000;

interface AscentState {
  /** The weights, by slot. */
  weights: Vector;
  /** 0 for each slot that must stay put, and otherwise what its step is multiplied by. */
  rates: Vector;
  /** The sum over the pass of each move, before its rate, times the draws before it. The pass's mean follows from it. */
  lag: Vector;
}

/** For each case of a tile in turn, w += step * (y - sigmoid(x . w)) * x. `pushes` comes with the steps in it. */
function ascendOverTile(
  { x, slots, values, count, from, denseCount, design }: Tile,
  { weights, rates }: AscentState,
  pushes: Vector,
): void {
  const { outcome, offset, rows } = design;
  for (let r = 0; r < count; r++) {
    let z = offset ? offset[rows[from + r]] : 0;
    for (let j = 0; j < denseCount; j++) z += weights[j] * x[j * TILE_ROWS + r];
    for (let g = 0; g < slots.length; g++) z += weights[slots[g][r]] * values[g][r];
    const push = (pushes[r] *= outcome[from + r] - 1 / (1 + Math.exp(-z)));
    for (let j = 0; j < denseCount; j++) weights[j] += push * x[j * TILE_ROWS + r] * rates[j];
    for (let g = 0; g < slots.length; g++) weights[slots[g][r]] += push * values[g][r] * rates[slots[g][r]];
  }
}

/** Visits runs of cases, and returns how many draws the pass has then made. */
function visit(
  design: Design,
  runs: readonly [number, number][],
  firstDraw: number,
  state: AscentState,
  stepAt: (draw: number) => number,
): number {
  const tile = new Tile(design, 1);
  const [pushes] = tile.vectors;
  let draws = firstDraw;
  for (const [from, to] of runs) {
    tile.sweepSpan(from, to, () => {
      for (let r = 0; r < tile.count; r++) pushes[r] = stepAt(draws + r);
      ascendOverTile(tile, state, pushes);
      for (let r = 0; r < tile.count; r++) pushes[r] *= draws + r;
      tile.addSums(pushes, state.lag);
      draws += tile.count;
    });
  }
  return draws;
}

function stepRule(
  { method, isTutorial, rounds }: AscentSettings,
  step: number,
  pass: number,
  cases: number,
): (draw: number) => number {
  if (method === 'stochastic') return () => step;
  if (isTutorial) return (draw) => step / (1 + draw + pass) + 0.01;
  return (draw) => 2 * step * (1 - (pass + draw / cases) / rounds) ** 3;
}

/**
 * Yields the parameters after each pass. Outside the tutorial, `stochastic` yields the mean of the weights over the
 * second half of the passes so far, and `stochastic-decay` lets its step fall to zero.
 */
export async function* stochasticPasses(
  likelihood: Likelihood,
  start: Vector,
  rates: Vector,
  step: number,
  settings: AscentSettings,
): AsyncGenerator<Vector> {
  const { design, job, map } = likelihood;
  const { method, isTutorial, rounds } = settings;
  const cases = design.rows.length;
  const state: AscentState = {
    weights: map.coefficients(start)[0],
    rates: map.coefficients(rates)[0],
    lag: new Float64Array(design.width + 1),
  };
  const random = seeded(settings.seed);
  const shuffled = (): Design => casesAt(design, shuffle(allRows(cases), random));
  const dealt = isTutorial || cases < LARGE ? undefined : await packed(job, shuffled());
  const runs = allRows(Math.ceil(cases / TILE_ROWS));
  const total = new Float64Array(design.width + 1);
  const firstAveraged = method === 'stochastic' && !isTutorial ? Math.floor(rounds / 2) : Infinity;

  for (let pass = 0; pass < rounds; pass++) {
    const ordered = dealt ?? (method === 'stochastic' && isTutorial ? design : shuffled());
    if (dealt) shuffle(runs, random);
    state.lag.fill(0);
    for (let first = 0, draws = 0; first < runs.length; first += STRETCH) {
      const stretch = Array.from(runs.subarray(first, first + STRETCH), (run): [number, number] => [
        run * TILE_ROWS,
        Math.min(cases, (run + 1) * TILE_ROWS),
      ]);
      draws = visit(ordered, stretch, draws, state, stepRule(settings, step, pass, cases));
      await job.pause({ stage: t('Training'), fraction: (pass + draws / cases) / rounds });
    }
    if (pass >= firstAveraged)
      state.weights.forEach((weight, slot) => (total[slot] += weight - (state.rates[slot] * state.lag[slot]) / cases));
    const parameters = new Float64Array(map.size);
    map.addSums(
      0,
      pass >= firstAveraged ? total.map((sum) => sum / (pass - firstAveraged + 1)) : state.weights,
      parameters,
    );
    yield parameters;
  }
}
