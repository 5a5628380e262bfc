import { t } from '@vscode/l10n';
import { sum } from '../../math/vectors';
import { sortedCuts } from '../../prepare/recode';
import { rangeOf } from '../../prepare/weigh';
import { refuse } from '../../report/notice';
import type { Bin, BinChoice } from '../../spec/bins';
import { quantiles, repeated, valuesAt } from '../../stats/quantiles';
import { levelsPresent, matchLevel } from '../../table/levels';
import { asNumbers, MISSING_CODE, type CategoryColumn, type Column, type NumberColumn } from '../../table/table';
import { quoted } from '../../text/phrases';
import { checkLevelCount } from '../coding/learn-coding';
import { caseCount, casesWhere, classTotals, type Cases } from '../design/design';
import { removePredictor } from '../predictor-remedies';
import { monotoneBins, rateOf, runsAmong, withLeastSize, type Tally } from './monotone-bins';

// A column's bins and their weights of evidence, log(share of the events / share of the others) (Siddiqi 2006).

const LEAST_SHARE = 0.05;
/** The places that automatic cuts are chosen from. */
const FINE_SHARES = Array.from({ length: 49 }, (_, at) => (at + 1) / 50);
/** It is added to both counts of a bin that lacks either, which keeps its weight finite. */
const EMPTY_CELL = 0.5;

type Unweighed = Bin extends infer Each ? (Each extends Bin ? Omit<Each, 'woe'> : never) : never;

function tallied({ rows, outcome, weights }: Cases, count: number, placeOf: (row: number) => number): Tally[] {
  const cells = new Float64Array(2 * count);
  for (let at = 0; at < rows.length; at++) cells[2 * placeOf(rows[at]) + outcome[at]] += weights ? weights[at] : 1;
  return Array.from({ length: count }, (_, at) => ({ events: cells[2 * at + 1], others: cells[2 * at] }));
}

const isUsed = ({ events, others }: Tally): boolean => events + others > 0;

/** Quantiles, each rounded as far as the gap to its neighbours allows. */
function fineCuts(values: Float64Array): number[] {
  const places = [...new Set(quantiles(values, [0, ...FINE_SHARES]))];
  const areWhole = values.every(Number.isInteger);
  const rounded = places.slice(1).map((place, at) => {
    const gap = Math.min(place - places[at], (places[at + 2] ?? Infinity) - place);
    const step = 10 ** Math.floor(Math.log10(gap) + 1e-9);
    // Down, so that a value that many rows share stays at the start of its bin.
    return Number((Math.floor(place / step + 1e-9) * step).toPrecision(15));
  });
  // Among whole numbers, 34.7 cuts where 35 does.
  return sortedCuts(rounded.filter(Number.isFinite).map((cut) => (areWhole ? Math.ceil(cut) : cut)));
}

function binsOfNumbers({ values }: NumberColumn, cases: Cases, choice: BinChoice): Unweighed[] {
  const special = sortedCuts(choice.special);
  const isOrdinary = (value: number): boolean => !Number.isNaN(value) && !special.includes(value);
  const automatic = (): number[] => {
    const own =
      cases.weights || special.length > 0 ? casesWhere(cases, (at) => isOrdinary(values[cases.rows[at]])) : cases;
    const known = valuesAt(values, own.rows);
    return known.length === 0 ? [] : fineCuts(own.weights ? repeated(known, own.weights) : known);
  };
  const cuts = Float64Array.from(choice.cuts ? sortedCuts(choice.cuts) : automatic());
  const ranges = cuts.length + 1;
  const tallies = tallied(cases, ranges + special.length + 1, (row) => {
    const value = values[row];
    if (Number.isNaN(value)) return ranges + special.length;
    return special.length > 0 && special.includes(value) ? ranges + special.indexOf(value) : rangeOf(cuts, value);
  });
  const fine = tallies.slice(0, ranges);
  const runs = choice.cuts
    ? fine.map((tally, at) => ({ ...tally, end: at + 1 }))
    : monotoneBins(runsAmong(fine), LEAST_SHARE * caseCount(cases));
  return [
    ...runs.map(
      ({ events, others, end }, at) =>
        ({ kind: 'range', below: at + 1 < runs.length ? cuts[end - 1] : null, events, others }) as const,
    ),
    ...special.map((value, at) => ({ kind: 'code', value, ...tallies[ranges + at] }) as const),
    ...tallies
      .slice(-1)
      .filter(isUsed)
      .map((tally) => ({ kind: 'missing', ...tally }) as const),
  ];
}

