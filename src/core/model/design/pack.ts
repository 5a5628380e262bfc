import { pickInto } from '../../math/vectors';
import { type Job, sharedFloats, sharedInts, type Task } from '../../parallel/job';
import { allRows } from '../../table/table';
import type { Design } from './design';

type Cells = Float64Array | Int32Array;

/** Past 2 GB, a second copy of the data is a greater risk than slow passes. */
const MOST_CELLS = 2 ** 28;

export const packTask: Task<{ rows: Int32Array; copies: [from: Cells, into: Cells][] }, void> = {
  name: 'pack',
  run: ({ rows, copies }, part) => void pickInto(rows, ...copies[part]),
};

/**
 * The same design on a copy of its cells in the order of its cases. A pass over scattered rows takes five times as long.
 * `casesInAll` counts those of every design that is being packed along with this one.
 */
export async function packed(job: Job, design: Design, casesInAll = design.rows.length): Promise<Design> {
  const { rows, dense, sparse, offset } = design;
  if (casesInAll * (dense.length + sparse.length) > MOST_CELLS) return design;
  const copies: [Cells, Cells][] = [];
  const copyOf = <A extends Cells>(from: A): A => {
    const into = from instanceof Float64Array ? sharedFloats(rows.length) : sharedInts(rows.length);
    copies.push([from, into]);
    return into as A;
  };
  const copy = {
    ...design,
    rows: allRows(rows.length),
    dense: dense.map((column) => ({ ...column, values: copyOf(column.values) })),
    sparse: sparse.map((group) => ({
      ...group,
      codes: copyOf(group.codes),
      values: group.values && copyOf(group.values),
    })),
    offset: offset && copyOf(offset),
  };
  await job.map(packTask, { rows, copies }, copies.length);
  return copy;
}
