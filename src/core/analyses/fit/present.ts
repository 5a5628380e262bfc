import { t } from '@vscode/l10n';
import { fullName } from '../../model/parameter-names';
import { validTest } from '../../model/study-design';
import { summary } from '../../report/notice';
import { type Block, noticeSection, type Report, reportOf, tableBlock } from '../../report/report';
import { formatCount, formatFixed, formatNumber, formatPercent } from '../../text/format';
import { equation, pValue } from '../../text/phrases';
import { describeSize } from '../rows-used';
import { fittedSigmoidChart, sigmoidChart } from '../sigmoid/present';
import {
  describeCoding,
  describeFoldThresholds,
  describeInference,
  describeValidation,
  methodName,
  methodsParagraph,
} from './methods-text';
import { coefficientTables, forestPlot, rescalingNotes } from './present-coefficients';
import { diagnosticBlocks } from './present-diagnostics';
import { curveChart, testTables } from './present-inference';
import { paperBlocks } from './present-paper';
import { penaltyCharts } from './present-penalty';
import {
  confusionTable,
  detailBlocks,
  type Measured,
  metricsTables,
  rocChart,
  thresholdBlocks,
} from './present-performance';
import { accuracyChart, logLikChart, roundClock } from './present-progress';
import type { FitResult } from './result';

function headline(result: FitResult): string {
  const { family, outcome, levels, rowsUsed, weightTotal, validation } = result;
  const size = describeSize(weightTotal, rowsUsed);
  const what = {
    binary: t('Logistic regression of {0} on {1}.', equation(outcome, levels[1]), size),
    multinomial: t('Multinomial regression of {0} on {1}.', outcome, size),
    ordinal: t('Ordinal regression of {0} on {1}.', outcome, size),
  }[family];
  const { accuracy, baselineAccuracy, auc } = validation ?? result;
  const shares = [formatPercent(accuracy, 2), formatPercent(baselineAccuracy, 2)];
  const unit = weightTotal === rowsUsed ? t('rows') : t('cases');
  const how = validation
    ? t(
        'It classifies {0} of unseen {2} correctly, against {1} for always guessing the commonest class.',
        ...shares,
        unit,
      )
    : t(
        'It classifies {0} of these training {2} correctly, against {1} for always guessing the commonest class.',
        ...shares,
        unit,
      );
  return [what, how, ...(auc === undefined ? [] : [t('The AUC is {0}.', formatFixed(auc, 3))])].join(' ');
}

function goodnessTable(result: FitResult): Block {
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
    [t('AIC'), aic, 2],
    [t('BIC'), bic, 2],
    [t("McFadden's R²"), mcFadden, 4],
    [t('Cox-Snell R²'), coxSnell, 4],
    [t("Nagelkerke's R²"), nagelkerke, 4],
    [t("Tjur's R²"), tjur, 4],
    [t('Non-zero slopes'), nonZero, 0],
  ];
  const tests = [
    [validTest(result.options) === 'wald' ? t('Model test (Wald)') : t('Model test'), modelTest] as const,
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
        test && Number.isFinite(test.p)
          ? [[name, `χ²(${test.df}) = ${formatFixed(test.chiSquare, 2)}, ${pValue(test.p)}`]]
          : [],
      ),
    ],
  );
}

function mainCharts(result: FitResult, sets: readonly Measured[]): Block[] {
  const { stripes, outcome, levels, threshold, trace, options, baselineAccuracy, bestLogLik, nullLogLik, ungrouped } =
    result;
  const runs = [{ label: methodName(options.method), points: trace }];
  const reference =
    bestLogLik === undefined
      ? { name: t('Baseline'), value: ungrouped?.nullLogLik ?? nullLogLik }
      : { name: t('Maximum'), value: bestLogLik };
  return [
    ...(stripes
      ? [
          fittedSigmoidChart(
            stripes,
            levels.map((level) => equation(outcome, level)),
            threshold,
          ),
        ]
      : []),
    {
      ...accuracyChart(runs, roundClock(runs), baselineAccuracy),
      notes: threshold === 0.5 ? [] : [t('Threshold: {0}.', '0.5')],
    },
    logLikChart(runs, roundClock(runs), reference),
    ...(stripes ? [rocChart(sets)] : []),
    ...forestPlot(result),
    ...(result.curves ? [curveChart(result.curves)] : []),
    ...penaltyCharts(result),
  ];
}

function validationBlocks(result: FitResult): Block[] {
  if (!result.validation) return [];
  const { folds } = result.validation;
  const rows = folds.map(({ trainingRows, cases, accuracy, auc, logLoss }, at) => [
    String(at + 1),
    formatCount(trainingRows),
    formatCount(cases),
    formatPercent(accuracy, 2),
    formatFixed(auc, 3),
    formatFixed(logLoss, 4),
  ]);
  return [
    tableBlock(
      'folds',
      t('Unseen rows by split'),
      [t('Split'), t('Trained on'), t('Tested on'), t('Accuracy'), t('AUC'), t('Log loss')],
      rows,
      { notes: [describeValidation(result)] },
    ),
  ];
}

export function presentFit(result: FitResult): Report {
  const { validation, tables, diagnostics, suggestedThresholds, options, levels } = result;
  const sets: Measured[] = [
    { id: 'training', label: t('Training rows'), performance: result },
    ...(validation ? [{ id: 'unseen', label: t('Unseen rows'), performance: validation }] : []),
  ];
  const details = [
    ...validationBlocks(result),
    ...(suggestedThresholds ? thresholdBlocks(suggestedThresholds, options.missCost, options.falseAlarmCost) : []),
    ...detailBlocks(sets[sets.length - 1]),
  ];
  const readings = result.coefficients.flatMap((coefficient) =>
    coefficient.reading ? [[fullName(coefficient), coefficient.reading]] : [],
  );
  return reportOf(options.name, [
    noticeSection('notices', [summary('fit', headline(result)), ...result.notices]),
    { id: 'coefficients', blocks: coefficientTables(result) },
    tables && {
      id: 'paper',
      blocks: paperBlocks(tables, result, [
        describeCoding(result),
        ...rescalingNotes(result),
        describeInference(result),
      ]),
    },
    { id: 'charts', blocks: mainCharts(result, sets) },
    {
      id: 'fit',
      blocks: [
        ...sets.map((set) => confusionTable(set, levels)),
        ...metricsTables(sets, result.threshold, details.length > 0, describeFoldThresholds(result)),
        goodnessTable(result),
      ],
    },
    { id: 'performance', title: t('Performance in detail'), blocks: details },
    { id: 'tests', title: t('Tests and effects'), blocks: testTables(result) },
    diagnostics && { id: 'diagnostics', title: t('Diagnostics'), blocks: diagnosticBlocks(diagnostics) },
    readings.length > 0 && {
      id: 'readings',
      title: t('The coefficients in words'),
      folded: true,
      blocks: [
        tableBlock('readings', t('What each coefficient says'), [t('Term'), t('Reading')], readings, {
          labelColumns: 2,
        }),
      ],
    },
    result.family === 'binary' && {
      id: 'sigmoid',
      title: t('The sigmoid function'),
      folded: true,
      blocks: [sigmoidChart()],
    },
    { ...noticeSection('methods', [summary('methods', methodsParagraph(result))]), title: t('Methods'), folded: true },
  ]);
}
