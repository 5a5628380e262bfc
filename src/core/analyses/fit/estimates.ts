// What every view of a model starts from: what was fitted, the estimates, and how well they predict.
import { writeFormula } from '../../language/formula';
import { sum } from '../../math/vectors';
import { withTermLabels } from '../../model/coding/term-labels';
import { caseCount, classTotals } from '../../model/design/design';
import { oddsRatiosOf, type PredictorEffects } from '../../model/effects/odds-ratios';
import { predictorsOf } from '../../model/effects/predictors';
import type { SolverFigures } from '../../model/estimators/estimator';
import { estimatorOf, isShrunk } from '../../model/estimators/estimators';
import type { Fit } from '../../model/fit';
import { idleOptionNotices } from '../../model/idle-options';
import type { Inference } from '../../model/inference/infer';
import { proportionalOddsTest } from '../../model/inference/nested-tests';
import type { ChiSquareTest, Estimate } from '../../model/inference/wald';
import { fullName, parameterNames, type ParameterName } from '../../model/parameter-names';
import { performanceAt, type Performance } from '../../model/performance';
import { counted } from '../../model/study-design/study-design';
import type { TracePoint } from '../../model/trace';
import type { Notice } from '../../report/notice';
import { whyNot } from '../../settings/compatibility';
import { settingsOf } from '../../settings/nesting';
import { intervalOf, type ModelSpec } from '../../spec/model';
import type { FamilyName, Settings } from '../../spec/settings';
import type { FixedStep } from '../../spec/steps';
import type { Labels } from '../../table/labels';
import type { Origin } from '../../table/places';
import { tableOf, type Context } from '../context';
import { labelsOf } from '../labels';
import type { RowsUsed } from '../rows-used';
import { assessmentOf, emptyCellsOf, inferenceKey } from './fitted';
import { missingValueNotices } from './imputation-text';
import { coefficientReader } from './readings';
import { learnedTermNotices, selectionAccount, type SelectionAccount } from './selection-text';
import { thresholdOf } from './thresholds';
import { designDfNotices, oneClassNotices, proportionalOddsNotices, troubleNotices } from './trouble';
import { unseenOf, type ValidationResult } from './validation';

export interface Coefficient extends Estimate {
  term: string;
  /** In a multinomial model, the class that is compared with the reference. */
  outcome?: string;
  oddsRatio: number;
  oddsRatioLow: number;
  oddsRatioHigh: number;
  /** The coefficient as a plain sentence. */
  reading?: string;
}

export function coefficientOf({ term, outcome }: ParameterName, estimate: Estimate, reading?: string): Coefficient {
  const [oddsRatio, oddsRatioLow, oddsRatioHigh] = [estimate.estimate, estimate.ciLow, estimate.ciHigh].map(Math.exp);
  return {
    ...(outcome !== undefined && { outcome }),
    term,
    ...estimate,
    oddsRatio,
    oddsRatioLow,
    oddsRatioHigh,
    reading,
  };
}

/** What was fitted, and to which rows. */
interface Fitted extends RowsUsed {
  spec: ModelSpec;
  /** The same as flat settings, named as their flags are. */
  options: Settings;
  /** The preparation, with what it learned. */
  steps: FixedStep[];
  origin?: Origin;
  formula: string;
  family: FamilyName;
  outcome: string;
  /** The classes: the rest and the event, the reference first, or lowest first. */
  levels: string[];
  event?: string;
  reference?: string;
  references: { column: string; level: string }[];
  weightTotal: number;
  events?: number;
}

interface Estimates {
  coefficients: Coefficient[];
  thresholds?: Coefficient[];
  interval: 'wald' | 'profile';
  clusters?: number;
  residualDf?: number;
  aliased: string[];
  separation: 'complete' | 'quasi-complete' | null;
  infiniteTerms: string[];
}

interface Convergence extends SolverFigures {
  status: 'converged' | 'separated' | 'not-converged';
  /** Whether the status is `converged`. */
  converged: boolean;
  trace: TracePoint[];
}

/** Figures that do not exist are NaN, which JSON writes as null. */
export interface FitBasis extends Fitted, Estimates, Convergence, Performance {
  labels: Labels;
  /** The knots of each spline. */
  knots: { name: string; knots: number[] }[];
  oddsRatios: PredictorEffects[];
  selection?: SelectionAccount;
  /** How many values of each column were imputed. */
  imputed?: { column: string; count: number }[];
  threshold: number;
  validation?: ValidationResult;
  proportionalOdds?: ChiSquareTest;
  notices: Notice[];
}

