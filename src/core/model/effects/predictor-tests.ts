import { writeName } from '../../language/tokens';
import { sharedFloats, type Job } from '../../parallel/job';
import type { CategoryVariable, CodedTerm, NumberVariable } from '../../spec/coding';
import { asCategory } from '../../table/levels';
import { knownOrder } from '../../table/scales';
import { findColumn } from '../../table/table';
import type { LevelCodes } from '../design/build-design';
import type { Estimated } from '../inference/infer';
import { jointTester, testIn } from '../inference/joint-tests';
import type { ChiSquareTest } from '../inference/wald';
import { recoded, type Setup } from '../setup';
import { moderatorsOf, predictorsOf, sharedTerms, type Predictor } from './predictors';

// Tests that need the model written another way.

/** Whether a curve departs from its first piece, which is a straight line, in all the terms that it is in. */
export function nonlinearityTest(job: Job, setup: Setup, { variables, terms }: Predictor): Promise<ChiSquareTest> {
  const { coding } = setup;
  const [index, ...others] = variables;
  const first = coding.variables[index] as NumberVariable;
  const bent = coding.variables.length;
  const has = (own: CodedTerm, among: readonly number[]): boolean =>
    own.factors.some(({ variable }) => among.includes(variable));
  const curved = coding.terms.flatMap((term, at) => (has(term, others) ? at : []));
  if (first.parts.length === 1) return testIn(job, setup, curved);
  const added = terms
    .map((at) => coding.terms[at])
    .filter((term) => has(term, [index]))
    .map((term) => ({
      ...term,
      factors: term.factors.map((factor) => (factor.variable === index ? { ...factor, variable: bent } : factor)),
    }));
  const split = recoded(
    setup,
    {
      ...coding,
      variables: [
        ...coding.variables.with(index, { ...first, parts: first.parts.slice(0, 1) }),
        { ...first, parts: first.parts.slice(1) },
      ],
      terms: [...coding.terms, ...added],
    },
    (values) => [
      ...values.with(index, (values[index] as Float64Array[]).slice(0, 1)),
      (values[index] as Float64Array[]).slice(1),
    ],
  );
  return testIn(job, split, [...curved, ...added.map((_, at) => coding.terms.length + at)]);
}

/** A category's levels in their order, if they have one. Numbers may be mere codes, so they count only in the exposure. */
export function trendOrder(setup: Setup, predictor: Predictor): string[] | undefined {
  const variable = setup.coding.variables[predictor.variables[0]];
  if (variable.kind !== 'category' || variable.levels.length < 3 || predictor.terms.length > 1) return undefined;
  if (setup.coding.terms[predictor.terms[0]].factors.length > 1) return undefined;
  const column = asCategory(findColumn(setup.prepared.table, variable.label));
  const hasMissingLevel = setup.prepared.steps.some(
    (step) => step.kind === 'missing-level' && step.column === column.name,
  );
  return hasMissingLevel || (column.ofNumbers && setup.spec.results.exposure !== column.name)
    ? undefined
    : knownOrder(column, variable.levels);
}

/** The test of a slope along the levels, scored 1, 2, 3 and so on. */
export function trendTest(
  job: Job,
  setup: Setup,
  { variables: [index], terms }: Predictor,
  order: readonly string[],
): Promise<ChiSquareTest> {
  const { coding } = setup;
  const { label, levels } = coding.variables[index] as CategoryVariable;
  const scores = levels.map((level) => order.indexOf(level) + 1);
  const scored = recoded(
    setup,
    {
      ...coding,
      variables: coding.variables.with(index, {
        kind: 'number',
        label,
        parts: [{ name: label, expression: writeName(label) }],
      }),
    },
    (values) => {
      const { codes, levelOf } = values[index] as LevelCodes;
      const numbers = sharedFloats(codes.length);
      for (let row = 0; row < codes.length; row++) numbers[row] = scores[levelOf[codes[row]]];
      return values.with(index, [numbers]);
    },
  );
  return testIn(job, scored, terms);
}

export interface PredictorTests {
  name: string;
  /** For a curve: all its terms together, and all but its straight line. */
  overall?: ChiSquareTest;
  nonlinear?: ChiSquareTest;
  trend?: ChiSquareTest;
  interactions: (ChiSquareTest & { with: string })[];
}

export async function predictorTests(
  job: Job,
  model: Estimated,
  only?: (predictor: Predictor) => boolean,
): Promise<PredictorTests[]> {
  const { setup } = model.fit;
  const all = predictorsOf(setup);
  const test = jointTester(job, model);
  const known = new Map<string, ChiSquareTest>();
  const tests: PredictorTests[] = [];
  for (const predictor of all.filter(only ?? Boolean)) {
    const own: PredictorTests = { name: predictor.name, interactions: [] };
    if (predictor.shape === 'curve') {
      own.overall = await test(predictor.terms);
      own.nonlinear = await nonlinearityTest(job, setup, predictor);
    }
    const order = trendOrder(setup, predictor);
    if (order) own.trend = await trendTest(job, setup, predictor, order);
    for (const other of moderatorsOf(predictor, all)) {
      const terms = sharedTerms(predictor, other);
      if (!known.has(terms.join())) known.set(terms.join(), await test(terms));
      own.interactions.push({ with: other.name, ...(known.get(terms.join()) as ChiSquareTest) });
    }
    tests.push(own);
  }
  return tests;
}
