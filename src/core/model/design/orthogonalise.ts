// Sums of squares keep only half the digits of the data, so a column such as the cube of the year looks aliased in them
// though it is not. Replacing it by what the earlier columns leave of it gives the same model, with all the digits.
import { cholesky, solve } from '../../math/cholesky';
import { evenlySpaced } from '../../math/sigmoid';
import { dot, plus, rowOf, scaled, transpose, type Vector } from '../../math/vectors';
import { type Job, sharedFloats } from '../../parallel/job';
import { casesAt, type DenseColumn, type Design } from './design';
import type { ScaledDesign, Spread } from './scaling';
import { Tile } from './tile';
import { productsRoom, TileProducts } from './tile-products';

/** As in R's glm, a column is aliased when less than this share of its length is left. */
const ALIASED = 1e-11;
/** A column is a suspect when earlier ones leave less than this share of its sum of squares. */
const NEARLY_ALIASED = 1e-8;
/** More suspects than this come of too few rows, and not of rounding. */
const MOST_SUSPECTS = 20;

function withDenseOnly(design: Design, dense: DenseColumn[]): Design {
  return { ...design, dense, sparse: [], width: dense.length + 1, offset: undefined };
}

/** X'X by slot, with the lower triangle filled. */
function gramOf(design: Design): Vector {
  const tile = new Tile(design, 1, productsRoom(design, 1));
  const gram = new Float64Array((design.width + 1) ** 2);
  const products = new TileProducts(tile, [gram]);
  tile.sweep(0, 1, () => products.add([tile.vectors[0].fill(1)]));
  products.flush();
  return gram;
}

/** The least-squares coefficients of the last column on the others, by slot. */
function regression(design: Design): Vector {
  const side = design.width + 1;
  const gram = gramOf(design);
  const factor = cholesky(transpose(gram, side), side, new Uint8Array(side).fill(1, side - 2));
  return solve(factor, rowOf(gram, side, side - 2));
}

/** Indices among the dense columns. */
function suspectsIn(design: Design): number[] {
  const side = design.width + 1;
  const { dependent } = cholesky(
    transpose(gramOf(design), side),
    side,
    new Uint8Array(side).fill(1, side - 1),
    NEARLY_ALIASED,
  );
  return dependent.map((slot) => slot - 1);
}

/** Takes the earlier columns out of one, and scales what is left to the column's own spread. */
function lessEarlier(design: Design, earlier: DenseColumn[], column: DenseColumn): Required<DenseColumn> {
  const { scale, orthogonalised: { size, shares } = { size: 1, shares: new Float64Array(earlier.length) } } = column;
  const own = withDenseOnly(design, [...earlier, column]);
  const fitted = regression(own);
  const tile = new Tile(own, 1);
  const left = new Float64Array(own.rows.length);
  tile.sweep(0, 1, () => {
    tile.linear(scaled(fitted, -1).with(own.width - 1, 1), tile.vectors[0]);
    left.set(tile.vectors[0].subarray(0, tile.count), tile.from);
  });
  const spread = Math.sqrt(dot(left, left) / left.length);
  const centre = column.centre + scale * size * fitted[0];
  const values = sharedFloats(column.values.length);
  own.rows.forEach((row, at) => (values[row] = centre + (scale * left[at]) / (spread || 1)));
  return {
    values,
    centre,
    scale,
    orthogonalised: { size: size * spread, shares: plus(shares, fitted.subarray(1), size) },
  };
}

/** Nothing, if the column is aliased after all. */
function orthogonalised(
  design: Design,
  earlier: DenseColumn[],
  column: DenseColumn,
  { mean, deviation }: Spread,
): DenseColumn | undefined {
  // The second round takes out what rounding left of the first.
  const fine = lessEarlier(design, earlier, lessEarlier(design, earlier, column));
  return fine.orthogonalised.size * deviation <= ALIASED * Math.hypot(mean, deviation) ? undefined : fine;
}

/** The design with those columns orthogonalised that are nearly, but not quite, aliased. Nothing, if there are none. */
export async function orthogonalise(job: Job, design: ScaledDesign): Promise<ScaledDesign | undefined> {
  const count = Math.min(design.rows.length, 2000 + 5 * design.dense.length);
  const few = casesAt(design, Int32Array.from(evenlySpaced(0, design.rows.length - 1, count), Math.round));
  const dense = [...design.dense];
  const extents = design.extents.slice();
  let suspects = suspectsIn(withDenseOnly(few, dense));
  while (suspects.length > 0 && suspects.length <= MOST_SUSPECTS) {
    await job.pause();
    const [j] = suspects.splice(0, 1);
    const orthogonalisedOn = (cases: Design): DenseColumn | undefined =>
      orthogonalised(cases, dense.slice(0, j), dense[j], design.spreads[j]);
    // Most suspects are truly aliased, which a few rows show as well as all.
    const column = orthogonalisedOn(few) && orthogonalisedOn(design);
    if (!column) continue;
    dense[j] = column;
    // With this column in play, a later one may turn out to be nearly aliased too.
    suspects = suspectsIn(withDenseOnly(few, dense)).filter((other) => other > j);
    extents[j + 1] = design.rows.reduce(
      (most, row) => Math.max(most, Math.abs(column.values[row] - column.centre) / column.scale),
      0,
    );
  }
  return dense.some((column) => column.orthogonalised) ? { ...design, dense, extents } : undefined;
}
