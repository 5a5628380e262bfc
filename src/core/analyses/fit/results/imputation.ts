import { t } from '@vscode/l10n';
import { scaled, sum, unitVector } from '../../../math/vectors';
import { parameterLabel } from '../../../model/coding/term-labels';
import { classTotals } from '../../../model/design/design';
import type { Gap } from '../../../model/imputation/impute';
import { estimated, type Estimated } from '../../../model/inference/infer';
import { missingInformation } from '../../../model/inference/missing-information';
import { NO_ESTIMATE, type Estimate } from '../../../model/inference/wald';
import { parameterNames } from '../../../model/parameter-names';
import { withRows } from '../../../model/setup';
import type { Job } from '../../../parallel/job';
import { ratioFigure } from '../../../report/figures';
import { attemptAsync } from '../../../report/notice';
import { chartBlock, tableBlock, type Block } from '../../../report/report';
import { quantiles, valuesAt } from '../../../stats/quantiles';
import { roundWidth } from '../../../stats/summary';
import { columnLabel, levelLabels, measureLabel, type Labels } from '../../../table/labels';
import { asCategory } from '../../../table/levels';
import { asNumbers, isMissingAt, rowsWhere } from '../../../table/table';
import { formatCount, formatFixed, formatP } from '../../../text/format';
import { listed, sentences } from '../../../text/phrases';
import { countAndShare } from '../../baseline/present';
import { inView, type Result } from './result';

interface Spread {
  column: string;
  /** The levels, or the middles of some ranges, with the shares of the observed and the imputed values in each. */
  places: (string | number)[];
  observed: number[];
  imputed: number[];
}

interface Imputation {
  patterns: { missing: string[]; rows: number }[];
  spreads: Spread[];
  completeRows: number;
  terms: { term: string; outcome?: string; missingInformation: number; pooled: Estimate; completeCases: Estimate }[];
}

const MOST_PATTERNS = 15;

function patternsOf(
  gaps: readonly Gap[],
  rows: Int32Array,
): { patterns: Imputation['patterns']; incomplete: Set<number> } {
  const lacked = new Map<number, string[]>();
  for (const gap of gaps) for (const row of gap.rows) lacked.set(row, [...(lacked.get(row) ?? []), gap.column.name]);
  const patterns = new Map([['[]', { missing: [] as string[], rows: rows.length - lacked.size }]]);
  for (const missing of lacked.values())
    patterns.set(JSON.stringify(missing), { missing, rows: 1 + (patterns.get(JSON.stringify(missing))?.rows ?? 0) });
  return { patterns: [...patterns.values()].sort((a, b) => b.rows - a.rows), incomplete: new Set(lacked.keys()) };
}

function spreadOf({ column, isCategory, donors }: Gap, sample: Int32Array): Spread {
  const known = rowsWhere(sample, (row) => !isMissingAt(column, row));
  const shares = (places: Spread['places'], placeOf: (row: number) => number): Spread => {
    const tally = (lists: readonly Int32Array[]): number[] => {
      const counts = new Float64Array(places.length);
      for (const rows of lists) for (const row of rows) counts[placeOf(row)]++;
      return [...scaled(counts, 1 / sum(counts))];
    };
    return { column: column.name, places, observed: tally([known]), imputed: tally(donors) };
  };
  if (isCategory) {
    const { codes, levels } = asCategory(column);
    return shares(levels, (row) => codes[row]);
  }
  const { values } = asNumbers(column);
  const [low, high] = quantiles(valuesAt(values, known), [0, 1]);
  const width = roundWidth((high - low) / 20 || 1);
  const first = Math.round(low / width);
  return shares(
    Array.from({ length: Math.round(high / width) - first + 1 }, (_, at) => (first + at) * width),
    (row) => Math.round(values[row] / width) - first,
  );
}

