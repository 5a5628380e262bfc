// Resampling deals people, not rows: a row that stands for many may have some of them on each side of a split.
import { t } from '@vscode/l10n';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { ascendingOrder } from '../../math/order';
import { seeded, shuffle, type Random } from '../../math/random';
import { pickInto, sum } from '../../math/vectors';
import { sharedFloats } from '../../parallel/job';
import { refuse } from '../../report/notice';
import { quantiles, repeated, valuesAt } from '../../stats/quantiles';
import { asCategory } from '../../table/levels';
import { allRows, asNumbers, findColumn, type Table } from '../../table/table';
import { formatCount } from '../../text/format';
import { quoted } from '../../text/phrases';
import { caseCount, casesAt, casesWhere, type Cases } from '../design/design';

/** The cases, each divided among the parts that its people were dealt to. */
export interface Split<T extends Cases> {
  cases: T;
  partOf: Uint8Array;
}

/** Past this many people, those of a large row are dealt in parcels. */
const MOST_UNITS = 5_000_000;

/** One case for each person, as if the rows had been written out. `origins` gives the case that each came from. */
function writtenOut({ weights, outcome }: Cases & { weights: Float64Array }): {
  origins: Int32Array;
  sizes: Float64Array;
  outcome: Uint8Array;
} {
  const most = sum(weights) <= MOST_UNITS ? Infinity : Math.max(10, Math.floor(MOST_UNITS / weights.length));
  const parcels = weights.map((weight) => Math.min(weight, most));
  const origins = new Int32Array(sum(parcels));
  const sizes = new Float64Array(origins.length);
  for (let at = 0, next = 0; at < weights.length; at++) {
    const smaller = Math.floor(weights[at] / parcels[at]);
    for (let parcel = 0; parcel < parcels[at]; parcel++, next++) {
      origins[next] = at;
      sizes[next] = smaller + Number(parcel < weights[at] % parcels[at]);
    }
  }
  return { origins, sizes, outcome: pickInto(origins, outcome, new Uint8Array(origins.length)) };
}

/** Each case's group, numbered in order of appearance. */
export function groupsOf(table: Table, { rows }: Cases, name: string): Int32Array {
  const { codes, levels } = asCategory(findColumn(table, name));
  const numbered = new Int32Array(levels.length).fill(-1);
  let count = 0;
  return rows.map((row) => (numbered[codes[row]] === -1 ? (numbered[codes[row]] = count++) : numbered[codes[row]]));
}

/**
 * Deals units into parts of the given shares, at random but stratified: they are shuffled, sorted by their mean class,
 * and each goes to the part that is furthest behind its share. Returns the part of each member of a unit.
 */
function deal(
  unitOf: Int32Array,
  { outcome, weights }: Pick<Cases, 'outcome' | 'weights'>,
  shares: readonly number[],
  seed: number,
): Uint8Array {
  const count = unitOf.reduce((most, unit) => Math.max(most, unit + 1), 0);
  if (count < shares.length)
    refuse(
      'thin-split',
      t(
        'The data cannot be split into {0} parts: it has only {1} rows or groups. Use fewer folds.',
        shares.length,
        formatCount(count),
      ),
    );
  const sizes = new Float64Array(count);
  const classSums = new Float64Array(count);
  for (let at = 0; at < unitOf.length; at++) {
    sizes[unitOf[at]] += weights?.[at] ?? 1;
    classSums[unitOf[at]] += (weights?.[at] ?? 1) * outcome[at];
  }
  const shuffled = shuffle(allRows(count), seeded(seed));
  const means = new Float64Array(count);
  for (let at = 0; at < count; at++) means[at] = classSums[shuffled[at]] / sizes[shuffled[at]];
  const partOf = new Uint8Array(count);
  const filled = new Float64Array(shares.length);
  let dealt = 0;
  for (const place of ascendingOrder(means)) {
    const unit = shuffled[place];
    dealt += sizes[unit];
    let part = 0;
    for (let other = 1; other < shares.length; other++)
      if (shares[other] * dealt - filled[other] > shares[part] * dealt - filled[part] + 1e-9) part = other;
    partOf[unit] = part;
    filled[part] += sizes[unit];
  }
  if (filled.includes(0))
    refuse('thin-split', t('One side of the split has no rows. Change the fraction or the number of folds.'));
  return new Uint8Array(unitOf.length).map((_, at) => partOf[unitOf[at]]);
}

