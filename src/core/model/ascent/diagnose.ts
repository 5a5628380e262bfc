import { t } from '@vscode/l10n';
import { modelRemedy, type Notice, type Remedy, warning } from '../../report/notice';
import { formatCount, formatFixed, formatValue } from '../../text/format';
import { quoted } from '../../text/phrases';
import type { Fit } from '../fit';
import type { AscentSettings } from './settings';

export type AscentFit = Fit<
  AscentSettings & { stepSize: number; stableStepSize: number; isStepGiven: boolean; bestLogLik: number }
>;

/** Why an ascent missed the maximum, and the change that mends it. */
function diagnoseAscent({ setup, trace, design, estimation }: AscentFit): [string, Remedy] {
  const { method, standardize, stepSize, stableStepSize, isStepGiven, rounds, isTutorial } = estimation;
  const chosen = { step: null, iterations: null, tutorial: isTutorial && method === 'gradient' };
  const oscillates = method === 'gradient' ? stepSize > stableStepSize : trace.falls > trace.rounds / 4;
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
  if (isStepGiven) return [motion, modelRemedy(t('Choose the step automatically'), { step: null })];
  const more = Math.min(1e6, Math.max(100, 5 * rounds));
  return [motion, modelRemedy(t('Run {0} rounds', formatCount(more)), { iterations: more })];
}

export function ascentNotices(fit: AscentFit): Notice[] {
  const { estimation, trace, logLik } = fit;
  if (fit.separation) return [];
  const lead = t(
    'The fit did not converge: its log-likelihood is {0} after round {1}, and the maximum is {2}. It has no standard errors or p-values.',
    formatFixed(logLik, 2),
    formatCount(trace.rounds),
    formatFixed(estimation.bestLogLik, 2),
  );
  const [why, remedy] = diagnoseAscent(fit);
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
