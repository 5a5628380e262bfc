import { joinInto } from '../../math/vectors';
import type { Cases } from '../../model/design/design';
import {
  assess,
  commonestClass,
  performanceAt,
  withCalibration,
  type Performance,
  type Scored,
} from '../../model/performance';
import { concatenated } from '../../model/resampling/validate';
import {
  compareMarkers,
  isReversed,
  markerOn,
  type MarkerComparison,
  type NamedScores,
} from '../../model/roc-comparison';
import { summariseScores, type ScoreSummary } from '../../model/scorecard/points';
import type { Job } from '../../parallel/job';
import { attempt } from '../../report/notice';
import type { SavedModel } from '../../spec/saved-model';
import type { Table } from '../../table/table';

// A saved model against the outcomes in another file.

export interface External {
  metrics: Performance;
  markers?: MarkerComparison;
  scoreBands?: ScoreSummary;
}

/** One window's cases whose outcome is known. */
export interface KnownPart extends Scored {
  markers: NamedScores[];
  scores?: Float64Array;
}

/** Only the columns that the model reads are read, so only those can be markers. */
export const markersIn = ({ options }: SavedModel, table: Table, cases: Cases): NamedScores[] =>
  options.results.markers.flatMap((name) => attempt(() => markerOn(table, name, cases)).value ?? []);

export async function externalOf(job: Job, model: SavedModel, parts: readonly KnownPart[]): Promise<External> {
  const scored = concatenated(parts);
  const joined = (own: readonly Float64Array[]): Float64Array => joinInto(new Float64Array(scored.outcome.length), own);
  const assessment = await assess(job, scored, commonestClass(model.training.classCounts));
  const markers = parts[0].markers.map(({ name }, at) => ({
    name,
    scores: joined(parts.map((part) => part.markers[at].scores)),
  }));
  const reversed = markers.filter((marker) => isReversed(marker, scored)).map(({ name }) => name);
  return {
    metrics: performanceAt(await withCalibration(job, assessment, scored), model.threshold, true),
    markers: markers.length > 0 ? compareMarkers(scored, markers, reversed) : undefined,
    scoreBands: parts[0].scores && summariseScores(joined(parts.map(({ scores }) => scores as Float64Array)), scored),
  };
}
