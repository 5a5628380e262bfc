import { t } from '@vscode/l10n';
import { outlineBlock, type OutlineRow, type TableBlock } from '../../report/report';
import type { Summary } from '../../spec/analysis';
import { labelEntry, levelLabel, measureLabel, type Labels } from '../../table/labels';
import { truthOf } from '../../table/spellings';
import { ABSENT, formatCount, formatFixed, formatP, formatPercent } from '../../text/format';
import { interval, sentences } from '../../text/phrases';
import type { Baseline, Characteristic, GroupComparison } from './baseline';

export interface BaselineLook {
  id: string;
  title: string;
  /** The name of each group. */
  groups: string[];
  labels: Labels;
  summary: Summary | null;
  notes: string[];
}

type Numbers = Extract<Characteristic, { kind: 'number' }>;

const summaryOf = (own: Numbers, { labels, summary }: BaselineLook): Summary =>
  labelEntry(labels, own.name)?.summary ?? summary ?? (own.isSkewed ? 'median' : 'mean');

export const countAndShare = (count: number, total: number): string =>
  t('{0} ({1})', formatCount(count), total > 0 ? formatPercent(count / total) : ABSENT);

function numberCells(own: Numbers, look: BaselineLook): string[] {
  const isMean = summaryOf(own, look) === 'mean';
  const [{ std, q25, q75 }] = own.summaries;
  const size = Math.floor(Math.log10((isMean ? std : q75 - q25) || std || 1));
  // Two or three digits of the spread. Whole numbers have whole quartiles, near enough.
  const usual = !isMean && own.isWhole ? 0 : Math.min(10, Math.max(size < 2 ? 1 : 0, 1 - size));
  const fixed = (value: number): string => formatFixed(value, labelEntry(look.labels, own.name)?.decimals ?? usual);
  return own.summaries.map((group) =>
    isMean
      ? t('{0} ({1})', fixed(group.mean), fixed(group.std))
      : t('{0} ({1})', fixed(group.median), interval(group.q25, group.q75, fixed)),
  );
}

/** The test that goes with how a column is shown, and its name. */
function testOf(
  own: Characteristic,
  { welch, rank, chiSquare, fisher }: GroupComparison,
  look: BaselineLook,
  isSurvey?: boolean,
): [number, string] | undefined {
  if (isSurvey) {
    if (own.kind === 'category') return chiSquare && [chiSquare.p, t('Rao-Scott test')];
    return summaryOf(own, look) === 'mean'
      ? welch && [welch.p, t('Design-based test of means')]
      : rank && [rank.p, t('Design-based rank test')];
  }
  const isPair = look.groups.length === 2;
  if (own.kind === 'category') {
    if (fisher && !Number.isNaN(fisher.p)) return [fisher.p, t("Fisher's exact test")];
    return chiSquare && [chiSquare.p, t("Pearson's chi-square test")];
  }
  if (summaryOf(own, look) === 'mean')
    return welch && [welch.p, isPair ? t("Welch's t-test") : t("Welch's analysis of variance")];
  return rank && [rank.p, isPair ? t('Wilcoxon rank-sum test') : t('Kruskal-Wallis test')];
}

const MARKS = 'ᵃᵇᶜᵈᵉᶠ';

export function baselineTable(
  { totals, characteristics, comparisons, isSurvey }: Baseline,
  look: BaselineLook,
): TableBlock {
  const { labels, groups } = look;
  const compared = characteristics.map((own) => comparisons.find(({ name }) => name === own.name));
  const tests = characteristics.map((own, at) => compared[at] && testOf(own, compared[at], look, isSurvey));
  const testNames = [...new Set(tests.flatMap((test) => test?.[1] ?? []))];
  const blank = totals.map(() => '');
  const rows = characteristics.flatMap((own, at): OutlineRow[] => {
    const { name, missing } = own;
    const test = tests[at];
    const last = [
      ...(testNames.length > 0
        ? [test && !Number.isNaN(test[0]) ? formatP(test[0]) + MARKS[testNames.indexOf(test[1])] : ABSENT]
        : []),
      ...(groups.length > 1 ? [formatFixed(compared[at]?.smd, 2)] : []),
    ];
    const label = measureLabel({ ...labels, scales: [] }, name);
    const gaps = missing[0] > 0 ? [{ cells: [t('Missing'), ...missing.map(formatCount)], isIndented: true }] : [];
    if (own.kind === 'number') {
      const how = summaryOf(own, look) === 'mean' ? t('{0}, mean (SD)', label) : t('{0}, median (IQR)', label);
      return [{ cells: [how, ...numberCells(own, look), ...last] }, ...gaps];
    }
    const shares = ({ counts, shares: weighted }: (typeof own.levels)[number]): string[] =>
      counts.map((count, k) =>
        weighted
          ? t('{0} ({1})', formatCount(count), formatPercent(weighted[k]))
          : countAndShare(count, totals[k] - missing[k]),
      );
    const names = own.levels.map(({ level }) => levelLabel(labels, name, level));
    // Of no and yes, the second says it all.
    const yes =
      names.length === 2 && names.some((level) => truthOf(level) === 0)
        ? names.findIndex((level) => truthOf(level) === 1)
        : -1;
    if (yes !== -1) return [{ cells: [t('{0}, n (%)', label), ...shares(own.levels[yes]), ...last] }, ...gaps];
    return [
      { cells: [t('{0}, n (%)', label), ...blank, ...last] },
      ...own.levels.map((level, k) => ({ cells: [names[k], ...shares(level)], isIndented: true })),
      ...gaps,
    ];
  });
  const shown = new Set(characteristics.map((own) => own.kind === 'number' && summaryOf(own, look)));
  const notes = [
    ...look.notes,
    isSurvey && t('Counts are unweighted. Percentages, means and quantiles are weighted.'),
    characteristics.some((own) => own.kind === 'category' && own.missing[0] > 0) &&
      t('Percentages are of those with a known value.'),
    shown.has('median') && t('IQR, interquartile range.'),
    shown.has('mean') && t('SD, standard deviation.'),
    groups.length === 2 && t('SMD, standardised mean difference.'),
    groups.length > 2 && t('SMD, standardised mean difference, averaged over the pairs of groups.'),
    ...testNames.map((name, at) => MARKS[at] + t('{0}.', name)),
  ];
  const headings = [
    t('Characteristic'),
    ...[t('Overall'), ...groups].map((name, at) => t('{0} ({1})', name, `n = ${formatCount(totals[at])}`)),
    ...(testNames.length > 0 ? [t('p')] : []),
    ...(groups.length > 1 ? [t('SMD')] : []),
  ];
  return outlineBlock(look.id, look.title, headings, rows, [sentences(...notes)]);
}
