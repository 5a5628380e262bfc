import { t } from '@vscode/l10n';
import { dot, sum, type Vector } from '../math/vectors';
import { rangeOf } from '../prepare/weigh';
import { refuse } from '../report/notice';
import type { Alias } from '../spec/saved-model';
import { quantiles } from '../stats/quantiles';
import { roundWidth } from '../stats/summary';
import type { Table } from '../table/table';
import { quotedList } from '../text/phrases';
import { variableValues } from './design/build-design';
import { designRow } from './effects/contrasts';
import {
  combinedPoint,
  fittedValues,
  levelsOf,
  moderatorsOf,
  predictorsOf,
  scaleOf,
  strataOf,
  type Condition,
  type Placement,
  type Predictor,
} from './effects/predictors';
import type { Setup } from './setup';

// A model as scales of points, which add up to its linear predictor (Harrell 2015, 10.11).

export interface Mark {
  /** A number, or the name of a level. */
  value: number | string;
  points: number;
}

/** A number has a scale for each stretch over which its points only rise or only fall. */
export interface PointScale {
  predictor: string;
  /** The levels of the predictors that it interacts with. */
  where: Condition[];
  marks: Mark[];
  /** The points of the typed case, if this is its scale. */
  ofCase?: number;
}

export interface Nomogram {
  scales: PointScale[];
  /** The linear predictor is `intercept` plus `perPoint` times the total. */
  intercept: number;
  perPoint: number;
  mostPoints: number;
}

const MOST_SCALES = 12;
const MOST_LEVELS = 30;
/** Neighbouring marks are at most this share of the longest scale apart, so that reading between them is safe. */
const WIDEST_GAP = 0.1;
const PROBES = 400;

/** Predictors that interact, at any remove, are read together. */
function interacting(all: readonly Predictor[]): Predictor[][] {
  const groups: Predictor[][] = [];
  for (const first of all) {
    if (groups.some((group) => group.includes(first))) continue;
    const group = new Set([first]);
    for (const member of group) for (const other of moderatorsOf(member, all)) group.add(other);
    groups.push([...group]);
  }
  return groups;
}

const refuseNomogram = (message: string): never => refuse('no-points', message);

function roundValues(from: number, to: number, step: number): number[] {
  const first = Math.ceil(from / step - 1e-9);
  return Array.from({ length: Math.floor(to / step + 1e-9) - first + 1 }, (_, at) =>
    Number(((first + at) * step).toPrecision(12)),
  );
}

type Effect = (xs: readonly number[]) => number[];

/** The range of the data, widened to round ends where the model has a value there, and the places where the effect turns. */
function stretchesOf(effect: Effect, values: Float64Array, isWhole: boolean): { step: number; ends: number[] } {
  const [least, most] = quantiles(values, [0, 1]);
  const fit = (width: number): number => Math.max(isWhole ? 1 : 0, roundWidth(width));
  const step = fit((most - least) / 10 || 1);
  const widened = (value: number, round: (x: number) => number): number =>
    [1, 10, 100, 1000]
      .map((finer) => Number(((round((value * finer) / step) * step) / finer).toPrecision(12)))
      .find((end) => Number.isFinite(effect([end])[0])) ?? value;
  const from = widened(least, Math.floor);
  const to = widened(most, Math.ceil);
  const xs = [
    ...new Set([from, ...roundValues(from, to, fit((to - from) / (isWhole ? PROBES : PROBES / 4) || 1)), to]),
  ];
  const ys = effect(xs);
  let direction = 0;
  const turns = xs.slice(1).flatMap((_, at) => {
    const before = direction;
    direction = Math.sign(ys[at + 1] - ys[at]) || direction;
    return before * direction < 0 ? xs[at] : [];
  });
  return { step, ends: [from, ...turns, to] };
}

/** Round values, and finer ones where those lie far apart or the effect bends between them. */
function marksBetween(
  effect: Effect,
  from: number,
  to: number,
  step: number,
  gap: number,
  least: number,
  depth = 0,
): number[] {
  const xs = [...new Set([from, ...roundValues(from, to, step), to])];
  const finer = Math.max(least, roundWidth(step / 5.1));
  if (depth === 4 || finer >= step) return xs;
  const ys = effect(xs);
  const middles = effect(xs.slice(1).map((x, at) => (x + xs[at]) / 2));
  const isRough = (at: number): boolean =>
    Math.abs(ys[at + 1] - ys[at]) > 2 * gap || Math.abs(middles[at] - (ys[at] + ys[at + 1]) / 2) > gap / 25;
  return [
    ...new Set(
      xs.flatMap((x, at) =>
        at + 1 < xs.length && isRough(at) ? marksBetween(effect, x, xs[at + 1], finer, gap, least, depth + 1) : x,
      ),
    ),
  ];
}

