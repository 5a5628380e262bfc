import { t } from '@vscode/l10n';
import { writeName } from '../../language/tokens';
import { categoryNamed, codingInputs } from '../../model/coding/columns';
import { oddsRatiosOf, type PredictorEffects } from '../../model/effects/odds-ratios';
import { predictorTests, type PredictorTests } from '../../model/effects/predictor-tests';
import { predictorsOf } from '../../model/effects/predictors';
import { estimated } from '../../model/inference/infer';
import { weighedColumn } from '../../model/scorecard/evidence';
import { observationsOf, specWithEvent, withTerms, type Setup } from '../../model/setup';
import { samplingOf } from '../../model/study-design/sampling';
import { studyOf } from '../../model/study-design/study-design';
import type { Job } from '../../parallel/job';
import type { Summary } from '../../spec/analysis';
import { labelEntry, type Labels } from '../../table/labels';
import { findColumn } from '../../table/table';
import type { Baseline } from '../baseline/baseline';
import { baselineOf, peopleWhere } from '../baseline/compute';

export interface PaperTables extends Baseline {
  summary: Summary | null;
  /** Each predictor in a model of its own. */
  crude: PredictorEffects[];
  crudeTests: PredictorTests[];
  tests: PredictorTests[];
}

/** Table 1 describes every row with a known outcome, so that it can count what the model had to drop. */
export function tableOneOfModel(job: Job, setup: Setup, labels: Labels): Promise<Baseline> {
  const { prepared, outcome, spec } = setup;
  const { coding } = setup.selection?.candidates ?? setup;
  const wider = setup.heldOut
    ? setup
    : observationsOf(prepared, { ...specWithEvent(setup), formula: `${writeName(outcome.name)} ~ 1` });
  const classOf = (name: string, k: number): number =>
    outcome.family === 'binary' ? k : wider.outcome.classes.indexOf(name);
  return baselineOf(job, {
    columns: [...new Set(codingInputs(coding).map((name) => weighedColumn(prepared.steps, name)))].map((name) =>
      findColumn(prepared.table, name),
    ),
    everybody: wider.cases,
    groups: outcome.classes.map((name, k) =>
      peopleWhere(wider.cases, (_, at) => wider.cases.outcome[at] === classOf(name, k)),
    ),
    isCategory: ({ name }) => !!categoryNamed(coding, name) || !!labelEntry(labels, name)?.codes.length,
    isTested: studyOf(spec).unit === null,
    sampling: spec.design.kind === 'survey' ? samplingOf(prepared.table, spec.design) : undefined,
  });
}

/** Each predictor's main effects alone, on the same rows and by the same method. */
export async function crudeEffects(job: Job, setup: Setup): Promise<Pick<PaperTables, 'crude' | 'crudeTests'>> {
  const found: Pick<PaperTables, 'crude' | 'crudeTests'> = { crude: [], crudeTests: [] };
  const all = predictorsOf(setup);
  for (const [at, { terms }] of all.entries()) {
    await job.pause({ stage: t('Fitting each predictor alone'), fraction: at / all.length });
    const mainEffects = terms.map((term) => setup.coding.terms[term]).filter(({ factors }) => factors.length === 1);
    if (mainEffects.length === 0) continue;
    const alone = await estimated(job, withTerms(setup, mainEffects));
    found.crude.push(...oddsRatiosOf(alone, []));
    found.crudeTests.push(...(await predictorTests(job, alone)));
  }
  return found;
}
