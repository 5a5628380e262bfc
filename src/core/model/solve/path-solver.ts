import type { Vector } from '../../math/vectors';
import type { Moments } from './penalty';

/** Each case's fold, and the weight of each fold. */
export interface Folds {
  foldOf: Uint8Array;
  sizes: number[];
}

/** Follows the solutions down a falling sequence of lambdas, on all the cases and on each training set. */
export interface PathSolver {
  moments: Moments;
  solve: (lambdas: readonly number[]) => Promise<PathSolution[]>;
  /** How many lambdas are best asked for together. */
  lambdasAtOnce: number;
}

export interface PathSolution {
  parameters: Vector;
  logLik: number;
  isSettled: boolean;
  /** Each fold's log-likelihood under the fit to the other folds. */
  heldOut: number[];
}
