import { t } from '@vscode/l10n';
import { parameterLabel } from '../../../model/coding/term-labels';
import { fullName } from '../../../model/parameter-names';
import { limitsFigure, type Cell } from '../../../report/figures';
import { tableBlock, type Block } from '../../../report/report';
import { whyNot } from '../../../settings/compatibility';
import { columnLabel, labelEntry } from '../../../table/labels';
import { formatNumber, formatValue } from '../../../text/format';
import { sentences } from '../../../text/phrases';
import { describeRowsUsed } from '../../rows-used';
import { estimateCells, estimateHeadings } from '../estimate-cells';
import type { Coefficient, FitBasis } from '../estimates';
import { describeCoding, describeGrouping, describeInference } from '../methods-text';
import { drawing } from './result';

export function rescalingNotes({ steps, labels }: FitBasis): string[] {
  return steps.flatMap((step) =>
    step.kind === 'rescale' && !labelEntry(labels, step.column)?.unit
      ? [t('{0} is measured per {1}.', columnLabel(labels, step.column), formatValue(step.per))]
      : [],
  );
}

function coefficientTables(result: FitBasis): Block[] {
  const { coefficients, thresholds, infiniteTerms, options, status } = result;
  const hasErrors = status !== 'not-converged' && !whyNot(options, 'standardErrors');
  const hasZ = result.interval === 'wald';
  const row = (coefficient: Coefficient, withRatio: boolean): Cell[] => {
    const { estimate, oddsRatio, oddsRatioLow, oddsRatioHigh } = coefficient;
    const cells = hasErrors ? estimateCells(coefficient, hasZ) : [formatNumber(estimate, 6)];
    if (infiniteTerms.includes(fullName(coefficient))) cells[0] = t('not finite');
    return [
      parameterLabel(result, coefficient),
      ...cells,
      ...(withRatio
        ? [
            { kind: 'ratio', value: oddsRatio } as const,
            ...(hasErrors ? [limitsFigure('ratio', oddsRatioLow, oddsRatioHigh)] : []),
          ]
        : []),
    ];
  };
  const headings = [t('Term'), ...(hasErrors ? estimateHeadings(t('Estimate'), coefficients, hasZ) : [t('Estimate')])];
  const notes = [
    sentences(
      describeCoding(result),
      describeGrouping(result),
      ...rescalingNotes(result),
      describeInference(result),
      describeRowsUsed(result),
    ),
  ];
  return [
    tableBlock(
      'coefficients',
      t('Coefficients'),
      [...headings, t('Odds ratio'), ...(hasErrors ? [t('95% CI')] : [])],
      coefficients.map((coefficient) => row(coefficient, true)),
      { notes },
    ),
    ...(thresholds
      ? [
          tableBlock(
            'thresholds',
            t('Thresholds'),
            headings,
            thresholds.map((threshold) => row(threshold, false)),
          ),
        ]
      : []),
  ];
}

export const coefficientsResult = drawing('summary', (basis) => [
  { id: 'coefficients', blocks: coefficientTables(basis) },
]);
