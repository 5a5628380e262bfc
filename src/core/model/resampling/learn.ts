// The one function that every resample goes through. All that is learned from data is learned inside it, so nothing can leak.
import { pickInto } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { learnsFromRows, prepare } from '../../prepare/prepare';
import { narrow } from '../../prepare/sample';
import { fitsTrainingSet } from '../../spec/model';
import { weighingsIn, type Step } from '../../spec/steps';
import type { Table } from '../../table/table';
import { aliasesOf, brokenAliases } from '../aliases';
import { buildDesign, isKnownAt, variableValues } from '../design/build-design';
import { casesWhere, type Cases } from '../design/design';
import { linearPredictors } from '../design/linear-predictors';
import { ParameterMap } from '../design/parameters';
import { fitModel } from '../estimators/estimators';
import { withSlightRidge } from '../estimators/newton';
import type { Fit } from '../fit';
import { withImputations } from '../imputation/impute';
import type { Scored } from '../performance';
import { withSelectedTerms } from '../selection/select';
import { codedOn, observationsOf, specWithEvent, type Observations, type Setup } from '../setup';
import { schemeOf, type Resample } from './schemes';

/** What the whole analysis starts from: the table as read, the steps, and the model as set up on all the rows. */
export interface WholeAnalysis {
  table: Table;
  steps: readonly Step[];
  whole: Observations;
}

export interface Learned {
  fit: Fit;
  /** A separated fit has no finite coefficients to predict with, so it was given a slight ridge penalty. */
  wasSeparated: boolean;
}

function observationsOn({ table, steps, whole }: WholeAnalysis, training: Cases): Observations {
  if (!steps.some(learnsFromRows)) return { ...whole, notices: [] };
  const counts = new Float64Array(table.rowCount);
  training.rows.forEach((row, at) => (counts[row] += training.weights?.[at] ?? 1));
  return observationsOf(prepare(table, steps, { counts, isSplit: true }), specWithEvent(whole));
}

/** The cases that a fit can predict, with their linear predictors. */
export async function scoreCases(job: Job, fit: Fit, cases: Cases): Promise<Scored & Cases> {
  const { coding, prepared, completeOthers } = fit.setup;
  const values = completeOthers ? variableValues(coding, await completeOthers(job, cases)) : fit.setup.values;
  const aliases = await aliasesOf(job, fit);
  const weighed = weighingsIn(prepared.steps).map(({ name }) => name);
  // Only these can meet a value that the training cases lacked.
  const categories = values.filter(
    (variable, at) => !Array.isArray(variable) || weighed.includes(coding.variables[at].label),
  );
  const known =
    categories.length === 0
      ? cases
      : casesWhere(cases, (at) => categories.every((variable) => isKnownAt(variable, cases.rows[at])));
  const all = buildDesign(coding, values, known, fit.design.offset);
  const broken = await brokenAliases(job, all, aliases);
  const design = aliases.length > 0 ? casesWhere(all, (at) => broken[at] === -1) : all;
  const eta = await linearPredictors(job, design, new ParameterMap(fit.design).toOriginal(fit.parameters));
  return { ...design, eta };
}

const setUpOn = (
  job: Job,
  { table }: WholeAnalysis,
  observed: Observations,
  training: Cases,
  isFinal: boolean,
): Promise<Setup> | Setup =>
  observed.spec.imputation ? withImputations(job, table, observed, training, isFinal) : codedOn(observed, training);

const selectAndFit = async (job: Job, setup: Setup, isFinal: boolean): Promise<Fit> =>
  fitModel(job, await withSelectedTerms(job, setup, isFinal), isFinal);

/** Prepares, imputes, codes, selects and fits afresh on some cases. */
export async function learnOn(job: Job, analysis: WholeAnalysis, training: Cases): Promise<Learned> {
  const first = await selectAndFit(
    job,
    await setUpOn(job, analysis, observationsOn(analysis, training), training, false),
    false,
  );
  return { fit: first.separation ? await withSlightRidge(job, first) : first, wasSeparated: !!first.separation };
}

/** The model of the training set, as if the file had no other rows. */
async function ofTrainingSet(job: Job, analysis: WholeAnalysis, { training, test }: Resample): Promise<Setup> {
  const { whole, table } = analysis;
  const setup = await setUpOn(
    job,
    analysis,
    { ...observationsOn(analysis, training), notices: whole.notices },
    training,
    true,
  );
  const isTrained = new Uint8Array(table.rowCount);
  for (const row of training.rows) isTrained[row] = 1;
  const sample = narrow(whole.sample, 'held-out', '', (row) => isTrained[row] === 1);
  return { ...setup, spec: whole.spec, sample, cases: training, heldOut: test };
}

/** The model that is reported and saved. */
export async function finalFit(job: Job, analysis: WholeAnalysis): Promise<Fit> {
  const { whole } = analysis;
  const [split] = (fitsTrainingSet(whole.spec) && schemeOf(whole.spec)?.draw(whole)) || [];
  const setup = await (split
    ? ofTrainingSet(job, analysis, split())
    : setUpOn(job, analysis, whole, whole.cases, true));
  const fit = await selectAndFit(job, setup, true);
  return { ...fit, setup: { ...fit.setup, whole } };
}

/** A binary model's scores for some of the cases that it was given, NaN where it could not score one. */
export function scoresOn({ rows, eta: [eta] }: Scored & Cases, cases: Cases, rowCount: number): Float64Array {
  const byRow = new Float64Array(rowCount).fill(NaN);
  for (let at = 0; at < rows.length; at++) byRow[rows[at]] = eta[at];
  return pickInto(cases.rows, byRow, new Float64Array(cases.rows.length));
}