/** A group's scales, in log odds, with marks no further apart than `gap`. */
function scalesOf(
  setup: Setup,
  group: readonly Predictor[],
  logOdds: (point: Placement) => number,
  gap: number,
  typed?: Setup,
): PointScale[] {
  const names = quotedList(group.map(({ name }) => name));
  const numbers = group.filter((own) => !levelsOf(setup, own));
  if (numbers.length > 1)
    refuseNomogram(
      t(
        'A nomogram cannot show an interaction between two numbers, as among {0}. Bin one of them, or remove the interaction.',
        names,
      ),
    );
  const [main = group[0]] = numbers;
  const others = group.filter((own) => own !== main);
  const strata = strataOf(setup, others, MOST_SCALES);
  const levels = levelsOf(setup, main);
  if (!strata || (levels?.length ?? 0) > MOST_LEVELS)
    return refuseNomogram(t('A nomogram has no room for all the levels of {0}. Merge some of them.', names));
  const placeOfCase = (own: Predictor): Placement =>
    new Map(
      own.variables.map((index) => {
        const values = (typed as Setup).values[index];
        return [index, Array.isArray(values) ? values.map(([value]) => value) : values.levelOf[values.codes[0]]];
      }),
    );
  return strata
    .flatMap(({ where, point }): PointScale[] => {
      const isOfCase = typed && String([...combinedPoint(...others.map(placeOfCase))]) === String([...point]);
      const ofCase = isOfCase ? logOdds(combinedPoint(point, placeOfCase(main))) : undefined;
      const common = { predictor: main.name, where };
      if (levels) {
        const marks = levels.map((own) => ({ value: own.level, points: logOdds(combinedPoint(point, own.point)) }));
        return [{ ...common, marks: marks.filter(({ points }) => !Number.isNaN(points)), ofCase }];
      }
      const scale = scaleOf(setup, main);
      const values = fittedValues(setup, scale.values);
      const isWhole = values.every(Number.isInteger);
      const effect: Effect = (xs) => scale.pointsAt(xs).map((own) => logOdds(combinedPoint(point, own)));
      const { step, ends } = stretchesOf(effect, values, isWhole);
      const stretch = isOfCase ? rangeOf(Float64Array.from(ends.slice(1, -1)), scaleOf(typed, main).values[0]) : -1;
      return ends.slice(1).map((end, at) => {
        const xs = marksBetween(effect, ends[at], end, step, gap, Number(isWhole));
        const marks = effect(xs).flatMap((points, k) => (Number.isFinite(points) ? { value: xs[k], points } : []));
        return { predictor: scale.name, where, marks, ofCase: at === stretch ? ofCase : undefined };
      });
    })
    .filter(({ marks }) => marks.length > 0);
}

const extent = (scales: readonly PointScale[]): [number, number] => {
  const all = scales.flatMap(({ marks }) => marks.map(({ points }) => points));
  return [Math.min(...all), Math.max(...all)];
};

/** `cells` are the empty cells of interactions, which get no mark. `typed` is a case's one row, after the steps. */
export function nomogramOf(setup: Setup, estimates: Vector, cells: readonly Alias[], typed?: Table): Nomogram {
  const { coding, columns } = setup;
  if (coding.offset !== null) refuseNomogram(t('A nomogram cannot show an offset.'));
  const ofCase = typed && {
    ...setup,
    prepared: { ...setup.prepared, table: typed },
    values: variableValues(coding, typed),
  };
  const groups = interacting(predictorsOf(setup));
  const draw = (gap: number): PointScale[][] =>
    groups.map((group) => {
      const terms = new Set(group.flatMap((own) => own.terms));
      const own = estimates.map((estimate, j) => (terms.has(columns[j].term) ? estimate : 0));
      const empty = cells.filter(({ term }) => terms.has(term));
      const logOdds = (point: Placement): number => {
        const row = designRow(setup, point);
        return empty.some(({ factors, tolerance }) => Math.abs(dot(Float64Array.from(factors), row)) > tolerance)
          ? NaN
          : dot(row, own);
      };
      return scalesOf(setup, group, logOdds, gap, ofCase);
    });
  const longest = (all: PointScale[][]): number => Math.max(0, ...all.map(extent).map(([low, high]) => high - low));
  const rough = longest(draw(Infinity));
  if (rough === 0) refuseNomogram(t('A nomogram needs a predictor that has an effect.'));
  // A predictor with no effect, as a lasso leaves many, has no scale.
  const drawn = draw(WIDEST_GAP * rough);
  const perPoint = longest(drawn) / 100;
  const extents = drawn.map(extent);
  return {
    scales: drawn.flatMap((scales, at) => {
      const [low, high] = extents[at];
      const inPoints = (value: number): number => (value - low) / perPoint;
      return high === low
        ? []
        : scales.map((scale) => ({
            ...scale,
            marks: scale.marks.map(({ value, points }) => ({ value, points: inPoints(points) })),
            ofCase: scale.ofCase === undefined ? undefined : inPoints(scale.ofCase),
          }));
    }),
    intercept: estimates[0] + sum(extents.map(([low]) => low)),
    perPoint,
    mostPoints: sum(extents.map(([low, high]) => high - low)) / perPoint,
  };
}
