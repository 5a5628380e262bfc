import { cholesky, solve } from '../../math/cholesky';
import { plus, rowOf, sum, type Vector } from '../../math/vectors';
import { sharedFloats, type Job, type Task } from '../../parallel/job';
import { Lanes } from '../../parallel/lanes';
import { classTotals, partCount, type Design } from '../design/design';
import { ParameterMap } from '../design/parameters';
import { Tile } from '../design/tile';
import { TileProducts } from '../design/tile-products';
import { FAMILY } from '../families/families';
import type { Totals } from '../families/family';
import { DerivativeTile } from './derivative-tile';
import type { Objective, Point } from './objective';

interface PassInput {
  design: Design;
  /** The coefficients of each point. There is only one point where there are products. */
  points: Vector[][];
  parts: number;
  /** Each part's own room for the products of each pair of predictors. Absent when only the gradient is wanted. */
  products?: Vector;
}

export const likelihoodTask: Task<PassInput, (Totals & { sums: Vector[] })[]> = {
  name: 'likelihood',
  run({ design, points, parts, products }, part) {
    const pairs = products ? FAMILY[design.family].pairs(design.classCount) : [];
    const derivatives = new DerivativeTile(design, points[0], pairs.length);
    const { tile, block } = derivatives;
    const outputs = points.map((coefficients) => ({
      ...derivatives.totals,
      sums: coefficients.map(() => new Float64Array(design.width + 1)),
    }));
    const area = (design.width + 1) ** 2;
    const own =
      products &&
      new TileProducts(
        tile,
        pairs.map((_, pair) => rowOf(products, area, part * pairs.length + pair).fill(0)),
      );
    tile.sweep(part, parts, () => {
      outputs.forEach((output, at) => {
        derivatives.derive(points[at], output);
        for (let m = 0; m < output.sums.length; m++) tile.addSums(block.score[m], output.sums[m]);
      });
      own?.add(block.curvature);
    });
    own?.flush();
    return outputs;
  },
};

/** X' offset by slot, over the cases that are not settled. */
function offsetSums(design: Design, offset: Vector): Vector {
  const { rows, weights, settled } = design;
  const tile = new Tile(design, 1);
  const sums = new Float64Array(design.width + 1);
  const [own] = tile.vectors;
  tile.sweep(0, 1, () => {
    for (let r = 0, at = tile.from; r < tile.count; r++, at++)
      own[r] = settled?.[at] ? 0 : (weights?.[at] ?? 1) * offset[rows[at]];
    tile.addSums(own, sums);
  });
  return sums;
}

function addLowerTriangle(total: Vector, more: Vector, side: number): void {
  for (let i = 0; i < side; i++) for (let at = i * side; at <= i * side + i; at++) total[at] += more[at];
}

/** Rough nanoseconds for a pass with only the gradient, and for one with the information and its factorisation. */
export function passCosts(
  { rows, dense, sparse, classCount, family }: Design,
  size: number,
): { gradient: number; information: number } {
  const columns = dense.length + 1;
  const groups = sparse.length;
  const gradient = rows.length * (columns + (classCount - 1) * (12 + 0.3 * columns + 3 * groups));
  const products =
    rows.length * FAMILY[family].pairs(classCount).length * (columns ** 2 / 20 + groups * (columns + groups));
  return { gradient, information: gradient + products + size ** 3 / 15 };
}

interface Request {
  parameters: Vector;
  withInformation: boolean;
  variant: Design;
}

/** Loading the cases takes longer than a point's sums over them, so this many points share a pass. */
const MOST_LANES = 32;

/** The log-likelihood of a design as a function of its parameters. Outside `sideBySide` it runs one evaluation at a time. */
export class Likelihood implements Objective {
  readonly map: ParameterMap;
  readonly size: number;
  readonly totals: number[];
  readonly informationCost: number;
  private products?: Vector;
  private readonly lanes = new Lanes((requests: Request[]) => this.serve(requests));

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

  /** Where a search begins. As in R, the free columns first cancel as much of any offset as least squares can. */
  async firstGuess(fixed: Uint8Array): Promise<Vector> {
    const { design, map, size, totals } = this;
    if (!design.offset) return this.start();
    const factor = cholesky((await this.evaluateAtStart()).information as Vector, size, fixed);
    const sums = new Float64Array(size);
    map.addSums(0, offsetSums(design, design.offset), sums);
    return plus(this.start(), solve(factor, sums), -(totals[0] * totals[1]) / sum(totals) ** 2);
  }

  /** `variant` is the same design with another offset or other settled cases. */
  evaluate(parameters: Vector, withInformation: boolean, variant: Design = this.design): Promise<Point> {
    return this.lanes.ask({ parameters, withInformation, variant });
  }

  /** Runs a search for each item. They share their passes over the data, and give what they would one by one. */
  sideBySide<Item, Output>(
    items: readonly Item[],
    stage: string,
    search: (item: Item, at: number) => Promise<Output>,
  ): Promise<Output[]> {
    // Each search holds a few matrices.
    const width = this.informationCost === 0 ? 1 : Math.min(MOST_LANES, Math.ceil(5e6 / this.size ** 2));
    return this.lanes.run(items, width, async (item, at) => {
      await this.job.pause({ stage, fraction: Math.max(0, at + 1 - width) / items.length });
      return search(item, at);
    });
  }

  private async serve(requests: readonly Request[]): Promise<Point[]> {
    const plain = requests.filter(({ withInformation, variant }) => !withInformation && variant === this.design);
    const shared = plain.length > 0 ? await this.pass(plain) : [];
    const points: Point[] = [];
    for (const request of requests) points.push(shared[plain.indexOf(request)] ?? (await this.pass([request]))[0]);
    return points;
  }

  /** The requests differ only in their parameters. */
  private async pass(requests: readonly Request[]): Promise<Point[]> {
    const [{ withInformation, variant }] = requests;
    const { map, size, design } = this;
    const pairs = FAMILY[design.family].pairs(design.classCount);
    const area = (design.width + 1) ** 2;
    const parts = partCount(design, pairs.length * area);
    const products = withInformation ? (this.products ??= sharedFloats(parts * pairs.length * area)) : undefined;
    const points = requests.map(({ parameters }) => map.coefficients(parameters));
    const byPart = await this.job.map(likelihoodTask, { design: variant, points, parts, products }, parts);

    return requests.map(({ parameters }, at) => {
      const outputs = byPart.map((own) => own[at]);
      const gradient = new Float64Array(size);
      for (const { sums } of outputs) sums.forEach((vector, m) => map.addSums(m, vector, gradient));
      return {
        parameters,
        gradient,
        information: products && this.assemble(products, parts),
        value: sum(outputs.map(({ logLik }) => logLik)),
        accuracy: sum(outputs.map(({ correct }) => correct)) / sum(this.totals),
        worst: Math.max(...outputs.map(({ worst }) => worst)),
      };
    });
  }

  /** Adds up the parts' products, in order, and lays them out by parameter. */
  private assemble(products: Vector, parts: number): Vector {
    const { family, classCount, width } = this.design;
    const pairs = FAMILY[family].pairs(classCount);
    const area = (width + 1) ** 2;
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
