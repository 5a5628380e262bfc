import type { Vector } from '../../../math/vectors';
import type { Fit } from '../../../model/fit';
import type { Inference } from '../../../model/inference/infer';
import type { Job } from '../../../parallel/job';
import type { Notice } from '../../../report/notice';
import type { Block, Section } from '../../../report/report';
import type { ModelView } from '../../../report/views';
import type { Trait } from '../../../settings/feature';
import { RESULT_NEEDS } from '../../../settings/features';
import type { ModelSpec } from '../../../spec/model';
import type { OptionalResult } from '../../../spec/settings';
import type { Context } from '../../context';
import type { FitBasis } from '../estimates';

/** A fit with what has been worked out of it so far. */
export interface Stage {
  context: Context;
  fit: Fit;
  inference: Inference;
  basis: FitBasis;
  /** Keeps costly work for as long as the fit, its errors, its tests and `also` stand. */
  kept: <T>(kind: string, compute: (job: Job) => Promise<T>, also?: unknown) => Promise<T>;
  notify: (notice: Notice) => void;
}

/** One part of a model's results. The screen, the exports and the JSON are all made of these. */
export interface Result<Fields extends object = object> {
  views(spec: ModelSpec): readonly ModelView[];
  /** Exports include an optional result only on request. What it needs is declared with the model's features. */
  optional?: OptionalResult;
  /** What a result that is not optional needs. Without that it is simply absent. */
  needs?: readonly Trait[];
  /** Its fields of the JSON. Nothing, if it needs a converged fit with finite estimates and this is not one. */
  compute(stage: Stage): Promise<Fields | undefined> | Fields | undefined;
  present(result: FitBasis & Partial<Fields>): Section[];
  /** What the methods paragraph says of it, if the report has it. */
  describe?(result: FitBasis & Partial<Fields>): string[];
}

export const inView = (view: ModelView) => (): ModelView[] => [view];

/** A result that only draws what the basis already holds. */
export const drawing = (
  view: ModelView,
  present: (basis: FitBasis) => Section[],
  describe?: Result['describe'],
): Result => ({ views: inView(view), compute: () => ({}), present, describe });

/** The inverse of the information, if every estimate is finite. */
export const finiteInverse = ({ inverseInformation, separation }: Fit): Vector | undefined =>
  separation ? undefined : inverseInformation;

export const optionalSection = (id: OptionalResult, blocks: Block[]): Section => ({
  id,
  title: RESULT_NEEDS[id].name(),
  blocks,
});
