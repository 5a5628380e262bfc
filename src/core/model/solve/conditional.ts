import type { Vector } from '../../math/vectors';
import { spanOf, type Job, type Task } from '../../parallel/job';
import { pointOf, predictorAt, type Grouped, type Share } from '../design/grouped';
import type { Objective } from './objective';

// The likelihood of which members of each set are its cases, given how many are (Gail, Lubin and Rubinstein 1981).

/**
 * Among the members seen so far, for each number k of cases: the log of the sum over choices of k members of exp(their
 * linear predictors), and the mean and covariance of their summed x. Each new member mixes two of these, so nothing overflows or cancels.
 */
class Choices {
  private logs = new Float64Array(0);
  private means = new Float64Array(0);
  private spreads = new Float64Array(0);
  private readonly gap: Vector;

  constructor(private readonly size: number) {
    this.gap = new Float64Array(size);
  }

  reset(cases: number): void {
    if (this.logs.length > cases) return;
    this.logs = new Float64Array(cases + 1);
    this.means = new Float64Array((cases + 1) * this.size);
    this.spreads = new Float64Array((cases + 1) * this.size ** 2);
  }

  /** Lets a member be the kth case. With `isFirst`, there was no choice of k before it. */
  admit(k: number, isFirst: boolean, eta: number, x: Vector, start: number, sign: number): void {
    const { logs, means, spreads, gap, size } = this;
    const withIt = logs[k - 1] + eta;
    const tail = isFirst ? 0 : Math.exp(-Math.abs(withIt - logs[k]));
    const chosen = isFirst || withIt > logs[k] ? 1 / (1 + tail) : tail / (1 + tail);
    logs[k] = isFirst ? withIt : Math.max(withIt, logs[k]) + Math.log1p(tail);
    const own = k * size;
    // The intercept is the same for every choice, and is skipped.
    for (let i = 1; i < size; i++) {
      const mean = isFirst ? 0 : means[own + i];
      gap[i] = means[own - size + i] + sign * x[start + i] - mean;
      means[own + i] = mean + chosen * gap[i];
    }
    const area = size * size;
    const kept = isFirst ? 0 : 1 - chosen;
    for (let i = 1; i < size; i++) {
      const pull = chosen * kept * gap[i];
      for (let j = 1, at = k * area + i * size + 1; j <= i; j++, at++)
        spreads[at] = kept * spreads[at] + chosen * spreads[at - area] + pull * gap[j];
    }
  }

  pourInto(share: Share, cases: number): void {
    const { size, means, spreads } = this;
    const { gradient, information } = share;
    share.value -= this.logs[cases];
    for (let i = 1; i < size; i++) {
      gradient[i] -= means[cases * size + i];
      for (let j = 1, at = i * size + 1; j <= i; j++, at++) information[at] += spreads[cases * size * size + at];
    }
  }
}

export const conditionalTask: Task<{ sets: Grouped; parameters: Vector }, Share> = {
  name: 'conditional',
  run({ sets, parameters }, part) {
    const { x, size, outcome, starts, parts } = sets;
    const share = { value: 0, gradient: new Float64Array(size), information: new Float64Array(size * size) };
    const choices = new Choices(size);
    const [first, last] = spanOf(part, parts, starts.length - 1);
    for (let set = first; set < last; set++) {
      const members = starts[set + 1] - starts[set];
      let events = 0;
      for (let at = starts[set]; at < starts[set + 1]; at++) events += outcome[at];
      // Choosing the controls with the signs turned is the same, and is less work where they are fewer.
      const sign = 2 * events > members ? -1 : 1;
      const cases = Math.min(events, members - events);
      if (cases === 0) continue;
      choices.reset(cases);
      for (let seen = 1, at = starts[set]; seen <= members; seen++, at++) {
        const eta = sign * predictorAt(sets, parameters, at);
        for (let k = Math.min(seen, cases); k >= Math.max(1, cases - (members - seen)); k--)
          choices.admit(k, k === seen, eta, x, at * size, sign);
        if (2 * outcome[at] - 1 !== sign) continue;
        share.value += eta;
        for (let j = 1; j < size; j++) share.gradient[j] += sign * x[at * size + j];
      }
      choices.pourInto(share, cases);
    }
    return share;
  },
};

export const conditionalLikelihood = (job: Job, sets: Grouped): Objective => ({
  size: sets.size,
  informationCost: 0,
  evaluate: async (parameters) => pointOf(parameters, await job.map(conditionalTask, { sets, parameters }, sets.parts)),
});
