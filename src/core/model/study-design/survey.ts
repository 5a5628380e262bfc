import { t } from '@vscode/l10n';
import { freeCount } from '../../math/vectors';
import { warning, type Notice } from '../../report/notice';
import type { SurveySpec } from '../../spec/model';
import { columnLabel } from '../../table/labels';
import { formatCount } from '../../text/format';
import { quoted, sentences } from '../../text/phrases';
import { caseCount } from '../design/design';
import { asSurveyWeights } from '../predictor-remedies';
import type { Observations } from '../setup';
import { designDf, designVariance, samplingOf } from './sampling';
import { meatOfUnits, sandwich } from './sandwich';
import type { StudyDesign } from './study-design';

/** Rows drawn with unequal chances, in units within strata. The estimates are those of R's svyglm, with its degrees of freedom. */
export function surveyRows(spec: SurveySpec): StudyDesign {
  return {
    unit: spec.psu,
    test: 'wald',
    isWeighted: true,
    async covariance(job, fit, inverse, sharesSlopes) {
      const { rows, classCount } = fit.design;
      const sampling = samplingOf(fit.setup.prepared.table, spec);
      const meat = await designVariance(sampling, rows, (unitOf, copies) =>
        meatOfUnits(job, { design: fit.design, parameters: fit.parameters, sharesSlopes }, unitOf, copies),
      );
      const df = designDf(sampling, rows);
      return { matrix: sandwich(inverse, meat, 1), residualDf: df - (freeCount(fit.aliased) - (classCount - 1)) };
    },
    describeErrors: ({ labels, residualDf }) =>
      sentences(
        t('The likelihood was weighted by the survey weights {0}.', columnLabel(labels, spec.weights)),
        spec.strata !== null && t('The strata were those of {0}.', columnLabel(labels, spec.strata)),
        spec.psu !== null && t('The sampling units were those of {0}.', columnLabel(labels, spec.psu)),
        spec.lonelyPsu === 'adjust' && t('A stratum with one unit was compared with the overall mean.'),
        spec.lonelyPsu === 'certainty' && t('A stratum with one unit added nothing to the variance.'),
        t(
          'Standard errors are by linearisation, and t and F tests have {0} design degrees of freedom. Counts are unweighted.',
          formatCount(residualDf),
        ),
      ),
  };
}

/** Weights that count people are mostly small, or else belong to a short table of counts. */
export function surveyLikeNotices({ spec, cases }: Observations): Notice[] {
  const { frequencies, trials } = spec.design;
  const { rows, weights } = cases;
  if (frequencies === null || trials !== null || !weights || rows.length < 100) return [];
  const isNamed = /^wt|weight|wgt|(?:^|[^a-z])[ps]?wt?$|权/i.test(frequencies) && caseCount(cases) > 2 * rows.length;
  if (
    !isNamed &&
    (caseCount(cases) < 10 * rows.length || weights.filter((weight) => weight <= 2).length > 0.02 * rows.length)
  )
    return [];
  const message = t(
    '{0} is taken as frequencies, so {1} rows count as {2} people. If it holds survey weights, these standard errors are far too small.',
    quoted(frequencies),
    formatCount(rows.length),
    formatCount(caseCount(cases)),
  );
  return [warning('survey-like-weights', message, asSurveyWeights(frequencies))];
}
