import { t } from '@vscode/l10n';
import { studyOf } from '../../../model/study-design/study-design';
import { classEquations, classLabels } from '../../../table/labels';
import { fittedSigmoidChart } from '../../sigmoid/present';
import { describeFoldThresholds, describeThreshold } from '../methods-text';
import { classificationTable, confusionTable, measuredSets, rocChart } from '../present-performance';
import { accuracyChart, roundClock, runsOf } from '../present-progress';
import { drawing } from './result';

export const chartsResult = drawing('summary', (basis) => {
  const { stripes, threshold, baselineAccuracy } = basis;
  const runs = runsOf(basis);
  const accuracy = {
    ...accuracyChart(runs, roundClock(runs), baselineAccuracy),
    notes: [
      ...(threshold === 0.5 ? [] : [t('Threshold: {0}.', '0.5')]),
      ...(basis.imputed ? [t('The fit to the first completed data set.')] : []),
    ],
  };
  const classes = classEquations(basis);
  return [
    {
      id: 'charts',
      blocks: stripes
        ? [
            fittedSigmoidChart(stripes, classes, threshold),
            ...(basis.randomIntercept ? [] : [accuracy]),
            rocChart(measuredSets(basis)),
          ]
        : [accuracy],
    },
  ];
});

export const classificationResult = drawing(
  'summary',
  (basis) => {
    const sets = measuredSets(basis);
    const blocks = [
      // Corrected counts are not whole.
      ...sets.slice(0, basis.validation?.bootstrap ? 1 : 2).map((set) => confusionTable(set, classLabels(basis))),
      classificationTable(sets, basis.threshold, [
        ...describeFoldThresholds(basis),
        ...(basis.imputed ? [t('These figures are means over the completed data sets.')] : []),
        ...(studyOf(basis.spec).isWeighted
          ? [t('These figures are weighted, with the weights scaled to add up to the number of rows.')]
          : []),
      ]),
    ];
    return [{ id: 'fit', blocks }];
  },
  describeThreshold,
);
