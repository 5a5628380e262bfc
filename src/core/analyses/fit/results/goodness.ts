import { t } from '@vscode/l10n';
import { goodnessOf, type Goodness } from '../../../model/inference/goodness';
import { usesWaldTests } from '../../../model/inference/joint-tests';
import type { ChiSquareTest } from '../../../model/inference/wald';
import { hasLikelihood } from '../../../model/study-design/study-design';
import { tableBlock, type Block } from '../../../report/report';
import { formatFixed, formatNumber, formatValue } from '../../../text/format';
import { pValue } from '../../../text/phrases';
import type { FitBasis } from '../estimates';
import { logLikChart, roundClock, runsOf } from '../present-progress';
import { inView, type Result } from './result';

type Fields = Goodness;

const testText = ({ chiSquare, df, denominatorDf }: ChiSquareTest): string =>
  denominatorDf === undefined
    ? `χ²(${df}) = ${formatFixed(chiSquare, 2)}`
    : `F(${df}, ${formatValue(denominatorDf, 3)}) = ${formatFixed(chiSquare / df, 2)}`;

function goodnessTable(result: FitBasis & Partial<Fields>): Block {
  const {
    logLik,
    nullLogLik,
    aic,
    bic,
    mcFadden,
    coxSnell,
    nagelkerke,
    tjur,
    modelTest,
    proportionalOdds,
    lambda,
    lambda1se,
    nonZero,
  } = result;
  const figures: [string, number | undefined, number][] = [
    [t('Log-likelihood'), logLik, 4],
    [t('Null log-likelihood'), nullLogLik, 4],
    [t('Deviance'), result.deviance, 2],
    [t('Null deviance'), result.nullDeviance, 2],
    [t('AIC'), aic, 2],
    [t('BIC'), bic, 2],
    [t("McFadden's R²"), mcFadden, 4],
    [t('Cox-Snell R²'), coxSnell, 4],
    [t("Nagelkerke's R²"), nagelkerke, 4],
    [t("Tjur's R²"), tjur, 4],
    [t('Non-zero slopes'), nonZero, 0],
  ];
  const tests = [
    [usesWaldTests(result.spec) ? t('Model test (Wald)') : t('Model test'), modelTest] as const,
    [t('Proportional odds (score test)'), proportionalOdds] as const,
  ];
  return tableBlock(
    'goodness',
    t('Model fit'),
    [t('Measure'), t('Value')],
    [
      ...figures
        .filter(([, value]) => Number.isFinite(value))
        .map(([name, value, decimals]) => [name, formatFixed(value, decimals)]),
      ...(
        [
          [t('Lambda'), lambda],
          [t('Lambda, one standard error'), lambda1se],
        ] as const
      ).flatMap(([name, value]) => (value === undefined ? [] : [[name, formatNumber(value)]])),
      ...tests.flatMap(([name, test]) =>
        test && Number.isFinite(test.p) ? [[name, `${testText(test)}, ${pValue(test.p)}`]] : [],
      ),
    ],
  );
}

function progressChart(result: FitBasis & Partial<Fields>): Block {
  const { bestLogLik, nullLogLik = NaN, ungrouped } = result;
  const runs = runsOf(result);
  const reference =
    bestLogLik === undefined
      ? { name: t('Baseline'), value: ungrouped?.nullLogLik ?? nullLogLik }
      : { name: t('Maximum'), value: bestLogLik };
  return logLikChart(runs, roundClock(runs), reference);
}

export const goodnessResult: Result<Fields> = {
  views: inView('diagnostics'),
  compute: ({ kept, fit, inference }) => kept('goodness', (job) => goodnessOf(job, fit, inference.covariance)),
  present: (result) => [
    { id: 'goodness', blocks: [goodnessTable(result), ...(hasLikelihood(result.spec) ? [progressChart(result)] : [])] },
  ],
};
