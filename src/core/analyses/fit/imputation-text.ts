import { t } from '@vscode/l10n';
import { predictorColumns } from '../../language/formula';
import { sum } from '../../math/vectors';
import { variableInputs } from '../../model/coding/columns';
import { ROUNDS } from '../../model/imputation/chained';
import { MOST_IN_RESAMPLE } from '../../model/imputation/impute';
import type { Setup } from '../../model/setup';
import { info, modelRemedy, type Notice } from '../../report/notice';
import { resolve } from '../../settings/compatibility';
import { settingsOf } from '../../settings/nesting';
import type { CodedTerm } from '../../spec/coding';
import { columnLabel } from '../../table/labels';
import { formatCount, formatPercent } from '../../text/format';
import { inProse, quotedList, sentences } from '../../text/phrases';
import type { FitBasis } from './estimates';

export function describeImputation({ imputed, spec, labels }: FitBasis): string | undefined {
  if (!imputed || !spec.imputation) return undefined;
  const { count, auxiliary } = spec.imputation;
  return sentences(
    t(
      'Missing values of {0} were imputed {1} times by chained equations ({2} rounds, seed {3}), with predictive mean matching for numbers and logistic or multinomial draws for categories.',
      inProse(
        imputed.map(({ column, count: gaps }) =>
          t('{0} ({1})', columnLabel(labels, column), `n = ${formatCount(gaps)}`),
        ),
      ),
      count,
      ROUNDS,
      spec.seed,
    ),
    t('The imputation models had the outcome and all the predictors.'),
    auxiliary.length > 0 && t('They also had {0}.', inProse(auxiliary.map((name) => columnLabel(labels, name)))),
    spec.validation.scheme !== 'none' &&
      t(
        'In validation, each training set was imputed afresh, {0} times, and the rows that tested it were imputed once, apart from it.',
        Math.min(count, MOST_IN_RESAMPLE),
      ),
  );
}

/** From this share of rows on, leaving them out wastes much and may bias. */
const MANY_DROPPED = 0.1;

export function missingValueNotices({ spec, sample, formula, gaps, coding }: Setup): Notice[] {
  if (gaps) {
    const isImputed = ({ variable }: CodedTerm['factors'][number]): boolean =>
      variableInputs(coding.variables[variable]).some((name) => gaps.some(({ column }) => column.name === name));
    const isBent = ({ factors }: CodedTerm): boolean =>
      factors.length > 1 ||
      formula.terms.flat().some(({ knots, label }) => knots && label === coding.variables[factors[0].variable].label);
    const terms = coding.terms.filter((term) => isBent(term) && term.factors.some(isImputed)).map(({ label }) => label);
    return terms.length === 0
      ? []
      : [
          info(
            'plain-imputation',
            t(
              'The imputation models have no interactions or curves, which draws these towards no effect: {0}.',
              quotedList(terms),
            ),
          ),
        ];
  }
  const predictors = predictorColumns(formula);
  const lost = sum(
    sample.dropped.flatMap(({ reason, subject, count }) =>
      reason === 'missing' && predictors.includes(subject) ? count : [],
    ),
  );
  const share = lost / (lost + sample.rows.length);
  const settings = settingsOf(spec);
  if (
    share < MANY_DROPPED ||
    resolve({ ...settings, impute: 20 }).conflicts.length > resolve(settings).conflicts.length
  )
    return [];
  return [
    info(
      'many-dropped',
      t('{0} of the rows were left out because they lack a predictor.', formatPercent(share, 0)),
      modelRemedy(t('Impute the missing values'), { impute: 20 }),
    ),
  ];
}
