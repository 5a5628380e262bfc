import { t } from '@vscode/l10n';
import { plainLabel } from '../../model/coding/term-labels';
import { studyOf } from '../../model/study-design/study-design';
import { summary } from '../../report/notice';
import { noticeSection, outlineBlock, reportOf, tableBlock, type Report, type TableBlock } from '../../report/report';
import { fitsTrainingSet } from '../../spec/model';
import { outcomeLabel } from '../../table/labels';
import { formatFixed } from '../../text/format';
import { inProse, quoted, sentences } from '../../text/phrases';
import { effectCells, effectNotes, effectRows, type EffectRow } from '../fit/effect-rows';
import { testCells, testHeadings } from '../fit/estimate-cells';
import { rocComparisonBlocks } from '../fit/present-rocs';
import { countsHeading } from '../fit/results/tables';
import { describeSize } from '../rows-used';
import type { ComparisonResult } from './compute';

/** The models as successive adjustments: every predictor, or with an exposure that alone. */
function sideBySide(result: ComparisonResult): TableBlock {
  const { models, exposure, labels, spec, weightTotal, rowsUsed } = result;
  const shown = models.map(({ oddsRatios }) => oddsRatios.filter(({ name }) => exposure === null || name === exposure));
  const own = models.map(({ predictorTests: tests }, at) => effectRows(shown[at], { ...result, tests }));
  // A row that only a later model has goes after the row that it follows there.
  const all: EffectRow[] = [];
  for (const rows of own) {
    let place = -1;
    for (const row of rows) {
      const known = all.findIndex(({ key }) => key === row.key);
      place = known === -1 ? (row.isIndented ? place + 1 : all.length) : known;
      if (known === -1) all.splice(place, 0, row);
    }
  }
  const outline = all.map(({ key, label, counts = '', isIndented }) => ({
    cells: [label, counts, ...own.flatMap((rows) => effectCells(rows.find((row) => row.key === key)))],
    isIndented,
  }));
  const adjustments = models.map(({ name, oddsRatios }) => {
    const others = [
      ...new Set(oddsRatios.filter((other) => other.name !== exposure).map((other) => plainLabel(labels, other.name))),
    ];
    return others.length === 0 ? t('{0} is unadjusted.', name) : t('{0} is adjusted for {1}.', name, inProse(others));
  });
  const notes = sentences(
    t('All the models use the same {0}.', describeSize(weightTotal, rowsUsed)),
    ...(exposure === null ? [] : adjustments),
    ...(spec ? effectNotes(shown.flat(), labels, spec) : []),
    models.some(({ predictorTests: tests }) => tests.some(({ trend }) => trend)) &&
      t('The test for trend scores the levels 1, 2, 3 and so on.'),
    t('CI, confidence interval; OR, odds ratio.'),
  );
  const headings = [
    t('Predictor'),
    countsHeading(result),
    ...models.flatMap(({ name }) => [t('{0}, OR (95% CI)', name), t('p')]),
  ];
  return outlineBlock('side-by-side', t('Odds ratios for {0} in each model', outcomeLabel(result)), headings, outline, [
    notes,
  ]);
}

export function presentComparison(result: ComparisonResult): Report {
  const { rowsUsed, weightTotal, models, tests, notices, rocs, validationRocs, spec } = result;
  const ranked = models.filter(({ aic }) => Number.isFinite(aic));
  const lowest = (key: 'aic' | 'bic'): string =>
    quoted(ranked.reduce((best, next) => (next[key] < best[key] ? next : best)).name);
  const verdict =
    spec && studyOf(spec).isWeighted
      ? t('A survey has no likelihood, so its tests and intervals are by the Wald method.')
      : spec?.imputation
        ? t('Imputed models have no likelihood to compare. Test the added terms on the Effects view.')
        : ranked.length < 2
          ? t('Comparing needs at least two unpenalised models of the same outcome.')
          : t(
              'On the same {0}, {1} has the lowest AIC and {2} the lowest BIC.',
              describeSize(weightTotal, rowsUsed),
              lowest('aic'),
              lowest('bic'),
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
      [t('Smaller'), t('Larger'), t('Test'), ...testHeadings(tests)],
      tests.map((own) => [
        own.smaller,
        own.larger,
        own.test === 'wald' ? t('Wald') : t('Likelihood ratio'),
        ...testCells(own),
      ]),
      { labelColumns: 3 },
    ),
    sideBySide(result),
  ];
  return reportOf(t('Comparison of models'), [
    noticeSection('notices', [summary('comparison', verdict), ...notices]),
    { id: 'comparison', blocks: tables.filter(({ rows }) => rows.length > 0) },
    rocs && {
      id: 'rocs',
      blocks: [
        ...rocComparisonBlocks('fitted', spec && fitsTrainingSet(spec) ? t('Training set') : t('All rows'), rocs, [
          t('The models were fitted to these rows, which favours the larger.'),
          ...(tests.length > 0
            ? [t('For nested models this test is too cautious, and the test of the added terms is the better.')]
            : []),
        ]),
        ...(validationRocs ? rocComparisonBlocks('unseen', t('Validation set'), validationRocs, []) : []),
      ],
    },
  ]);
}
