import type { Job, Task } from '../../parallel/job';
import type { Design } from './design';

/** A column's weighted mean and standard deviation (divisor n), its extremes, and a value from its middle. */
export interface Spread {
  mean: number;
  deviation: number;
  min: number;
  max: number;
  middle: number;
}

interface SpreadInput {
  columns: Float64Array[];
  rows: Int32Array;
  weights?: Float64Array;
}

function spreadOf(values: Float64Array, rows: Int32Array, weights: Float64Array | undefined): Spread {
  const middle = Float64Array.from(
    { length: 51 },
    (_, at) => values[rows[Math.floor(((at + 0.5) * rows.length) / 51)]],
  ).sort()[25];
  let total = 0;
  let sum = 0;
  let squares = 0;
  let min = middle;
  let max = middle;
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at]];
    const weight = weights ? weights[at] : 1;
    total += weight;
    sum += weight * (value - middle);
    squares += weight * (value - middle) * (value - middle);
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return {
    mean: middle + sum / total,
    deviation: Math.sqrt(Math.max(0, squares / total - (sum / total) ** 2)),
    min,
    max,
    middle,
  };
}

export const spreadTask: Task<SpreadInput, Spread> = {
  name: 'spread',
  run: ({ columns, rows, weights }, part) => spreadOf(columns[part], rows, weights),
};

export interface ScaledDesign extends Design {
  /** One for each dense column. */
  spreads: Spread[];
  /** The largest size that each slot's column takes, as the solver sees it. */
  extents: Float64Array;
}

/**
 * Centres and scales the columns for the solver. The centre is a middle value and not the mean: one wild cell would
 * drag the mean so far off that the other rows looked constant.
 */
export async function scaleDesign(job: Job, design: Design): Promise<ScaledDesign> {
  const multiplied = design.sparse.flatMap(({ values }) => (values ? [values] : []));
  const columns = [...design.dense.map(({ values }) => values), ...multiplied];
  const all = await job.map(spreadTask, { columns, rows: design.rows, weights: design.weights }, columns.length);
  const spreads = all.slice(0, design.dense.length);
  const extents = new Float64Array(design.width + 1).fill(1);
  const dense = design.dense.map(({ values }, at) => {
    const { middle, deviation, min, max } = spreads[at];
    extents[at + 1] = Math.max(max - middle, middle - min) / (deviation || 1);
    return { values, centre: middle, scale: deviation || 1 };
  });
  const sparse = design.sparse.map((group) => {
    if (!group.values) return group;
    const { mean, deviation, min, max } = all[spreads.length + multiplied.indexOf(group.values)];
    const scale = Math.hypot(mean, deviation) || 1;
    for (const slot of group.slotOf) extents[slot] = Math.max(max, -min) / scale;
    return { ...group, scale };
  });
  return { ...design, dense, sparse, spreads, extents };
}

/** The centre and scale of the column in each slot. */
export function slotScaling({ width, dense, sparse }: Design): { centres: Float64Array; scales: Float64Array } {
  const [centres, scales] = [new Float64Array(width + 1), new Float64Array(width + 1).fill(1)];
  dense.forEach(({ centre, scale }, at) => ([centres[at + 1], scales[at + 1]] = [centre, scale]));
  for (const { slotOf, scale } of sparse) for (const slot of slotOf) scales[slot] = scale;
  return { centres, scales };
}

export function unscaled(design: Design): Design {
  return {
    ...design,
    dense: design.dense.map(({ values }) => ({ values, centre: 0, scale: 1 })),
    sparse: design.sparse.map((group) => ({ ...group, scale: 1 })),
  };
}
