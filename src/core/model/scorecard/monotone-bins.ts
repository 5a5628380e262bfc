import { sum } from '../../math/vectors';

// Merges neighbouring groups of cases into a few bins, along which the event rate only rises or only falls.

export interface Tally {
  events: number;
  others: number;
}

/** A run of groups, from the end of the run before it to `end`. */
export interface Run extends Tally {
  end: number;
}

const MOST_AUTOMATIC = 10;
/** Neighbours whose rates differ at about the 10% level stay apart. */
const LEAST_CHI_SQUARE = 2.7;

export const sizeOf = ({ events, others }: Tally): number => events + others;
export const rateOf = (tally: Tally): number => tally.events / sizeOf(tally);
const joined = (a: Run, b: Run): Run => ({ events: a.events + b.events, others: a.others + b.others, end: b.end });

function logLikOf(tally: Tally): number {
  const part = (count: number): number => (count > 0 ? count * Math.log(count / sizeOf(tally)) : 0);
  return part(tally.events) + part(tally.others);
}

/** The likelihood-ratio statistic that is lost by merging. */
const lossOf = (a: Run, b: Run): number => 2 * (logLikOf(a) + logLikOf(b) - logLikOf(joined(a, b)));

/** Pools adjacent violators (Ayer and others 1955). */
function monotone(runs: readonly Run[], direction: 1 | -1): Run[] {
  const pooled: Run[] = [];
  for (let run of runs) {
    while (pooled.length > 0 && direction * (rateOf(run) - rateOf(pooled[pooled.length - 1])) <= 0)
      run = joined(pooled.pop() as Run, run);
    pooled.push(run);
  }
  return pooled;
}

/** Merges the neighbours that differ least, among those that `mayMerge` allows, until there are none. */
function merged(start: readonly Run[], mayMerge: (a: Run, b: Run, count: number, loss: number) => boolean): Run[] {
  const runs = [...start];
  const lossAt = (at: number): number => lossOf(runs[at], runs[at + 1]);
  const losses = runs.slice(1).map((_, at) => lossAt(at));
  for (;;) {
    let best = -1;
    losses.forEach((loss, at) => {
      if ((best === -1 || loss < losses[best]) && mayMerge(runs[at], runs[at + 1], runs.length, loss)) best = at;
    });
    if (best === -1) return runs;
    runs.splice(best, 2, joined(runs[best], runs[best + 1]));
    losses.splice(best, 1);
    for (const at of [best - 1, best]) if (at >= 0 && at < losses.length) losses[at] = lossAt(at);
  }
}

export const runsAmong = (tallies: readonly Tally[]): Run[] =>
  tallies.flatMap((tally, at) => (sizeOf(tally) > 0 ? { ...tally, end: at + 1 } : []));

export const withLeastSize = (runs: readonly Run[], least: number): Run[] =>
  merged(runs, (a, b) => Math.min(sizeOf(a), sizeOf(b)) < least);

/** Of the rising bins and the falling ones, those that fit better. Two are kept even if they hardly differ. */
export function monotoneBins(runs: readonly Run[], least: number): Run[] {
  const [rising, falling] = ([1, -1] as const).map((direction) =>
    merged(
      withLeastSize(monotone(runs, direction), least),
      (_a, _b, count, loss) => count > MOST_AUTOMATIC || (count > 2 && loss < LEAST_CHI_SQUARE),
    ),
  );
  return sum(rising.map(logLikOf)) >= sum(falling.map(logLikOf)) ? rising : falling;
}
