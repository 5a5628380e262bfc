import type { Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import type { Notice } from '../../report/notice';
import type { EstimatorSpec } from '../../spec/model';
import type { Fit } from '../fit';
import type { ChiSquareTest } from '../inference/wald';
import type { Setup } from '../setup';
import { Likelihood } from '../solve/likelihood';
import type { Objective, Point } from '../solve/objective';
import type { PathPoint } from '../solve/penalty-path';

/** How a solver fared, as results report it. */
export interface SolverFigures {
  iterations: number;
  step?: number;
  bestLogLik?: number;
  penalizedLogLik?: number;
  lambda?: number;
  lambdaMin?: number;
  lambda1se?: number;
  lambdaFolds?: number;
  objective?: number;
  nonZero?: number;
  path?: PathPoint[];
  /** Of the sets, `oneClass` lack a case or a control, and `alike` have members that agree on every predictor. */
  matchedSets?: { count: number; oneClass: number; alike: number };
  randomIntercept?: RandomIntercept;
}

export interface RandomIntercept {
  group: string;
  groups: number;
  sd: number;
  variance: number;
  icc: number;
  medianOddsRatio: number;
  /** Against a variance of 0, which lies on the boundary, so p is half the chi-square's. */
  test: ChiSquareTest;
  quadraturePoints: number;
  /** Each group's most likely intercept, given its rows. */
  effects: { level: string; estimate: number; se: number }[];
}

/** The maximum of the objective without some terms, and the rank of that model. */
export interface SmallerFit {
  value: number;
  rank: number;
}

/** Refits without each set of terms. */
export type TermDropper = (sets: readonly (readonly number[])[]) => Promise<SmallerFit[]>;

/** Profiles and ratio tests, each on the estimator's own objective. */
export interface RatioTests<Own extends Fit = Fit> {
  objective(likelihood: Likelihood, fit: Own): Objective;
  /** A cheaper objective near the maximum, for a direction in which it is as good. */
  standIn?(likelihood: Likelihood, best: Point, inverse: Vector): Promise<(direction: Vector) => Objective | undefined>;
  termDropper(job: Job, fit: Own): Promise<TermDropper>;
  modelTest(job: Job, fit: Own, nullLogLik: number, df: number): Promise<ChiSquareTest>;
  /** Whether the maxima of two fits to the same cases can be compared. */
  comparesFits: boolean;
  describeProfile(): string;
  describeTermTests(): string;
}

export interface Estimator<Spec extends EstimatorSpec = EstimatorSpec, Own extends Fit = Fit> {
  /** A fit that `isFinal` is shown to the user. One inside a validation need not keep what only charts use. */
  fit(job: Job, setup: Setup, spec: Spec, isFinal: boolean): Promise<Own>;
  /** An estimator that shrinks has none. It gives every column a value, and has no rank to count. */
  tests: RatioTests<Own> | undefined;
  figures(fit: Own): Partial<SolverFigures>;
  /** Set where its likelihood is not that of independent rows. `size` is the n of BIC. */
  ownLikelihood?: { nullLogLik(job: Job, fit: Own): Promise<number>; size(fit: Own): number; variances: number };
  /** What a reader must know of a fit that has converged. */
  notices?(fit: Own): Notice[];
  /** The spec with whatever the fit chose for itself written in. */
  settled?(fit: Own, spec: Spec): Spec;
  /** Why a fit has not converged, and what would help. */
  diagnose(fit: Own): Notice[];
  /** For the methods paragraph. */
  describe(spec: Spec, figures: SolverFigures, seed: number): string;
}
