// How the rows were collected, as the questions that the rest of the code asks about it.
import { groupIn } from '../../language/parse-formula';
import type { Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import type { ModelSpec } from '../../spec/model';
import type { Labels } from '../../table/labels';
import type { Cases } from '../design/design';
import type { Fit } from '../fit';
import { pooledCovariance, type Pooling } from '../imputation/pool';
import { clusteredRows } from './clustered';
import { independentRows } from './independent';
import { surveyRows } from './survey';

/** On the solver's scale. */
export interface Covariance {
  matrix: Vector;
  clusters?: number;
  /** Set where tests use t and F. */
  residualDf?: number;
  pooling?: Pooling;
}

export interface StudyDesign {
  /** The column whose groups are not independent, and so are resampled whole. */
  unit: string | null;
  /** A likelihood ratio rests on the model's own variance, so it cannot stand beside any other. */
  test: 'likelihood-ratio' | 'wald';
  /** Whether the cases' weights are sampling weights, which count nobody and leave no likelihood. */
  isWeighted?: boolean;
  /** `inverse` is that of the information. `sharesSlopes` overrides the family's way. */
  covariance(job: Job, fit: Fit, inverse: Vector, sharesSlopes?: boolean): Promise<Covariance>;
  /** For the methods paragraph. */
  describeErrors(basis: Pick<Covariance, 'clusters' | 'residualDf'> & { labels: Labels }): string;
}

/** Under imputation, its covariance is pooled over the completed data sets. */
export function studyOf(spec: ModelSpec): StudyDesign {
  const own = ofCompleteData(spec);
  if (!spec.imputation) return own;
  return {
    ...own,
    test: 'wald',
    covariance: (job, fit, inverse, sharesSlopes) =>
      fit.imputations
        ? pooledCovariance(fit, fit.imputations, (each) => own.covariance(job, each, each.inverseInformation as Vector))
        : own.covariance(job, fit, inverse, sharesSlopes),
  };
}

export const hasLikelihood = (spec: ModelSpec): boolean => !spec.imputation && !studyOf(spec).isWeighted;

function ofCompleteData({ design, formula }: ModelSpec): StudyDesign {
  switch (design.kind) {
    case 'independent':
      return { ...independentRows(design), unit: groupIn(formula) ?? null };
    case 'matched':
      return {
        ...independentRows({ kind: 'independent', errors: 'model', frequencies: null, trials: null }),
        unit: design.set,
      };
    case 'survey':
      return surveyRows(design);
    case 'clustered':
      return clusteredRows(design);
  }
}

/** The cases as they are counted: one to a row, where their weights are a survey's. */
export const counted = <Own extends Pick<Cases, 'weights'>>(spec: ModelSpec, cases: Own): Own =>
  studyOf(spec).isWeighted ? { ...cases, weights: undefined } : cases;

/** The column whose groups are never divided between training and testing. */
export const splitUnit = (spec: ModelSpec): string | null =>
  ('group' in spec.validation ? spec.validation.group : null) ?? studyOf(spec).unit;
