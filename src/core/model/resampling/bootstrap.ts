import { t } from '@vscode/l10n';
import { columnsIn } from '../../language/expression';
import { predictorColumns, writeFormula } from '../../language/formula';
import { logit, sigmoid } from '../../math/sigmoid';
import { sum } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { stepInputs } from '../../prepare/prepare';
import { advising, refuse, warning, type Notice } from '../../report/notice';
import { roleColumns } from '../../spec/roles';
import { THRESHOLD_RULES } from '../../spec/settings';
import { candidateThresholds } from '../../stats/discrimination';
import { confusionAt, type Confusion, type Ranking } from '../../stats/ranking';
import { portable } from '../../table/portable';
import { formatCount, formatFixed } from '../../text/format';
import { lambdaFolds } from '../estimators/elastic-net';
import type { Assessment, Performance, Scored } from '../performance';
import { specWithEvent } from '../setup';
import { thresholdByRule } from '../threshold-rules';
import type { WholeAnalysis } from './learn';
import {
  bootstrapTask,
  GRID,
  isSelfCalibrated,
  measured,
  MEASURES,
  resampled,
  type Measures,
  type Optimism,
  type Resampled,
} from './optimism';
import type { Scheme } from './schemes';
import { separatedNotice, type Validation } from './validate';

// The apparent performance, less the mean optimism of the whole analysis repeated on resamples (Efron 1983; Harrell, Lee and Mark 1996).

export interface BootstrapAccount {
  resamples: number;
  failures: { reason: string; count: number }[];
  measures: {
    name: keyof Measures;
    apparent: number;
    training: number;
    test: number;
    optimism: number;
    corrected: number;
  }[];
  /** The mean AUC on the cases that each resample left out. */
  outOfBagAuc: number;
}

/** Past this much work in one resample, the threads share each fit in turn, so that cancelling need not wait for a whole resample. */
const LARGE_RESAMPLE = 2e6;
/** A corrected AUC this far above the out-of-bag one still owes much to the cases that the resamples shared with the original. */
const LEFT_OPTIMISM = 0.04;

async function allResamples(job: Job, analysis: WholeAnalysis, scheme: Scheme): Promise<Resampled[]> {
  const { table, steps, whole } = analysis;
  const { spec, formula, cases, prepared } = whole;
  const draws = scheme.draw(whole);
  const stage = t('Validating');
  if (
    cases.rows.length * (formula.terms.length + 1) * (spec.selection || lambdaFolds(spec) ? 20 : 1) >
    LARGE_RESAMPLE
  ) {
    const all: Resampled[] = [];
    for (const draw of draws) {
      const progress = { stage, fraction: all.length / draws.length };
      all.push(await resampled({ ...job, pause: () => job.pause(progress) }, analysis, draw()));
    }
    return all;
  }
  const names = [
    formula.outcome,
    ...predictorColumns(formula),
    ...formula.offsets.flatMap(columnsIn),
    ...roleColumns(spec),
    ...(spec.imputation?.auxiliary ?? []),
    ...steps.flatMap(stepInputs),
  ];
  const input = {
    table: portable(table, names),
    steps,
    fixedSteps: prepared.steps.filter((step) => step.kind !== 'weigh' && step.kind !== 'intercepts'),
    spec: { ...specWithEvent(whole), formula: writeFormula(formula) },
  };
  return job.map(bootstrapTask, input, draws.length, stage);
}

/** The calibration line's own intercept only serves to move the curve. */
const isReported = ({ name }: BootstrapAccount['measures'][number]): boolean => name !== 'calibrationLevel';

function meanOf(values: readonly (number | undefined)[]): number {
  const known = values.filter((value): value is number => Number.isFinite(value));
  return sum(known) / known.length;
}

/** The counts that are left when some optimism is taken from sensitivity and specificity. */
function lessOptimism({ tp, fn, tn, fp }: Confusion, [ofSensitivity, ofSpecificity]: readonly number[]): Confusion {
  const less = (hits: number, total: number, optimism: number): number =>
    Math.max(0, Math.min(total, hits - optimism * total));
  const found = less(tp, tp + fn, ofSensitivity);
  const cleared = less(tn, tn + fp, ofSpecificity);
  return { tp: found, fn: tp + fn - found, tn: cleared, fp: tn + fp - cleared };
}

/** Intervals move with their estimates (Noma and others 2021). The curve moves, on the logit scale, by the optimism of the calibration line. */
function correctedPerformance(apparent: Performance, measures: BootstrapAccount['measures']): Performance {
  const optimismIn = (name: keyof Measures): number => measures.find((own) => own.name === name)?.optimism ?? NaN;
  const corrected = Object.fromEntries(measures.filter(isReported).map(({ name, corrected: value }) => [name, value]));
  const performance = { ...apparent, ...corrected, roc: undefined, stripes: undefined, deciles: undefined };
  const { calibration, aucLow = NaN, aucHigh = NaN } = apparent;
  if (!calibration) return { ...performance, confusionMatrix: [] };
  const moved = ([low, high]: readonly number[], name: keyof Measures): [number, number] => [
    low - optimismIn(name),
    high - optimismIn(name),
  ];
  const curve = calibration.curve.map(({ predicted, ...point }) => {
    const move = (p: number): number =>
      sigmoid(logit(p) - optimismIn('calibrationLevel') - optimismIn('calibrationSlope') * logit(predicted));
    return { predicted, observed: move(point.observed), low: move(point.low), high: move(point.high) };
  });
  return {
    ...performance,
    aucLow: aucLow - optimismIn('auc'),
    aucHigh: aucHigh - optimismIn('auc'),
    calibration: {
      slopeLimits: moved(calibration.slopeLimits, 'calibrationSlope'),
      interceptLimits: moved(calibration.interceptLimits, 'calibrationIntercept'),
      curve,
    },
  };
}

