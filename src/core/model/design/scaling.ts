import { kernels, roundUp } from '../../math/kernels';
import { sum } from '../../math/vectors';
import type { Job, Task } from '../../parallel/job';
import { type Design, partCount } from './design';
import { STRIDE, Tile } from './tile';

/** A column over the cases, each counted once: a value from its middle, and how far the others lie from that. */
export interface Spread {
  middle: number;
  mean: number;
  deviation: number;
  farthest: number;
}

/** The sum, the sum of squares and the largest size of each dense column. */
export const spreadTask: Task<{ design: Design; parts: number }, Float64Array> = {
  name: 'spread',
  run({ design, parts }, part) {
    const tile = new Tile(design, 0, [3 * design.dense.length]);
    const [moments] = tile.room;
    tile.sweep(part, parts, () => {
      for (let j = 1; j < tile.denseCount; j++)
        kernels().addMoments(
          tile.x.byteOffset + j * STRIDE,
          8 * roundUp(tile.count, 2),
          moments.byteOffset + 24 * (j - 1),
        );
    });
    return moments.slice();
  },
};

async function spreadsOf(job: Job, cases: Design, columns: readonly Float64Array[]): Promise<Spread[]> {
  const { rows } = cases;
  const middleOf = (values: Float64Array): number =>
    new Float64Array(51).map((_, at) => values[rows[Math.floor(((at + 0.5) * rows.length) / 51)]]).sort()[25];
  const design = {
    ...cases,
    sparse: [],
    dense: columns.map((values) => ({ values, centre: middleOf(values), scale: 1 })),
  };
  const parts = columns.length === 0 ? 0 : partCount(design);
  const outputs = await job.map(spreadTask, { design, parts }, parts);
  return design.dense.map(({ centre: middle }, j) => {
    const [shift, square] = [0, 1].map(
      (moment) => outputs.reduce((total, own) => total + own[3 * j + moment], 0) / rows.length,
    );
    return {
      middle,
      mean: middle + shift,
      deviation: Math.sqrt(Math.max(0, square - shift ** 2)),
      farthest: Math.max(...outputs.map((own) => own[3 * j + 2])),
    };
  });
}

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
  const all = await spreadsOf(job, design, columns);
  const spreads = all.slice(0, design.dense.length);
  const extents = new Float64Array(design.width + 1).fill(1);
  const dense = design.dense.map(({ values }, at) => {
    const { middle, deviation, farthest } = spreads[at];
    extents[at + 1] = farthest / (deviation || 1);
    return { values, centre: middle, scale: deviation || 1 };
  });
  const sparse = design.sparse.map((group) => {
    if (!group.values) return group;
    const { middle, mean, deviation, farthest } = all[spreads.length + multiplied.indexOf(group.values)];
    const scale = Math.hypot(mean, deviation) || 1;
    for (const slot of group.slotOf) extents[slot] = (Math.abs(middle) + farthest) / scale;
    return { ...group, scale };
  });
  return { ...design, dense, sparse, spreads, extents };
}

/** The centre and scale of the column in each slot. */
export function slotScaling({ width, dense, sparse }: Design): { centres: Float64Array; scales: Float64Array } {
  const centres = new Float64Array(width + 1);
  const scales = new Float64Array(width + 1).fill(1);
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

/** The columns centred and scaled over the people, so that a penalty on them is the same however those are grouped in rows. */
export function standardised({ rows, weights, dense, sparse }: Design): Pick<Design, 'dense' | 'sparse'> {
  const people = weights ? sum(weights) : rows.length;
  const meanOf = (values: Float64Array, figure: (value: number) => number): number =>
    rows.reduce((total, row, at) => total + (weights?.[at] ?? 1) * figure(values[row]), 0) / people;
  const spreadOf = (values: Float64Array, centre: number): number =>
    Math.sqrt(meanOf(values, (value) => (value - centre) ** 2)) || 1;
  return {
    dense: dense.map(({ values }) => {
      const centre = meanOf(values, Number);
      return { values, centre, scale: spreadOf(values, centre) };
    }),
    sparse: sparse.map((group) => ({ ...group, scale: group.values ? spreadOf(group.values, 0) : 1 })),
  };
}
