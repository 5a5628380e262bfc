import type { Vector } from '../../math/vectors';
import { type Job, sharedFloats, spanOf, type Task } from '../../parallel/job';
import { sum } from '../../stats/contingency';
import { classTotals, type Design, partCount } from '../design/design';
import { ParameterMap } from '../design/parameters';
import { fillPredictors } from '../design/predictors';
import { Tile } from '../design/tile';
import { FAMILY } from '../families/families';
import type { CaseBlock, Totals } from '../families/family';
import type { Objective, Point } from './objective';

interface PassInput {
  design: Design;
  coefficients: Vector[];
  parts: number;
  /** Each part's own room for the products of each pair of predictors. Absent when only the gradient is wanted. */
  products?: Vector;
}

/** A tile with the family's derivatives on it. */
export class DerivativeTile {
  readonly tile: Tile;
  readonly block: CaseBlock;
  readonly totals: Totals = { logLik: 0, correct: 0, worst: 0 };

  constructor(
    private readonly design: Design,
    private readonly coefficients: readonly Vector[],
    withProducts: boolean,
  ) {
    const [predictors, pairs] = [design.classCount - 1, FAMILY[design.family].pairs(design.classCount).length];
    this.tile = new Tile(design, 2 * predictors + pairs + 2, withProducts ? pairs : 0);
    const { vectors } = this.tile;
    this.block = {
      count: 0,
      outcome: design.outcome,
      weights: design.weights,
      eta: vectors.slice(0, predictors),
      score: vectors.slice(predictors, 2 * predictors),
      curvature: vectors.slice(2 * predictors, -2),
      spare: vectors.slice(-2),
      needsCurvature: withProducts,
    };
  }

  sweep(part: number, parts: number, visit: () => void): void {
    this.sweepSpan(...spanOf(part, parts, this.design.rows.length), visit);
  }

  sweepSpan(from: number, to: number, visit: () => void): void {
    const { tile, block, design } = this;
    tile.sweepSpan(from, to, () => {
      fillPredictors(tile, this.coefficients, block.eta);
      block.count = tile.count;
      block.outcome = design.outcome.subarray(tile.from);
      block.weights = design.weights?.subarray(tile.from);
      FAMILY[design.family].derive(block, this.totals);
      visit();
    });
  }
}

export const likelihoodTask: Task<PassInput, Totals & { sums: Vector[] }> = {
  name: 'likelihood',
  run({ design, coefficients, parts, products }, part) {
    const derivatives = new DerivativeTile(design, coefficients, !!products);
    const { tile, block } = derivatives;
    const sums = coefficients.map(() => new Float64Array(design.width + 1));
    const area = (design.width + 1) ** 2;
    const own = products
      ? block.curvature.map((_, pair, { length }) =>
          products.subarray((part * length + pair) * area, (part * length + pair + 1) * area).fill(0),
        )
      : [];
    derivatives.sweep(part, parts, () => {
      for (let m = 0; m < sums.length; m++) tile.addSums(block.score[m], sums[m]);
      for (let pair = 0; pair < own.length; pair++) tile.addProducts(block.curvature[pair], pair, own[pair]);
    });
    own.forEach((square, pair) => tile.flush(pair, square));
    return { ...derivatives.totals, sums };
  },
};

function addLowerTriangle(total: Vector, more: Vector, side: number): void {
  for (let i = 0; i < side; i++) for (let at = i * side; at <= i * side + i; at++) total[at] += more[at];
}

/** Rough nanoseconds for a pass with only the gradient, and for one with the information and its factorisation. */
export function passCosts(
  { rows, dense, sparse, classCount, family }: Design,
  size: number,
): { gradient: number; information: number } {
  const [columns, groups] = [dense.length + 1, sparse.length];
  const gradient = rows.length * (columns + (classCount - 1) * (12 + 0.3 * columns + 3 * groups));
  const products =
    rows.length * FAMILY[family].pairs(classCount).length * (columns ** 2 / 20 + groups * (columns + groups));
  return { gradient, information: gradient + products + size ** 3 / 15 };
}

/** The log-likelihood of a design as a function of its parameters. It runs one evaluation at a time. */
export class Likelihood implements Objective {
  readonly map: ParameterMap;
  readonly size: number;
  readonly totals: number[];
  readonly informationCost: number;
  private products?: Vector;

  constructor(
    readonly job: Job,
    readonly design: Design,
    sharesSlopes?: boolean,
  ) {
    this.map = new ParameterMap(design, sharesSlopes);
    this.size = this.map.size;
    this.totals = classTotals(design);
    const costs = passCosts(design, this.size);
    // Small problems take exact Newton steps throughout, which is also what a student expects to see.
    this.informationCost = costs.information < 5e6 ? 0 : costs.information / costs.gradient;
  }

  /** The intercept-only fit, which is exact when there is no offset. */
  start(): Vector {
    return this.map.withIntercepts(FAMILY[this.design.family].intercepts(this.totals));
  }

  /** `variant` is the same design with another offset or other settled cases. */
  async evaluate(parameters: Vector, withInformation: boolean, variant: Design = this.design): Promise<Point> {
    const { map, size, design } = this;
    const pairs = FAMILY[design.family].pairs(design.classCount);
    const area = (design.width + 1) ** 2;
    const parts = partCount(design, pairs.length * area);
    const products = withInformation ? (this.products ??= sharedFloats(parts * pairs.length * area)) : undefined;
    const outputs = await this.job.map(
      likelihoodTask,
      { design: variant, coefficients: map.coefficients(parameters), parts, products },
      parts,
    );

    const gradient = new Float64Array(size);
    for (const { sums } of outputs) sums.forEach((vector, m) => map.addSums(m, vector, gradient));
    const information = products && this.assemble(products, parts);
    return {
      parameters,
      gradient,
      information,
      value: sum(outputs.map(({ logLik }) => logLik)),
      accuracy: sum(outputs.map(({ correct }) => correct)) / sum(this.totals),
      worst: Math.max(...outputs.map(({ worst }) => worst)),
    };
  }

  /** Adds up the parts' products, in order, and lays them out by parameter. */
  private assemble(products: Vector, parts: number): Vector {
    const { family, classCount, width } = this.design;
    const [pairs, area] = [FAMILY[family].pairs(classCount), (width + 1) ** 2];
    const information = new Float64Array(this.size ** 2);
    pairs.forEach((pair, at) => {
      const total = products.subarray(at * area, (at + 1) * area);
      for (let part = 1; part < parts; part++)
        addLowerTriangle(total, products.subarray((part * pairs.length + at) * area), width + 1);
      this.map.addProducts(pair, total, information);
    });
    return information;
  }

  /** The information where every case has moderate weight, which is singular exactly where the design is. */
  evaluateAtStart(settled = this.design.settled): Promise<Point> {
    return this.evaluate(this.start(), true, { ...this.design, offset: undefined, settled });
  }
}
