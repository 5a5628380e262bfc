import { t } from '@vscode/l10n';
import { writeName } from '../../language/tokens';
import { categoryNamed, codingInputs, variableInputs } from '../../model/coding/columns';
import { caseCount, type Cases, casesWhere } from '../../model/design/design';
import { fitModel } from '../../model/estimators/estimators';
import type { Fit } from '../../model/fit';
import { modelDerivations } from '../../model/inference/focus';
import type { Estimate } from '../../model/inference/wald';
import { fullName, parameterNames } from '../../model/parameter-names';
import { type Setup, setUp, specWithEvent, withTerms } from '../../model/setup';
import type { Job } from '../../parallel/job';
import { rootsOf } from '../../prepare/derivations';
import type { CodedTerm } from '../../spec/coding';
import { repeated, valuesAt } from '../../stats/quantiles';
import { summarise } from '../../stats/summary';
import { asCategory, isZeroOne, levelCounts } from '../../table/levels';
import { type Column, findColumn, isMissingAt } from '../../table/table';
import { infer } from './fitted';

export type Characteristic =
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
  characteristics: Characteristic[];
  rows: PaperRow[];
}

const ofClass = (cases: Cases, k: number): Cases => casesWhere(cases, (at) => cases.outcome[at] === k);

function characteristicOf(column: Column, isCategory: boolean, groups: readonly Cases[]): Characteristic {
  const { name } = column;
  const known = groups.map((group) => casesWhere(group, (at) => !isMissingAt(column, group.rows[at])));
  const missing = groups.map((group, at) => caseCount(group) - caseCount(known[at]));
  if (column.kind === 'category' || isCategory) {
    const category = asCategory(column);
    const counts = known.map(({ rows, weights }) => levelCounts(category, rows, weights));
    return {
      kind: 'category',
      name,
      missing,
      levels: category.levels.flatMap((level, code) =>
        counts[0][code] > 0 ? [{ level, counts: counts.map((own) => own[code]) }] : [],
      ),
    };
  }
  const summaries = known.map(({ rows, weights }) => {
    const values = valuesAt(column.values, rows);
    const { mean, std, q25, median, q75 } = summarise(weights ? repeated(values, weights) : values, 0);
    return { mean, std, q25, median, q75 };
  });
  return { kind: 'number', name, missing, summaries };
}

/** Table 1 describes every row with a known outcome, so that it can count what the model had to drop. */
function characteristicsOf(setup: Setup): Pick<PaperTables, 'totals' | 'characteristics'> {
  const { prepared, outcome, coding } = setup;
  const wider = setUp(prepared, { ...specWithEvent(setup), formula: `${writeName(outcome.name)} ~ 1` });
  const groups = [
    wider.cases,
    ...outcome.classes.map((name, k) =>
      ofClass(wider.cases, outcome.family === 'binary' ? k : wider.outcome.classes.indexOf(name)),
    ),
  ];
  const isCategory = (column: Column): boolean =>
    !!categoryNamed(coding, column.name) || (column.kind === 'number' && isZeroOne(column.values));
  return {
    totals: groups.map(caseCount),
    characteristics: codingInputs(coding)
      .map((name) => findColumn(prepared.table, name))
      .map((column) => characteristicOf(column, isCategory(column), groups)),
  };
}

function byName({ outcome, columns }: Setup, estimates: readonly Estimate[]): Map<string, Estimate> {
  return new Map(parameterNames(outcome, columns).map((name, j) => [fullName(name), estimates[j]]));
}

/** Each predictor's estimates in a model of its own, on the same rows and by the same method. Interactions have none. */
async function crudeEstimates(job: Job, setup: Setup): Promise<Map<string, Estimate>> {
  const { coding } = setup;
  const derivations = modelDerivations(setup);
  const inputsOf = ({ factors }: CodedTerm): string =>
    JSON.stringify(rootsOf(derivations, variableInputs(coding.variables[factors[0].variable])));
  const mainEffects = coding.terms.filter(({ factors }) => factors.length === 1);
  const keys = [...new Set(mainEffects.map(inputsOf))];
  const crude = new Map<string, Estimate>();
  for (const [at, key] of keys.entries()) {
    const alone = withTerms(
      setup,
      mainEffects.filter((term) => inputsOf(term) === key),
    );
    for (const [name, estimate] of byName(alone, (await infer(job, await fitModel(job, alone))).estimates))
      crude.set(name, estimate);
    await job.pause({ stage: t('Fitting each predictor alone'), fraction: (at + 1) / keys.length });
  }
  return crude;
}

export async function paperTables(job: Job, { setup }: Fit, estimates: readonly Estimate[]): Promise<PaperTables> {
  const { coding, columns, design, outcome, prepared } = setup;
  const adjusted = byName(setup, estimates);
  const crude = await crudeEstimates(job, setup);
  const events = outcome.family === 'binary' ? ofClass(design, 1) : undefined;
  const rowsOf = ({ label: term, factors }: CodedTerm, index: number, compared?: string): PaperRow[] => {
    const row = (label: string, name: string, cases?: number, eventCount?: number): PaperRow => {
      const key = fullName({ term: name, outcome: compared });
      return {
        term,
        label,
        outcome: compared,
        isReference: !adjusted.has(key),
        cases,
        events: eventCount,
        crude: crude.get(key),
        adjusted: adjusted.get(key),
      };
    };
    const variable = coding.variables[factors[0].variable];
    if (factors.length > 1 || variable.kind === 'number') {
      const own = columns.filter((column) => column.term === index);
      return own.map(({ name }) =>
        name === term ? row('', name, caseCount(design), events && caseCount(events)) : row(name, name),
      );
    }
    const category = asCategory(findColumn(prepared.table, variable.label));
    const all = levelCounts(category, design.rows, design.weights);
    const hits = events && levelCounts(category, events.rows, events.weights);
    return variable.levels.map((level) =>
      row(level, `${term}[${level}]`, all[category.levels.indexOf(level)], hits?.[category.levels.indexOf(level)]),
    );
  };
  const compared = outcome.family === 'multinomial' ? outcome.classes.slice(1) : [undefined];
  return {
    ...characteristicsOf(setup),
    rows: compared.flatMap((name) => coding.terms.flatMap((term, index) => rowsOf(term, index, name))),
  };
}
