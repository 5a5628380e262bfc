import { t } from '@vscode/l10n';
import type { Performance } from '../../model/performance';
import { schemeOf } from '../../model/resampling/schemes';
import { chartBlock, guide, tableBlock, type Axis, type Block, type Series } from '../../report/report';
import { fitsTrainingSet } from '../../spec/model';
import type { RateLimits } from '../../stats/classification';
import type { RocPoint } from '../../stats/discrimination';
import { formatCount, formatFixed, formatMeasure, formatPercent, formatValue } from '../../text/format';
import { interval, sentences } from '../../text/phrases';
import type { FitBasis } from './estimates';

/** Performance on one set of rows, named so that no figure is ever shown without saying where it comes from. */
export interface Measured {
  id: string;
  label: string;
  performance: Performance;
}

/** The rows that the model shown was fitted to. A training set is only ever part of the rows. */
export const apparentName = ({ validation, spec }: FitBasis): string =>
  fitsTrainingSet(spec) ? t('Training set') : validation ? t('All rows (apparent)') : t('All rows');

export const measuredSets = (basis: FitBasis): Measured[] => [
  { id: 'training', label: apparentName(basis), performance: basis },
  ...(basis.validation
    ? [{ id: 'unseen', label: schemeOf(basis.spec)?.name ?? '', performance: basis.validation }]
    : []),
];

export const unitAxis = (title: string): Axis => ({ title, min: 0, max: 1 });

type Measure = [heading: string, cell: (performance: Performance) => string];

function measuresTable(
  id: string,
  title: string,
  sets: readonly Measured[],
  measures: readonly Measure[],
  notes?: string[],
): Block {
  return tableBlock(
    id,
    title,
    [t('Measured on'), ...measures.map(([heading]) => heading)],
    sets.map(({ label, performance }) => [label, ...measures.map(([, cell]) => cell(performance))]),
    { notes },
  );
}

const areBinary = (sets: readonly Measured[]): boolean => sets[0].performance.confusion !== undefined;

/** The measures that depend on the threshold. */
export function classificationTable(sets: readonly Measured[], threshold: number, notes: string[] = []): Block {
  const share = (heading: string, key: 'sensitivity' | 'specificity' | 'precision' | 'npv'): Measure => [
    heading,
    (own) => formatPercent(own[key]),
  ];
  const rates: Measure[] = [
    share(t('Sensitivity'), 'sensitivity'),
    share(t('Specificity'), 'specificity'),
    share(t('PPV'), 'precision'),
    share(t('NPV'), 'npv'),
    [t('F1'), ({ f1 }) => formatMeasure(f1)],
  ];
  return measuresTable(
    'classification',
    t('Classification'),
    sets,
    [
      [t('Accuracy'), ({ accuracy }) => formatPercent(accuracy, 2)],
      [t('Baseline'), ({ baselineAccuracy }) => formatPercent(baselineAccuracy, 2)],
      ...(areBinary(sets) ? rates : []),
    ],
    [
      `${t('The baseline always guesses the commonest class.')} ${areBinary(sets) ? t('Threshold: {0}.', formatValue(threshold, 4)) : ''}`.trim(),
      ...notes,
      ...(areBinary(sets) ? [t('PPV and NPV are the positive and negative predictive values.')] : []),
    ],
  );
}

/** The measures that do not. */
export function scoresTable(sets: readonly Measured[], withGini = false): Block {
  const ranks: Measure[] = [
    [t('AUC'), ({ auc }) => formatMeasure(auc)],
    [t('95% CI'), ({ aucLow = NaN, aucHigh = NaN }) => interval(aucLow, aucHigh, formatMeasure)],
    ...(withGini ? [[t('Gini'), ({ auc = NaN }) => formatMeasure(2 * auc - 1)] satisfies Measure] : []),
    [t('Average precision'), ({ averagePrecision }) => formatMeasure(averagePrecision)],
    [t('KS'), ({ ks }) => formatMeasure(ks)],
  ];
  return measuresTable('scores', t('Quality of the probabilities'), sets, [
    ...(areBinary(sets) ? ranks : []),
    [t('Log loss'), ({ logLoss }) => formatFixed(logLoss, 4)],
    [t('Brier score'), ({ brier }) => formatFixed(brier, 4)],
  ]);
}

