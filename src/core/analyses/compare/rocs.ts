import type { Cases } from '../../model/design/design';
import { linearPredictors } from '../../model/design/linear-predictors';
import type { Fit } from '../../model/fit';
import { learnOn, scoreCases, scoresOn, type WholeAnalysis } from '../../model/resampling/learn';
import { schemeOf } from '../../model/resampling/schemes';
import { groupsOf } from '../../model/resampling/splits';
import { compareRocs, type NamedScores, type RocComparison } from '../../model/roc-comparison';
import type { Observations } from '../../model/setup';
import { splitUnit, studyOf } from '../../model/study-design/study-design';
import type { Job } from '../../parallel/job';
import type { ModelSpec } from '../../spec/model';

// The ROC curves of an analysis's models, which all have the same cases.

function groupsAmong(
  models: readonly Observations[],
  cases: Cases,
  unitOf: (spec: ModelSpec) => string | null,
): Int32Array | undefined {
  const own = models.find(({ spec }) => unitOf(spec) !== null);
  return own && groupsOf(own.prepared.table, cases, unitOf(own.spec) as string);
}

export async function apparentRocs(job: Job, fits: readonly Fit[]): Promise<RocComparison> {
  const all: NamedScores[] = [];
  for (const { setup, design, parameters } of fits)
    all.push({ name: setup.spec.name, scores: (await linearPredictors(job, design, parameters))[0] });
  const [{ design }] = fits;
  return compareRocs(
    all,
    design,
    groupsAmong(
      fits.map(({ setup }) => setup),
      design,
      (spec) => studyOf(spec).unit,
    ),
  );
}

/** Each model is learned afresh on the training set of the hold-out that they share. */
export async function heldOutRocs(job: Job, analyses: readonly WholeAnalysis[]): Promise<RocComparison | undefined> {
  const [{ whole: first }] = analyses;
  const draws = schemeOf(first.spec)?.draw(first) ?? [];
  if (draws.length !== 1) return undefined;
  const { training, test } = draws[0]();
  const all: NamedScores[] = [];
  for (const analysis of analyses) {
    const scored = await scoreCases(job, (await learnOn(job, analysis, training)).fit, test);
    all.push({ name: analysis.whole.spec.name, scores: scoresOn(scored, test, analysis.table.rowCount) });
  }
  return compareRocs(all, test, groupsAmong([first], test, splitUnit));
}
