// The test that several terms are all 0, of whichever kind the model calls for.
import { t } from '@vscode/l10n';
import type { Job } from '../../parallel/job';
import { withSettings } from '../../settings/nesting';
import type { ModelSpec } from '../../spec/model';
import type { TermDropper } from '../estimators/estimator';
import { estimatorOf } from '../estimators/estimators';
import type { Setup } from '../setup';
import { studyOf } from '../study-design/study-design';
import { estimated, type Estimated } from './infer';
import { likelihoodRatio, type ChiSquareTest } from './wald';
import { waldTermTester } from './wald-tests';

export const usesWaldTests = (spec: ModelSpec): boolean =>
  studyOf(spec).test === 'wald' || spec.results.termTest === 'wald';

export const describeJointTests = (spec: ModelSpec): string =>
  usesWaldTests(spec) ? t('Wald tests') : t('likelihood-ratio tests');

const NO_TEST: ChiSquareTest = { chiSquare: NaN, df: NaN, p: NaN };

export type JointTester = (terms: readonly number[]) => Promise<ChiSquareTest>;

export function jointTester(job: Job, { fit, inference: { covariance } }: Estimated): JointTester {
  const { tests } = estimatorOf(fit);
  if (!covariance || !tests) return () => Promise.resolve(NO_TEST);
  if (usesWaldTests(fit.setup.spec)) {
    const test = waldTermTester(fit, covariance);
    return (terms) => Promise.resolve(test(terms));
  }
  let dropper: Promise<TermDropper> | undefined;
  let whole: ReturnType<TermDropper> | undefined;
  return async (terms) => {
    const drop = await (dropper ??= tests.termDropper(job, fit));
    const [larger] = await (whole ??= drop([[]]));
    const [smaller] = await drop([terms]);
    return likelihoodRatio(larger.value, smaller.value, larger.rank - smaller.rank);
  };
}

/** Tests some terms of a model that is fitted for this alone, and so needs no profile intervals. */
export async function testIn(job: Job, setup: Setup, terms: readonly number[]): Promise<ChiSquareTest> {
  const spec = withSettings(setup.spec, { interval: 'wald' });
  return jointTester(job, await estimated(job, { ...setup, spec }))(terms);
}
