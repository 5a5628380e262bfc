import { t } from '@vscode/l10n';
import type { Estimate } from '../../model/inference/wald';
import { fullName } from '../../model/parameter-names';
import { type Block, chartBlock, type Series, tableBlock } from '../../report/report';
import { formatFixed, formatNumber, formatP } from '../../text/format';
import { interval, listed } from '../../text/phrases';
import type { Curves, FitResult } from './result';

export const estimateHeadings = (first: string): string[] => [first, t('Std. error'), t('z'), t('p'), t('95% CI')];

export function estimateCells({ estimate, se, z, p, ciLow, ciHigh }: Estimate): string[] {
  return [
    formatNumber(estimate),
    formatNumber(se),
    formatFixed(z, 2),
    formatP(p),
    interval(ciLow, ciHigh, (limit) => formatNumber(limit, 3)),
  ];
}

export function testTables({ termTests, vif, marginalEffects, options }: FitResult): Block[] {
  const blocks: Block[] = [];
  if (termTests) {
    const notes = [
      options.method === 'firth'
        ? t('Type II tests on the penalised likelihood.')
        : t('Type II: each term is tested in the model without the interactions that contain it.'),
    ];
    if (options.se !== 'model')
      notes.push(t('These tests use the likelihood, so they ignore robust and cluster errors.'));
    blocks.push(
      tableBlock(
        'term-tests',
        t('Likelihood-ratio test of each term'),
        [t('Term'), t('Chi-square'), t('df'), t('p')],
        termTests.map(({ term, chiSquare, df, p }) => [term, formatFixed(chiSquare, 3), String(df), formatP(p)]),
        { notes },
      ),
    );
  }
  if (vif) {
    blocks.push(
      tableBlock(
        'vif',
        t('Variance inflation'),
        [t('Term'), t('VIF'), t('df'), t('Std. error factor')],
        vif.map((row) => [
          row.term,
          formatFixed(row.vif, 2),
          String(row.df),
          formatFixed(row.vif ** (0.5 / row.df), 2),
        ]),
        {
          notes: [t('Generalised for terms of several columns. The last column, VIF^(1/2df), compares across terms.')],
        },
      ),
    );
  }
  if (marginalEffects) {
    blocks.push(
      tableBlock(
        'margins',
        t('Average marginal effects'),
        [t('Term'), ...estimateHeadings(t('Effect'))],
        marginalEffects.map((effect) => [fullName(effect), ...estimateCells(effect)]),
        {
          notes: [
            t(
              'The mean change in probability for one unit of a number, or from the reference to a level. Wald intervals and p-values by the delta method.',
            ),
          ],
        },
      ),
    );
  }
  return blocks;
}

export function curveChart({ predictor, levels, x, lines, held }: Curves): Block {
  const notes = [
    t('With 95% Wald intervals.'),
    ...(held.length > 0 ? [t('Held at their mean or commonest level: {0}.', listed(held))] : []),
  ];
  const [title, probability] = [
    t('Predicted probability by {0}', predictor),
    { title: t('Probability'), min: 0, max: 1 },
  ];
  if (levels) {
    const series = lines.map(({ label, probability: p, ciLow, ciHigh }, at): Series => ({
      name: label,
      mark: 'interval',
      x: p,
      y: x.map((y) => y + (0.5 * (at - (lines.length - 1) / 2)) / lines.length),
      low: ciLow,
      high: ciHigh,
    }));
    return chartBlock('curves', title, probability, { title: predictor, categories: levels }, series, { notes });
  }
  const series = lines.flatMap(({ label, probability: y, ciLow, ciHigh }, colour): Series[] => [
    { name: label, mark: 'line', colour, x, y },
    { name: t('95% CI'), mark: 'band', colour, x, y, low: ciLow, high: ciHigh },
  ]);
  return chartBlock('curves', title, { title: predictor, min: x[0], max: x[x.length - 1] }, probability, series, {
    notes,
  });
}
