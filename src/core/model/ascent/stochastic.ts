import { t } from '@vscode/l10n';
import { type Random, seeded, shuffle } from '../../math/random';
import type { Vector } from '../../math/vectors';
import { allRows } from '../../table/table';
import { casesAt, type Design } from '../design/design';
import { Tile, TILE_ROWS } from '../design/tile';
import type { Likelihood } from '../solve/likelihood';
import type { AscentSettings } from './settings';

/** How many cases to visit between chances to cancel. */
const STRETCH = 100 * TILE_ROWS;

/** From this many cases on, they are shuffled in short runs, which memory delivers several times as fast. */
const LARGE = 50_000;

interface Walk {
  /** The weights, by slot. */
  weights: Vector;
  /** 0 for each slot that must stay put, and otherwise what its step is multiplied by. */
  rates: Vector;
  /** The sum over the pass so far of each move times the draws before it, from which the pass's mean follows. */
  lag: Vector;
}

/** For each case in turn, w += step * (y - sigmoid(x . w)) * x. */
function visit(
  design: Design,
  from: number,
  to: number,
  { weights, rates, lag }: Walk,
  stepAt: (draw: number) => number,
): void {
  const tile = new Tile(design, 0);
  const [slots, values] = [new Int32Array(tile.entryCount), new Float64Array(tile.entryCount)];
  const { outcome, offset, rows } = design;
  tile.sweepSpan(from, to, () => {
    for (let r = 0, draw = tile.from; r < tile.count; r++, draw++) {
      tile.entries(r, slots, values);
      let z = offset ? offset[rows[draw]] : 0;
      for (let j = 0; j < slots.length; j++) z += weights[slots[j]] * values[j];
      const push = stepAt(draw) * (outcome[draw] - 1 / (1 + Math.exp(-z)));
      for (let j = 0; j < slots.length; j++) {
        const move = push * values[j] * rates[slots[j]];
        weights[slots[j]] += move;
        lag[slots[j]] += move * draw;
      }
    }
  });
}

function newOrder(cases: number, run: number, random: Random): Int32Array {
  const order = new Int32Array(cases);
  let filled = 0;
  for (const picked of shuffle(allRows(Math.ceil(cases / run)), random)) {
    for (let at = picked * run; at < Math.min(cases, (picked + 1) * run); at++) order[filled++] = at;
  }
  return order;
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
  const walk: Walk = {
    weights: map.coefficients(start)[0],
    rates: map.coefficients(rates)[0],
    lag: new Float64Array(design.width + 1),
  };
  const [random, run] = [seeded(settings.seed), isTutorial || cases < LARGE ? 1 : 16];
  const inOrder = method === 'stochastic' && isTutorial;
  const [total, firstAveraged] = [
    new Float64Array(design.width + 1),
    method === 'stochastic' && !isTutorial ? Math.floor(rounds / 2) : Infinity,
  ];

  for (let pass = 0; pass < rounds; pass++) {
    const shuffled = inOrder ? design : casesAt(design, newOrder(cases, run, random));
    walk.lag.fill(0);
    for (let from = 0; from < cases; from += STRETCH) {
      visit(shuffled, from, Math.min(cases, from + STRETCH), walk, stepRule(settings, step, pass, cases));
      await job.pause({ stage: t('Training'), fraction: (pass + from / cases) / rounds });
    }
    if (pass >= firstAveraged) walk.weights.forEach((weight, slot) => (total[slot] += weight - walk.lag[slot] / cases));
    const parameters = new Float64Array(map.size);
    map.addSums(
      0,
      pass >= firstAveraged ? total.map((sum) => sum / (pass - firstAveraged + 1)) : walk.weights,
      parameters,
    );
    yield parameters;
  }
}
