import { sum } from './vectors';

/** The Chebyshev points from `least` to `most`, through which a smooth function is all but its polynomial. */
export const chebyshevPoints = (least: number, most: number, count: number): number[] =>
  Array.from(
    { length: count },
    (_, at) => (least + most) / 2 - ((most - least) / 2) * Math.cos((Math.PI * at) / (count - 1)),
  );

/** What the value at each point counts for in the polynomial's value at x, by the barycentric formula (Berrut and Trefethen 2004). */
export function sharesAt(points: readonly number[], x: number): number[] {
  const own = points.indexOf(x);
  if (own !== -1) return points.map((_, at) => Number(at === own));
  const weights = points.map(
    (point, at) => ((at % 2 === 0 ? 1 : -1) * (at === 0 || at === points.length - 1 ? 0.5 : 1)) / (x - point),
  );
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}