async function imputationOf(job: Job, { fit, inference }: Estimated, gaps: readonly Gap[]): Promise<Imputation> {
  const { setup } = fit;
  const { patterns, incomplete } = patternsOf(gaps, setup.sample.rows);
  const complete = { ...withRows(setup, (row) => !incomplete.has(row)), imputed: undefined };
  const { value: alone } = await attemptAsync(async () =>
    classTotals(complete.design).includes(0) ? undefined : estimated(job, complete),
  );
  const names = parameterNames(setup.outcome, setup.columns);
  const terms = names.flatMap(({ term, outcome, column }, j) =>
    column === 0 || fit.aliased[j]
      ? []
      : {
          term,
          outcome,
          missingInformation: missingInformation(inference.equation, unitVector(names.length, j)),
          pooled: inference.estimates[j],
          completeCases: alone?.inference.covariance ? alone.inference.estimates[j] : NO_ESTIMATE,
        },
  );
  return {
    patterns,
    spreads: gaps.map((gap) => spreadOf(gap, setup.sample.rows)),
    completeRows: complete.design.rows.length,
    terms,
  };
}

function spreadChart({ column, places, observed, imputed }: Spread, labels: Labels): Block {
  const levels = places.filter((place) => typeof place === 'string');
  const x = places.map((place, at) => (typeof place === 'number' ? place : at));
  const mark = levels.length > 0 ? 'bars' : 'line';
  return chartBlock(
    `imputed:${column}`,
    t('Observed and imputed values of {0}', columnLabel(labels, column)),
    {
      title: measureLabel({ ...labels, scales: [] }, column),
      ...(levels.length > 0 && { categories: levelLabels(labels, column, levels) }),
    },
    { title: t('Share'), min: 0, scale: 'percent' },
    [
      { name: t('Observed'), mark, x, y: observed },
      { name: t('Imputed'), mark, x, y: imputed },
    ],
  );
}

export const imputationResult: Result<{ imputation?: Imputation }> = {
  views: inView('diagnostics'),
  async compute({ fit, inference, kept }) {
    const { gaps } = fit.setup;
    return gaps ? { imputation: await kept('imputation', (job) => imputationOf(job, { fit, inference }, gaps)) } : {};
  },
  present({ imputation, ...basis }) {
    if (!imputation) return [];
    const { labels, rowsUsed } = basis;
    const { patterns, spreads, completeRows, terms } = imputation;
    const beside = tableBlock(
      'complete-cases',
      t('Odds ratios with imputation and from the complete rows'),
      [t('Term'), t('Imputed, OR (95% CI)'), t('p'), t('Complete rows, OR (95% CI)'), t('p'), t('FMI')],
      terms.map((own) => [
        parameterLabel(basis, own),
        ratioFigure(own.pooled),
        formatP(own.pooled.p),
        ratioFigure(own.completeCases),
        formatP(own.completeCases.p),
        formatFixed(own.missingInformation, 2),
      ]),
      {
        notes: [
          sentences(
            t('{0} of the {1} rows are complete.', formatCount(completeRows), formatCount(rowsUsed)),
            t('FMI, fraction of missing information.'),
            t('CI, confidence interval; OR, odds ratio.'),
          ),
        ],
      },
    );
    const pattern = tableBlock(
      'patterns',
      t('Patterns of missing values'),
      [t('Missing'), t('Rows')],
      patterns
        .slice(0, MOST_PATTERNS)
        .map(({ missing, rows }) => [
          listed(missing.map((name) => columnLabel(labels, name))) || t('None'),
          countAndShare(rows, rowsUsed),
        ]),
      {
        notes:
          patterns.length > MOST_PATTERNS
            ? [t('The commonest {0} of {1} patterns.', MOST_PATTERNS, formatCount(patterns.length))]
            : [],
      },
    );
    return [
      {
        id: 'imputation',
        title: t('Multiple imputation'),
        blocks: [beside, pattern, ...spreads.map((own) => spreadChart(own, labels))],
      },
    ];
  },
};
