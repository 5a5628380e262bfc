import { t } from '@vscode/l10n';
import { parameterLabel } from '../../model/coding/term-labels';
import { fullName } from '../../model/parameter-names';
import { summary } from '../../report/notice';
import { noticeSection, reportOf, tableBlock, type Report } from '../../report/report';
import { formatFixed, formatP, formatRatio } from '../../text/format';
import { interval, quoted } from '../../text/phrases';
import { describeSize } from '../rows-used';
import type { ComparisonResult } from './compute';

export function presentComparison(result: ComparisonResult): Report {
  const { rowsUsed, weightTotal, models, tests, notices } = result;
  const ranked = models.filter(({ aic }) => Number.isFinite(aic));
  const lowest = (key: 'aic' | 'bic'): string =>
    quoted(ranked.reduce((best, next) => (next[key] < best[key] ? next : best)).name);
  const verdict =
    ranked.length < 2
      ? t('Comparing needs at least two unpenalised models of the same outcome.')
      : t(
          'On the same {0}, {1} has the lowest AIC and {2} the lowest BIC.',
          describeSize(weightTotal, rowsUsed),
          lowest('aic'),
          lowest('bic'),
        );
  const terms = new Map(
    models.flatMap(({ coefficients }) => coefficients.map((row) => [fullName(row), parameterLabel(result, row)])),
  );
  const ratios = models.map(
    ({ coefficients }) =>
      new Map(
        coefficients.map((row) => [
          fullName(row),
          `${formatRatio(row.oddsRatio)} (${interval(row.oddsRatioLow, row.oddsRatioHigh, formatRatio)})`,
        ]),
      ),
  );
  const tables = [
    tableBlock(
      'criteria',
      t('Model fit'),
      [t('Model'), t('Formula'), t('Coefficients'), t('Log-likelihood'), t('AIC'), t('BIC'), t("McFadden's R²")],
      models.map(({ name, formula, rank, logLik, aic, bic, mcFadden }) => [
        name,
        formula,
        String(rank),
        formatFixed(logLik, 2),
        formatFixed(aic, 2),
        formatFixed(bic, 2),
        formatFixed(mcFadden, 4),
      ]),
      {
        labelColumns: 2,
        notes: tests.length === 0 ? [t('No pair of maximum-likelihood models is nested, so there is no test.')] : [],
      },
    ),
    tableBlock(
      'nested-tests',
      t('Tests of nested models'),
      [t('Smaller'), t('Larger'), t('Test'), t('Chi-square'), t('df'), t('p')],
      tests.map(({ smaller, larger, test, chiSquare, df, p }) => [
        smaller,
        larger,
        test === 'wald' ? t('Wald, on robust or cluster errors') : t('Likelihood ratio'),
        formatFixed(chiSquare, 3),
        String(df),
        formatP(p),
      ]),
      { labelColumns: 3 },
    ),
    tableBlock(
      'side-by-side',
      t('Odds ratios with 95% intervals'),
      [t('Term'), ...models.map(({ name }) => name)],
      [...terms].map(([term, label]) => [label, ...ratios.map((own) => own.get(term) ?? '')]),
    ),
  ];
  return reportOf(t('Comparison of models'), [
    noticeSection('notices', [summary('comparison', verdict), ...notices]),
    { id: 'comparison', blocks: tables.filter(({ rows }) => rows.length > 0) },
  ]);
}
