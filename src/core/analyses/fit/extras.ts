import { t } from '@vscode/l10n';
import type { Vector } from '../../math/vectors';
import { emptyCells } from '../../model/aliases';
import type { Fit } from '../../model/fit';
import { varianceInflation } from '../../model/inference/inflation';
import { influentialRows } from '../../model/inference/influence';
import { marginalEffects } from '../../model/inference/margins';
import { proportionalOddsTest, termTests } from '../../model/inference/nested-tests';
import { waldTermTests } from '../../model/inference/wald-tests';
import { validTest } from '../../model/study-design';
import type { Job } from '../../parallel/job';
import { attemptAsync, info, modelRemedy, type Notice, warning } from '../../report/notice';
import type { Extra } from '../../spec/model';
import type { Alias } from '../../spec/saved-model';
import { hosmerLemeshow, riskGroups } from '../../stats/calibration';
import type { Ranking } from '../../stats/ranking';
import { pValue } from '../../text/phrases';
import type { Context } from '../context';
import { predictedCurves } from './curves';
import { assessmentOf, type Inference, inferenceKey, keptAliases } from './fitted';
import { paperTables } from './paper-tables';
import type { Diagnostics, FitResult } from './result';

type Extras = Pick<
  FitResult,
  'termTests' | 'vif' | 'marginalEffects' | 'diagnostics' | 'tables' | 'curves' | 'proportionalOdds'
>;

async function diagnose(job: Job, fit: Fit, inverse: Vector, eta: Vector, ranking: Ranking): Promise<Diagnostics> {
  const bins = Math.max(5, Math.min(60, Math.floor(Math.sqrt(ranking.events + ranking.others))));
  const test = hosmerLemeshow(riskGroups(ranking, 10));
  return {
    // It has no form for rows that are not independent.
    hosmerLemeshow: fit.setup.spec.cluster === null ? test : { ...test, chiSquare: NaN, p: NaN },
    bins: riskGroups(ranking, bins),
    influence: await influentialRows(job, fit, inverse, eta),
  };
}

/** The parts of a result that are computed only when asked for. What cannot be given is explained in `notices`. */
export async function extrasOf(
  context: Context,
  fit: Fit,
  { predictor, estimates, covariance: solverCovariance }: Inference,
  notices: Notice[],
): Promise<Extras> {
  const { spec, outcome, coding } = fit.setup;
  const inverse = fit.information?.inverse;
  const { covariance } = predictor;
  const extras: Extras = {};
  const kept = <T>(kind: string, compute: (job: Job) => Promise<T>): Promise<T> =>
    context.remember(kind, inferenceKey(context, spec), 1, ({ job }) => compute(job));
  const cells = async (): Promise<Alias[]> => emptyCells(coding, await keptAliases(context, fit));
  const wants = (extra: Extra): boolean => spec.with.includes(extra);

  if (solverCovariance && wants('term-tests'))
    extras.termTests =
      validTest(spec) === 'wald'
        ? waldTermTests(fit, solverCovariance)
        : await kept('term-tests', (job) => termTests(job, fit));
  if (inverse && wants('tables')) extras.tables = await kept('tables', (job) => paperTables(job, fit, estimates));
  if (inverse && covariance && !fit.separation) {
    if (wants('vif')) extras.vif = varianceInflation(fit, inverse);
    if (wants('margins'))
      extras.marginalEffects = await kept('margins', async (job) =>
        marginalEffects(job, fit, predictor.estimates, covariance, await cells()),
      );
    const { eta, ranking } = await assessmentOf(context, fit);
    if (wants('diagnostics') && ranking)
      extras.diagnostics = await kept('diagnostics', (job) => diagnose(job, fit, inverse, eta[0], ranking));
    if (outcome.family === 'ordinal' && outcome.classes.length > 2 && coding.terms.length > 0)
      extras.proportionalOdds = await kept('proportional-odds', (job) => proportionalOddsTest(job, fit));
  } else if (
    spec.with.some(
      (extra) => extra !== 'performance' && (!inverse || (extra !== 'term-tests' && extra !== 'tables')),
    ) ||
    (fit.separation && spec.curve !== null)
  ) {
    notices.push(
      info(
        'extras-skipped',
        t(
          'Some of the tables and curves that you asked for need a converged fit with finite estimates, and were left out.',
        ),
      ),
    );
  }

  const { curve } = spec;
  if (curve !== null && !fit.separation) {
    const { value, problem } = await attemptAsync(async () =>
      predictedCurves(context.job, fit.setup, predictor, await cells(), curve, spec.curveBy),
    );
    if (problem) notices.push({ ...problem, severity: 'warning' });
    extras.curves = value;
  }
  if (extras.proportionalOdds && extras.proportionalOdds.p < 0.05) {
    const multinomial = modelRemedy(t('Multinomial'), { family: 'multinomial', levels: null });
    notices.push(
      warning(
        'proportional-odds',
        t(
          'The test of proportional odds fails ({0}): the effects seem to differ between thresholds. A multinomial model does not assume that they agree.',
          pValue(extras.proportionalOdds.p),
        ),
        multinomial,
      ),
    );
  }
  return extras;
}