/** A seeded split. With `group`, the rows that share a value of that column stay together. */
export function splitCases<T extends Cases>(
  table: Table,
  cases: T,
  shares: readonly number[],
  group: string | null,
  seed: number,
): Split<T> {
  const { rows, weights } = cases;
  if (group !== null || !weights) {
    const unitOf = group === null ? allRows(rows.length) : groupsOf(table, cases, group);
    return { cases, partOf: deal(unitOf, cases, shares, seed) };
  }
  const { origins, sizes, outcome } = writtenOut({ ...cases, weights });
  const dealt = deal(allRows(origins.length), { outcome, weights: sizes }, shares, seed);

  const room = Math.min(origins.length, rows.length * shares.length);
  const positions = new Int32Array(room);
  const partOf = new Uint8Array(room);
  const people = sharedFloats(room);
  const placeOfPart = new Int32Array(shares.length).fill(-1);
  let count = 0;
  origins.forEach((origin, unit) => {
    const part = dealt[unit];
    if (positions[placeOfPart[part]] !== origin) {
      placeOfPart[part] = count;
      positions[count] = origin;
      partOf[count++] = part;
    }
    people[placeOfPart[part]] += sizes[unit];
  });
  return {
    cases: { ...casesAt(cases, positions.subarray(0, count)), weights: people.subarray(0, count) },
    partOf: partOf.subarray(0, count),
  };
}

/** Returns the function that draws as many people, or groups, as there are, with replacement. Those never drawn are the test. */
export function resampler(
  table: Table,
  cases: Cases,
  group: string | null,
): (random: Random) => { training: Cases; test: Cases } {
  const { rows, weights } = cases;
  if (group === null && caseCount(cases) > MOST_UNITS)
    refuse(
      'limit',
      t(
        'The bootstrap takes at most {0} cases. With more there is hardly any optimism: use a hold-out.',
        formatCount(MOST_UNITS),
      ),
    );
  const groups = group === null ? undefined : groupsOf(table, cases, group);
  const origins = !groups && weights ? writtenOut({ ...cases, weights }).origins : undefined;
  const units = groups?.reduce((most, own) => Math.max(most, own + 1), 0) ?? origins?.length ?? rows.length;
  const those = (people: Float64Array): Cases => casesWhere({ ...cases, weights: people }, (at) => people[at] > 0);
  return (random) => {
    const draws = new Int32Array(units);
    for (let turn = 0; turn < units; turn++) draws[uniformInt(random, 0, units - 1)]++;
    const drawn = new Float64Array(rows.length);
    const left = new Float64Array(rows.length);
    for (let member = 0; member < (origins ?? rows).length; member++) {
      const at = origins ? origins[member] : member;
      const times = draws[groups ? groups[at] : member];
      const people = groups && weights ? weights[at] : 1;
      drawn[at] += times * people;
      left[at] += +(times === 0) * people;
    }
    return { training: those(drawn), test: those(left) };
  };
}

/** The cases with each listed as often as its weight. */
export function asPeople(cases: Cases): Cases {
  const { weights } = cases;
  return weights ? casesAt({ ...cases, weights: undefined }, writtenOut({ ...cases, weights }).origins) : cases;
}

export const equalShares = (folds: number): number[] => new Array<number>(folds).fill(1 / folds);

/** Part 1 is the latest people. Those of one date stay together. */
export function splitByDate(table: Table, cases: Cases, name: string, testFraction: number): Split<Cases> {
  const { rows, weights } = cases;
  const { values } = asNumbers(findColumn(table, name));
  const dates = valuesAt(values, rows);
  const [cut] = quantiles(weights ? repeated(dates, weights) : dates, [1 - testFraction]);
  const hasLater = rows.some((row) => values[row] > cut);
  const partOf = new Uint8Array(rows.length).map((_, at) =>
    Number(hasLater ? values[rows[at]] > cut : values[rows[at]] === cut),
  );
  if (!partOf.includes(0))
    refuse('thin-split', t('{0} has the same value on every row, so no rows are later than others.', quoted(name)));
  return { cases, partOf };
}
