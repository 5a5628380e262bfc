import { t } from '@vscode/l10n';
import { logit } from '../../math/sigmoid';
import { serialJob, type Job, type Task } from '../../parallel/job';
import { prepare } from '../../prepare/prepare';
import { attemptAsync } from '../../report/notice';
import type { ModelSpec } from '../../spec/model';
import { THRESHOLD_RULES } from '../../spec/settings';
import type { Step } from '../../spec/steps';
import { logLoss, probabilityScores } from '../../stats/calibration';
import { candidateThresholds, discrimination } from '../../stats/discrimination';
import { rank, type Ranking } from '../../stats/ranking';
import { received, type PortableTable } from '../../table/portable';
import { calibrationLine } from '../calibration';
import { offsetsOf } from '../coding/learn-coding';
import { linearPredictors } from '../design/linear-predictors';
import { assess, type Scored } from '../performance';
import { aucAmong } from '../roc-comparison';
import { observationsOf, type Observations } from '../setup';
import { thresholdByRule } from '../threshold-rules';
import { learnOn, scoreCases, scoresOn, type WholeAnalysis } from './learn';
import { schemeOf, type Resample, type Scheme } from './schemes';
import { termLabels } from './validate';

// One resample's optimism: how much better its model does on the resample than on the original cases.

export const MEASURES = [
  'auc',
  'averagePrecision',
  'ks',
  'tjur',
  'brier',
  'logLoss',
  'accuracy',
  'calibrationSlope',
  'calibrationIntercept',
  'calibrationLevel',
] as const;
export type Measures = Partial<Record<(typeof MEASURES)[number], number>>;

/** The linear predictors at which sensitivity and specificity are kept, so that any threshold can be corrected later. */
export const GRID = { from: -10, step: 0.05, count: 401 };

export interface Optimism {
  training: Measures;
  test: Measures;
  /** Of sensitivity and then of specificity: at each point of the grid, and then at each rule's own threshold. */
  rates?: [Float32Array, Float32Array];
  outOfBagAuc: number;
  terms: string[];
  wasSeparated: boolean;
}

export type Resampled = Optimism | { failure: string };

/** What holds by construction on the cases of a maximum-likelihood fit. */
const PERFECT = { calibrationSlope: 1, calibrationIntercept: 0, calibrationLevel: 0 };

/** An offset has no coefficient to fit, and pooled estimates are no one data set's, so with either the slope need not be 1. */
export const isSelfCalibrated = ({ spec, formula }: Observations): boolean =>
  spec.estimator.method === 'newton' && !spec.imputation && offsetsOf(formula, spec).length === 0;

export async function measured(
  job: Job,
  scored: Scored,
  isCalibrated: boolean,
): Promise<{ measures: Measures; ranking?: Ranking }> {
  if (scored.family !== 'binary') {
    const { accuracy, brier, logLoss: loss } = (await assess(job, scored, 0)).performance;
    return { measures: { accuracy, brier, logLoss: loss } };
  }
  const ranking = rank(scored.eta[0], scored.outcome, scored.weights);
  const { auc, averagePrecision, ks } = discrimination(ranking);
  const line = isCalibrated ? undefined : await calibrationLine(job, scored, ranking, true);
  const calibration = line
    ? {
        calibrationSlope: line.slope.estimate,
        calibrationIntercept: line.intercept.estimate,
        calibrationLevel: line.level,
      }
    : PERFECT;
  return {
    ranking,
    measures: { auc, averagePrecision, ks, ...probabilityScores(ranking), logLoss: logLoss(ranking), ...calibration },
  };
}

function rateGaps(training: Ranking, test: Ranking, spec: ModelSpec): [Float32Array, Float32Array] {
  const gaps: [Float32Array, Float32Array] = [
    new Float32Array(GRID.count + THRESHOLD_RULES.length),
    new Float32Array(GRID.count + THRESHOLD_RULES.length),
  ];
  const candidates = candidateThresholds(training);
  const byRule = THRESHOLD_RULES.map((rule) => logit(thresholdByRule(rule, candidates, spec)));
  for (const { scores, eventsBelow, othersBelow, events, others } of [test, training]) {
    for (let at = 0, cut = 0; at < gaps[0].length; at++) {
      const eta = at < GRID.count ? GRID.from + at * GRID.step : byRule[at - GRID.count];
      if (at >= GRID.count) cut = 0;
      while (cut < scores.length && scores[cut] <= eta) cut++;
      gaps[0][at] = 1 - eventsBelow[cut] / events - gaps[0][at];
      gaps[1][at] = othersBelow[cut] / others - gaps[1][at];
    }
  }
  return gaps;
}

async function optimismOf(job: Job, analysis: WholeAnalysis, { training, test: left }: Resample): Promise<Resampled> {
  const { spec, cases } = analysis.whole;
  const { fit, wasSeparated } = await learnOn(job, analysis, training);
  if (!fit.converged) return { failure: t('The fit did not converge.') };
  const eta = await linearPredictors(job, fit.design, fit.parameters);
  const own = await measured(job, { ...fit.design, eta }, isSelfCalibrated(analysis.whole));
  const scored = await scoreCases(job, fit, cases);
  const original = await measured(job, scored, false);
  return {
    training: own.measures,
    test: original.measures,
    rates: own.ranking && original.ranking && rateGaps(own.ranking, original.ranking, spec),
    outOfBagAuc: own.ranking ? aucAmong(scoresOn(scored, left, analysis.table.rowCount), left) : NaN,
    terms: termLabels(fit),
    wasSeparated,
  };
}

export async function resampled(job: Job, analysis: WholeAnalysis, resample: Resample): Promise<Resampled> {
  const { value, problem } = await attemptAsync(() => optimismOf(job, analysis, resample));
  if (!problem) return value;
  return { failure: problem.code === 'thin-split' ? t('A class of the outcome was not drawn.') : problem.message };
}

export interface BootstrapInput {
  table: PortableTable;
  steps: readonly Step[];
  /** The same with what they learned from all the rows. */
  fixedSteps: readonly Step[];
  spec: ModelSpec;
}

/** Each thread sets the analysis up once. */
const started = new WeakMap<BootstrapInput, { analysis: WholeAnalysis; draws: (() => Resample)[] }>();

export const bootstrapTask: Task<BootstrapInput, Resampled> = {
  name: 'bootstrap',
  run(input, part, files) {
    let own = started.get(input);
    if (!own) {
      const table = received(input.table);
      const whole = observationsOf(prepare(table, input.fixedSteps), input.spec);
      started.set(
        input,
        (own = { analysis: { table, steps: input.steps, whole }, draws: (schemeOf(input.spec) as Scheme).draw(whole) }),
      );
    }
    return resampled(serialJob(files), own.analysis, own.draws[part]());
  },
};
