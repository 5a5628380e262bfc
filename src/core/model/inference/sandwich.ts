import { t } from '@vscode/l10n';
import { ascendingOrder } from '../../math/order';
import { congruent, sum, times, type Vector } from '../../math/vectors';
import type { Job, Task } from '../../parallel/job';
import { refuse } from '../../report/notice';
import { asCategory } from '../../table/levels';
import { findColumn, numbersOf } from '../../table/table';
import { quoted } from '../../text/phrases';
import { casesAt, classTotals, type Design, partCount } from '../design/design';
import { ParameterMap } from '../design/parameters';
import type { Fit } from '../fit';
import { DerivativeTile } from '../solve/derivative-tile';

interface MeatInput {
  design: Design;
  parameters: Vector;
  sharesSlopes?: boolean;
  /** Cases with the same unit are adjacent, and their scores are summed before they are squared. */
  units: Int32Array;
  /** How many independent copies each row of the table stands for. */
  copies?: Vector;
  /** The position at which each part starts, and the end. No unit straddles two parts. */
  bounds: number[];
}

/** A score vector that is mostly zeros. */
class Score {
  private readonly values: Vector;
  private readonly isUsed: Uint8Array;
  private readonly used: Int32Array;
  private count = 0;

  constructor(private readonly size: number) {
    [this.values, this.isUsed, this.used] = [new Float64Array(size), new Uint8Array(size), new Int32Array(size)];
  }

  add(at: number, value: number): void {
    if (!this.isUsed[at]) this.used[this.count++] = at;
    this.isUsed[at] = 1;
    this.values[at] += value;
  }

  /** Adds half of its weighted outer product, such that the sum plus its transpose is the whole, and starts afresh. */
  pourInto(half: Vector, weight: number): void {
    const { values, used, count, size } = this;
    for (let i = count - 1; i >= 0; i--) {
      const own = weight * values[used[i]];
      const start = used[i] * size;
      for (let j = 0; j < i; j++) half[start + used[j]] += own * values[used[j]];
      half[start + used[i]] += (own * values[used[i]]) / 2;
      values[used[i]] = this.isUsed[used[i]] = 0;
    }
    this.count = 0;
  }
}

export const meatTask: Task<MeatInput, Vector> = {
  name: 'sandwich-meat',
  run({ design, parameters, sharesSlopes, units, copies, bounds }, part) {
    const map = new ParameterMap(design, sharesSlopes);
    const derivatives = new DerivativeTile(design, map.coefficients(parameters));
    const { tile, block } = derivatives;
    const [slots, values] = [new Int32Array(tile.entryCount), new Float64Array(tile.entryCount)];
    const [score, half] = [new Score(map.size), new Float64Array(map.size ** 2)];
    derivatives.sweepSpan(bounds[part], bounds[part + 1], () => {
      for (let r = 0, at = tile.from; r < tile.count; r++, at++) {
        tile.entries(r, slots, values);
        for (let m = 0; m < block.score.length; m++) {
          const [indices, signs, own] = [map.indices[m], map.signs[m], block.score[m][r]];
          for (let j = 0; j < slots.length; j++)
            if (values[j] !== 0) score.add(indices[slots[j]], signs[slots[j]] * own * values[j]);
        }
        if (units[at + 1] !== units[at]) score.pourInto(half, copies ? 1 / copies[design.rows[at]] : 1);
      }
    });
    return half;
  },
};

export interface Covariance {
  matrix: Vector;
  clusters?: number;
}

/** The covariance that the model's options ask for, on the solver's scale, with the corrections of R's sandwich. */
export async function covarianceOf(job: Job, fit: Fit, inverse: Vector, sharesSlopes?: boolean): Promise<Covariance> {
  const { spec, prepared, sample } = fit.setup;
  if (spec.se === 'model') return { matrix: inverse };
  let design: Design = fit.design;
  let units = design.rows;
  if (spec.cluster !== null) {
    const { codes } = asCategory(findColumn(prepared.table, spec.cluster));
    design = casesAt(design, ascendingOrder(new Float64Array(units.length).map((_, at) => codes[units[at]])));
    units = design.rows.slice().map((row) => codes[row]);
  }
  const size = fit.parameters.length;
  const parts = Math.min(4, partCount(design, size * size));
  const bounds = Array.from({ length: parts + 1 }, (_, part) => {
    let at = Math.floor((part * units.length) / parts);
    while (at > 0 && at < units.length && units[at] === units[at - 1]) at++;
    return at;
  });
  const copies = spec.cluster === null ? numbersOf(prepared.table, spec.weights) : undefined;
  const halves = await job.map(
    meatTask,
    { design, parameters: fit.parameters, sharesSlopes, units, copies, bounds },
    parts,
  );
  const meat = new Float64Array(size * size);
  for (const half of halves)
    for (let i = 0; i < size; i++)
      for (let j = 0; j < size; j++) meat[i * size + j] += half[i * size + j] + half[j * size + i];

  const clusters =
    spec.cluster === null ? undefined : units.reduce((count, unit, at) => count + Number(unit !== units[at + 1]), 0);
  if (clusters === 1)
    refuse(
      'one-cluster',
      t(
        '{0} has one value on the rows in use. Cluster standard errors need several clusters.',
        quoted(spec.cluster ?? ''),
      ),
    );
  const n =
    spec.trials === null
      ? sum(classTotals(design))
      : sample.rows.reduce((total, row) => total + (copies?.[row] ?? 1), 0);
  const correction = clusters ? clusters / (clusters - 1) : spec.se === 'hc1' ? n / (n - size + sum(fit.aliased)) : 1;
  return {
    matrix: congruent(meat, size, (vector) => times(inverse, vector)).map((value) => value * correction),
    clusters,
  };
}
