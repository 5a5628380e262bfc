import { t } from '@vscode/l10n';
import { sum } from '../math/vectors';
import { type Job, sharedBytes, sharedFloats } from '../parallel/job';
import { learnsFromRows, prepare } from '../prepare/prepare';
import { info, type Notice, refuse, warning } from '../report/notice';
import type { Alias } from '../spec/saved-model';
import type { Step } from '../spec/steps';
import { meanAuc, rankedWithinFolds } from '../stats/across-folds';
import { candidateThresholds } from '../stats/discrimination';
import { rank } from '../stats/ranking';
import type { Table } from '../table/table';
import { formatCount } from '../text/format';
import { aliasesOf, brokenAliases } from './aliases';
import { buildDesign, isKnownAt } from './design/build-design';
import { caseCount, type Cases, casesWhere, classTotals } from './design/design';
import { ParameterMap } from './design/parameters';
import { linearPredictors } from './design/predictors';
import { type Fit, fitModel, withSlightRidge } from './fit';
import { assess, type Assessment, commonestClass, type Scored } from './performance';
import { type Setup, setUp, specWithEvent } from './setup';
import { equalShares, groupsOf, type Split, splitByDate, splitCases } from './splits';
import { groupColumn } from './study-design';

export type Thresholds = ReturnType<typeof candidateThresholds>;

export interface Fold {
  /** With weights or trials, these are people. */
  trainingRows: number;
  test: Assessment;
  /** From the fold's training rows, so that a suggested threshold is tested like everything else. */
  thresholds?: Thresholds;
}

export interface Validation {
  /** All the unseen predictions together, except that cases are ranked only against those of their own fold. */
  pooled: Assessment;
  folds: Fold[];
  unscored: number;
  notices: Notice[];
}

/** The split, and the parts that take a turn as the test set. */
function plan({ spec, prepared: { table }, cases }: Setup): Split<Cases> & { tested: number[] } {
  const { folds, testFraction, splitDate, seed } = spec;
  if (folds !== null)
    return {
      ...splitCases(table, cases, equalShares(folds), groupColumn(spec), seed),
      tested: Array.from({ length: folds }, (_, fold) => fold),
    };
  const fraction = testFraction ?? 0;
  const split =
    splitDate === null
      ? splitCases(table, cases, [1 - fraction, fraction], groupColumn(spec), seed)
      : splitByDate(table, cases, splitDate, fraction);
  return { ...split, tested: [1] };
}

/** Prepares and sets up afresh, so that nothing is learned from the cases that are held out. */
function setUpOn(table: Table, steps: readonly Step[], whole: Setup, training: Cases): Setup {
  const spec = specWithEvent(whole);
  if (!steps.some(learnsFromRows)) return setUp(whole.prepared, spec, { training });
  const counts = new Float64Array(table.rowCount);
  training.rows.forEach((row, at) => (counts[row] += training.weights?.[at] ?? 1));
  return setUp(prepare(table, steps, { counts, isSplit: true }), spec, { training });
}

/** The held-out cases that the fit can predict, with their linear predictors. */
async function scoreUnseen(job: Job, fit: Fit, aliases: readonly Alias[], held: Cases): Promise<Scored & Cases> {
  const { values, coding } = fit.setup;
  const categories = values.filter((variable) => !Array.isArray(variable));
  const known = casesWhere(held, (at) => categories.every((variable) => isKnownAt(variable, held.rows[at])));
  const all = buildDesign(coding, values, known, fit.design.offset);
  const broken = await brokenAliases(job, all, aliases);
  const design = aliases.length > 0 ? casesWhere(all, (at) => broken[at] === -1) : all;
  const eta = await linearPredictors(job, design, new ParameterMap(fit.design).toOriginal(fit.parameters));
  return { ...design, eta };
}

export function pool(parts: readonly Scored[]): Scored {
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

/** A separated fit has no finite coefficients to predict with. */
async function fitFold(job: Job, setup: Setup): Promise<{ fit: Fit; wasSeparated: boolean }> {
  const fit = await fitModel(job, setup);
  return fit.separation ? { fit: await withSlightRidge(job, fit), wasSeparated: true } : { fit, wasSeparated: false };
}

/** Repeats the whole analysis, from the preparation steps on, on each training set, and predicts the rows left out. */
export async function validate(job: Job, table: Table, steps: readonly Step[], whole: Setup): Promise<Validation> {
  const { cases, partOf, tested } = plan(whole);
  const group = groupColumn(whole.spec);
  const [folds, parts] = [[] as Fold[], [] as Scored[]];
  let [unscored, separated, unconverged, guessedRight] = [0, 0, 0, 0];

  for (const [turn, part] of tested.entries()) {
    const staged: Job = {
      ...job,
      pause: (progress) =>
        job.pause(progress && { stage: t('Validating'), fraction: (turn + (progress.fraction ?? 0)) / tested.length }),
    };
    const held = casesWhere(cases, (at) => partOf[at] === part);
    const training = casesWhere(cases, (at) => partOf[at] !== part);
    const { fit, wasSeparated } = await fitFold(staged, setUpOn(table, steps, whole, training));
    const scored = await scoreUnseen(job, fit, await aliasesOf(job, fit), held);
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
          tested.length,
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
          tested.length,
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
  const pooled = tested.length === 1 ? folds[0].test : await assess(job, pool(parts), 0);
  if (tested.length > 1 && pooled.ranking) {
    const rankings = folds.flatMap(({ test }) => test.ranking ?? []);
    const aucs = folds.map(({ test }) => test.performance);
    Object.assign(pooled.performance, rankedWithinFolds(rankings), meanAuc(aucs, tested.length));
    const oneClass = aucs.filter(({ auc }) => Number.isNaN(auc)).length;
    if (oneClass > 0)
      notices.push(
        warning(
          'one-class-fold',
          t(
            '{0} of {1} folds have only one outcome, and so no AUC. The mean is over the others. Use fewer folds.',
            oneClass,
            tested.length,
          ),
        ),
      );
  }
  pooled.performance.baselineAccuracy = guessedRight / pooled.performance.cases;
  return { pooled, folds, unscored, notices };
}
