import { sigmoid } from '../../math/sigmoid';
import { freeCount, type Vector } from '../../math/vectors';
import { type Job, sharedFloats } from '../../parallel/job';
import type { Fit } from '../fit';
import { leveragePass } from '../solve/leverage';
import { Likelihood } from '../solve/likelihood';

export interface Influence {
  /** The line of the file. */
  line: number;
  /** The outcome as 0 or 1, or the share of successes. */
  observed: number;
  probability: number;
  leverage: number;
  /** Pearson's residual. */
  residual: number;
  cook: number;
}

const MOST_ROWS = 200;

/**
 * The rows with the greatest Cook's distance, r² h / (k (1 - h)²) for Pearson's residual r and leverage h (Pregibon 1981).
 * A row with a frequency is judged as one of its copies.
 */
export async function influentialRows(job: Job, fit: Fit, inverse: Vector, eta: Vector): Promise<Influence[]> {
  const { rows, outcome, weights } = fit.design;
  const { prepared, spec } = fit.setup;
  const leverages = sharedFloats(rows.length);
  await leveragePass(new Likelihood(job, fit.design), fit.parameters, inverse, leverages);
  const rank = freeCount(fit.fixed);
  let top: Influence[] = [];
  let floor = 0;
  const trim = (): Influence[] => top.sort((a, b) => b.cook - a.cook || a.line - b.line).slice(0, MOST_ROWS);

  for (let at = 0, size = 0, events = 0, total = 0; at < rows.length; at++) {
    size += weights?.[at] ?? 1;
    events += (weights?.[at] ?? 1) * outcome[at];
    total += leverages[at];
    if (rows[at + 1] === rows[at]) continue;
    const probability = sigmoid(eta[at]);
    const trials = spec.design.trials === null ? 1 : size;
    const leverage = (total * trials) / size;
    const residual = ((events / size - probability) * Math.sqrt(trials)) / Math.sqrt(probability * sigmoid(-eta[at]));
    const cook = (residual ** 2 * leverage) / (rank * (1 - leverage) ** 2);
    if (cook > floor)
      top.push({
        line: prepared.table.lines[rows[at]],
        observed: events / size,
        probability,
        leverage,
        residual,
        cook,
      });
    if (top.length > 4 * MOST_ROWS) floor = (top = trim())[MOST_ROWS - 1].cook;
    size = events = total = 0;
  }
  return trim();
}
