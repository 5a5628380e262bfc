import { t } from '@vscode/l10n';
import { info, summary, type Notice } from '../../report/notice';
import { noticeSection, reportOf, withKeys, type Report, type Section } from '../../report/report';
import type { ModelView } from '../../report/views';
import { whyNot } from '../../settings/compatibility';
import { RESULT_NEEDS } from '../../settings/features';
import type { ModelSpec } from '../../spec/model';
import { classEquations, columnLabel, outcomeLabel } from '../../table/labels';
import { formatFixed, formatPercent } from '../../text/format';
import { sentences } from '../../text/phrases';
import type { Context } from '../context';
import type { Binned } from '../points/present-scorecard';
import { describeSize } from '../rows-used';
import { exportedResults, lackOf, withResults, type FitResult } from './compute';
import type { FitBasis } from './estimates';
import { describeGrouping, methodsParagraph } from './methods-text';
import type { Result } from './results/result';
import { nameOfResult, RESULTS } from './results/results';

function headline(result: FitBasis): Notice {
  const { family, rowsUsed, weightTotal, validation } = result;
  const outcome = columnLabel(result.labels, result.outcome);
  const size = describeSize(weightTotal, rowsUsed);
  const what = {
    binary: t(
      'Logistic regression of {0} on {1}.',
      result.labels.isForPrint ? outcomeLabel(result) : classEquations(result)[1],
      size,
    ),
    multinomial: t('Multinomial regression of {0} on {1}.', outcome, size),
    ordinal: t('Ordinal regression of {0} on {1}.', outcome, size),
  }[family];
  if (whyNot(result.options, 'probabilities')) return summary('fit', sentences(what, describeGrouping(result)));
  const { accuracy, baselineAccuracy, auc } = validation ?? result;
  const shares = [formatPercent(accuracy, 2), formatPercent(baselineAccuracy, 2)];
  const unit = weightTotal === rowsUsed ? t('rows') : t('cases');
  const how = validation?.bootstrap
    ? t(
        'Corrected for optimism, it classifies {0} of {2} correctly, against {1} for always guessing the commonest class.',
        ...shares,
        unit,
      )
    : validation
      ? t(
          'In validation it classifies {0} of {2} correctly, against {1} for always guessing the commonest class.',
          ...shares,
          unit,
        )
      : t(
          'It classifies {0} of these {2} correctly, against {1} for always guessing the commonest class.',
          ...shares,
          unit,
        );
  return summary(
    'fit',
    sentences(
      what,
      how,
      auc !== undefined && t('The AUC is {0}.', formatFixed(auc, 3)),
      result.randomIntercept && describeGrouping(result),
    ),
  );
}

const sectionsOf = (result: FitResult, results: readonly Result[]): Section[] =>
  results.flatMap((own) => withKeys(nameOfResult(own), own.present(result)));

const headlineSection = (result: FitResult, notices: readonly Notice[]): Section => {
  const [{ blocks }] = withKeys('words', [noticeSection('', [headline(result)])]);
  return { id: 'notices', blocks: [...blocks, ...noticeSection('', notices).blocks] };
};

/** It speaks of the results that go with it. */
function methodsSection(result: FitResult, results: readonly Result[]): Section[] {
  const paragraph = methodsParagraph(
    result,
    results.flatMap((own) => own.describe?.(result) ?? []),
  );
  return withKeys('words', [
    { ...noticeSection('methods', [summary('methods', paragraph)]), title: t('Methods'), folded: true },
  ]);
}

export const presentFit = (result: FitResult, results: readonly Result[] = exportedResults(result.spec)): Report =>
  reportOf(result.spec.name, [
    headlineSection(result, result.notices),
    ...sectionsOf(result, results),
    ...methodsSection(result, results),
  ]);

/** Says which of some results the model cannot have, once for each reason. */
function lackNotices(results: readonly Result[], spec: ModelSpec): Notice[] {
  const names = new Map<string, string[]>();
  for (const result of results) {
    const reason = lackOf(result, spec);
    if (reason && result.optional)
      names.set(reason, [...(names.get(reason) ?? []), RESULT_NEEDS[result.optional].name()]);
  }
  return [...names].map(([reason, own]) => info('not-available', t('Not available: {0}. {1}', own.join('; '), reason)));
}

export interface ModelViewAnswer {
  report: Report;
  threshold: number;
  /** For the fields that edit them. */
  bins?: Binned[];
}

/** One view of the Model page, with every result that the model can have there. */
export async function fitView(context: Context, spec: ModelSpec, view: ModelView): Promise<ModelViewAnswer> {
  const results = RESULTS.filter((result) => result.views(spec).includes(view));
  const available = results.filter((own) => !lackOf(own, spec));
  const result = await withResults(context, spec, available);
  // Summary has every notice. The other views repeat those that bear on any number.
  const notices = [
    ...result.notices.filter(
      ({ severity, code }) =>
        view === 'summary' ||
        (code === 'one-class' ? view === 'validation' : severity !== 'info') ||
        ['extras-skipped', 'not-available', 'no-points'].includes(code),
    ),
    ...lackNotices(results, spec),
  ];
  return {
    report: reportOf(spec.name, [
      view === 'summary' ? headlineSection(result, notices) : noticeSection('notices', notices),
      ...sectionsOf(result, available),
      ...(view === 'summary' ? methodsSection(result, exportedResults(spec)) : []),
    ]),
    threshold: result.threshold,
    bins: result.bins,
  };
}
