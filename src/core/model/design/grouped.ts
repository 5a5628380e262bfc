import { t } from '@vscode/l10n';
import { largest, pickInto, plus, sum, type Vector } from '../../math/vectors';
import { sharedFloats, sharedInts } from '../../parallel/job';
import { refuse } from '../../report/notice';
import { allRows, rowsWhere } from '../../table/table';
import { formatCount } from '../../text/format';
import type { Point } from '../solve/objective';
import { byUnit } from '../study-design/sandwich';
import type { Design } from './design';
import { ParameterMap } from './parameters';
import { Tile } from './tile';

// A design written out in full with its cases in the order of their groups, for likelihoods that go group by group.

export interface Grouped {
  /** Row by row, in the order of the parameters and on the solver's scale. */
  x: Float64Array;
  size: number;
  outcome: Uint8Array;
  weights?: Float64Array;
  offsets?: Float64Array;
  /** Where each group starts, and the end. */
  starts: Int32Array;
  /** Each group's level. */
  codes: Int32Array;
  parts: number;
}

/** 2 GB. */
const MOST_CELLS = 2 ** 28;

export function groupedBy(unsorted: Design, codeOf: Int32Array): Grouped {
  const { design, units } = byUnit(unsorted, codeOf);
  const { rows, width: size, outcome, weights, offset } = design;
  if (rows.length * size > MOST_CELLS)
    refuse(
      'limit',
      t(
        'With sets or groups, the rows times the coefficients may be at most {0}. Pool rare levels or remove terms.',
        formatCount(MOST_CELLS),
      ),
    );
  const x = sharedFloats(rows.length * size);
  const [columnOf] = new ParameterMap(design).indices;
  const tile = new Tile(design, 0);
  const slots = new Int32Array(tile.entryCount);
  const values = new Float64Array(tile.entryCount);
  tile.sweep(0, 1, () => {
    for (let r = 0; r < tile.count; r++) {
      tile.entries(r, slots, values);
      for (let j = 0; j < slots.length; j++)
        if (slots[j] < size) x[(tile.from + r) * size + columnOf[slots[j]]] = values[j];
    }
  });
  const starts = rowsWhere(allRows(rows.length + 1), (at) => units[at] !== units[at - 1]);
  const codes = pickInto(starts.subarray(0, -1), units, sharedInts(starts.length - 1));
  const parts = Math.max(1, Math.min(codes.length, 16, Math.floor((rows.length * size * size) / 1e6)));
  return {
    x,
    size,
    outcome,
    weights,
    offsets: offset && pickInto(rows, offset, sharedFloats(rows.length)),
    starts,
    codes,
    parts,
  };
}

export function predictorAt({ x, size, offsets }: Grouped, parameters: Vector, at: number): number {
  let eta = offsets ? offsets[at] : 0;
  for (let j = 0; j < size; j++) eta += x[at * size + j] * parameters[j];
  return eta;
}

/** What some groups add to an objective. Only the lower triangle of the information is filled. */
export interface Share {
  value: number;
  gradient: Vector;
  information: Vector;
}

export function symmetric(lower: Vector): Vector {
  const size = Math.sqrt(lower.length);
  return lower.map(
    (_, at) => lower[Math.max(Math.floor(at / size), at % size) * size + Math.min(Math.floor(at / size), at % size)],
  );
}

export const pointOf = (parameters: Vector, shares: readonly Share[]): Point & { information: Vector } => ({
  parameters,
  value: sum(shares.map(({ value }) => value)),
  gradient: shares.map(({ gradient }) => gradient).reduce((a, b) => plus(a, b)),
  information: symmetric(shares.map(({ information }) => information).reduce((a, b) => plus(a, b))),
  accuracy: NaN,
  worst: largest(parameters),
});
