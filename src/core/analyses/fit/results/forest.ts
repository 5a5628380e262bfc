import { t } from '@vscode/l10n';
import { plainLabel } from '../../../model/coding/term-labels';
import type { Estimate } from '../../../model/inference/wald';
import { chartBlock, outlineOf, type Block, type Series } from '../../../report/report';
import { outcomeLabel } from '../../../table/labels';
import { inProse, sentences } from '../../../text/phrases';
import { effectCells, effectRows, type EffectRow } from '../effect-rows';
import { drawing } from './result';
import { countsHeading, totalCounts } from './tables';

const MOST_ROWS = 60;

/** The axis holds every estimate within reason, and the intervals unless they would crowd the rest into a corner. */
function logRange(estimates: readonly Estimate[]): [number, number] {
  const centres = [0, ...estimates.map(({ estimate }) => Math.max(-5, Math.min(5, estimate)))];
  const low = Math.min(...centres);
  const high = Math.max(...centres);
  const halves = estimates
    .map(({ ciLow, ciHigh }) => (ciHigh - ciLow) / 2)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const reach = Math.max(Math.min(2.5, 1.5 * (halves[halves.length >> 1] ?? 0)), (high - low) / 3, 1e-6);
  const from = Math.max(low - reach, Math.min(low, ...estimates.map(({ ciLow }) => ciLow || low)));
  const to = Math.min(high + reach, Math.max(high, ...estimates.map(({ ciHigh }) => ciHigh || high)));
  const margin = 0.04 * (to - from || 1);
  return [Math.exp(from - margin), Math.exp(to + margin)];
}

/** The last column holds each row's p-value, unless `pOf` gives something else. */
export function forestPlot(
  id: string,
  title: string,
  headings: [label: string, counts: string, ratio: string, p: string],
  all: readonly EffectRow[],
  notes: string[],
  pOf = (row: EffectRow): string => effectCells(row)[1],
): Block[] {
  const rows = all.slice(0, MOST_ROWS);
  const marks = rows.flatMap(({ estimate }, y) =>
    estimate && Number.isFinite(estimate.estimate) ? { y, ...estimate } : [],
  );
  if (marks.length === 0) return [];
  const [min, max] = logRange(marks);
  const intervals: Series = {
    name: t('Odds ratio'),
    mark: 'interval',
    x: marks.map(({ estimate }) => Math.exp(estimate)),
    y: marks.map(({ y }) => y),
    low: marks.map(({ ciLow }) => Math.exp(ciLow)),
    // JSON has no infinity.
    high: marks.map(({ ciHigh }) => Math.min(Number.MAX_VALUE, Math.exp(ciHigh))),
  };
  const outline = rows.map((row) => ({
    cells: [row.label, row.counts ?? '', effectCells(row)[0], pOf(row)],
    isIndented: row.isIndented,
  }));
  const isCut = marks.some(({ ciLow, ciHigh }) => Math.exp(ciLow) < min || Math.exp(ciHigh) > max);
  const note = sentences(
    t('Squares are odds ratios and lines their 95% confidence intervals, on a logarithmic scale.'),
    isCut && t('An arrow marks an interval that runs past the axis.'),
    all.length > rows.length && t('The first {0} rows.', rows.length),
    ...notes,
  );
  return [
    chartBlock(
      id,
      title,
      { title: t('Odds ratio'), scale: 'log', min, max },
      { title: headings[0], categories: rows.map(({ label }) => label) },
      [intervals],
      {
        diagram: { kind: 'forest', before: 2, table: { columns: headings, ...outlineOf(headings.length, outline) } },
        notes: [note],
      },
    ),
  ];
}

export const forestResult = drawing('effects', (basis) => {
  const { oddsRatios, labels } = basis;
  if (basis.coefficients.every(({ se }) => Number.isNaN(se))) return [];
  const curves = [
    ...new Set(oddsRatios.filter(({ shape }) => shape === 'curve').map(({ name }) => plainLabel(labels, name))),
  ];
  const rows = effectRows(
    oddsRatios.filter(({ shape }) => shape !== 'curve'),
    { ...basis, total: totalCounts(basis) },
  ).filter(({ isCrude }) => !isCrude);
  const blocks = forestPlot(
    'forest',
    new Set(oddsRatios.map(({ name }) => name)).size > 1
      ? t('Adjusted odds ratios for {0}', outcomeLabel(basis))
      : t('Odds ratios for {0}', outcomeLabel(basis)),
    [t('Predictor'), countsHeading(basis), t('OR (95% CI)'), t('p')],
    rows,
    curves.length > 0 ? [t('The model also holds a curve for {0}.', inProse(curves))] : [],
  );
  return [{ id: 'forest', blocks }];
});
