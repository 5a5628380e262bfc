import { t } from '@vscode/l10n';
import type { Estimate } from '../../model/inference/wald';
import { fullName } from '../../model/parameter-names';
import { validTest } from '../../model/study-design';
import { type Block, chartBlock, type Series, tableBlock } from '../../report/report';
import type { ModelSpec } from '../../spec/model';
import { formatFixed, formatNumber, formatP, formatValue } from '../../text/format';
import { interval, listed } from '../../text/phrases';
import type { Curves, FitResult } from './result';

/** A profile p-value does not come from z, so `hasZ` is false beside one. */
export const estimateHeadings = (first: string, hasZ = true): string[] => [
  first,
  t('Std. error'),
  ...(hasZ ? [t('z')] : []),
  t('p'),
  t('95% CI'),
];

export function estimateCells({ estimate, se, z, p, ciLow, ciHigh }: Estimate, hasZ = true): string[] {
  return [
    formatNumber(estimate),
    formatNumber(se),
    ...(hasZ ? [formatFixed(z, 2)] : []),
    formatP(p),
    interval(ciLow, ciHigh, (limit) => formatNumber(limit, 3)),
  ];
}

function describeTermTests(options: ModelSpec): string {
  if (validTest(options) === 'wald')
    return t(
      'On the robust or cluster errors of the coefficients. A term within an interaction is tested where the others are at their reference level or 0.',
    );
  return options.method === 'firth'
    ? t('Type II tests on the penalised likelihood.')
    : t('Type II: each term is tested in the model without the interactions that contain it.');
}

export function testTables({ termTests, vif, marginalEffects, curves, options }: FitResult): Block[] {
  const blocks: Block[] = [];
  if (termTests) {
    blocks.push(
      tableBlock(
        'term-tests',
        validTest(options) === 'wald' ? t('Wald test of each term') : t('Likelihood-ratio test of each term'),
        [t('Term'), t('Chi-square'), t('df'), t('p')],
        termTests.map(({ term, chiSquare, df, p }) => [term, formatFixed(chiSquare, 3), String(df), formatP(p)]),
        { notes: [describeTermTests(options)] },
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
              'The mean change in probability for one unit of a number, from the reference to a level, or from 0 or false to 1 or true. Wald intervals and p-values by the delta method.',
            ),
          ],
        },
      ),
    );
  }
  return curves ? [...blocks, curveTable(curves)] : blocks;
}

const curveNotes = (held: readonly string[]): string[] => [
  t('With 95% Wald intervals.'),
  ...(held.length > 0 ? [t('Held at their mean or commonest level: {0}.', listed(held))] : []),
];

/** Every level, or a few points along a number, for the outputs that have no charts. */
function curveTable({ predictor, levels, x, lines, held }: Curves): Block {
  const three = (value: number): string => formatFixed(value, 3);
  const shown = x.map((_, at) => at).filter((at) => levels ?? at % 7 === 0);
  const cell = ({ probability, ciLow, ciHigh }: Curves['lines'][number], at: number): string =>
    Number.isNaN(ciLow[at])
      ? three(probability[at])
      : `${three(probability[at])} (${interval(ciLow[at], ciHigh[at], three)})`;
  return tableBlock(
    'curve-points',
    t('Predicted probability by {0}', predictor),
    [predictor, ...lines.map(({ label }) => label)],
    shown.map((at) => [levels?.[at] ?? formatValue(x[at], 4), ...lines.map((line) => cell(line, at))]),
    { notes: curveNotes(held) },
  );
}

export function curveChart({ predictor, levels, x, lines, held }: Curves): Block {
  const notes = curveNotes(held);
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