/** Small levels join the level next to them: in the column's order if it has one, or else in that of the event rate. */
function automaticGroups({ isOrdered }: CategoryColumn, tallies: readonly Tally[], least: number): number[][] {
  const present = [...tallies.keys()].filter((code) => isUsed(tallies[code]));
  const order = isOrdered ? present : present.toSorted((a, b) => rateOf(tallies[a]) - rateOf(tallies[b]));
  const runs = withLeastSize(runsAmong(order.map((code) => tallies[code])), least);
  return runs.map(({ end }, at) => order.slice(runs[at - 1]?.end ?? 0, end).sort((a, b) => a - b));
}

function givenGroups({ levels }: CategoryColumn, tallies: readonly Tally[], groups: readonly string[][]): number[][] {
  const keyOf = new Map(groups.flatMap((group, at) => group.map((level) => [matchLevel(levels, level), -1 - at])));
  const members = new Map<number, number[]>();
  for (const code of tallies.keys()) {
    const key = keyOf.get(code) ?? code;
    if (key < 0 || isUsed(tallies[code])) members.set(key, [...(members.get(key) ?? []), code]);
  }
  return [...members.values()];
}

function binsOfLevels(column: CategoryColumn, cases: Cases, { groups }: BinChoice): Unweighed[] {
  const { codes, levels } = column;
  const [missing, ...tallies] = tallied(cases, levels.length + 1, (row) => codes[row] - MISSING_CODE);
  const members = groups
    ? givenGroups(column, tallies, groups)
    : automaticGroups(column, tallies, LEAST_SHARE * caseCount(cases));
  const total = (own: readonly number[], key: keyof Tally): number => sum(own.map((code) => tallies[code][key]));
  return [
    ...members.map(
      (own) =>
        ({
          kind: 'levels',
          levels: own.map((code) => levels[code]),
          events: total(own, 'events'),
          others: total(own, 'others'),
        }) as const,
    ),
    ...(isUsed(missing) ? [{ kind: 'missing', ...missing } as const] : []),
  ];
}

function checkBinnable(column: Column, cases: Cases, { cuts, special }: BinChoice): void {
  const { name } = column;
  if (column.kind === 'date')
    refuse(
      'not-numeric',
      t(
        '{0} is a date, and later dates would all fall in its last bin. Derive an age or a length of time from it.',
        quoted(name),
      ),
      removePredictor(name),
    );
  if (column.kind !== 'category') return;
  if (cuts || special.length > 0) asNumbers(column);
  checkLevelCount(name, levelsPresent(column, cases.rows).length, cases);
}

export function learnBins(column: Column, cases: Cases, choice: BinChoice): Bin[] {
  checkBinnable(column, cases, choice);
  const bins = column.kind === 'category' ? binsOfLevels(column, cases, choice) : binsOfNumbers(column, cases, choice);
  if (bins.every(({ kind }) => kind === 'missing'))
    refuse(
      'empty-column',
      t('{0} has no values on the rows in use.', quoted(column.name)),
      removePredictor(column.name),
    );
  const totals = classTotals(cases);
  return bins.map((bin) => {
    const { events, others } = sharesOf(bin, totals);
    return { ...bin, woe: isUsed(bin) ? Math.log(events / others) : 0 };
  });
}

function sharesOf({ events, others }: Tally, [allOthers, allEvents]: readonly number[]): Tally {
  const added = events === 0 || others === 0 ? EMPTY_CELL : 0;
  return { events: (events + added) / allEvents, others: (others + added) / allOthers };
}

/** The sum over the bins of (share of the events - share of the others) times the weight of evidence. */
export function informationValue(bins: readonly Bin[]): number {
  const totals = [sum(bins.map(({ others }) => others)), sum(bins.map(({ events }) => events))];
  return sum(
    bins.map((bin) => {
      const { events, others } = sharesOf(bin, totals);
      return (events - others) * bin.woe;
    }),
  );
}
