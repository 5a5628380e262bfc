import { t } from '@vscode/l10n';
import { withoutRoundingError } from '../../../cells/interpret-numbers';
import { logit, sigmoid } from '../../../math/sigmoid';
import { sum } from '../../../math/vectors';
import { labelOfTerm, plainLabel } from '../../../model/coding/term-labels';
import { nomogramOf, type Mark, type Nomogram, type PointScale } from '../../../model/nomogram';
import { rescaling } from '../../../prepare/derivations';
import type { Recoding } from '../../../prepare/recode';
import { attempt } from '../../../report/notice';
import { chartBlock, outlineOf, type Block, type OutlineRow, type Rulers } from '../../../report/report';
import { weighingsIn } from '../../../spec/steps';
import { roundWidth } from '../../../stats/summary';
import { levelEquation, levelLabel, outcomeLabel } from '../../../table/labels';
import { formatFixed, formatValue } from '../../../text/format';
import { interval, listed, sentences } from '../../../text/phrases';
import { predictCase } from '../../predict/compute';
import type { FitBasis } from '../estimates';
import { emptyCellsOf } from '../fitted';
import { inView, type Result } from './result';

type Ruler = Rulers['rulers'][number];

const PROBABILITIES = [
  0.5, 0.1, 0.9, 0.01, 0.99, 0.3, 0.7, 0.05, 0.95, 0.001, 0.999, 0.2, 0.8, 0.4, 0.6, 0.02, 0.98, 0.005, 0.0001,
];

/** To two digits of itself, or of what it lacks of 1. The ends of the scale are rounded inwards. */
function roundedRisk(p: number, round: (value: number) => number): number {
  const scale = 10 ** Math.min(5, 1 - Math.floor(Math.log10(Math.min(p, 1 - p))));
  return round(p * scale) / scale;
}

function evenRuler(label: string, most: number, step: number, marked?: number): Ruler {
  const ticks = Array.from({ length: Math.round((2 * most) / step) + 1 }, (_, at) => ({
    place: (at * step) / 2 / most,
    label: at % 2 === 0 ? formatValue((at * step) / 2) : '',
    rank: 0,
  }));
  return { label, ticks, marked: marked === undefined ? undefined : marked / most };
}

/** Rounder numbers have fewer digits that matter. */
const roundness = (value: number): number => {
  const digits = Math.abs(value)
    .toExponential()
    .replace(/e.*|\./g, '');
  return value === 0 ? 0 : 2 * digits.length - Number(/[15]$/.test(digits));
};

function scaleName({ labels, steps }: FitBasis, { predictor, where, marks }: PointScale, isStretch: boolean): string {
  const name = steps.some((step) => step.kind === 'rescale' && step.column === predictor)
    ? plainLabel(labels, predictor)
    : labelOfTerm(labels, predictor);
  const span = isStretch ? [interval(Number(marks[0].value), Number(marks[marks.length - 1].value), formatValue)] : [];
  return listed([name, ...span, ...where.map(({ column, value }) => levelEquation(labels, column, value))], Infinity);
}

