import { call, columnNamed, numberLiteral, type Expression } from '../../language/expression';
import { scaled } from '../../math/vectors';
import { sharedFloats, sharedInts } from '../../parallel/job';
import type { Bin } from '../../spec/bins';
import type { ModelSpec } from '../../spec/model';
import type { SavedModel } from '../../spec/saved-model';
import { weighingsIn, type FixedStep } from '../../spec/steps';
import { discrimination, type Outcomes } from '../../stats/discrimination';
import { quantiles } from '../../stats/quantiles';
import { rank } from '../../stats/ranking';
import { roundWidth } from '../../stats/summary';
import { asNumbers, findColumn, type NumberColumn, type Table } from '../../table/table';
import type { Equation } from '../predict';

// A model of weights of evidence as whole points: score = base score - pdo log₂(odds of the event × base odds) (Siddiqi 2006).

export interface Characteristic {
  /** The column, and the name of its weight of evidence. */
  column: string;
  name: string;
  coefficient: number;
  /** Before rounding, for each unit of the weight of evidence. */
  rate: number;
  bins: (Bin & { points: number })[];
}

export interface Scorecard {
  basePoints: number;
  characteristics: Characteristic[];
}

/** As the expression language rounds, so that exported code agrees. */
const whole = (points: number): number => Math.floor(points + 0.5);

/** There is one where every term is a weight of evidence alone. */
export function scorecardOf(
  { coding, estimates }: Pick<Equation, 'coding' | 'estimates'>,
  steps: readonly FixedStep[],
  { scorecard }: ModelSpec,
): Scorecard | undefined {
  const weighings = coding.terms.flatMap(({ label }) => weighingsIn(steps).find(({ name }) => name === label) ?? []);
  if (weighings.length === 0 || weighings.length < coding.terms.length || coding.offset !== null) return undefined;
  const factor = scorecard.pdo / Math.LN2;
  return {
    basePoints: whole(scorecard.baseScore - factor * (estimates[0] + Math.log(scorecard.baseOdds))),
    characteristics: weighings.map(({ name, of, bins }, at) => {
      const rate = -factor * estimates[at + 1];
      return {
        column: of,
        name,
        coefficient: estimates[at + 1],
        rate,
        bins: bins.map((bin) => ({ ...bin, points: whole(rate * bin.woe) })),
      };
    }),
  };
}

export const savedScorecard = ({
  coding,
  coefficients,
  steps,
  options,
}: Pick<SavedModel, 'coding' | 'coefficients' | 'steps' | 'options'>): Scorecard | undefined =>
  scorecardOf({ coding, estimates: Float64Array.from(coefficients, ({ estimate }) => estimate ?? 0) }, steps, options);

/** By row of a table that has the weights of evidence. A row that lacks one has NaN. */
export function scoresOf({ basePoints, characteristics }: Scorecard, table: Table): Float64Array {
  const scores = sharedFloats(table.rowCount).fill(basePoints);
  for (const { name, rate } of characteristics) {
    const { values } = asNumbers(findColumn(table, name));
    for (let row = 0; row < scores.length; row++) scores[row] += whole(rate * values[row]);
  }
  return scores;
}

/** Each row's characteristics that fall furthest short of their best points, counted from 1, or 0 where no more fall short. */
export function reasonsOf({ characteristics }: Scorecard, table: Table, rows: Int32Array, count: number): Int32Array[] {
  const reasons = Array.from({ length: count }, () => sharedInts(table.rowCount));
  const columns = characteristics.map(({ name }) => asNumbers(findColumn(table, name)).values);
  const best = characteristics.map(({ bins }) => Math.max(...bins.map(({ points }) => points)));
  const shortfalls = new Float64Array(characteristics.length);
  for (const row of count > 0 ? rows : []) {
    for (let at = 0; at < shortfalls.length; at++)
      shortfalls[at] = best[at] - whole(characteristics[at].rate * columns[at][row]);
    for (const reason of reasons) {
      let worst = 0;
      for (let at = 1; at < shortfalls.length; at++) if (shortfalls[at] > shortfalls[worst]) worst = at;
      if (shortfalls[worst] > 0) reason[row] = worst + 1;
      shortfalls[worst] = 0;
    }
  }
  return reasons;
}

export const scoreExpression = ({ basePoints, characteristics }: Scorecard): Expression =>
  characteristics.reduce(
    (total, { name, rate }) => call('+', total, call('round', call('*', numberLiteral(rate), columnNamed(name)))),
    numberLiteral(basePoints),
  );

export interface ScoreBand {
  /** The lowest score in it. It runs up to that of the next. */
  from: number;
  events: number;
  others: number;
}

export interface ScoreSummary {
  width: number;
  bands: ScoreBand[];
  /** Of the whole points, so they differ a little from those of the probabilities. */
  gini: number;
  ks: number;
  /** Of a validation set, the population stability index over the training set's tenths. */
  stability?: number;
}

/** The width that makes about ten bands of the middle 98% of some scores. */
export function bandWidth(scores: Float64Array): number {
  const [low, high] = quantiles(scores.slice(), [0.01, 0.99]);
  return roundWidth(Math.max(1, (high - low) / 14));
}

/** `scores` run by case. */
export function summariseScores(
  scores: Float64Array,
  { outcome, weights }: Outcomes,
  width = bandWidth(scores),
): ScoreSummary {
  const bands = new Map<number, ScoreBand>();
  scores.forEach((score, at) => {
    const from = Math.floor(score / width) * width;
    const band = bands.get(from) ?? { from, events: 0, others: 0 };
    band[outcome[at] ? 'events' : 'others'] += weights?.[at] ?? 1;
    bands.set(from, band);
  });
  const { auc, ks } = discrimination(rank(scaled(scores, -1), outcome, weights));
  return { width, bands: [...bands.values()].sort((a, b) => a.from - b.from), gini: 2 * auc - 1, ks };
}

export const scoreColumn = (card: Scorecard, table: Table): NumberColumn => ({
  kind: 'number',
  name: 'score',
  values: scoresOf(card, table),
  notices: [],
});