function whatWasFitted({ setup: { spec, prepared, sample, formula, outcome, coding }, design }: Fit): Fitted {
  const { family, classes } = outcome;
  const totals = classTotals(counted(spec, design));
  return {
    formula: writeFormula(formula),
    family,
    outcome: outcome.name,
    levels: classes,
    ...(family === 'binary' && { event: classes[1], events: totals[1] }),
    ...(family === 'multinomial' && { reference: classes[0] }),
    references: coding.variables.flatMap((variable) =>
      variable.kind === 'category' ? [{ column: variable.label, level: variable.reference }] : [],
    ),
    rowsRead: prepared.table.rowCount,
    rowsUsed: sample.rows.length,
    origin: prepared.table.origin,
    dropped: sample.dropped,
    weightTotal: sum(totals),
    spec,
    options: settingsOf(spec),
    steps: prepared.steps,
  };
}

function estimatesOf(fit: Fit, { estimates, covariance }: Inference, labels: Labels): Estimates {
  const { setup, aliased, separation } = fit;
  const keepsAll = isShrunk(fit);
  const names = parameterNames(setup.outcome, setup.columns);
  const read = coefficientReader(setup, labels);
  const rows = (thresholds: boolean): Coefficient[] =>
    names.flatMap((name, j) =>
      name.isThreshold === thresholds && (keepsAll || !aliased[j])
        ? [coefficientOf(name, estimates[j], fit.converged ? read(name, estimates[j].estimate) : undefined)]
        : [],
    );
  return {
    coefficients: rows(false),
    ...(setup.outcome.family === 'ordinal' && { thresholds: rows(true) }),
    interval: intervalOf(setup.spec),
    clusters: covariance?.clusters,
    residualDf: covariance?.residualDf,
    aliased: [
      ...new Set(names.filter(({ column }, j) => aliased[j] && column > 0 && !keepsAll).map(({ term }) => term)),
    ],
    separation: separation?.kind ?? null,
    infiniteTerms: names.filter((_, j) => separation?.infinite[j]).map(fullName),
  };
}

function convergenceOf(fit: Fit): Convergence {
  const { converged, separation, trace } = fit;
  const status = separation ? 'separated' : converged ? 'converged' : 'not-converged';
  return {
    status,
    converged: status === 'converged',
    iterations: trace.rounds,
    trace: trace.points,
    ...estimatorOf(fit).figures(fit),
  };
}

/** An ordinal model's estimates mean little if this fails, so every view has it. */
async function proportionalOddsOf(context: Context, fit: Fit): Promise<ChiSquareTest | undefined> {
  const { spec, outcome, coding } = fit.setup;
  const isTestable =
    outcome.family === 'ordinal' && outcome.classes.length > 2 && coding.terms.length > 0 && !fit.imputations;
  return isTestable && fit.converged && !fit.separation
    ? context.remember('proportional-odds', inferenceKey(context, spec), 1, ({ job }) => proportionalOddsTest(job, fit))
    : undefined;
}

const noPerformance = ({ design }: Fit): Performance => ({
  cases: caseCount(design),
  accuracy: NaN,
  baselineAccuracy: NaN,
  logLoss: NaN,
  brier: NaN,
  confusionMatrix: [],
});

export async function basisOf(context: Context, fit: Fit, inference: Inference): Promise<FitBasis> {
  const { setup } = fit;
  const candidates = setup.selection?.candidates ?? setup;
  const labels = withTermLabels(await labelsOf(context), candidates.coding, setup.prepared.steps);
  const threshold = await thresholdOf(context, fit);
  const hasRisks = !whyNot(settingsOf(setup.spec), 'probabilities');
  const training = hasRisks ? performanceAt(await assessmentOf(context, fit), threshold, false) : noPerformance(fit);
  const proportionalOdds = await proportionalOddsOf(context, fit);
  const unseen = await unseenOf(context, fit, threshold);
  return {
    ...whatWasFitted(fit),
    labels,
    knots: predictorsOf(setup).flatMap(({ name, variables }) => {
      const first = setup.coding.variables[variables[0]];
      return first.kind === 'number' && first.knots ? { name, knots: first.knots } : [];
    }),
    oddsRatios: await context.remember(
      'odds-ratios',
      [inferenceKey(context, setup.spec), setup.spec.results.at],
      2,
      async (own) => oddsRatiosOf({ fit, inference }, await emptyCellsOf(own, fit)),
    ),
    ...estimatesOf(fit, inference, labels),
    ...convergenceOf(fit),
    selection: selectionAccount(setup),
    imputed: setup.gaps?.map(({ column, rows }) => ({ column: column.name, count: rows.length })),
    threshold,
    ...training,
    validation: unseen?.validation,
    proportionalOdds,
    notices: [
      ...troubleNotices(fit, parameterNames(setup.outcome, setup.columns)),
      ...(setup.coding.terms.length > 0 ? oneClassNotices(fit, training.confusionMatrix, training.accuracy) : []),
      ...(await tableOf(context)).notices,
      ...setup.notices,
      ...designDfNotices(inference.covariance?.residualDf),
      ...learnedTermNotices(fit),
      ...missingValueNotices(setup),
      ...idleOptionNotices(candidates),
      ...(unseen?.notices ?? []),
      ...proportionalOddsNotices(proportionalOdds),
    ],
  };
}
