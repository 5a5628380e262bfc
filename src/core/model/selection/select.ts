import type { Job } from '../../parallel/job';
import { criterionOf } from '../../settings/learning-features';
import { settingsOf } from '../../settings/nesting';
import type { EstimatorSpec, SelectionSpec } from '../../spec/model';
import { ParameterMap } from '../design/parameters';
import type { SolverFigures } from '../estimators/estimator';
import { estimatorOf, fitModel } from '../estimators/estimators';
import { recoded, type Setup } from '../setup';
import { forcedTerms, innerTerms, withMargins } from './hierarchy';
import { screenAlone, stepwise, type Chosen, type SelectionStep } from './search';

export interface Selection {
  /** The model with every term, on the same cases. */
  candidates: Setup;
  forced: string[];
  steps: SelectionStep[];
  lasso?: Partial<SolverFigures>;
}

/** The lasso whose terms are refitted. */
export const lassoFor = ({ lambda }: Extract<SelectionSpec, { method: 'lasso' }>): EstimatorSpec => ({
  method: 'elastic-net',
  lambda: lambda ?? 'cv',
  alpha: 1,
  standardize: null,
});

async function byLasso(
  job: Job,
  setup: Setup,
  estimator: EstimatorSpec,
  forced: readonly number[],
  isFinal: boolean,
): Promise<Chosen & Pick<Selection, 'lasso'>> {
  const fit = await fitModel(job, { ...setup, spec: { ...setup.spec, estimator } }, isFinal);
  const used = new ParameterMap(fit.design).list.flatMap(({ column }, j) =>
    column > 0 && fit.parameters[j] !== 0 ? setup.columns[column].term : [],
  );
  return {
    terms: withMargins(innerTerms(setup.coding), [...forced, ...used]),
    steps: [],
    lasso: estimatorOf(fit).figures(fit),
  };
}

/** The same cases with some of the terms, and no trace of the variables that only the others used. */
function withOnly(setup: Setup, kept: readonly number[]): Setup {
  const { coding, formula } = setup;
  const used = [...coding.variables.keys()].filter((index) =>
    kept.some((term) => coding.terms[term].factors.some(({ variable }) => variable === index)),
  );
  const terms = kept.map((term) => ({
    ...coding.terms[term],
    factors: coding.terms[term].factors.map((factor) => ({ ...factor, variable: used.indexOf(factor.variable) })),
  }));
  const smaller = recoded(
    setup,
    { ...coding, variables: used.map((index) => coding.variables[index]), terms },
    (values) => used.map((index) => values[index]),
  );
  return { ...smaller, formula: { ...formula, terms: kept.map((term) => formula.terms[term]) } };
}

/** The model with the terms that its selection keeps. The rows stay those that are complete for every candidate. */
export async function withSelectedTerms(job: Job, setup: Setup, isFinal: boolean): Promise<Setup> {
  const { spec, coding } = setup;
  const { selection } = spec;
  if (!selection) return setup;
  const forced = forcedTerms(setup, selection.force);
  const choose = (): Promise<Chosen> => {
    if (selection.method === 'lasso') return byLasso(job, setup, lassoFor(selection), forced, isFinal);
    const search = { job, setup, forced, criterion: criterionOf(settingsOf(spec)), level: selection.p };
    return selection.method === 'univariable' ? screenAlone(search) : stepwise(search, selection.method);
  };
  const { terms, ...account } = await choose();
  return {
    ...withOnly(setup, terms),
    selection: { candidates: setup, forced: [...new Set(forced)].map((term) => coding.terms[term].label), ...account },
  };
}
