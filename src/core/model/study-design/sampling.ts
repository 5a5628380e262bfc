import { t } from '@vscode/l10n';
import { pickInto, plus, sum, type Vector } from '../../math/vectors';
import { sharedFloats, sharedInts } from '../../parallel/job';
import { modelRemedy, refuse } from '../../report/notice';
import type { SurveySpec } from '../../spec/model';
import { asCategory } from '../../table/levels';
import { placeOfRow } from '../../table/places';
import { allRows, asNumbers, findColumn, MISSING_CODE, type Table } from '../../table/table';
import { quoted, quotedList } from '../../text/phrases';

// A survey's strata and sampling units, and the variance of a total by linearisation (Binder 1983; Lumley 2004).

/** The arrays run by row of the table. They describe the whole survey, whatever part of it is analysed. */
export interface Sampling {
  weights: Float64Array;
  strata: Int32Array;
  units: Int32Array;
  /** For each stratum, its name and its number of units. */
  names: string[];
  sizes: Int32Array;
  spec: SurveySpec;
}

const known = new WeakMap<Table, Map<string, Sampling>>();

function samplingIn(table: Table, spec: SurveySpec): Sampling {
  const { values: weights } = asNumbers(findColumn(table, spec.weights));
  const negative = weights.findIndex((weight) => weight < 0);
  if (negative !== -1)
    refuse(
      'not-a-weight',
      t(
        '{0} must hold weights of 0 or more, but {1} has {2}.',
        quoted(spec.weights),
        placeOfRow(table, negative),
        weights[negative],
      ),
    );
  const [stratum, unit] = [spec.strata, spec.psu].map((name) =>
    name === null ? undefined : asCategory(findColumn(table, name)),
  );
  const strata = stratum?.codes ?? sharedInts(table.rowCount);
  const sizes = new Int32Array(stratum?.levels.length ?? 1);
  const units = allRows(table.rowCount);
  const numbered = new Map<number, number>();
  for (let row = 0; row < table.rowCount; row++) {
    if (Number.isNaN(weights[row]) || strata[row] === MISSING_CODE || unit?.codes[row] === MISSING_CODE) continue;
    const key = unit && strata[row] * unit.levels.length + unit.codes[row];
    if (key === undefined || !numbered.has(key)) sizes[strata[row]]++;
    if (key === undefined) continue;
    if (!numbered.has(key)) numbered.set(key, numbered.size);
    units[row] = numbered.get(key) as number;
  }
  return { weights, strata, units, sizes, names: stratum?.levels ?? [''], spec };
}

export function samplingOf(table: Table, spec: SurveySpec): Sampling {
  const own = known.get(table) ?? new Map<string, Sampling>();
  const key = JSON.stringify(spec);
  if (!own.has(key)) known.set(table, own.set(key, samplingIn(table, spec)));
  return own.get(key) as Sampling;
}

/** The weights of some rows, scaled to a mean of 1. */
export function scaledWeights(weights: Float64Array, rows: Int32Array): Float64Array {
  const own = pickInto(rows, weights, sharedFloats(rows.length));
  const mean = sum(own) / own.length;
  for (let at = 0; at < own.length; at++) own[at] /= mean;
  return own;
}

function presentAmong(codes: Int32Array, rows: Int32Array): Uint8Array {
  const isPresent = new Uint8Array(Math.max(codes.length, 1));
  for (let at = 0; at < rows.length; at++) isPresent[codes[rows[at]]] = 1;
  return isPresent;
}

/** The units less the strata, among some rows. */
export const designDf = ({ units, strata }: Sampling, rows: Int32Array): number =>
  sum(presentAmong(units, rows)) - sum(presentAmong(strata, rows));

function checkUnits({ strata, sizes, names, spec }: Sampling, rows: Int32Array): void {
  const isPresent = presentAmong(strata, rows);
  const lonely = names.filter((_, stratum) => isPresent[stratum] && sizes[stratum] === 1);
  if (lonely.length === 0 || (spec.lonelyPsu !== null && spec.strata !== null)) return;
  if (spec.strata === null)
    refuse('one-cluster', t('The survey has one sampling unit, and its standard errors need several.'));
  refuse(
    'lonely-stratum',
    t(
      'In {0}, these strata have one sampling unit, which shows no variance: {1}. Merge each with a neighbour on the Data page, or choose a rule.',
      quoted(spec.strata),
      quotedList(lonely),
    ),
    modelRemedy(t('Compare it with the overall mean'), { lonelyPsu: 'adjust' }),
    modelRemedy(t('Take it as chosen with certainty'), { lonelyPsu: 'certainty' }),
  );
}

/** Gives the sum of s s' / divisor over some units, where s is a unit's total. Both arrays run by row of the table. */
export type Squares = (unitOf: Int32Array, divisors: Float64Array) => Promise<Vector> | Vector;

/**
 * The sum over strata of n / (n - 1) times the squares of the n units' totals about their mean. Units that have none of the rows count as 0, which is what makes a subset a domain.
 */
export async function designVariance(sampling: Sampling, rows: Int32Array, squares: Squares): Promise<Vector> {
  const { strata, units, sizes, spec } = sampling;
  checkUnits(sampling, rows);
  const byRow = (divisor: (size: number) => number): Float64Array =>
    pickInto(strata, Float64Array.from(sizes, divisor), sharedFloats(strata.length));
  const ofUnits = await squares(
    units,
    byRow((n) => (n > 1 ? (n - 1) / n : spec.lonelyPsu === 'adjust' ? 1 : Infinity)),
  );
  return plus(
    ofUnits,
    await squares(
      strata,
      byRow((n) => (n > 1 ? n - 1 : Infinity)),
    ),
    -1,
  );
}
