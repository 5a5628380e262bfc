import { t } from '@vscode/l10n';
import type { MarkerComparison, RocComparison } from '../../model/roc-comparison';
import { chartBlock, guide, tableBlock, type Block } from '../../report/report';
import { columnLabel, type Labels } from '../../table/labels';
import { formatCount, formatMeasure, formatP } from '../../text/format';
import { interval, sentences } from '../../text/phrases';
import { rocSeries, unitAxis } from './present-performance';

export function rocComparisonBlocks(
  id: string,
  title: string,
  { curves, aucTests }: RocComparison,
  notes: string[],
): Block[] {
  const within = (value: number, low: number, high: number): string =>
    t('{0} ({1})', formatMeasure(value), interval(low, high, formatMeasure));
  const rows = curves.map(({ name, auc, aucLow, aucHigh }, at) => {
    const test = at === 0 ? undefined : aucTests[at - 1];
    return [
      name,
      within(auc, aucLow, aucHigh),
      ...(test ? [within(test.difference, test.ciLow, test.ciHigh), formatP(test.p)] : [t('Reference'), '']),
    ];
  });
  return [
    chartBlock(`${id}-rocs`, t('ROC curves: {0}', title), unitAxis(t('1 − specificity')), unitAxis(t('Sensitivity')), [
      ...curves.map(({ name, auc, roc }) => rocSeries(name, auc, roc)),
      guide(t('Chance'), [0, 1], [0, 1]),
    ]),
    tableBlock(
      `${id}-aucs`,
      t('Comparison of AUCs: {0}', title),
      [t('Score'), t('AUC (95% CI)'), t('Difference (95% CI)'), t('p')],
      rows,
      { notes: [sentences(t("Each is compared with the first by DeLong's paired test."), ...notes)] },
    ),
  ];
}

/** A marker is named as the column, with its direction if lower values mean the event. */
export function markerBlocks(labels: Labels, title: string, markers: MarkerComparison, notes: string[]): Block[] {
  const nameOf = (name: string): string =>
    markers.reversed.includes(name) ? t('{0} (lower values)', columnLabel(labels, name)) : columnLabel(labels, name);
  const curves = markers.curves.map((curve, at) => ({ ...curve, name: at === 0 ? t('Model') : nameOf(curve.name) }));
  return rocComparisonBlocks('markers', title, { ...markers, curves }, [
    t('The cases with every value number {0}.', formatCount(markers.cases)),
    ...notes,
  ]);
}
