import { quantiles } from '../stats/quantiles';

const leastAbove = (values: Float64Array, bound: number): number =>
  values.reduce((least, value) => (value > bound && value < least ? value : least), Infinity);

/** Cuts for groups that are as equal as ties allow. A value on a cut goes above it, and no group is empty. */
export function equalCuts(values: Float64Array, groups: number): number[] {
  const shares = Array.from({ length: groups - 1 }, (_, at) => (at + 1) / groups);
  const cuts = quantiles(values, shares);
  const lowest = leastAbove(values, -Infinity);
  const startOf = (at: number): number =>
    at === 0 ? lowest : values.includes(cuts[at - 1]) ? cuts[at - 1] : leastAbove(values, cuts[at - 1]);
  if (cuts.every((cut, at) => startOf(at) < cut)) return cuts;

  // Each group takes its share of what the ties before it have left.
  const found: number[] = [];
  for (let rest = values; found.length < groups - 1;) {
    const least = leastAbove(rest, -Infinity);
    const [share] = quantiles(rest, [1 / (groups - found.length)]);
    const cut = share > least ? share : leastAbove(rest, least);
    if (cut === Infinity) break;
    found.push(cut);
    rest = rest.filter((value) => value >= cut);
  }
  return found.length > 0 ? found : [lowest];
}
