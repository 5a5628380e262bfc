// The exposure's effect within each level of a column, from the model fitted to that level's rows alone.
import { t } from '@vscode/l10n';
import { sum } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { attemptAsync, modelRemedy, refuse } from '../../report/notice';
import type { CodedTerm, Variable } from '../../spec/coding';
import { asCategory, levelsPresent } from '../../table/levels';
import { MISSING_CODE, usableColumn } from '../../table/table';
import { formatCount } from '../../text/format';
import { quoted } from '../../text/phrases';
import { variableInputs } from '../coding/columns';
import { valuesOf } from '../design/build-design';
import { classTotals } from '../design/design';
import { estimated } from '../inference/infer';
import { testIn } from '../inference/joint-tests';
import { NO_ESTIMATE, type ChiSquareTest, type Estimate } from '../inference/wald';
import { weighedColumn } from '../scorecard/evidence';
import { recoded, withRows, withTerms, type Setup } from '../setup';
import { counted } from '../study-design/study-design';
import { comparedClasses } from './contrasts';
import { levelCountsOf, oddsRatiosOf } from './odds-ratios';
import { predictorsOf, type Predictor } from './predictors';

export interface SubgroupLevel {
  name: string;
  rows: number;
  events?: number;
  /** One for each odds ratio of the exposure. It is NaN where the level cannot give it. */
  coefficients: (Estimate & { term: string; level?: string; outcome?: string })[];
}

export interface Subgroup {
  name: string;
  interaction: ChiSquareTest;
  levels: SubgroupLevel[];
}

const MOST_LEVELS = 30;

/** The predictor that a column is, as it stands or through one function. */
export const predictorNamed = (setup: Setup, column: string): Predictor | undefined => {
  const all = predictorsOf(setup);
  const reads = ({ variables }: Predictor): boolean =>
    variableInputs(setup.coding.variables[variables[0]])
      .map((name) => weighedColumn(setup.prepared.steps, name))
      .join('\n') === column;
  return all.find(({ name }) => name === column) ?? all.find(reads);
};

export function exposureOf(setup: Setup, column: string): Predictor {
  const reset = modelRemedy(t('Reset the option'), { exposure: null, subgroups: [] });
  const predictor = predictorNamed(setup, column);
  if (!predictor) refuse('options', t('The exposure {0} is not a predictor of this model.', quoted(column)), reset);
  return predictor;
}

const termOf = (label: string, ...variables: number[]): CodedTerm => ({
  label,
  factors: variables.map((variable) => ({ variable, allLevels: false })),
});

async function levelEffects(job: Job, setup: Setup, exposure: Predictor): Promise<Omit<SubgroupLevel, 'name'>> {
  const totals = classTotals(counted(setup.spec, setup.design));
  const counts = levelCountsOf(setup, exposure);
  const isThere = (level?: string): boolean =>
    counts.every((own) => own.cases > 0 || (!own.isReference && own.level !== level));
  const { value: model } = await attemptAsync(async () => (totals.includes(0) ? undefined : estimated(job, setup)));
  const effects = model?.inference.covariance ? oddsRatiosOf(model, [], ({ name }) => name === exposure.name) : [];
  const levels =
    counts.length > 0 ? counts.filter(({ isReference }) => !isReference).map(({ level }) => level) : [undefined];
  return {
    rows: sum(totals),
    events: setup.design.family === 'binary' ? totals[1] : undefined,
    coefficients: comparedClasses(setup.outcome).flatMap((outcome, k) =>
      levels.map((level, at) => ({
        term: exposure.shape === 'levels' ? `${exposure.name}[${level}]` : exposure.name,
        level,
        outcome,
        ...((isThere(level) && effects.at(k)?.ratios[at].estimate) || NO_ESTIMATE),
      })),
    ),
  };
}

export async function subgroupOf(job: Job, whole: Setup, exposure: Predictor, name: string): Promise<Subgroup> {
  const { table } = whole.prepared;
  const leaveOut = modelRemedy(t('Leave it out'), {
    subgroups: whole.spec.results.subgroups.filter((other) => other !== name),
  });
  const column = asCategory(usableColumn(table, name, whole.design.rows));
  const known = withRows(whole, (row) => column.codes[row] !== MISSING_CODE);
  const levels = levelsPresent(column, known.design.rows);
  const reads = (index: number): boolean => variableInputs(whole.coding.variables[index]).join('\n') === column.name;
  if (exposure.variables.some(reads) || column.name === whole.outcome.name)
    refuse('options', t('{0} is the exposure or the outcome, so it cannot make subgroups.', quoted(name)), leaveOut);
  if (levels.length < 2 || levels.length > MOST_LEVELS)
    refuse(
      'options',
      t(
        'Subgroups need 2 to {0} levels, and {1} has {2}. Bin or pool it first.',
        MOST_LEVELS,
        quoted(name),
        formatCount(levels.length),
      ),
      leaveOut,
    );
  const terms = whole.coding.terms.filter(({ factors }) => !factors.some(({ variable }) => reads(variable)));
  const crossed = terms.find(
    ({ factors }) => factors.length > 1 && factors.some(({ variable }) => exposure.variables.includes(variable)),
  );
  if (crossed || exposure.shape === 'curve')
    refuse(
      'options',
      t(
        'Subgroups need one odds ratio for the exposure, and with {0} in the model it has many.',
        quoted((crossed ?? whole.coding.terms[exposure.terms[0]]).label),
      ),
      leaveOut,
    );

  const within = withTerms(known, terms);
  const found: SubgroupLevel[] = [];
  for (const level of levels) {
    const code = column.levels.indexOf(level);
    found.push({
      name: level,
      ...(await levelEffects(
        job,
        withRows(within, (row) => column.codes[row] === code),
        exposure,
      )),
    });
  }
  const { variables } = whole.coding;
  const grouping: Variable = { kind: 'category', label: column.name, levels, reference: levels[0] };
  const others = whole.coding.terms.filter(
    ({ factors }) =>
      factors.length > 1 &&
      factors.some(({ variable }) => reads(variable)) &&
      !factors.some(({ variable }) => exposure.variables.includes(variable)),
  );
  const all = [
    ...terms,
    termOf(name, variables.length),
    ...others,
    termOf(`${exposure.name}:${name}`, exposure.variables[0], variables.length),
  ];
  const interacting = recoded(known, { ...whole.coding, variables: [...variables, grouping], terms: all }, (values) => [
    ...values,
    valuesOf(grouping, table),
  ]);
  return { name: column.name, interaction: await testIn(job, interacting, [all.length - 1]), levels: found };
}