export function confusionTable(
  { id, label, performance: { confusionMatrix } }: Measured,
  classes: readonly string[],
): Block {
  const most = Math.max(...confusionMatrix.flat());
  return tableBlock(
    `confusion-${id}`,
    t('Confusion matrix: {0}', label),
    [t('Observed'), ...classes.map((name) => t('Predicted {0}', name))],
    confusionMatrix.map((row, k) => [classes[k], ...row.map(formatCount)]),
    { shades: confusionMatrix.map((row) => row.map((count) => count / most)) },
  );
}

/** Measures down the side, since each has its interval. */
export function intervalsTable(sets: readonly Measured[], threshold: number, notes: string[] = []): Block {
  const within = (
    value: number | undefined,
    limits: readonly number[] | undefined,
    format: (value: number) => string,
  ): string =>
    limits && !Number.isNaN(limits[0])
      ? t('{0} ({1})', format(value ?? NaN), interval(limits[0], limits[1], format))
      : format(value ?? NaN);
  const rate = (heading: string, key: keyof RateLimits): Measure => [
    t('{0}, %', heading),
    (own) => within(own[key], own.rateLimits?.[key], (share) => formatFixed(100 * share, 1)),
  ];
  const two = (value: number): string => formatFixed(value, 2);
  const rows: Measure[] = [
    [t('N'), ({ cases }) => formatCount(cases)],
    [t('Events'), ({ confusion }) => formatCount(confusion && confusion.tp + confusion.fn)],
    [t('AUC'), ({ auc, aucLow = NaN, aucHigh = NaN }) => within(auc, [aucLow, aucHigh], formatMeasure)],
    [t('Brier score'), ({ brier }) => formatMeasure(brier)],
    [t('Calibration slope'), (own) => within(own.calibrationSlope, own.calibration?.slopeLimits, two)],
    [t('Calibration intercept'), (own) => within(own.calibrationIntercept, own.calibration?.interceptLimits, two)],
    rate(t('Sensitivity'), 'sensitivity'),
    rate(t('Specificity'), 'specificity'),
    rate(t('PPV'), 'precision'),
    rate(t('NPV'), 'npv'),
    rate(t('Accuracy'), 'accuracy'),
  ];
  const note = sentences(
    t('Estimates are given with 95% confidence intervals.'),
    !sets[0].performance.rateLimits && t('Only the AUC has one, because the rows are not independent.'),
    t('The calibration intercept is fitted with the slope held at 1.'),
    t('Threshold: {0}.', formatValue(threshold, 3)),
    ...notes,
    t('AUC, area under the ROC curve; NPV, negative predictive value; PPV, positive predictive value.'),
  );
  return tableBlock(
    'measures',
    t('Performance of the model'),
    [t('Measure'), ...sets.map(({ label }) => label)],
    rows.map(([heading, cell]) => [heading, ...sets.map(({ performance }) => cell(performance))]),
    { notes: [note] },
  );
}

export const rocSeries = (name: string, auc: number | undefined, roc: readonly RocPoint[]): Series => ({
  name: `${name} (AUC ${formatMeasure(auc)})`,
  mark: 'line',
  x: roc.map((point) => point.falsePositiveRate),
  y: roc.map((point) => point.sensitivity),
});

export function rocChart(all: readonly Measured[]): Block {
  const sets = all.filter(({ performance }) => performance.roc);
  const series = sets.map(({ label, performance: { roc = [], auc } }) => rocSeries(label, auc, roc));
  const { specificity = NaN, sensitivity = NaN } = sets[sets.length - 1].performance;
  return chartBlock('roc', t('ROC curve'), unitAxis(t('1 − specificity')), unitAxis(t('Sensitivity')), [
    ...series,
    { name: t('Threshold'), mark: 'points', colour: 3, x: [1 - specificity], y: [sensitivity] },
    guide(t('Chance'), [0, 1], [0, 1]),
  ]);
}
