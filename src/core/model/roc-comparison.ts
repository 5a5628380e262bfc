import { pickInto, plus, scaled } from '../math/vectors';
import {
  aucInfluences,
  discrimination,
  influenceVariance,
  rocPoints,
  withInterval,
  type Auc,
  type Outcomes,
  type RocPoint,
} from '../stats/discrimination';
import { rank } from '../stats/ranking';
import { allRows, asNumbers, MISSING_CODE, rowsWhere, usableColumn, type Column, type Table } from '../table/table';
import { caseCount, type Cases } from './design/design';
import { wald, type Estimate } from './inference/wald';

// Several scores of the same cases, each later one tested against the first (DeLong, DeLong and Clarke-Pearson 1988).

export interface NamedScores {
  name: string;
  scores: Float64Array;
}

export interface AucTest extends Omit<Estimate, 'estimate'> {
  name: string;
  against: string;
  /** Its AUC less the first's. */
  difference: number;
}

export interface RocComparison {
  cases: number;
  curves: (Auc & { name: string; roc: RocPoint[] })[];
  aucTests: AucTest[];
}

/** On the cases that have every score. */
export function compareRocs(given: readonly NamedScores[], allCases: Outcomes, allGroups?: Int32Array): RocComparison {
  const [all, cases, groups] = whereAllKnown(given, allCases, allGroups);
  const each = all.map(({ name, scores }) => {
    const ranking = rank(scores, cases.outcome, cases.weights);
    const { auc } = discrimination(ranking);
    const influences = aucInfluences(ranking, auc, scores, cases.outcome);
    return {
      influences,
      curve: { name, ...withInterval(auc, influenceVariance(influences, cases, groups)), roc: rocPoints(ranking) },
    };
  });
  const [first, ...later] = each;
  return {
    cases: caseCount({ ...cases, classCount: 2 }),
    curves: each.map(({ curve }) => curve),
    aucTests: later.map(({ curve, influences }) => {
      const { estimate, ...test } = wald(
        curve.auc - first.curve.auc,
        Math.sqrt(influenceVariance(plus(influences, first.influences, -1), cases, groups)),
      );
      return { name: curve.name, against: first.curve.name, difference: estimate, ...test };
    }),
  };
}

/** A column as a score. Ordered levels count by their places. */
function markerValues(column: Column): Float64Array {
  if (column.kind !== 'category' || !(column.isOrdered || column.levels.length === 2)) return asNumbers(column).values;
  return Float64Array.from(column.codes, (code) => (code === MISSING_CODE ? NaN : code));
}

/** A marker on some cases, NaN where it is missing. */
export function markerOn(table: Table, name: string, { rows }: Pick<Cases, 'rows'>): NamedScores {
  return { name, scores: pickInto(rows, markerValues(usableColumn(table, name, rows)), new Float64Array(rows.length)) };
}

/** The cases that have every score, and their scores. */
function whereAllKnown(
  all: readonly NamedScores[],
  { outcome, weights }: Outcomes,
  groups?: Int32Array,
): [NamedScores[], Outcomes, Int32Array?] {
  if (!all.some(({ scores }) => scores.includes(NaN))) return [[...all], { outcome, weights }, groups];
  const kept = rowsWhere(allRows(outcome.length), (at) => all.every(({ scores }) => !Number.isNaN(scores[at])));
  const floats = (values: Float64Array): Float64Array => pickInto(kept, values, new Float64Array(kept.length));
  return [
    all.map(({ name, scores }) => ({ name, scores: floats(scores) })),
    { outcome: pickInto(kept, outcome, new Uint8Array(kept.length)), weights: weights && floats(weights) },
    groups && pickInto(kept, groups, new Int32Array(kept.length)),
  ];
}

/** On the cases that have a score. */
export function aucAmong(scores: Float64Array, cases: Outcomes): number {
  const [[own], { outcome, weights }] = whereAllKnown([{ name: '', scores }], cases);
  return discrimination(rank(own.scores, outcome, weights)).auc;
}

/** Whether events have the lower values. */
export const isReversed = ({ scores }: NamedScores, cases: Outcomes): boolean => aucAmong(scores, cases) < 0.5;

export interface MarkerComparison extends RocComparison {
  reversed: string[];
}

/** A model's linear predictor against single columns, some of which point the other way. */
export function compareMarkers(
  scored: Outcomes & { eta: Float64Array[] },
  markers: readonly NamedScores[],
  reversed: string[],
  groups?: Int32Array,
): MarkerComparison {
  const turned = markers.map(({ name, scores }) => ({
    name,
    scores: scaled(scores, reversed.includes(name) ? -1 : 1),
  }));
  return { ...compareRocs([{ name: '', scores: scored.eta[0] }, ...turned], scored, groups), reversed };
}
