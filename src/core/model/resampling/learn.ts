// The one function that every resample goes through. All that is learned from data is learned inside it, so nothing can leak.
import type { Job } from '../../parallel/job';
import { learnsFromRows, prepare, type Prepared } from '../../prepare/prepare';
import type { Step } from '../../spec/steps';
import type { Table } from '../../table/table';
import { aliasesOf, brokenAliases } from '../aliases';
import { buildDesign, isKnownAt } from '../design/build-design';
import { type Cases, casesWhere } from '../design/design';
import { linearPredictors } from '../design/linear-predictors';
import { ParameterMap } from '../design/parameters';
import { fitModel } from '../estimators/estimators';
import { withSlightRidge } from '../estimators/newton';
import type { Fit } from '../fit';
import type { Scored } from '../performance';
import { type Setup, setUp, specWithEvent } from '../setup';

/** What the whole analysis starts from: the table as read, the steps, and the model as set up on all the rows. */
export interface WholeAnalysis {
  table: Table;
  steps: readonly Step[];
  whole: Setup;
}

export interface Learned {
  fit: Fit;
  /** A separated fit has no finite coefficients to predict with, so it was given a slight ridge penalty. */
  wasSeparated: boolean;
  /** The cases that the fit can predict, with their linear predictors. */
  score(cases: Cases): Promise<Scored & Cases>;
}

function preparedOn({ table, steps, whole }: WholeAnalysis, training: Cases): Prepared {
  if (!steps.some(learnsFromRows)) return whole.prepared;
  const counts = new Float64Array(table.rowCount);
  training.rows.forEach((row, at) => (counts[row] += training.weights?.[at] ?? 1));
  return prepare(table, steps, { counts, isSplit: true });
}

async function scoreCases(job: Job, fit: Fit, cases: Cases): Promise<Scored & Cases> {
  const { values, coding } = fit.setup;
  const aliases = await aliasesOf(job, fit);
  const categories = values.filter((variable) => !Array.isArray(variable));
  const known = casesWhere(cases, (at) => categories.every((variable) => isKnownAt(variable, cases.rows[at])));
  const all = buildDesign(coding, values, known, fit.design.offset);
  const broken = await brokenAliases(job, all, aliases);
  const design = aliases.length > 0 ? casesWhere(all, (at) => broken[at] === -1) : all;
  const eta = await linearPredictors(job, design, new ParameterMap(fit.design).toOriginal(fit.parameters));
  return { ...design, eta };
}

/** Prepares, codes and fits afresh on some cases. */
export async function learnOn(job: Job, analysis: WholeAnalysis, training: Cases): Promise<Learned> {
  const first = await fitModel(job, setUp(preparedOn(analysis, training), specWithEvent(analysis.whole), { training }));
  const fit = first.separation ? await withSlightRidge(job, first) : first;
  return { fit, wasSeparated: !!first.separation, score: (cases) => scoreCases(job, fit, cases) };
}
