import type { Vector } from '../../math/vectors';
import { spanOf } from '../../parallel/job';
import type { Design } from '../design/design';
import { fillPredictors } from '../design/linear-predictors';
import { Tile } from '../design/tile';
import { productsRoom } from '../design/tile-products';
import { FAMILY } from '../families/families';
import type { CaseBlock, Totals } from '../families/family';

/** A tile with the family's derivatives on it. */
export class DerivativeTile {
  readonly tile: Tile;
  readonly block: CaseBlock;
  readonly totals: Totals = { logLik: 0, correct: 0, worst: 0 };

  constructor(
    private readonly design: Design,
    private readonly coefficients: readonly Vector[],
    /** How many matrices `TileProducts` will work with on this tile. */
    matrices = 0,
  ) {
    const predictors = design.classCount - 1;
    const pairs = FAMILY[design.family].pairs(design.classCount).length;
    this.tile = new Tile(design, 2 * predictors + pairs + 2, matrices > 0 ? productsRoom(design, matrices) : []);
    const { vectors } = this.tile;
    this.block = {
      count: 0,
      outcome: design.outcome,
      weights: design.weights,
      eta: vectors.slice(0, predictors),
      score: vectors.slice(predictors, 2 * predictors),
      curvature: vectors.slice(2 * predictors, -2),
      spare: vectors.slice(-2),
      needsCurvature: matrices > 0,
    };
  }

  sweep(part: number, parts: number, visit: () => void): void {
    this.sweepSpan(...spanOf(part, parts, this.design.rows.length), visit);
  }

  sweepSpan(from: number, to: number, visit: () => void): void {
    this.tile.sweepSpan(from, to, () => {
      this.derive(this.coefficients, this.totals);
      visit();
    });
  }

  /** Fills the block for the cases that the tile holds now. */
  derive(coefficients: readonly Vector[], totals: Totals): void {
    const { tile, block, design } = this;
    fillPredictors(tile, coefficients, block.eta);
    block.count = tile.count;
    block.outcome = design.outcome.subarray(tile.from);
    block.weights = design.weights?.subarray(tile.from);
    FAMILY[design.family].derive(block, totals);
  }
}
