import { t } from '@vscode/l10n';
import type { Job } from '../../parallel/job';
import type { Notice } from '../../report/notice';
import type { EstimatorSpec } from '../../spec/model';
import type { Fit } from '../fit';
import type { Setup } from '../setup';
import { ascentEstimator } from './ascent';
import { elasticNetEstimator } from './elastic-net';
import type { Estimator } from './estimator';
import { firthEstimator } from './firth';
import { newtonEstimator } from './newton';

const ESTIMATORS: Record<EstimatorSpec['method'], Estimator> = {
  newton: newtonEstimator,
  firth: firthEstimator,
  gradient: ascentEstimator,
  stochastic: ascentEstimator,
  'stochastic-decay': ascentEstimator,
  'elastic-net': elasticNetEstimator,
};

export const estimatorFor = ({ method }: Fit['estimation']): Estimator => ESTIMATORS[method];
export const estimatorOf = ({ estimation }: Fit): Estimator => estimatorFor(estimation);

export const isShrunk = (fit: Fit): boolean => !estimatorOf(fit).tests;

export const convergenceNotices = (fit: Fit): Notice[] => (fit.converged ? [] : estimatorOf(fit).diagnose(fit));

export async function fitModel(job: Job, setup: Setup, isFinal = false): Promise<Fit> {
  await job.pause({ stage: t('Fitting') });
  const { estimator } = setup.spec;
  return estimatorFor(estimator).fit(job, setup, estimator, isFinal);
}
