import { t } from '@vscode/l10n';
import { predictorTests } from '../../../model/effects/predictor-tests';
import { describeJointTests } from '../../../model/inference/joint-tests';
import { studyOf } from '../../../model/study-design/study-design';
import { outlineBlock, type Block } from '../../../report/report';
import { fitsTrainingSet } from '../../../spec/model';
import { weighingsIn } from '../../../spec/steps';
import { classLabels, columnLabel, outcomeLabel } from '../../../table/labels';
import { sentences } from '../../../text/phrases';
import { baselineTable } from '../../baseline/present';
import { countsText, effectCells, effectNotes, effectRows } from '../effect-rows';
import type { FitBasis } from '../estimates';
import { describeGrouping, describeInference, describeTarget } from '../methods-text';
import { crudeEffects, tableOneOfModel, type PaperTables } from '../paper-tables';
import { rescalingNotes } from './coefficients';
import { inView, type Result } from './result';

export const totalCounts = ({ weightTotal, events }: FitBasis): string => countsText({ cases: weightTotal, events });
export const countsHeading = ({ family }: Pick<FitBasis, 'family'>): string =>
  family === 'binary' ? t('Events/N') : t('N');

function tableOne(tables: PaperTables, basis: FitBasis): Block {
  const { labels, outcome, spec, weightTotal } = basis;
  return baselineTable(tables, {
    id: 'table-1',
    title: fitsTrainingSet(spec)
      ? t('Characteristics of the training set, by {0}', columnLabel(labels, outcome))
      : t('Characteristics of the sample, by {0}', columnLabel(labels, outcome)),
    groups: classLabels(basis),
    labels,
    summary: tables.summary,
    notes: [
      ...(tables.totals[0] > weightTotal
        ? [t('All those with a known outcome, including any that the model left out for missing values.')]
        : []),
      ...(studyOf(spec).unit === null || tables.isSurvey
        ? []
        : [t('There are no tests, because the rows are not independent.')]),
    ],
  });
}

function tableTwo({ crude, crudeTests, tests }: PaperTables, basis: FitBasis): Block {
  const { oddsRatios, labels, spec } = basis;
  const look = { ...basis, total: totalCounts(basis) };
  const alone = new Map(effectRows(crude, { ...look, tests: crudeTests }).map((row) => [row.key, row]));

  const hasOthers = new Set(oddsRatios.map(({ name }) => name)).size > 1;
  const rows = effectRows(oddsRatios, { ...look, tests }).map((row) => ({
    isIndented: row.isIndented,
    cells: [row.label, row.counts ?? '', ...effectCells(alone.get(row.key)), ...(hasOthers ? effectCells(row) : [])],
  }));
  const hasTests = tests.some(({ overall, trend, interactions }) => overall ?? trend ?? interactions.length > 0);
  const notes = sentences(
    basis.family !== 'binary' && describeTarget(basis),
    hasOthers &&
      t(
        'Crude odds ratios come from each predictor alone, on the same rows. Adjusted odds ratios come from one model with all the predictors shown.',
      ),
    ...effectNotes(oddsRatios, labels, spec),
    ...rescalingNotes(basis),
    describeGrouping(basis),
    basis.imputed && t('Counts are means over the imputations.'),
    describeInference(basis),
    hasTests && t('Curves, trends and interactions were tested by {0}.', describeJointTests(spec)),
    t('CI, confidence interval; OR, odds ratio.'),
  );
  const columns = hasOthers
    ? [t('Crude OR (95% CI)'), t('p'), t('Adjusted OR (95% CI)'), t('p')]
    : [t('OR (95% CI)'), t('p')];
  const title = hasOthers
    ? t('Crude and adjusted odds ratios for {0}', outcomeLabel(basis))
    : t('Odds ratios for {0}', outcomeLabel(basis));
  return outlineBlock('table-2', title, [t('Predictor'), countsHeading(basis), ...columns], rows, [notes]);
}

export const tablesResult: Result<{ tables: PaperTables }> = {
  views: inView('effects'),
  optional: 'tables',
  async compute({ context, fit, inference, basis: { labels }, kept }) {
    if (!inference.covariance) return undefined;
    const coded = labels.columns.filter(({ codes }) => codes.length > 0).map(({ column }) => column);
    return {
      tables: {
        summary: context.analysis.describe.summary,
        ...(await kept('table-1', (job) => tableOneOfModel(job, fit.setup, labels), coded)),
        ...(await kept('crude', (job) => crudeEffects(job, fit.setup))),
        tests: await kept('predictor-tests', (job) => predictorTests(job, { fit, inference })),
      },
    };
  },
  present: ({ tables, ...basis }) =>
    tables ? [{ id: 'tables', blocks: [tableOne(tables, basis), tableTwo(tables, basis)] }] : [],
  describe: ({ spec, steps }) => [
    ...(studyOf(spec).isWeighted
      ? [t('Groups were compared by design-based Wald, rank and Rao-Scott tests.')]
      : studyOf(spec).unit === null
        ? [
            t(
              "Groups were compared by Welch's test for means, by rank tests for medians, and by the chi-square test for categories, or Fisher's exact test where an expected count was below 5.",
            ),
          ]
        : []),
    // A paper leaves out the odds ratios of weights of evidence.
    ...(weighingsIn(steps).length > 0 ? [] : [t('Crude odds ratios were estimated for each predictor alone.')]),
  ],
};
