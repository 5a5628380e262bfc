// Fisher's two-sided test: the total probability of the tables with these margins that are no likelier than this one.
import { logChoose } from '../math/distributions';
import { sum } from '../math/vectors';
import type { Counts, Independence } from './contingency';
import { firstWhere } from './ranking';

/** R allows the same margin, so that equally likely tables are not lost to rounding. */
const TIE = 1e-7;
/** A few seconds' work at most where the test is needed, and about a tenth of one where the chi-square is sound. */
const MOST_STEPS = { sparse: 25_000_000, sound: 1_000_000 };
const NODE_STEPS = 30;
const MOST_CASES = 1_000_000;

/** It walks outwards from the likeliest table, so any size will do. */
function twoByTwo([[a, b], [c, d]]: Counts): number {
  const top = a + b;
  const bottom = c + d;
  const left = a + c;
  const logProbability = (k: number): number =>
    logChoose(top, k) + logChoose(bottom, left - k) - logChoose(top + bottom, left);
  const limit = logProbability(a) + TIE;
  const mode = Math.floor(((top + 1) * (left + 1)) / (top + bottom + 2));
  let p = 0;
  for (const direction of [-1, 1]) {
    for (
      let k = direction < 0 ? mode : mode + 1;
      k >= Math.max(0, left - bottom) && k <= Math.min(top, left);
      k += direction
    ) {
      const log = logProbability(k);
      if (log <= limit) p += Math.exp(log);
      if (log < Math.max(limit - 50, -800)) break;
    }
  }
  return Math.min(1, p);
}

/** The ways to fill the first columns at one cost. */
interface Path {
  cost: number;
  logWays: number;
}

/** The ways to fill the first columns that leave the same row totals, whichever rows those belong to. */
interface Node {
  left: number[];
  /** Bounds on the cost of the other columns, and the log of the sum of exp(-cost) over the ways to fill them. */
  least: number;
  most: number;
  logMass: number;
  /** By their cost, rounded. */
  paths: Map<number, Path>;
}

/** Calls `visit` with each way to share a column's total among rows, until it returns false. */
function eachColumn(left: readonly number[], total: number, visit: (cells: readonly number[]) => boolean): boolean {
  const cells = left.map(() => 0);
  const fill = (row: number, rest: number, room: number): boolean => {
    if (row === left.length) return visit(cells);
    const below = room - left[row];
    for (cells[row] = Math.max(0, rest - below); cells[row] <= Math.min(rest, left[row]); cells[row]++)
      if (!fill(row + 1, rest - cells[row], below)) return false;
    return true;
  };
  return fill(0, total, sum(left));
}

/** How many ways `eachColumn` would visit. */
function countColumns(left: readonly number[], total: number): number {
  let ways = new Float64Array(total + 1).fill(1, 0, 1);
  for (const room of left) {
    let running = 0;
    ways = ways.map((own, filled, before) => (running += own - (before[filled - room - 1] ?? 0)));
  }
  return ways[total];
}

/**
 * The network algorithm of Mehta and Patel (1983). A table's probability is a constant times exp(-cost), where the cost
 * is the sum of log(cell!). Columns are filled in turn, and a partial table is settled once bounds on the rest decide it.
 */
