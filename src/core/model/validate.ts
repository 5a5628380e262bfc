import { t } from '@vscode/l10n';
import { sum } from '../math/vectors';
import { type Job, sharedBytes, sharedFloats } from '../parallel/job';
import { prepare } from '../prepare/prepare';
import { info, type Notice, refuse, warning } from '../report/notice';
import type { Step } from '../spec/steps';
import { candidateThresholds } from '../stats/discrimination';
import { rank } from '../stats/ranking';
import type { Table } from '../table/table';
import { formatCount } from '../text/format';
import { buildDesign, isKnownAt } from './design/build-design';
import { casesWhere, classTotals } from './design/design';
import { ParameterMap } from './design/parameters';
import { linearPredictors } from './design/predictors';
import { type Fit, fitModel, withSlightRidge } from './fit';
import { assess, type Assessment, commonestClass, type Scored } from './performance';
import { type Setup, setUp, specWithEvent } from './setup';
import { equalShares, splitByDate, splitCases } from './splits';

export type Thresholds = ReturnType<typeof candidateThresholds>;

export interface Fold {
  trainingRows: number;
  test: Assessment;
  /** From the fold's training rows, so that a suggested threshold is tested like everything else. */
  thresholds?: Thresholds;
}

export interface Validation {
  /** All the unseen predictions together. */
  pooled: Assessment;
  folds: Fold[];
  unscored: number;
  notices: Notice[];
}

/** Each case's part, and the parts that take a turn as the test set. */
function plan({ spec, prepared, cases }: Setup): { partOf: Uint8Array; tested: number[] } {
  const { folds, testFraction, splitDate, splitGroup, seed } = spec;
  if (folds !== null)
    return {
      partOf: splitCases(prepared.table, cases, equalShares(folds), splitGroup, seed),
      tested: Array.from({ length: folds }, (_, fold) => fold),
    };
  const fraction = testFraction ?? 0;
  const partOf =
    splitDate === null
      ? splitCases(prepared.table, cases, [1 - fraction, fraction], splitGroup, seed)
      : splitByDate(prepared.table, cases, splitDate, fraction);
  return { partOf, tested: [1] };
}

async function scoreUnseen(
  job: Job,
  fit: Fit,
  isTest: (row: number) => boolean,
): Promise<{ scored: Scored; unscored: number }> {
  const { cases, values, coding } = fit.setup;
  const held = casesWhere(cases, (at) => isTest(cases.rows[at]));
  const categories = values.filter((variable) => !Array.isArray(variable));
  const isUsable = (row: number): boolean => categories.every((variable) => isKnownAt(variable, row));
  const design = buildDesign(
    coding,
    values,
    casesWhere(held, (at) => isUsable(held.rows[at])),
    fit.design.offset,
  );
  const eta = await linearPredictors(job, design, new ParameterMap(fit.design).toOriginal(fit.parameters));
  return { scored: { ...design, eta }, unscored: held.rows.length - design.rows.length };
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
  const { partOf, tested } = plan(whole);
  const partOfRow = new Int16Array(table.rowCount).fill(-1);
  whole.cases.rows.forEach((row, at) => (partOfRow[row] = partOf[at]));

  const spec = specWithEvent(whole);
  const [folds, parts] = [[] as Fold[], [] as Scored[]];
  let [unscored, separated, unconverged, guessedRight] = [0, 0, 0, 0];

  for (const [turn, part] of tested.entries()) {
    const staged: Job = {
      ...job,
      pause: (progress) =>
        job.pause(progress && { stage: t('Validating'), fraction: (turn + (progress.fraction ?? 0)) / tested.length }),
    };
    const isTraining = new Uint8Array(table.rowCount).map((_, row) =>
      Number(partOfRow[row] !== -1 && partOfRow[row] !== part),
    );
    const { fit, wasSeparated } = await fitFold(staged, setUp(prepare(table, steps, isTraining), spec, { isTraining }));
    const test = await scoreUnseen(job, fit, (row) => partOfRow[row] === part);
    const guess = commonestClass(classTotals(fit.design));
    const trained =
      fit.design.family === 'binary'
        ? rank((await linearPredictors(job, fit.design, fit.parameters))[0], fit.design.outcome, fit.design.weights)
        : undefined;
    if (test.scored.outcome.length > 0) {
      folds.push({
        trainingRows: fit.design.rows.length,
        test: await assess(job, test.scored, guess),
        thresholds: trained && candidateThresholds(trained),
      });
      parts.push(test.scored);
    }
    guessedRight += classTotals(test.scored)[guess];
    unscored += test.unscored;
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
          'Held-out rows with a level that their training rows lack: {0}. They are left out of the validation figures.',
          formatCount(unscored),
        ),
      ),
    );
  const pooled = parts.length === 1 ? folds[0].test : await assess(job, pool(parts), 0);
  pooled.performance.baselineAccuracy = guessedRight / pooled.performance.cases;
  return { pooled, folds, unscored, notices };
}
