import { t } from '@vscode/l10n';
import { tokenize } from '../../language/tokens';
import { attempt } from '../../report/notice';
import { blankLabel } from '../../spec/analysis';
import type { CodedTerm, Coding, Variable } from '../../spec/coding';
import { weighingsIn, type FixedStep } from '../../spec/steps';
import { columnLabel, labelEntry, levelLabel, measureLabel, type Labels, type TermLabel } from '../../table/labels';
import { fullName } from '../parameter-names';
import { designColumns, INTERCEPT, variableInputs } from './columns';

/** An expression, such as log(income), with each column's label in place of its name. */
function expressionLabel(labels: Labels, text: string, inputs: readonly string[]): string {
  if (inputs.includes(text)) return measureLabel(labels, text);
  const names = (attempt(() => tokenize(text.replace(/'+$/, ''))).value ?? []).filter(
    ({ kind, text: name }) => kind === 'name' && inputs.includes(name),
  );
  return names.reduceRight(
    (own, { start, end, text: name }) => own.slice(0, start) + columnLabel(labels, name) + own.slice(end),
    text,
  );
}

const SIGNS = new Map(Object.entries({ '>=': '≥', '<=': '≤', '!=': '≠', '==': '=' }));

/** A condition or a derivation, with labels and the signs of print. */
export function conditionInWords(labels: Labels, text: string): string {
  return (attempt(() => tokenize(text)).value ?? []).reduceRight((own, { kind, start, end, text: token }) => {
    const word = kind === 'name' ? columnLabel(labels, token) : kind === 'symbol' ? SIGNS.get(token) : undefined;
    return word === undefined ? own : own.slice(0, start) + word + own.slice(end);
  }, text);
}

export const variableLabel = (labels: Labels, variable: Variable): string =>
  expressionLabel(labels, variable.label, variableInputs(variable));

function pickLabel(labels: Labels, variable: Variable, pick: number): string {
  if (variable.kind === 'category')
    return `${variableLabel(labels, variable)}: ${levelLabel(labels, variable.label, variable.levels[pick])}`;
  const inputs = variableInputs(variable);
  const [, name, primes] = /^(.*?)('*)$/s.exec(variable.parts[pick].name) as RegExpExecArray;
  return expressionLabel(labels, name, inputs) + primes;
}

/** Adds the labels of a model's terms and columns. */
export function withTermLabels(given: Labels, coding: Coding, steps: readonly FixedStep[]): Labels {
  const ofEvidence = weighingsIn(steps).flatMap(({ name, of }) =>
    given.isForPrint || labelEntry(given, of)?.label
      ? { ...blankLabel(name), label: t('{0} (WoE)', columnLabel(given, of)) }
      : [],
  );
  const labels = { ...given, columns: [...given.columns, ...ofEvidence] };
  const variablesOf = ({ factors }: CodedTerm): Variable[] => factors.map(({ variable }) => coding.variables[variable]);
  const isLabelled = coding.terms.map((term) =>
    variablesOf(term)
      .flatMap(variableInputs)
      .some((name) => labelEntry(labels, name)),
  );
  const entry = (name: string, term: number, labelOf: (variable: Variable, at: number) => string): TermLabel => ({
    name,
    label: variablesOf(coding.terms[term]).map(labelOf).join(' × '),
    isLabelled: isLabelled[term],
  });
  const terms = [
    ...coding.terms.map(({ label }, term) => entry(label, term, (own) => variableLabel(labels, own))),
    ...designColumns(coding)
      .slice(1)
      .map(({ name, term, picks }) => entry(name, term, (own, at) => pickLabel(labels, own, picks[at]))),
  ];
  return { ...labels, terms: terms.filter(({ name, label }) => name !== label) };
}

/** A predictor in a sentence, where it needs no unit. */
export const plainLabel = (labels: Labels, name: string): string =>
  labelEntry(labels, name) ? columnLabel(labels, name) : labelOfTerm(labels, name);

/** A term, a column of the design, a column of the data, or one of its levels. */
export function labelOfTerm(labels: Labels, name: string): string {
  const known = labels.terms?.find((own) => own.name === name);
  // On screen, a term with no labelled column keeps the name that R gives it.
  if (known) return known.isLabelled || labels.isForPrint ? known.label : name;
  if (name === INTERCEPT && labels.isForPrint) return t('Intercept');
  const ofLevel = labels.columns.find(({ column }) => name.startsWith(`${column}[`) && name.endsWith(']'))?.column;
  return ofLevel === undefined
    ? measureLabel(labels, name)
    : `${measureLabel(labels, ofLevel)}: ${levelLabel(labels, ofLevel, name.slice(ofLevel.length + 1, -1))}`;
}

/** With the class that it speaks of, in a model of several. */
export const parameterLabel = (
  { labels, outcome }: { labels: Labels; outcome: string },
  parameter: { term: string; outcome?: string },
): string =>
  fullName({
    term: labelOfTerm(labels, parameter.term),
    outcome: parameter.outcome && levelLabel(labels, outcome, parameter.outcome),
  });
