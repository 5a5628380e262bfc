import { t } from '@vscode/l10n';
import type { Job } from '../../parallel/job';
import { advising, warning, type Notice } from '../../report/notice';
import { quotedList } from '../../text/phrases';
import type { Fit } from '../fit';
import type { Setup } from '../setup';
import { fittingAfresh } from './drop-terms';
import type { RatioTests } from './estimator';
import { likelihoodTests } from './newton';
import { stalledNotices } from './remedies';

/** Likelihood ratios for an estimator whose smaller models are each fitted afresh. */
export const refittedTests = (fitTo: (job: Job, setup: Setup) => Promise<Fit>): RatioTests => ({
  ...likelihoodTests,
  termDropper: (job, fit) =>
    Promise.resolve(
      fittingAfresh(job, fit.setup, (smaller) =>
        smaller.coding.terms.length === fit.setup.coding.terms.length ? fit : fitTo(job, smaller),
      ),
    ),
});

/** For a fit that stopped because some parameters grow without end. */
export function endlessNotices(fit: Fit, endless: Uint8Array | undefined): Notice[] {
  const names = fit.setup.columns.filter((_, j) => j > 0 && endless?.[j]).map(({ name }) => name);
  if (names.length === 0) return stalledNotices(fit);
  const message = t(
    'The outcome is separated by {0}, so there is no finite estimate, and no standard errors or p-values.',
    quotedList(names),
  );
  return [advising(warning('separation', message), t('Merge rare levels, or leave the term out.'))];
}