const usualAuc = ({ measures }: BootstrapAccount): number =>
  measures.find(({ name }) => name === 'auc')?.corrected ?? NaN;
const isOverfitted = (account: BootstrapAccount): boolean => usualAuc(account) - account.outOfBagAuc > LEFT_OPTIMISM;

/** The .632+ rule, which leans further on the left-out cases the more of the lead over chance they lose (Efron and Tibshirani 1997). */
function aucBy632Plus(
  { auc = NaN, aucLow = NaN, aucHigh = NaN }: Performance,
  outOfBagAuc: number,
): Partial<Performance> {
  const lost = auc - Math.max(0.5, outOfBagAuc);
  const optimism = (lost * 0.632) / (1 - (0.368 * lost) / (auc - 0.5)) || 0;
  return { auc: auc - optimism, aucLow: aucLow - optimism, aucHigh: aucHigh - optimism };
}

function noticesOf(account: BootstrapAccount, done: readonly Optimism[]): Notice[] {
  const { resamples, failures, outOfBagAuc } = account;
  const separated = done.filter(({ wasSeparated }) => wasSeparated).length;
  const notices = separated > 0 ? [separatedNotice(separated, resamples)] : [];
  if (failures.length > 0)
    notices.push(
      warning(
        'failed-resamples',
        t(
          '{0} of {1} resamples failed, and are left out. The commonest cause: {2}',
          formatCount(resamples - done.length),
          formatCount(resamples),
          failures[0].reason,
        ),
      ),
    );
  if (isOverfitted(account))
    notices.push(
      advising(
        warning(
          'optimism-left',
          t(
            'With this much learned from so few events, the usual correction falls short: it gives an AUC of {0}, against {1} on the rows that each resample left out. The corrected AUC is therefore by the .632+ rule, and the other corrected figures are still too good.',
            formatFixed(usualAuc(account), 3),
            formatFixed(outOfBagAuc, 3),
          ),
        ),
        t('Use cross-validation, or fewer candidates.'),
      ),
    );
  return notices;
}

/** `scored` are the final model's own cases, and `apparent` is how it does on them, with its calibration. */
export async function bootstrap(
  job: Job,
  analysis: WholeAnalysis,
  scheme: Scheme,
  scored: Scored,
  apparent: Assessment,
): Promise<Validation> {
  const all = await allResamples(job, analysis, scheme);
  const done = all.filter((own) => 'terms' in own);
  const reasons = all.flatMap((own) => ('failure' in own ? own.failure : []));
  const failures = [...new Set(reasons)]
    .map((reason) => ({ reason, count: reasons.filter((other) => other === reason).length }))
    .sort((a, b) => b.count - a.count);
  if (done.length < all.length / 2)
    refuse(
      'thin-split',
      t(
        '{0} of {1} resamples failed, which is too many to correct by. The commonest cause: {2}',
        formatCount(reasons.length),
        formatCount(all.length),
        failures[0].reason,
      ),
    );

  const { measures: first } = await measured(job, scored, isSelfCalibrated(analysis.whole));
  const measures = MEASURES.filter((name) => name in first).map((name) => {
    const usable = done.filter(({ training, test }) => Number.isFinite((training[name] ?? NaN) - (test[name] ?? NaN)));
    const training = meanOf(usable.map((own) => own.training[name]));
    const test = meanOf(usable.map((own) => own.test[name]));
    const value = first[name] as number;
    return { name, apparent: value, training, test, optimism: training - test, corrected: value - (training - test) };
  });
  const account = {
    resamples: all.length,
    failures,
    measures: measures.filter(isReported),
    outOfBagAuc: meanOf(done.map((own) => own.outOfBagAuc)),
  };
  const performance = {
    ...correctedPerformance(apparent.performance, measures),
    ...(isOverfitted(account) && aucBy632Plus(apparent.performance, account.outOfBagAuc)),
  };

  const ranking = apparent.ranking as Ranking;
  const rates = [0, 1].map((k) =>
    Array.from(done[0].rates?.[k] ?? [], (_, at) => meanOf(done.map((own) => own.rates?.[k][at]))),
  );
  const confusionFor = (threshold: number): Confusion => {
    const place = Math.max(0, Math.min(GRID.count - 1, (logit(threshold) - GRID.from) / GRID.step));
    const share = place % 1;
    return lessOptimism(
      confusionAt(ranking, threshold),
      rates.map((own) => (1 - share) * own[Math.floor(place)] + share * own[Math.ceil(place)]),
    );
  };
  const candidates = apparent.ranking ? candidateThresholds(ranking) : [];
  return {
    pooled: { ...apparent, performance, confusionFor },
    folds: [],
    unscored: 0,
    confusionByRule: (rule, spec) =>
      lessOptimism(
        confusionAt(ranking, thresholdByRule(rule, candidates, spec)),
        rates.map((own) => own[GRID.count + THRESHOLD_RULES.indexOf(rule)]),
      ),
    termsKept: done.map(({ terms }) => terms),
    bootstrap: account,
    notices: noticesOf(account, done),
  };
}
