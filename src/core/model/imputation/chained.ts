import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { cholesky, leftOut, solve, type Cholesky } from '../../math/cholesky';
import { sortPairs } from '../../math/order';
import { chiSquareDraw, normal, seededPart, uniform, type Random } from '../../math/random';
import { dot, freeCount, plus, rowOf, scaled, sum, type Vector } from '../../math/vectors';
import { serialJob, type Job, type Task } from '../../parallel/job';
import { firstWhere } from '../../stats/ranking';
import type { Design } from '../design/design';
import { linearPredictors, pickCase } from '../design/linear-predictors';
import { FAMILY } from '../families/families';
import { Likelihood } from '../solve/likelihood';
import { maximise } from '../solve/newton';
import { withRidge } from '../solve/objective';
// One imputation by chained equations, with the defaults of R's mice (van Buuren and Groothuis-Oudshoorn 2011).

/** A column on the sample's rows: standardised numbers, or levels numbered from 0. It is NaN or -1 where it is missing. */
export type Variate = { values: Float64Array } | { codes: Int32Array; levelCount: number };

export interface ChainInput {
  variates: Variate[];
  /** Each variate with gaps, with the positions that have a value and those that lack one. */
  targets: { variate: number; known: Int32Array; unknown: Int32Array }[];
  seed: number;
}

export const ROUNDS = 10;
const DONORS = 5;

/** The regression of one variate on all the others, at some positions. */
function designOn(variates: readonly Variate[], rows: Int32Array, outcome: Uint8Array, classCount = 2): Design {
  const dense = variates.flatMap((own) => ('values' in own ? { values: own.values, centre: 0, scale: 1 } : []));
  const categories = variates.filter((own) => 'codes' in own);
  const width = 1 + dense.length + sum(categories.map(({ levelCount }) => levelCount - 1));
  let slot = 1 + dense.length;
  const sparse = categories.map(({ codes, levelCount }) => ({
    codes,
    scale: 1,
    slotOf: Int32Array.from({ length: levelCount }, (_, code) => (code === 0 ? width : slot++)),
  }));
  const family = classCount === 2 ? 'binary' : 'multinomial';
  return {
    family,
    classCount,
    rows,
    outcome,
    width,
    dense,
    sparse,
    slots: Int32Array.from({ length: width }, (_, at) => at),
  };
}

/** A draw about some estimates, whose covariance is `scale` squared times the inverse of a factorised matrix. */
function drawAbout(estimates: Vector, factor: Cholesky, scale: number, random: Random): Vector {
  const { size, lower } = factor;
  const z = new Float64Array(size).map(() => normal(random));
  // L z has the matrix as its covariance, so solving for it gives the inverse.
  const spread = z.map((_, i) => dot(lower.subarray(i * size, i * size + i + 1), z.subarray(0, i + 1)));
  return plus(estimates, solve(factor, spread), scale);
}

type Target = ChainInput['targets'][number];

/** Predictive mean matching: each gap takes the value of one of the five rows whose fitted means are nearest to its drawn one. */
async function matchMeans(
  job: Job,
  own: { values: Float64Array },
  others: Variate[],
  { known, unknown }: Target,
  random: Random,
): Promise<Int32Array> {
  // With the variate as the first column, one pass at probabilities of a half gives a quarter of X'X, X'y and y'y.
  const design = designOn([own, ...others], known, new Uint8Array(known.length));
  const size = design.width;
  const gram = scaled(
    (await new Likelihood(job, design).evaluate(new Float64Array(size), true)).information as Vector,
    4,
  );
  const factor = cholesky(
    gram,
    size,
    Uint8Array.from({ length: size }, (_, j) => Number(j === 1)),
  );
  const cross = rowOf(gram, size, 1);
  const estimates = solve(factor, cross);
  const df = Math.max(1, known.length - freeCount(leftOut(factor)));
  const drawn = drawAbout(
    estimates,
    factor,
    Math.sqrt(Math.max(0, cross[1] - dot(cross, estimates)) / chiSquareDraw(random, df)),
    random,
  );
  const [fitted] = await linearPredictors(job, design, estimates);
  const [wanted] = await linearPredictors(job, { ...design, rows: unknown }, drawn);
  const { keys, values: places } = sortPairs(fitted, new Float64Array(known));
  return unknown.map((_, at) => {
    const mean = wanted[at];
    let above = firstWhere(keys.length, (place) => keys[place] >= mean);
    let below = above - 1;
    let chosen = 0;
    for (let rank = uniformInt(random, 0, Math.min(DONORS, keys.length) - 1); rank >= 0; rank--)
      chosen = above === keys.length || (below >= 0 && mean - keys[below] <= keys[above] - mean) ? below-- : above++;
    return places[anyOfTied(keys, chosen, random)];
  });
}

