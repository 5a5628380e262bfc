import { t } from '@vscode/l10n';
import { variableInputs } from '../../../model/coding/columns';
import { modelDerivations, standsAlone } from '../../../model/inference/focus';
import type { Setup } from '../../../model/setup';
import { withSources } from '../../../prepare/derivations';
import { attemptAsync } from '../../../report/notice';
import { chartBlock, tableBlock, type Block, type Series } from '../../../report/report';
import { isBinary } from '../../../spec/model';
import { levelLabels, measureLabel } from '../../../table/labels';
import { formatMeasure, formatValue } from '../../../text/format';
import { interval, listed } from '../../../text/phrases';
import { predictedCurves, type Curves } from '../curves';
import { emptyCellsOf } from '../fitted';
import type { Result } from './result';

const curveNotes = (held: readonly string[]): string[] => [
  t('With 95% Wald intervals.'),
  ...(held.length > 0 ? [t('Held at their mean or commonest level: {0}.', listed(held))] : []),
];

/** Every level, or a few points along a number, for the outputs that have no charts. */
function curveTable({ predictor, levels, x, lines, held }: Curves): Block {
  const shown = x.map((_, at) => at).filter((at) => levels ?? at % 7 === 0);
  const cell = ({ probability, ciLow, ciHigh }: Curves['lines'][number], at: number): string =>
    Number.isNaN(ciLow[at])
      ? formatMeasure(probability[at])
      : `${formatMeasure(probability[at])} (${interval(ciLow[at], ciHigh[at], formatMeasure)})`;
  return tableBlock(
    'curve-points',
    t('Predicted probability by {0}', predictor),
    [predictor, ...lines.map(({ label }) => label)],
    shown.map((at) => [levels?.[at] ?? formatValue(x[at], 4), ...lines.map((line) => cell(line, at))]),
    { notes: curveNotes(held) },
  );
}

function curveChart({ predictor, levels, x, lines, held }: Curves): Block {
  const notes = curveNotes(held);
  const title = t('Predicted probability by {0}', predictor);
  const probability = { title: t('Probability'), min: 0, max: 1 };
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

/** The first predictor that a curve can follow. */
function firstPredictor(setup: Setup): string | undefined {
  const { variables } = setup.coding;
  const first =
    variables.find(({ kind }) => kind === 'number') ??
    variables.find((variable) => variable.kind === 'category' && variable.levels.length <= 12);
  const derivations = modelDerivations(setup);
  return [...withSources(derivations, first ? variableInputs(first) : [])].find(
    (name) => !derivations.has(name) || standsAlone(setup, derivations, name),
  );
}

// With several classes there is no sigmoid to show, so the curves along the first predictor stand in for it.
export const curvesResult: Result<{ curves?: Curves }> = {
  views: (spec) => (isBinary(spec) ? ['effects'] : ['summary', 'effects']),
  async compute({ context, fit, inference, basis, notify }) {
    const { setup, separation } = fit;
    const { curve, curveBy } = setup.spec.results;
    if (separation) return curve === null ? {} : undefined;
    const along = curve ?? (isBinary(setup.spec) ? undefined : firstPredictor(setup));
    if (along === undefined) return {};
    const { value, problem } = await attemptAsync(async () =>
      predictedCurves(
        context.job,
        setup,
        inference.equation,
        await emptyCellsOf(context, fit),
        along,
        curveBy,
        basis.labels,
      ),
    );
    if (problem) notify({ ...problem, severity: 'warning' });
    return { curves: value };
  },
  present({ curves, labels }) {
    if (!curves) return [];
    const { predictor, levels } = curves;
    const shown = {
      ...curves,
      predictor: measureLabel(labels, predictor),
      levels: levels && levelLabels(labels, predictor, levels),
    };
    return [{ id: 'curves', blocks: [curveChart(shown), curveTable(shown)] }];
  },
};
