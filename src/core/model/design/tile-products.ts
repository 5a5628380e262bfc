import { kernels, roundUp } from '../../math/kernels';
import type { Vector } from '../../math/vectors';
import type { Design } from './design';
import { paddedCount, STRIDE, Tile, TILE_ROWS } from './tile';

/** The room that `TileProducts` needs in its tile, to work with so many matrices. */
export function productsRoom(design: Design, matrices: number): number[] {
  const padded = paddedCount(design);
  const strip = padded * Math.max(padded, design.width + 1);
  return [4 * TILE_ROWS, design.sparse.length > 0 ? padded * TILE_ROWS : 0, ...new Array<number>(matrices).fill(strip)];
}

/**
 * Sums over pairs of a tile's columns, into or out of symmetric matrices by slot. The kernels work on each matrix's
 * strip: its dense columns, copied into their memory.
 */
export class TileProducts {
  private readonly spare: Vector;
  private readonly rows: Vector;
  private readonly strips: Vector[];
  private readonly side: number;

  constructor(
    private readonly tile: Tile,
    private readonly matrices: readonly Vector[],
  ) {
    [this.spare, this.rows, ...this.strips] = tile.room;
    this.side = tile.design.width + 1;
  }

  /** A sparse column meets all of a case's dense entries at once, so those are put side by side. */
  private gatherRows(): void {
    const { x, padded, count, slots } = this.tile;
    if (slots.length > 0)
      kernels().transpose(x.byteOffset, STRIDE, padded, 8 * roundUp(count, 2), this.rows.byteOffset);
  }

  /** The lower triangle of each matrix += X' diag(its weights) X. Call `flush` after the last tile. */
  add(weightsByMatrix: readonly Vector[]): void {
    const { tile, spare, rows } = this;
    const { x, padded, count, slots, values } = tile;
    this.gatherRows();
    this.strips.forEach(({ byteOffset: strip }, m) => {
      const weights = weightsByMatrix[m];
      kernels().addCrossProducts(
        x.byteOffset,
        STRIDE,
        padded,
        tile.span(weights),
        weights.byteOffset,
        spare.byteOffset,
        strip,
      );
      for (let g = 0; g < slots.length; g++) {
        for (let r = 0; r < count; r++) spare[r] = weights[r] * values[g][r];
        kernels().addRowsBySlot(rows.byteOffset, 8 * padded, count, slots[g].byteOffset, spare.byteOffset, strip);
        for (let other = 0; other <= g; other++) this.addPairs(this.matrices[m], slots[g], slots[other], values[other]);
      }
    });
  }

  private addPairs(matrix: Vector, slots: Int32Array, others: Int32Array, values: Vector): void {
    const { spare, side } = this;
    for (let r = 0, { count } = this.tile; r < count; r++) matrix[slots[r] * side + others[r]] += spare[r] * values[r];
  }

  flush(): void {
    const { padded, denseCount } = this.tile;
    this.strips.forEach((strip, m) => {
      for (let i = 0; i < this.side; i++)
        this.matrices[m].set(strip.subarray(i * padded, i * padded + Math.min(i + 1, denseCount)), i * this.side);
    });
  }

  /** Readies the first matrix for `quadraticForms`. Each pair of columns is counted once there, and so doubled here. */
  loadForm(): void {
    const { padded, denseCount } = this.tile;
    const [matrix] = this.matrices;
    const [strip] = this.strips;
    for (let i = 0; i < this.side; i++)
      for (let j = 0; j < Math.min(i + 1, denseCount); j++)
        strip[i * padded + j] = (i === j ? 1 : 2) * matrix[i * this.side + j];
  }

  /** out = x' matrix x for each case. */
  quadraticForms(out: Vector): void {
    const { tile, spare, rows, side } = this;
    const { x, padded, denseCount, count, slots, values } = tile;
    const [matrix] = this.matrices;
    const [{ byteOffset: strip }] = this.strips;
    const bytes = tile.span(out.fill(0));
    for (let i = 0; i < denseCount; i++) {
      spare.fill(0, 0, TILE_ROWS);
      kernels().addCombination(
        x.byteOffset,
        STRIDE,
        roundUp(i + 1, 4),
        bytes,
        strip + 8 * i * padded,
        spare.byteOffset,
      );
      kernels().addWeighted(x.byteOffset + i * STRIDE, roundUp(bytes, 32), 0, 1, spare.byteOffset, out.byteOffset);
    }
    this.gatherRows();
    slots.forEach((own, g) => {
      kernels().dotRowsBySlot(rows.byteOffset, 8 * padded, count, own.byteOffset, strip, spare.byteOffset);
      for (let other = 0; other <= g; other++) {
        const others = slots[other];
        const sizes = values[other];
        const times = other === g ? 1 : 2;
        for (let r = 0; r < count; r++) spare[r] += times * matrix[own[r] * side + others[r]] * sizes[r];
      }
      for (let r = 0; r < count; r++) out[r] += values[g][r] * spare[r];
    });
  }
}
