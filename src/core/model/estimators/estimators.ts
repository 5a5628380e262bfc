import { t } from '@vscode/l10n';
import { groupIn } from '../../language/parse-formula';
import type { Job } from '../../parallel/job';
import type { Notice } from '../../report/notice';
import type { ModelSpec } from '../../spec/model';
import type { Fit } from '../fit';
import { fitOrPool } from '../imputation/pool';
import type { Setup } from '../setup';
import { ascentEstimator } from './ascent';
import { conditionalEstimator } from './conditional';
import { elasticNetEstimator } from './elastic-net';
import type { Estimator } from './estimator';
import { firthEstimator } from './firth';
import { mixedEstimator } from './mixed';
import { newtonEstimator } from './newton';

const ESTIMATORS: Record<Fit['estimation']['method'], Estimator> = {
  newton: newtonEstimator,
  firth: firthEstimator,
  gradient: ascentEstimator,
  stochastic: ascentEstimator,
  'stochastic-decay': ascentEstimator,
  'elastic-net': elasticNetEstimator,
  conditional: conditionalEstimator,
  mixed: mixedEstimator,
};

/** Matched sets and a random intercept each have a likelihood, and so an estimator, of their own. */
export function estimatorFor({ estimator, design, formula }: ModelSpec): Estimator {
  return ESTIMATORS[
    design.kind === 'matched' ? 'conditional' : groupIn(formula) === undefined ? estimator.method : 'mixed'
  ];
}

export const estimatorOf = ({ estimation }: Fit): Estimator => ESTIMATORS[estimation.method];

export const isShrunk = (fit: Fit): boolean => !estimatorOf(fit).tests;

export const convergenceNotices = (fit: Fit): Notice[] => (fit.converged ? [] : estimatorOf(fit).diagnose(fit));

export async function fitModel(job: Job, setup: Setup, isFinal = false): Promise<Fit> {
  await job.pause({ stage: t('Fitting') });
  const fitTo = (own: Setup): Promise<Fit> => estimatorFor(own.spec).fit(job, own, own.spec.estimator, isFinal);
  return fitOrPool(setup, fitTo, isFinal);
}
