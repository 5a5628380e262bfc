import type { Vector } from '../math/vectors';
import type { EstimatorSpec } from '../spec/model';
import type { ScaledDesign } from './design/scaling';
import type { Setup } from './setup';
import type { Separation } from './solve/maximum-likelihood';
import { Trace } from './trace';

/** Parameters and matrices are on the solver's scale. `map.toOriginal` of the likelihood converts them. */
export interface Fit<Estimation extends Tag = Tag> {
  setup: Setup;
  /** With its settled cases, if the fit is separated. */
  design: ScaledDesign;
  parameters: Vector;
  logLik: number;
  converged: boolean;
  aliased: Uint8Array;
  /** The parameters that are held at 0: the aliased ones, and some of the infinite ones. */
  fixed: Uint8Array;
  /** The inverse of the information. A penalised or unconverged fit has none. */
  inverseInformation?: Vector;
  separation?: Separation;
  trace: Trace;
  /** The fit to each completed data set. This one's parameters are then their mean, and its design is the first's. */
  imputations?: Fit[];
  /** What is particular to its estimator, which alone reads it. */
  estimation: Estimation;
}

interface Tag {
  method: EstimatorSpec['method'] | 'conditional' | 'mixed';
}

export const isFinite = ({ aliased, separation }: Fit, parameter: number): boolean =>
  !aliased[parameter] && !separation?.infinite[parameter];
