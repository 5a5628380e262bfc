import { t } from '@vscode/l10n';
import { advising, modelRemedy, warning, type Notice, type Remedy } from '../../report/notice';
import { resolve, whyNot } from '../../settings/compatibility';
import { settingsOf } from '../../settings/nesting';
import type { Settings } from '../../spec/settings';
import type { Fit } from '../fit';

/** The estimators that are finite where maximum likelihood is not. */
export function separationRemedies({ setup: { spec } }: Pick<Fit, 'setup'>): Remedy[] {
  if (whyNot(settingsOf(spec), 'binary', 'otherMethods')) return [];
  const choose = (label: string, estimator: Partial<Settings>): Remedy => {
    const wanted = { ...settingsOf(spec), tutorial: false, iterations: null, ...estimator };
    const turnedOff = resolve(wanted).conflicts.map(({ change }) => change);
    return modelRemedy(
      label,
      Object.assign({ tutorial: false, iterations: null, ...estimator }, ...turnedOff) as Partial<Settings>,
    );
  };
  return [
    choose(t("Use Firth's correction"), { method: 'firth', lambda: null }),
    choose(t('Add a ridge penalty'), { method: 'newton', lambda: 0.01, alpha: 0 }),
  ];
}

/** For a search by Newton steps that has not converged. */
export function stalledNotices(fit: Fit): Notice[] {
  const message = t(
    'The fit did not converge in {0} steps, so it has no standard errors or p-values.',
    fit.trace.rounds,
  );
  const remedies =
    settingsOf(fit.setup.spec).iterations === null
      ? separationRemedies(fit)
      : [modelRemedy(t('Allow more steps'), { iterations: null })];
  return [
    advising(
      warning('not-converged', message, ...remedies),
      t('Allow more steps, or look for nearly collinear or nearly separating predictors.'),
    ),
  ];
}
