import { t } from '@vscode/l10n';
import { joinInto, sum } from '../../math/vectors';
import { sharedBytes, sharedFloats, type Job } from '../../parallel/job';
import { advising, info, refuse, warning, type Notice } from '../../report/notice';
import type { ModelSpec } from '../../spec/model';
import type { ThresholdRule } from '../../spec/settings';
import { meanAuc, rankedWithinFolds } from '../../stats/across-folds';
import { candidateThresholds } from '../../stats/discrimination';
import { confusionAt, rank, type Confusion } from '../../stats/ranking';
import { formatCount } from '../../text/format';
import { caseCount, classTotals, type Cases } from '../design/design';
import { linearPredictors } from '../design/linear-predictors';
import type { Fit } from '../fit';
import { assess, commonestClass, withCalibration, type Assessment, type Scored } from '../performance';
import { splitUnit } from '../study-design/study-design';
import { thresholdByRule, type Thresholds } from '../threshold-rules';
import type { BootstrapAccount } from './bootstrap';
import { learnOn, scoreCases, type WholeAnalysis } from './learn';
import type { Resample, Scheme } from './schemes';
import { groupsOf } from './splits';

export interface TestedSplit {
  /** With weights or trials, these are people. */
  trainingRows: number;
  test: Assessment;
  /** From the fold's training rows, so that a suggested threshold is tested like everything else. */
  thresholds?: Thresholds;
}

export interface Validation {
  /** All the unseen predictions together, except that cases are ranked only against those of their own fold. */
  pooled: Assessment;
  folds: TestedSplit[];
  unscored: number;
  /** The confusion matrix when each training set learns a threshold by a rule. */
  confusionByRule(rule: ThresholdRule, spec: ModelSpec): Confusion;
  /** The labels of the terms that each training set kept. */
  termsKept: string[][];
  /** Of a hold-out: its two sets, and the predictions for the second. */
  holdOut?: Resample & { scored: Scored & Cases };
  bootstrap?: BootstrapAccount;
  notices: Notice[];
}

const addConfusions = (a: Confusion, b: Confusion): Confusion => ({
  tn: a.tn + b.tn,
  fp: a.fp + b.fp,
  fn: a.fn + b.fn,
  tp: a.tp + b.tp,
});

/** A training set's own threshold, applied to its held-out cases. */
export const foldConfusion = (
  { test, thresholds }: TestedSplit,
  rule: ThresholdRule,
  spec: ModelSpec,
): Confusion | undefined =>
  test.ranking && thresholds && confusionAt(test.ranking, thresholdByRule(rule, thresholds, spec));

export const termLabels = ({ setup }: Fit): string[] => setup.coding.terms.map(({ label }) => label);

export const separatedNotice = (count: number, among: number): Notice =>
  info(
    'separated-fold',
    t(
      'In {0} of {1} training sets the data were separated. Those were refitted with a slight ridge penalty so that they could predict.',
      count,
      among,
    ),
  );

export function concatenated(parts: readonly Scored[]): Scored {
  const length = sum(parts.map(({ outcome }) => outcome.length));
  const join = <A extends Uint8Array | Float64Array>(into: A, pick: (part: Scored) => ArrayLike<number>): A =>
    joinInto(into, parts.map(pick));
  const [{ family, classCount, eta, weights }] = parts;
  return {
    family,
    classCount,
    outcome: join(sharedBytes(length), (part) => part.outcome),
    weights: weights && join(sharedFloats(length), (part) => part.weights ?? []),
    eta: eta.map((_, m) => join(sharedFloats(length), (part) => part.eta[m])),
  };
}

/** Repeats the whole analysis, from the preparation steps on, on each training set, and predicts the rows left out. */
export async function validate(job: Job, analysis: WholeAnalysis, scheme: Scheme): Promise<Validation> {
  const { whole } = analysis;
  const resamples = scheme.draw(whole);
  const group = splitUnit(whole.spec);
  const folds: TestedSplit[] = [];
  const parts: Scored[] = [];
  const termsKept: string[][] = [];
  let holdOut: Validation['holdOut'];
  let unscored = 0;
  let separated = 0;
  let unconverged = 0;
  let guessedRight = 0;

  for (const [turn, draw] of resamples.entries()) {
    const staged: Job = {
      ...job,
      pause: (progress) =>
        job.pause(
          progress && { stage: t('Validating'), fraction: (turn + (progress.fraction ?? 0)) / resamples.length },
        ),
    };
    const { training, test: held } = draw();
    const { fit, wasSeparated } = await learnOn(staged, analysis, training);
    const scored = await scoreCases(job, fit, held);
    termsKept.push(termLabels(fit));
    if (resamples.length === 1) holdOut = { training, test: held, scored };
    const guess = commonestClass(classTotals(fit.design));
    const trained =
      fit.design.family === 'binary'
        ? rank((await linearPredictors(job, fit.design, fit.parameters))[0], fit.design.outcome, fit.design.weights)
        : undefined;
    if (scored.outcome.length > 0) {
      const groups = group === null ? undefined : groupsOf(whole.prepared.table, scored, group);
      folds.push({
        trainingRows: caseCount(training),
        test: await assess(job, scored, guess, { groups }),
        thresholds: trained && candidateThresholds(trained),
      });
      parts.push(scored);
    }
    guessedRight += classTotals(scored)[guess];
    unscored += caseCount(held) - caseCount(scored);
    separated += Number(wasSeparated);
    unconverged += Number(!fit.converged);
  }
  if (parts.length === 0)
    refuse(
      'thin-split',
      t(
        'No held-out row could be scored, because each has a level that its training rows lack. Pool rare levels, or split by another column.',
      ),
    );

  const notices: Notice[] = [];
  if (separated > 0) notices.push(separatedNotice(separated, resamples.length));
  if (unconverged > 0)
    notices.push(
      warning(
        'unconverged-fold',
        t(
          'In {0} of {1} training sets the fit did not converge. Its last weights were tested.',
          unconverged,
          resamples.length,
        ),
      ),
    );
  if (unscored > 0)
    notices.push(
      warning(
        'unscored-rows',
        t(
          'Held-out rows with a level, or a combination of levels, that their training rows lack: {0}. They are left out of the validation figures.',
          formatCount(unscored),
        ),
      ),
    );
  const all = holdOut?.scored ?? concatenated(parts);
  const together = holdOut ? folds[0].test : { ...(await assess(job, all, 0)), hasGroups: group !== null };
  const pooled = await withCalibration(job, together, all);
  if (resamples.length > 1 && pooled.ranking) {
    const rankings = folds.flatMap(({ test }) => test.ranking ?? []);
    const aucs = folds.map(({ test }) => test.performance);
    Object.assign(pooled.performance, rankedWithinFolds(rankings), meanAuc(aucs, resamples.length));
    const oneClass = aucs.filter(({ auc }) => Number.isNaN(auc)).length;
    if (oneClass > 0)
      notices.push(
        advising(
          warning(
            'one-class-fold',
            t(
              '{0} of {1} folds have only one outcome, and so no AUC. The mean is over the others.',
              oneClass,
              resamples.length,
            ),
          ),
          t('Use fewer folds.'),
        ),
      );
  }
  pooled.performance.baselineAccuracy = guessedRight / pooled.performance.cases;
  const confusionByRule = (rule: ThresholdRule, spec: ModelSpec): Confusion =>
    folds.flatMap((fold) => foldConfusion(fold, rule, spec) ?? []).reduce(addConfusions);
  return { pooled, folds, unscored, confusionByRule, termsKept, holdOut, notices };
}
