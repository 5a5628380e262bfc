import type { Influence } from '../../model/inference/influence';
import type { MarginalEffect } from '../../model/inference/margins';
import type { ChiSquareTest, Estimate } from '../../model/inference/wald';
import type { ParameterName } from '../../model/parameter-names';
import type { Performance, Rates } from '../../model/performance';
import type { PathPoint } from '../../model/solve/penalty-path';
import type { TracePoint } from '../../model/trace';
import type { Notice } from '../../report/notice';
import type { FamilyName, ModelSpec, ThresholdRule } from '../../spec/model';
import type { FixedStep } from '../../spec/steps';
import type { RiskGroup } from '../../stats/calibration';
import type { RowsUsed } from '../rows-used';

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

export interface Criteria {
  logLik: number;
  nullLogLik: number;
  aic: number;
  bic: number;
  mcFadden: number;
}

export interface Goodness extends Criteria {
  coxSnell: number;
  nagelkerke: number;
  modelTest: ChiSquareTest;
  /** The number of parameters that are not aliased. */
  rank: number;
  penalizedLogLik?: number;
  /** With trials, the same figures for one row a trial. */
  ungrouped?: Criteria & { n: number };
}

export interface SuggestedThreshold {
  rule: ThresholdRule;
  /** Learned from the training rows. */
  threshold: number;
  training: Rates;
  /** With each training set's own suggestion applied to its held-out rows. */
  unseen?: Rates;
}

export interface ValidationResult extends Performance {
  scheme: 'hold-out' | 'folds' | 'date';
  /** Set where each training set learned a threshold of its own. */
  thresholdRule?: ThresholdRule;
  unscored: number;
  folds: { trainingRows: number; cases: number; accuracy: number; auc?: number; logLoss: number }[];
}

export interface Curves {
  predictor: string;
  /** The levels of a category predictor, which `x` indexes. */
  levels?: string[];
  x: number[];
  lines: { label: string; probability: number[]; ciLow: number[]; ciHigh: number[] }[];
  /** The values at which the other predictors were held. */
  held: string[];
}

export interface Diagnostics {
  hosmerLemeshow: ChiSquareTest;
  bins: RiskGroup[];
  influence: Influence[];
}

export type Profile =
  | {
      kind: 'number';
      name: string;
      missing: number[];
      summaries: { mean: number; std: number; q25: number; median: number; q75: number }[];
    }
  | { kind: 'category'; name: string; missing: number[]; levels: { level: string; counts: number[] }[] };

export interface PaperRow {
  term: string;
  /** The level, or the part of the term. Empty for a plain number. */
  label: string;
  outcome?: string;
  isReference: boolean;
  cases?: number;
  events?: number;
  crude?: Estimate;
  adjusted?: Estimate;
}

export interface PaperTables {
  /** In each list of figures, all cases come first and then each class. */
  totals: number[];
  profiles: Profile[];
  rows: PaperRow[];
}

/** What was fitted, and to which rows. */
export interface Subject extends RowsUsed {
  /** The model's options as given, and the preparation with what it learned. */
  options: ModelSpec;
  steps: FixedStep[];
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

export interface Estimates {
  coefficients: Coefficient[];
  thresholds?: Coefficient[];
  interval: 'wald' | 'profile';
  clusters?: number;
  aliased: string[];
  separation: 'complete' | 'quasi-complete' | null;
  infiniteTerms: string[];
}

/** How the solver fared, and with what penalty. */
export interface Course {
  status: 'converged' | 'separated' | 'not-converged';
  /** Whether the status is `converged`. */
  converged: boolean;
  iterations: number;
  trace: TracePoint[];
  step?: number;
  bestLogLik?: number;
  lambda?: number;
  lambda1se?: number;
  lambdaFolds?: number;
  objective?: number;
  nonZero?: number;
  path?: PathPoint[];
}

/** What `logit-lab fit --json` prints. Figures that do not exist are NaN, which JSON writes as null. */
export interface FitResult extends Subject, Estimates, Course, Goodness, Performance {
  threshold: number;
  suggestedThresholds?: SuggestedThreshold[];
  validation?: ValidationResult;

  proportionalOdds?: ChiSquareTest;
  termTests?: (ChiSquareTest & { term: string })[];
  vif?: { term: string; df: number; vif: number }[];
  marginalEffects?: MarginalEffect[];
  diagnostics?: Diagnostics;
  curves?: Curves;
  tables?: PaperTables;

  notices: Notice[];
  timings: { read: number; fit: number; evaluate: number };
}