function byNetwork(
  counts: Counts,
  rowTotals: readonly number[],
  columnTotals: readonly number[],
  mostSteps: number,
): number {
  const logFactorial = new Float64Array(sum(rowTotals) + 1);
  for (let n = 2; n < logFactorial.length; n++) logFactorial[n] = logFactorial[n - 1] + Math.log(n);
  const costOf = (cells: readonly number[]): number => cells.reduce((cost, n) => cost + logFactorial[n], 0);
  /** Each total packed into the largest places, as if the totals did not compete for them. */
  const packedCost = (totals: readonly number[], places: readonly number[]): number =>
    sum(totals.map((rest) => costOf(places.map((room) => Math.max(0, Math.min(room, (rest -= room) + room))))));
  const nodeOf = (left: number[], columns: readonly number[]): Node => {
    const total = sum(left);
    const logMass = logFactorial[total] - costOf(left) - costOf(columns);
    if (columns.length === 1) return { left, least: -logMass, most: -logMass, logMass, paths: new Map() };
    // The sum of cell * log(expected) is the same for every table, and less that, each cell costs least at floor(expected).
    let least = 0;
    for (const row of left.filter((own) => own > 0)) {
      for (const column of columns) {
        const expected = (row * column) / total;
        least += logFactorial[Math.floor(expected)] + (expected % 1) * Math.log(expected);
      }
    }
    return {
      left,
      least,
      most: Math.min(packedCost(left, columns), packedCost(columns, left)),
      logMass,
      paths: new Map(),
    };
  };

  const descending = (a: number, b: number): number => b - a;
  const columns = columnTotals.toSorted(descending);
  const limit = costOf(counts.flat()) - TIE;
  const root = nodeOf(rowTotals.toSorted(descending), columns);
  root.paths.set(0, { cost: 0, logWays: 0 });
  let nodes = [root];
  let steps = 0;
  let p = 0;
  let lastStage = 0;
  while (columns.length > 1) {
    const total = columns.pop() ?? 0;
    // A table that is sure to run out of steps is given up before they are spent.
    const { left: typical } = nodes[nodes.length >> 1] ?? root;
    const visits = nodes.length * countColumns(typical, total);
    const nextVisits =
      columns.length > 1 && steps === 0 ? visits * countColumns(typical, columns[columns.length - 1]) : 0;
    const ahead = Math.max(
      visits * (columns.length > 1 ? NODE_STEPS : typical.length),
      nextVisits / 10,
      lastStage * (columns.length - 1),
    );
    if (ahead > 2 * mostSteps) return NaN;
    const before = steps;
    const next = new Map<string, Node>();
    for (const { left, paths } of nodes) {
      const tails = tailSums([...paths.values()]);
      const isDone = eachColumn(left, total, (cells) => {
        const rest = left.map((room, row) => room - cells[row]);
        const key = columns.length > 1 ? rest.sort(descending).join() : undefined;
        const node = key === undefined ? undefined : (next.get(key) ?? nodeOf(rest, columns));
        const last = node ? 0 : costOf(rest);
        const own = costOf(cells);
        const open = firstWhere(tails.paths.length, (at) => tails.paths[at].cost + own + (node?.most ?? last) >= limit);
        const settled = firstWhere(
          tails.paths.length,
          (at) => tails.paths[at].cost + own + (node?.least ?? last) >= limit,
        );
        p += Math.exp(tails.logSums[settled] - own + (node?.logMass ?? -last) - root.logMass);
        if (node && key !== undefined) {
          next.set(key, node);
          for (let at = open; at < settled; at++) addPath(node, tails.paths[at].cost + own, tails.paths[at].logWays);
        }
        return (steps += node ? NODE_STEPS + 4 * Math.max(0, settled - open) : left.length) < mostSteps;
      });
      if (!isDone) return NaN;
    }
    lastStage = steps - before;
    nodes = [...next.values()].filter(({ paths }) => paths.size > 0);
  }
  return Math.min(1, p);
}

const logAdd = (a: number, b: number): number => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));

function addPath({ paths }: Node, cost: number, logWays: number): void {
  const key = Math.round(cost * 1e9);
  const known = paths.get(key);
  if (known) known.logWays = logAdd(known.logWays, logWays);
  else paths.set(key, { cost, logWays });
}

/** The paths by rising cost, and for each the log of the sum of ways * exp(-cost) from there on. */
function tailSums(unsorted: Path[]): { paths: Path[]; logSums: number[] } {
  const paths = unsorted.sort((a, b) => a.cost - b.cost);
  const logSums = new Array<number>(paths.length + 1).fill(-Infinity);
  for (let at = paths.length - 1; at >= 0; at--)
    logSums[at] = logAdd(logSums[at + 1], paths[at].logWays - paths[at].cost);
  return { paths, logSums };
}

/** NaN for a table with too many others to count. Where the chi-square is sound anyway, a large one is not tried. */
export function fisherP(counts: Counts, { rowTotals, columnTotals, expected, df }: Independence): number {
  if (df === 1) return twoByTwo(counts);
  const total = sum(rowTotals);
  const isSound = expected.flat().every((count) => count >= 5);
  if (total > (isSound ? 2000 : MOST_CASES)) return NaN;
  const [fewer, more] = [rowTotals, columnTotals].sort((a, b) => a.length - b.length);
  return fewer.length > 20 ? NaN : byNetwork(counts, fewer, more, MOST_STEPS[isSound ? 'sound' : 'sparse']);
}
