import { t } from '@vscode/l10n';
import { sum } from '../../math/vectors';
import { sharedBytes, sharedFloats, type Job } from '../../parallel/job';
import { advising, info, refuse, warning, type Notice } from '../../report/notice';
import { meanAuc, rankedWithinFolds } from '../../stats/across-folds';
import { candidateThresholds } from '../../stats/discrimination';
import { rank } from '../../stats/ranking';
import { formatCount } from '../../text/format';
import { caseCount, classTotals } from '../design/design';
import { linearPredictors } from '../design/linear-predictors';
import { assess, commonestClass, type Assessment, type Scored } from '../performance';
import { splitUnit } from '../study-design/study-design';
import { learnOn, type WholeAnalysis } from './learn';
import type { Scheme } from './schemes';
import { groupsOf } from './splits';

export type Thresholds = ReturnType<typeof candidateThresholds>;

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
  notices: Notice[];
}

export function concatenated(parts: readonly Scored[]): Scored {
  const length = sum(parts.map(({ outcome }) => outcome.length));
  const join = <A extends Uint8Array | Float64Array>(into: A, pick: (part: Scored) => ArrayLike<number>): A => {
    parts.reduce((at, part) => (into.set(pick(part), at), at + part.outcome.length), 0);
    return into;
  };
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
    const learned = await learnOn(staged, analysis, training);
    const { fit, wasSeparated } = learned;
    const scored = await learned.score(held);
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
  if (separated > 0)
    notices.push(
      info(
        'separated-fold',
        t(
          'In {0} of {1} training sets the data were separated. Those were refitted with a slight ridge penalty so that they could predict.',
          separated,
          resamples.length,
        ),
      ),
    );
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
  const pooled = resamples.length === 1 ? folds[0].test : await assess(job, concatenated(parts), 0);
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
  return { pooled, folds, unscored, notices };
}
