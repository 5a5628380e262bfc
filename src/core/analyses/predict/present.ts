import { t } from '@vscode/l10n';
import { labelOfTerm } from '../../model/coding/term-labels';
import { summary } from '../../report/notice';
import { chartBlock, noticeSection, reportOf, tableBlock, type Block, type Report } from '../../report/report';
import { columnLabel, levelEquation, levelLabels } from '../../table/labels';
import { formatFixed, formatPercent } from '../../text/format';
import { interval, sentences } from '../../text/phrases';
import { fittedSigmoidChart } from '../sigmoid/present';
import type { CaseResult } from './compute';

function contributionBlocks({ labels, outcome: { name: outcome, family, classes }, ...result }: CaseResult): Block[] {
  const contributions = result.contributions.map((own) => ({ ...own, term: labelOfTerm(labels, own.term) }));
  const names = family === 'multinomial' ? levelLabels(labels, outcome, classes.slice(1)) : [t('Contribution')];
  const totals = names.map((_, m) => contributions.reduce((total, { amounts }) => total + amounts[m], 0));
  const rows = [...contributions, { term: t('Total'), amounts: totals }].map(({ term, amounts }) => [
    term,
    ...amounts.map((amount) => formatFixed(amount, 4)),
  ]);
  const series = names.map((name, m) => ({
    name,
    mark: 'bars' as const,
    x: contributions.map(({ amounts }) => amounts[m]),
    y: contributions.map((_, at) => at),
  }));
  return [
    chartBlock(
      'contribution-bars',
      t('What each term adds to z'),
      { title: t('Log odds') },
      { title: t('Term'), categories: contributions.map(({ term }) => term) },
      series,
    ),
    tableBlock('contributions', t('Contributions'), [t('Term'), ...names], rows, {
      notes: [t('Each coefficient times its coded value. A reference level adds 0.')],
    }),
  ];
}

export function presentCase(result: CaseResult): Report {
  const { outcome, prediction, threshold, notices } = result;
  if (!prediction) return reportOf(t('Prediction'), [noticeSection('notices', notices)]);
  const { eta, classes, predicted, score } = prediction;
  const labels = outcome.classes.map((name) => levelEquation(result.labels, outcome.name, name));
  const isBinary = outcome.family === 'binary';
  const shown = isBinary ? 1 : predicted;
  const sentence = t(
    'The probability of {0} is {1}, so the prediction is {2}.',
    labels[shown],
    formatPercent(classes[shown].probability),
    labels[predicted],
  );
  const table = tableBlock(
    'probabilities',
    t('Probability'),
    [t('Outcome'), t('Probability'), t('95% CI')],
    classes.map(({ probability, ciLow, ciHigh }, k) => [
      labels[k],
      formatFixed(probability, 4),
      interval(ciLow, ciHigh, (limit) => formatFixed(limit, 4)),
    ]),
  );
  const chart = isBinary
    ? fittedSigmoidChart([], labels, threshold, [
        { name: t('This case'), mark: 'points', colour: 1, x: eta, y: [classes[1].probability] },
      ])
    : chartBlock(
        'class-bars',
        t('Probability'),
        {
          title: columnLabel(result.labels, outcome.name),
          categories: levelLabels(result.labels, outcome.name, outcome.classes),
        },
        { title: t('Probability'), min: 0, max: 1 },
        [
          {
            name: t('This case'),
            mark: 'bars',
            x: classes.map((_, k) => k),
            y: classes.map(({ probability }) => probability),
          },
        ],
      );
  const [bars, contributions] = contributionBlocks(result);
  return reportOf(t('Prediction'), [
    noticeSection('notices', [
      summary(
        'prediction',
        score !== undefined
          ? sentences(t('The score is {0}.', score), sentence)
          : isBinary
            ? `z = ${formatFixed(eta[0], 4)}. ${sentence}`
            : sentence,
      ),
      ...notices,
    ]),
    { id: 'case', blocks: [chart, bars, table, contributions] },
  ]);
}
