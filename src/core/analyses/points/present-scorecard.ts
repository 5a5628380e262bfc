import { t } from '@vscode/l10n';
import { sum } from '../../math/vectors';
import { informationValue } from '../../model/scorecard/learn-bins';
import { rateOf, sizeOf, type Tally } from '../../model/scorecard/monotone-bins';
import type { Scorecard, ScoreSummary } from '../../model/scorecard/points';
import { binLevels } from '../../prepare/recode';
import { chartBlock, outlineBlock, tableBlock, type Block, type OutlineRow, type Series } from '../../report/report';
import { cutsOf, type Bin } from '../../spec/bins';
import type { ModelSpec } from '../../spec/model';
import { columnLabel, levelLabel, levelLabels, measureLabel, type Labels } from '../../table/labels';
import { formatCount, formatFixed, formatMeasure, formatPercent, formatValue } from '../../text/format';
import { interval, listed, sentences } from '../../text/phrases';
import { countAndShare } from '../baseline/present';

export function binName(labels: Labels, column: string, bins: readonly Bin[], at: number): string {
  const bin = bins[at];
  const cuts = cutsOf(bins);
  if (bin.kind === 'range') return cuts.length === 0 ? t('Any value') : binLevels(cuts, false)[at];
  if (bin.kind === 'missing') return t('Missing');
  return bin.kind === 'code'
    ? t('Code {0}', levelLabel(labels, column, String(bin.value)))
    : listed(levelLabels(labels, column, bin.levels), 20);
}

export interface Binned {
  column: string;
  bins: Bin[];
}

/** Each bin's share of the rows as a bar, and its event rate. */
export function binsChart(labels: Labels, { column, bins }: Binned): Block {
  const total = sum(bins.map(sizeOf));
  const x = [...bins.keys()];
  return chartBlock(
    `bins:${column}`,
    t('Bins of {0} (IV {1})', columnLabel(labels, column), formatMeasure(informationValue(bins))),
    { title: measureLabel(labels, column), categories: x.map((at) => binName(labels, column, bins, at)) },
    { title: t('Share'), min: 0, scale: 'percent' },
    [
      { name: t('Event rate'), mark: 'points', colour: 1, x, y: bins.map(rateOf) },
      { name: t('Share of rows'), mark: 'bars', colour: 0, x, y: bins.map((bin) => sizeOf(bin) / total) },
    ],
  );
}

export function informationTable(
  labels: Labels,
  values: readonly { name: string; iv: number; bins: number; isInModel: boolean }[],
): Block {
  const strength = (iv: number): string =>
    iv < 0.02 ? t('Negligible') : iv < 0.1 ? t('Weak') : iv < 0.3 ? t('Medium') : t('Strong');
  return tableBlock(
    'information-values',
    t('Information values of the candidates'),
    [t('Predictor'), t('Bins'), t('IV'), t('Strength'), t('In the model')],
    values
      .toSorted((a, b) => b.iv - a.iv)
      .map(({ name, iv, bins, isInModel }) => [
        columnLabel(labels, name),
        String(bins),
        formatMeasure(iv),
        strength(iv),
        isInModel ? t('Yes') : t('No'),
      ]),
    {
      notes: [
        t('IV, information value. By convention, 0.02, 0.1 and 0.3 mark a weak, a medium and a strong predictor.'),
      ],
    },
  );
}

export const describeScale = ({ baseScore, baseOdds, pdo }: ModelSpec['scorecard']): string =>
  t(
    'A score of {0} means odds of {1} to 1 against the event, and every {2} points double those odds.',
    formatValue(baseScore),
    formatValue(baseOdds),
    formatValue(pdo),
  );

export function cardTable(
  labels: Labels,
  { basePoints, characteristics }: Scorecard,
  scale: ModelSpec['scorecard'],
): Block {
  const rows = characteristics.flatMap(({ column, bins }): OutlineRow[] => [
    { cells: [measureLabel(labels, column)] },
    ...bins.map((bin, at) => ({
      cells: [
        binName(labels, column, bins, at),
        formatCount(sizeOf(bin)),
        formatCount(bin.events),
        formatPercent(rateOf(bin)),
        formatMeasure(bin.woe),
        formatFixed(bin.points, 0),
      ],
      isIndented: true,
    })),
  ]);
  const hasEmptyCell = characteristics.some(({ bins }) =>
    bins.some(({ events, others }) => events === 0 || others === 0),
  );
  return outlineBlock(
    'card',
    t('Scorecard'),
    [t('Characteristic'), t('N'), t('Events'), t('Event rate'), t('WoE'), t('Points')],
    [{ cells: [t('Base points'), '', '', '', '', formatFixed(basePoints, 0)] }, ...rows],
    [
      sentences(
        t("A score is the base points plus those of the row's bin in each characteristic."),
        describeScale(scale),
        t('WoE, weight of evidence: log(share of the events / share of the others).'),
        hasEmptyCell &&
          t(
            'A bin with no events, or nothing else, has 0.5 added to both counts. A bin with no rows has a weight of 0.',
          ),
      ),
    ],
  );
}

export function bandsTable(id: string, label: string, { width, bands, gini, ks, stability }: ScoreSummary): Block {
  const events = sum(bands.map((band) => band.events));
  const others = sum(bands.map((band) => band.others));
  const below = { events: 0, others: 0 };
  const rows = bands.map((band) => [
    width === 1 ? String(band.from) : interval(band.from, band.from + width - 1, String),
    countAndShare(sizeOf(band), events + others),
    formatCount(band.events),
    formatPercent(rateOf(band)),
    formatPercent((below.events += band.events) / events),
    formatPercent((below.others += band.others) / others),
  ]);
  return tableBlock(
    `bands-${id}`,
    t('Score bands: {0}', label),
    [t('Score'), t('N'), t('Events'), t('Event rate'), t('Events so far'), t('Others so far')],
    rows,
    {
      notes: [
        sentences(
          t('On these scores, Gini is {0} and KS is {1}.', formatMeasure(gini), formatMeasure(ks)),
          stability !== undefined &&
            t('Against the training set, their population stability index is {0}.', formatMeasure(stability)),
        ),
      ],
    },
  );
}

export function scoresChart(label: string, { width, bands }: ScoreSummary): Block {
  const x = bands.map(({ from }) => from + (width - 1) / 2);
  const shares = (name: string, key: keyof Tally): Series => ({
    name,
    mark: 'bars',
    x,
    y: bands.map((band) => band[key] / sum(bands.map((own) => own[key]))),
  });
  return chartBlock(
    'score-distribution',
    t('Distribution of scores: {0}', label),
    { title: t('Score') },
    { title: t('Share'), min: 0, scale: 'percent' },
    [shares(t('Events'), 'events'), shares(t('Others'), 'others')],
  );
}
