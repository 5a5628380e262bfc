import { t } from '@vscode/l10n';
import { call, numberLiteral, type Expression } from '../../language/expression';
import { refuse } from '../../report/notice';
import { quantiles } from '../../stats/quantiles';
import { quoted } from '../../text/phrases';

/** Harrell's quantiles for 3 to 7 knots. */
const KNOT_QUANTILES: Record<number, number[]> = {
  3: [0.1, 0.5, 0.9],
  4: [0.05, 0.35, 0.65, 0.95],
  5: [0.05, 0.275, 0.5, 0.725, 0.95],
  6: [0.05, 0.23, 0.41, 0.59, 0.77, 0.95],
  7: [0.025, 0.1833, 0.3417, 0.5, 0.6583, 0.8167, 0.975],
};

export function placeKnots(label: string, values: Float64Array, knotCount: number): number[] {
  const knots = quantiles(values, KNOT_QUANTILES[knotCount]);
  if (new Set(knots).size < knotCount)
    refuse(
      'spline-knots',
      t('{0} has too few different values for {1} knots. Use fewer knots, or no spline.', quoted(label), knotCount),
    );
  return knots;
}

/**
 * A restricted cubic spline of x (Harrell 2015, 2.4.5): x itself, then for each knot but the last two a truncated cubic, corrected so that
 * it is straight beyond the last knot, and divided by the squared span of the knots to stay on the scale of x.
 */
export function splineBasis(x: Expression, knots: readonly number[]): Expression[] {
  const cubic = (knot: number): Expression =>
    call('^', call('max', call('-', x, numberLiteral(knot)), numberLiteral(0)), numberLiteral(3));
  const [penultimate, last] = knots.slice(-2);
  const piece = (knot: number): Expression => {
    const lessPenultimate = call(
      '-',
      cubic(knot),
      call('*', numberLiteral((last - knot) / (last - penultimate)), cubic(penultimate)),
    );
    const plusLast = call(
      '+',
      lessPenultimate,
      call('*', numberLiteral((penultimate - knot) / (last - penultimate)), cubic(last)),
    );
    return call('/', plusLast, numberLiteral((last - knots[0]) ** 2));
  };
  return [x, ...knots.slice(0, -2).map(piece)];
}