function nomogramChart(nomogram: Nomogram, basis: FitBasis): Block {
  const { scales, intercept, perPoint, mostPoints } = nomogram;
  const { labels, steps } = basis;
  const keyOf = ({ predictor, where }: PointScale): string => JSON.stringify([predictor, where]);
  const named = scales.map((scale) => {
    // A column that was rescaled for its odds ratio is read in its own units.
    const per = rescaling(
      steps.filter((step): step is Recoding => step.kind === 'rescale' && step.column === scale.predictor),
    );
    const marks = scale.marks.map(({ value, points }) => ({
      value: typeof value === 'number' ? withoutRoundingError(value * per) : value,
      points,
    }));
    return {
      ...scale,
      marks,
      label: scaleName(basis, { ...scale, marks }, scales.filter((other) => keyOf(other) === keyOf(scale)).length > 1),
    };
  });
  const textOf = ({ predictor }: PointScale, value: Mark['value']): string =>
    typeof value === 'number' ? formatValue(value) : levelLabel(labels, predictor, value);
  const ofCase = scales.flatMap((scale) => scale.ofCase ?? []);
  const total = ofCase.length > 0 ? sum(ofCase) : undefined;
  const step = roundWidth(mostPoints / 12);
  const most = Math.ceil(mostPoints / step - 1e-9) * step;
  const ends = [
    roundedRisk(sigmoid(intercept), Math.ceil),
    roundedRisk(sigmoid(intercept + perPoint * most), Math.floor),
  ];
  const risks = [...new Set([...PROBABILITIES, ...ends])]
    .map((p, order) => ({ p, order, points: (logit(p) - intercept) / perPoint }))
    .filter(({ points }) => points >= 0 && points <= most);
  const riskName = t('Probability of {0}', outcomeLabel(basis));
  const rulers: Ruler[] = [
    evenRuler(t('Points'), 100, 10),
    ...named.map((scale) => ({
      label: scale.label,
      ticks: scale.marks.map(({ value, points }, at, { length }) => ({
        place: points / 100,
        label: textOf(scale, value),
        rank: typeof value === 'string' ? undefined : at === 0 || at === length - 1 ? -1 : roundness(value),
      })),
      marked: scale.ofCase === undefined ? undefined : scale.ofCase / 100,
    })),
    evenRuler(t('Total points'), most, step, total),
    {
      label: riskName,
      ticks: risks.map(({ p, order, points }) => ({ place: points / most, label: String(p), rank: order })),
      marked: total === undefined ? undefined : total / most,
    },
  ];
  const row = (label: string, points: number): OutlineRow => ({
    cells: [label, formatFixed(points, 1)],
    isIndented: true,
  });
  const outline = [
    ...named.flatMap((scale) => [
      { cells: [scale.label] },
      ...scale.marks.map(({ value, points }) => row(textOf(scale, value), points)),
    ]),
    { cells: [riskName] },
    ...risks.toSorted((a, b) => a.p - b.p).map(({ p, points }) => row(String(p), points)),
  ];
  const notes = sentences(
    t("Read each predictor's points off the top scale, add them, and read the probability below their total."),
    scales.length > new Set(scales.map(({ predictor }) => predictor)).size &&
      t('Where a predictor has several scales, use only the one that applies.'),
    basis.randomIntercept && t('The probability is that of a group whose random intercept is 0.'),
    total !== undefined &&
      t(
        'The marked case has {0} points, and a probability of {1}.',
        formatFixed(total, 1),
        formatFixed(sigmoid(intercept + perPoint * total), 3),
      ),
  );
  return chartBlock(
    'nomogram',
    t('Nomogram for {0}', outcomeLabel(basis)),
    { title: t('Points') },
    { title: t('Predictor') },
    [],
    {
      diagram: { kind: 'rulers', rulers, numbers: { columns: [t('Value'), t('Points')], ...outlineOf(2, outline) } },
      notes: [notes],
    },
  );
}

export const nomogramResult: Result<{ nomogram?: Nomogram }> = {
  views: inView('points'),
  optional: 'nomogram',
  async compute({ context, fit, inference, notify }) {
    const { setup } = fit;
    // A model of weights of evidence has its points in the scorecard.
    if (weighingsIn(setup.prepared.steps).length > 0) return {};
    if (fit.separation || !fit.converged) return undefined;
    const typed = context.typedCase && (await predictCase(context, setup.spec, context.typedCase));
    typed?.notices.forEach(notify);
    const cells = await emptyCellsOf(context, fit);
    const { value: nomogram, problem } = attempt(() =>
      nomogramOf(setup, inference.equation.estimates, cells, typed?.row),
    );
    if (problem) notify({ ...problem, severity: 'info' });
    return { nomogram };
  },
  present: (result) => (result.nomogram ? [{ id: 'nomogram', blocks: [nomogramChart(result.nomogram, result)] }] : []),
  describe: ({ nomogram }) => (nomogram ? [t('The model is presented as a nomogram.')] : []),
};
