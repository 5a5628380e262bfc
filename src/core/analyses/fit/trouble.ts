import { t } from '@vscode/l10n';
import { freeCount, sum } from '../../math/vectors';
import { constantColumn } from '../../model/coding/learn-coding';
import { classTotals } from '../../model/design/design';
import { convergenceNotices, estimatorOf, isShrunk } from '../../model/estimators/estimators';
import { separationRemedies } from '../../model/estimators/remedies';
import type { Fit } from '../../model/fit';
import type { ChiSquareTest } from '../../model/inference/wald';
import { fullName, type ParameterName } from '../../model/parameter-names';
import { asMatchedSets } from '../../model/predictor-remedies';
import { counted } from '../../model/study-design/study-design';
import { surveyLikeNotices } from '../../model/study-design/survey';
import { advising, info, modelRemedy, warning, type Notice } from '../../report/notice';
import { formatCount, formatFixed, formatPercent } from '../../text/format';
import { equation, pValue, quoted, quotedList } from '../../text/phrases';
import { separationNotices } from './separation-notices';

function aliasNotices(fit: Fit, names: readonly ParameterName[]): Notice[] {
  const { aliased, design, setup } = fit;
  const columns = [...new Set(names.filter((_, j) => aliased[j]).map(({ column }) => column))].filter(
    (column) => column > 0,
  );
  const isConstant = (column: number): boolean => design.spreads[design.slots[column] - 1]?.deviation === 0;
  const others = columns.filter((column) => !isConstant(column)).map((column) => setup.columns[column].name);
  const notices = columns.filter(isConstant).map((column) => constantColumn(setup.columns[column].name));
  if (others.length === 0 || isShrunk(fit)) return notices;
  if (setup.spec.design.kind === 'matched')
    return [
      ...notices,
      warning(
        'aliased',
        t(
          'Left out: {0}. Each is constant within the sets, as a matching variable is, or there an exact combination of earlier columns.',
          quotedList(others),
        ),
      ),
    ];
  return [
    ...notices,
    warning(
      'aliased',
      t(
        'Aliased, and left out: {0}. Each has no rows or is an exact combination of earlier columns, so its own effect cannot be told.',
        quotedList(others),
      ),
    ),
  ];
}

function nearAliasNotices({ design, setup }: Fit): Notice[] {
  const names = setup.columns
    .filter((_, column) => design.dense[design.slots[column] - 1]?.orthogonalised)
    .map(({ name }) => name);
  if (names.length === 0) return [];
  const message = t(
    'Very nearly a combination of earlier columns: {0}. Intervals of predictions and marginal effects may be lost to rounding.',
    quotedList(names),
  );
  return [
    advising(
      info('nearly-aliased', message),
      t('Subtract a typical value before taking powers, as in I((year - 2000)^3).'),
    ),
  ];
}

function sampleSizeNotices(fit: Fit): Notice[] {
  const { design, aliased, setup } = fit;
  const slopes = freeCount(aliased) - (design.classCount - 1);
  const totals = classTotals(counted(setup.spec, design));
  const least =
    design.family === 'ordinal' ? sum(totals) - Math.max(...totals) : Math.min(...totals) * (design.classCount - 1);
  if (isShrunk(fit) || slopes === 0 || least >= 10 * slopes) return [];
  const message = t(
    'There are only {0} cases of the rarer outcome for each coefficient. With fewer than 10, estimates tend to be too extreme and to predict new data poorly.',
    formatFixed(least / slopes, 1),
  );
  const remedies = setup.spec.estimator.method === 'newton' ? separationRemedies({ setup }).slice(0, 1) : [];
  const finding = t(
    'There were {0} cases of the rarer outcome for each coefficient, fewer than the customary 10, so the estimates may be too extreme.',
    formatFixed(Math.min(9.9, least / slopes), 1),
  );
  return [{ ...info('few-events', message, ...remedies), finding }];
}

/** A coefficient for each matched set doubles the log odds ratio of pairs (Breslow and Day 1980, 7.1). */
function matchingNotices({ setup: { coding, spec }, design }: Fit): Notice[] {
  const events = Math.min(...classTotals(counted(spec, design)));
  if (design.family !== 'binary' || spec.design.kind === 'matched') return [];
  return coding.variables.flatMap((variable) =>
    variable.kind === 'category' && variable.levels.length >= Math.max(10, events / 2)
      ? warning(
          'matched-like',
          t(
            '{0} has {1} levels for {2} cases of the rarer outcome, which makes the other odds ratios too extreme. If it names matched sets, fit them as such.',
            quoted(variable.label),
            formatCount(variable.levels.length),
            formatCount(events),
          ),
          asMatchedSets(variable.label),
        )
      : [],
  );
}

export function troubleNotices(fit: Fit, names: readonly ParameterName[]): Notice[] {
  const infinite = names.filter((_, j) => fit.separation?.infinite[j]).map(fullName);
  return [
    ...separationNotices(fit, infinite),
    ...convergenceNotices(fit),
    ...aliasNotices(fit, names),
    ...nearAliasNotices(fit),
    ...matchingNotices(fit),
    ...surveyLikeNotices(fit.setup),
    ...(estimatorOf(fit).notices?.(fit) ?? []),
    ...(fit.separation ? [] : sampleSizeNotices(fit)),
  ];
}

/** An accuracy that comes from giving every row the same class is no achievement. */
export function oneClassNotices(
  { setup: { outcome } }: Fit,
  confusionMatrix: readonly number[][],
  accuracy: number,
): Notice[] {
  const predicted = outcome.classes.filter((_, k) => confusionMatrix.some((row) => row[k] > 0));
  if (predicted.length !== 1) return [];
  const who =
    outcome.family === 'binary' && predicted[0] === outcome.classes[0]
      ? t('The model predicts {0} for nobody.', equation(outcome.name, outcome.classes[1]))
      : t('The model predicts {0} for everybody.', equation(outcome.name, predicted[0]));
  return [
    warning(
      'one-class',
      `${who} ${t('Its accuracy of {0} is only the share of rows that have {1}.', formatPercent(accuracy, 2), equation(outcome.name, predicted[0]))}`,
    ),
  ];
}

export function proportionalOddsNotices(test?: ChiSquareTest): Notice[] {
  if (!test || !(test.p < 0.05)) return [];
  const message = t(
    'The test of proportional odds fails ({0}): the effects seem to differ between thresholds. A multinomial model does not assume that they agree.',
    pValue(test.p),
  );
  return [
    warning('proportional-odds', message, modelRemedy(t('Multinomial'), { family: 'multinomial', levels: null })),
  ];
}

export const designDfNotices = (residualDf = Infinity): Notice[] =>
  residualDf > 0
    ? []
    : [
        advising(
          warning(
            'no-design-df',
            t(
              'The model has more coefficients than the survey has degrees of freedom, so there are no intervals or tests.',
            ),
          ),
          t('Use fewer terms.'),
        ),
      ];
