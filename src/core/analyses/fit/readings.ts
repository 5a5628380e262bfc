import { t } from '@vscode/l10n';
import { isCondition } from '../../language/derivative';
import { parseExpression, writeExpression } from '../../language/expression';
import { variableInputs } from '../../model/coding/columns';
import { variableLabel } from '../../model/coding/term-labels';
import { doublingOf } from '../../model/effects/odds-ratios';
import { modelDerivations } from '../../model/inference/focus';
import type { ParameterName } from '../../model/parameter-names';
import type { Setup } from '../../model/setup';
import { rootsOf } from '../../prepare/derivations';
import type { CodedTerm, Variable } from '../../spec/coding';
import { columnLabel, levelEquation, levelLabel, outcomeLabel, unitOf, type Labels } from '../../table/labels';
import { findColumn } from '../../table/table';
import { formatRatio, formatValue } from '../../text/format';
import { equation, listed } from '../../text/phrases';

function oddsOf({ outcome }: Setup, name: ParameterName, labels: Labels): string {
  const [reference, event] = outcome.classes;
  if (outcome.family === 'ordinal') return t('the odds of a higher {0}', columnLabel(labels, outcome.name));
  if (outcome.family === 'binary')
    return t(
      'the odds of {0}',
      labels.isForPrint
        ? outcomeLabel({ labels, outcome: outcome.name, levels: outcome.classes, family: 'binary' })
        : levelEquation(labels, outcome.name, event),
    );
  return t(
    'the odds of {0} rather than {1}',
    levelEquation(labels, outcome.name, name.outcome ?? ''),
    levelLabel(labels, outcome.name, reference),
  );
}

/** The change in a variable that a coefficient speaks of, and how many units of the design column that is. */
function changeIn(setup: Setup, variable: Variable, pick: number, labels: Labels): { phrase: string; units: number } {
  if (variable.kind === 'category')
    return {
      phrase: t(
        'having {0} instead of {1}',
        levelEquation(labels, variable.label, variable.levels[pick]),
        levelLabel(labels, variable.label, variable.reference),
      ),
      units: 1,
    };
  const expression = parseExpression(variable.parts[pick].expression);
  if (expression.kind === 'column') {
    const column = findColumn(setup.prepared.table, expression.name);
    const unit = unitOf(labels, column.name);
    const per = column.kind === 'category' ? 1 : (column.per ?? 1);
    // The unit of a rescaled column already holds its size.
    const amount = !unit ? formatValue(per) : per === 1 ? `1 (${unit})` : unit;
    return { phrase: t('raising {0} by {1}', columnLabel(labels, column.name), amount), units: 1 };
  }
  if (isCondition(expression))
    return { phrase: t('having {0} true instead of false', writeExpression(expression)), units: 1 };
  const doubling = doublingOf(expression);
  if (doubling) return { phrase: t('doubling {0}', columnLabel(labels, doubling.column)), units: doubling.units };
  return { phrase: t('raising {0} by {1}', variableLabel(labels, variable), '1'), units: 1 };
}

const baseline = (variable: Variable, labels: Labels): string =>
  variable.kind === 'category'
    ? levelEquation(labels, variable.label, variable.reference)
    : equation(variableLabel(labels, variable), '0');

/** The variables that meet these in a larger term. A coefficient holds only where those are at their baselines. */
function moderators({ coding }: Setup, interactions: readonly CodedTerm[], own: CodedTerm): Variable[] {
  const mine = own.factors.map(({ variable }) => variable);
  const larger = interactions.filter(({ factors }) =>
    mine.every((index) => factors.some(({ variable }) => variable === index)),
  );
  return [...new Set(larger.flatMap(({ factors }) => factors.map(({ variable }) => variable)))]
    .filter((index) => !mine.includes(index))
    .map((index) => coding.variables[index]);
}

/** Returns a function that puts a coefficient into words which stay true under transforms and interactions. */
export function coefficientReader(
  setup: Setup,
  labels: Labels,
): (name: ParameterName, estimate: number) => string | undefined {
  const { coding, columns } = setup;
  const derivations = modelDerivations(setup);
  const sourcesOf = (variable: Variable): string[] => rootsOf(derivations, variableInputs(variable));
  const uses = new Map<string, number>();
  for (const variable of coding.variables)
    for (const input of sourcesOf(variable))
      uses.set(input, (uses.get(input) ?? 0) + (variable.kind === 'number' ? variable.parts.length : 1));
  const interactions = coding.terms.filter(({ factors }) => factors.length > 1);
  const conditions = coding.terms.map((term) =>
    moderators(setup, interactions, term).map((variable) => baseline(variable, labels)),
  );

  return (name, estimate) => {
    if (!Number.isFinite(estimate) || name.isThreshold) return undefined;
    const odds = oddsOf(setup, name, labels);
    const { term, picks } = columns[name.column];
    if (term === -1)
      return t(
        'With every category at its reference level and every other term at 0, {0} are {1}.',
        odds,
        formatRatio(Math.exp(estimate)),
      );
    const factors = coding.terms[term].factors.map(({ variable, allLevels }, at) => ({
      variable: coding.variables[variable],
      allLevels,
      pick: picks[at],
    }));
    const shared = factors.flatMap(({ variable }) => sourcesOf(variable)).find((input) => (uses.get(input) ?? 0) > 1);
    if (shared !== undefined)
      return t(
        'This is one of several terms that move together with {0}, so it has no reading alone. Plot the predicted probability against {0}.',
        columnLabel(labels, shared),
      );

    // A factor with a column for every level is not compared with anything: it only says which rows are meant.
    const within = factors.flatMap(({ variable, allLevels, pick }) =>
      allLevels && variable.kind === 'category' ? [levelEquation(labels, variable.label, variable.levels[pick])] : [],
    );
    const changes = factors
      .filter(({ variable, allLevels }) => !allLevels || variable.kind === 'number')
      .map(({ variable, pick }) => changeIn(setup, variable, pick, labels));
    const ratio = formatRatio(Math.exp(changes.reduce((product, { units }) => product * units, estimate)));
    const where = [...within, ...conditions[term]];
    const scope =
      where.length > 0 ? t('Where {0}, and other things equal', listed(where, Infinity)) : t('Other things equal');
    if (changes.length === 0)
      return t('{0}, {1} are {2} times those of the combination that was left out.', scope, odds, ratio);
    if (changes.length === 1) return t('{0}, {1} multiplies {2} by {3}.', scope, changes[0].phrase, odds, ratio);
    const effect = changes
      .slice(1, -1)
      .reduce(
        (inner, { phrase }) => t('the factor by which {0} changes {1}', phrase, inner),
        t('the odds ratio for {0}', changes[0].phrase),
      );
    return t('{0}, {1} multiplies {2} by {3}.', scope, changes[changes.length - 1].phrase, effect, ratio);
  };
}
