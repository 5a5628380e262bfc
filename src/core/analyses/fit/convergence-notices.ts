import { t } from '@vscode/l10n';
import type { Fit } from '../../model/fit';
import { modelRemedy, type Notice, type Remedy, warning } from '../../report/notice';
import { formatCount, formatFixed, formatValue } from '../../text/format';
import { quoted } from '../../text/phrases';
import { separationRemedies } from './separation-notices';

/** Why an ascent missed the maximum, and the change that mends it. */
function diagnoseAscent(
  { setup, trace, design }: Fit,
  { method, standardize, step, stableStep, rounds, isTutorial }: NonNullable<Fit['ascent']>,
): [string, Remedy] {
  const chosen = { step: null, iterations: null, tutorial: isTutorial && method === 'gradient' };
  const oscillates = method === 'gradient' ? step > stableStep : trace.falls > trace.rounds / 4;
  const motion =
    trace.rounds < rounds && oscillates
      ? t('It diverges: the weights grew until they overflowed.')
      : oscillates
        ? t('It oscillates: the step overshoots the maximum, so the weights jump back and forth.')
        : t('It crawls: it was still climbing when the rounds ran out.');
  if (!standardize) {
    const sizes = design.spreads.map(({ mean, deviation }) => Math.hypot(mean, deviation));
    const size = Math.max(1, ...sizes);
    const cause =
      size < 5
        ? ''
        : ` ${t('The values of {0} are around {1}, far larger than the intercept’s 1, so no one step suits every weight.', quoted(setup.columns[design.slots.indexOf(sizes.indexOf(size) + 1)].name), formatValue(Number(size.toPrecision(2))))}`;
    return [
      (method === 'gradient' || rounds > 1
        ? motion
        : t('One pass leaves the weights wherever the last few rows threw them.')) + cause,
      modelRemedy(t('Scale the columns'), { ...chosen, standardize: true }),
    ];
  }
  if (isTutorial)
    return [
      motion,
      modelRemedy(t('Use the safe settings'), { step: null, iterations: null, start: null, tutorial: false }),
    ];
  if (setup.spec.step !== null) return [motion, modelRemedy(t('Choose the step automatically'), { step: null })];
  const more = Math.min(1e6, Math.max(100, 5 * rounds));
  return [motion, modelRemedy(t('Run {0} rounds', formatCount(more)), { iterations: more })];
}

export function convergenceNotices(fit: Fit): Notice[] {
  const { ascent, trace, logLik, setup } = fit;
  if (fit.converged || (ascent && fit.separation)) return [];
  if (!ascent) {
    const message = t(
      'The fit did not converge in {0} steps, so it has no standard errors or p-values. Allow more steps, or look for nearly collinear or nearly separating predictors.',
      trace.rounds,
    );
    return [
      warning(
        'not-converged',
        message,
        ...(setup.spec.iterations === null
          ? separationRemedies(fit)
          : [modelRemedy(t('Allow more steps'), { iterations: null })]),
      ),
    ];
  }
  const lead = t(
    'The fit did not converge: its log-likelihood is {0} after round {1}, and the maximum is {2}. It has no standard errors or p-values.',
    formatFixed(logLik, 2),
    formatCount(trace.rounds),
    formatFixed(ascent.bestLogLik, 2),
  );
  const [why, remedy] = diagnoseAscent(fit, ascent);
  const newton = modelRemedy(t("Use Newton's method"), {
    method: 'newton',
    tutorial: false,
    step: null,
    start: null,
    iterations: null,
    standardize: null,
  });
  return [warning('not-converged', `${lead} ${why}`, remedy, newton)];
}