/** Where only categories predict, a great many rows tie, and the nearest five must not be the same for every gap. */
function anyOfTied(keys: Float64Array, place: number, random: Random): number {
  if (keys[place - 1] !== keys[place] && keys[place + 1] !== keys[place]) return place;
  return uniformInt(
    random,
    firstWhere(keys.length, (at) => keys[at] >= keys[place]),
    firstWhere(keys.length, (at) => keys[at] > keys[place]) - 1,
  );
}

/** Logistic or multinomial draws. A slight ridge keeps them finite under separation. `memory` has the last round's estimates. */
async function drawLevels(
  job: Job,
  own: { codes: Int32Array; levelCount: number },
  others: Variate[],
  { known, unknown }: Target,
  random: Random,
  memory: { estimates?: Vector },
): Promise<Int32Array> {
  const outcome = new Uint8Array(known.length).map((_, at) => own.codes[known[at]]);
  const holders = Array.from({ length: own.levelCount }, (_, code) => known[outcome.indexOf(code)]);
  if (own.levelCount === 1) return unknown.map(() => holders[0]);
  const design = designOn(others, known, outcome, own.levelCount);
  const likelihood = new Likelihood(job, design);
  const objective = withRidge(likelihood, 0.05);
  const start = await objective.evaluate(memory.estimates ?? likelihood.start(), true);
  const { point, factor } = await maximise(objective, start, {
    fixed: new Uint8Array(likelihood.size),
    enoughGain: 0.01,
  });
  memory.estimates = point.parameters;
  const etas = await linearPredictors(
    job,
    { ...design, rows: unknown },
    drawAbout(point.parameters, factor, 1, random),
  );
  const eta = new Float64Array(etas.length);
  const shares = new Float64Array(own.levelCount);
  return unknown.map((_, at) => {
    FAMILY[design.family].probabilities(pickCase(etas, at, eta), shares);
    let code = 0;
    for (let left = uniform(random) - shares[0]; left > 0 && code < shares.length - 1; left -= shares[code]) code++;
    return holders[code];
  });
}

/** Gives, for each target's gaps, the positions whose values they take. */
export const chainTask: Task<ChainInput, Int32Array[]> = {
  name: 'imputation',
  async run({ variates: given, targets, seed }, part, files) {
    const job = serialJob(files);
    const random = seededPart(seed, part);
    const variates = given.map((own, at): Variate =>
      !targets.some(({ variate }) => variate === at)
        ? own
        : 'values' in own
          ? { values: own.values.slice() }
          : { ...own, codes: own.codes.slice() },
    );
    const fill = ({ variate, unknown }: Target, donors: Int32Array): Int32Array => {
      const own = variates[variate];
      const cells = 'values' in own ? own.values : own.codes;
      unknown.forEach((position, at) => (cells[position] = cells[donors[at]]));
      return donors;
    };
    const donors = targets.map((target) =>
      fill(
        target,
        target.unknown.map(() => target.known[uniformInt(random, 0, target.known.length - 1)]),
      ),
    );
    const memories = targets.map(() => ({}));
    // With one incomplete column, nothing that predicts it changes.
    for (let round = 0; round < (targets.length > 1 ? ROUNDS : 1); round++) {
      for (const [at, target] of targets.entries()) {
        const own = variates[target.variate];
        const others = variates.filter((other) => other !== own);
        donors[at] = fill(
          target,
          await ('values' in own
            ? matchMeans(job, own, others, target, random)
            : drawLevels(job, own, others, target, random, memories[at])),
        );
      }
    }
    return donors;
  },
};
