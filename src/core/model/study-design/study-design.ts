// How the rows were collected, as the questions that the rest of the code asks about it.
import type { Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import type { ModelSpec } from '../../spec/model';
import type { Labels } from '../../table/labels';
import type { Cases } from '../design/design';
import type { Fit } from '../fit';
import { clusteredRows } from './clustered';
import { independentRows } from './independent';

/** On the solver's scale. */
export interface Covariance {
  matrix: Vector;
  clusters?: number;
}

export interface StudyDesign {
  /** The column whose groups are not independent, and so are resampled whole. */
  unit: string | null;
  /** A likelihood ratio rests on the model's own variance, so it cannot stand beside any other. */
  test: 'likelihood-ratio' | 'wald';
  /** The n of BIC, of pseudo-R² and of rules of thumb, by class. */
  sampleSizes(cases: Cases): number[];
  /** `inverse` is that of the information. `sharesSlopes` overrides the family's way. */
  covariance(job: Job, fit: Fit, inverse: Vector, sharesSlopes?: boolean): Promise<Covariance>;
  /** For the methods paragraph. */
  describeErrors(basis: Pick<Covariance, 'clusters'> & { labels: Labels }): string;
}

export function studyOf({ design }: ModelSpec): StudyDesign {
  switch (design.kind) {
    case 'independent':
      return independentRows(design);
    case 'clustered':
      return clusteredRows(design);
  }
}

/** The column whose groups are never divided between training and testing. */
export const splitUnit = (spec: ModelSpec): string | null =>
  ('group' in spec.validation ? spec.validation.group : null) ?? studyOf(spec).unit;
