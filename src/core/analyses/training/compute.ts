import { t } from '@vscode/l10n';
import { seeded, shuffle } from '../../math/random';
import { sum } from '../../math/vectors';
import { labelOfTerm, withTermLabels } from '../../model/coding/term-labels';
import { casesAt, classTotals } from '../../model/design/design';
import type { Fit } from '../../model/fit';
import { parameterNames } from '../../model/parameter-names';
import { performanceAt } from '../../model/performance';
import { codedRows, equationOf } from '../../model/predict';
import { MOST_TRACED, type TracePoint } from '../../model/trace';
import { info, refuse, type Notice } from '../../report/notice';
import { whyNot } from '../../settings/compatibility';
import { settingsOf, specOf, wantedSettings } from '../../settings/nesting';
import type { ModelSpec } from '../../spec/model';
import type { Method } from '../../spec/settings';
import { levelEquation } from '../../table/labels';
import { allRows } from '../../table/table';
import { formatCount } from '../../text/format';
import type { Context } from '../context';
import { assessmentOf, fitOf } from '../fit/fitted';
import { oneClassNotices, troubleNotices } from '../fit/trouble';
import { labelsOf } from '../labels';
import { contours, type Contour } from './contours';

export interface TrainingRequest {
  /** Other methods to draw beside the model's own. */
  overlays: Method[];
  /** The two weights of the contour plot, by name. */
  contourTerms?: [string, string];
}

export interface TrainingResult {
  /** The traced weights, the intercept first. */
  names: string[];
  /** Those of them that are plain numbers, and so can be the axes of a boundary plot. */
  numberNames: string[];
  classLabels: string[];
  /** The model's own run first. */
  runs: { method: Method; points: TracePoint[] }[];
  best: { logLik: number; coefficients: number[] };
  baselineAccuracy: number;
  /** A sample of coded rows, for the charts that show cases. It is empty when not every weight is traced. */
  cases: { x: number[]; offset: number; outcome: number }[];
  contour?: { terms: [number, number]; curves: Contour[] };
  notices: Notice[];
}

const MOST_CASES = 1000;

function sampleCases({ setup: { design } }: Fit): (TrainingResult['cases'][number] & { weight: number })[] {
  const count = design.rows.length;
  const stride = Math.max(1, Math.floor(count / (20 * MOST_CASES)));
  const positions = shuffle(allRows(Math.floor(count / stride)), seeded(1))
    .slice(0, MOST_CASES)
    .map((at) => at * stride);
  const picked = casesAt(design, positions);
  const scale = sum(classTotals(design)) / sum(classTotals(picked));
  return codedRows(picked).map((x, at) => ({
    x,
    offset: design.offset?.[picked.rows[at]] ?? 0,
    outcome: picked.outcome[at],
    weight: scale * (picked.weights?.[at] ?? 1),
  }));
}

export async function training(context: Context, spec: ModelSpec, request: TrainingRequest): Promise<TrainingResult> {
  const settings = wantedSettings(spec);
  const lack = whyNot(settingsOf(spec), 'training');
  if (lack) refuse('incomplete', lack);
  const withMethod = (method: Method): ModelSpec =>
    specOf({ ...settings, method, lambda: null, step: null, iterations: null });
  const { method: chosen } = settingsOf(spec);
  const own = await fitOf(context, spec);
  const exact = await fitOf(context, withMethod('newton'));
  const runs = [{ method: chosen, points: own.trace.points }];
  for (const method of request.overlays) {
    if (method !== chosen && withMethod(method).estimator.method === method)
      runs.push({ method, points: (await fitOf(context, withMethod(method))).trace.points });
  }

  const { columns, outcome, design } = own.setup;
  const labels = withTermLabels(await labelsOf(context), own.setup.coding, own.setup.prepared.steps);
  const names = columns.slice(0, MOST_TRACED).map(({ name }) => labelOfTerm(labels, name));
  const { confusionMatrix, accuracy, baselineAccuracy } = performanceAt(await assessmentOf(context, own), 0.5, false);
  const notices = [
    ...troubleNotices(own, parameterNames(outcome, columns)).filter(({ code }) => code !== 'few-events'),
    ...oneClassNotices(own, confusionMatrix, accuracy),
  ];
  const cases = columns.length > names.length ? [] : sampleCases(own);
  if (cases.length === 0)
    notices.push(
      info(
        'many-weights',
        t('The model has more than {0} weights, so only its progress and its first weights are drawn.', MOST_TRACED),
      ),
    );
  else if (cases.length < design.rows.length)
    notices.push(
      info(
        'sampled-cases',
        t(
          'Points and contours are drawn from a sample of {0} rows. Training uses them all.',
          formatCount(cases.length),
        ),
      ),
    );

  const best = [...equationOf(exact).estimates.subarray(0, names.length)];
  const [i, j] = request.contourTerms?.every((name) => names.includes(name))
    ? request.contourTerms.map((name) => names.indexOf(name))
    : [names.length > 2 ? 1 : 0, Math.min(2, names.length - 1)];
  const slice = {
    eta: cases.map(({ x, offset }) => x.reduce((total, value, at) => total + value * best[at], offset)),
    weights: cases.map(({ weight }) => weight),
    first: cases.map(({ x }) => x[i]),
    second: cases.map(({ x }) => x[j]),
  };
  const hasContour = cases.length > 0 && i !== j && !exact.separation;
  return {
    names,
    numberNames: names.filter((_, column) => column > 0 && design.slots[column] <= design.dense.length),
    classLabels: outcome.classes.map((name) => levelEquation(labels, outcome.name, name)),
    runs,
    best: { logLik: exact.logLik, coefficients: best },
    baselineAccuracy,
    cases,
    contour: hasContour
      ? {
          terms: [i, j],
          curves: contours(
            slice,
            runs[0].points.map(({ coefficients }) => [coefficients[i] - best[i], coefficients[j] - best[j]]),
          ),
        }
      : undefined,
    notices,
  };
}
