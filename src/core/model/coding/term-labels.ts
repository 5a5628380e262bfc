import { tokenize } from '../../language/tokens';
import { attempt } from '../../report/notice';
import type { CodedTerm, Coding, Variable } from '../../spec/coding';
import { columnLabel, labelEntry, levelLabel, measureLabel, type Labels } from '../../table/labels';
import { fullName } from '../parameter-names';
import { designColumns, variableInputs } from './columns';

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

export const variableLabel = (labels: Labels, variable: Variable): string =>
  expressionLabel(labels, variable.label, variableInputs(variable));

function pickLabel(labels: Labels, variable: Variable, pick: number): string {
  if (variable.kind === 'category')
    return `${variableLabel(labels, variable)}: ${levelLabel(labels, variable.label, variable.levels[pick])}`;
  const inputs = variableInputs(variable);
  const [, name, primes] = /^(.*?)('*)$/s.exec(variable.parts[pick].name) as RegExpExecArray;
  return expressionLabel(labels, name, inputs) + primes;
}

/** Adds the labels of a model's terms and columns. A term with no labelled column keeps the name that R gives it. */
export function withTermLabels(labels: Labels, coding: Coding): Labels {
  if (labels.columns.length === 0) return labels;
  const variablesOf = ({ factors }: CodedTerm): Variable[] => factors.map(({ variable }) => coding.variables[variable]);
  const isLabelled = coding.terms.map((term) =>
    variablesOf(term)
      .flatMap(variableInputs)
      .some((name) => labelEntry(labels, name)),
  );
  const terms = coding.terms
    .filter((_, at) => isLabelled[at])
    .map((term): [string, string] => [
      term.label,
      variablesOf(term)
        .map((own) => variableLabel(labels, own))
        .join(' × '),
    ]);
  const columns = designColumns(coding)
    .filter(({ term }) => isLabelled[term])
    .map(({ name, term, picks }): [string, string] => [
      name,
      variablesOf(coding.terms[term])
        .map((own, at) => pickLabel(labels, own, picks[at]))
        .join(' × '),
    ]);
  return { ...labels, terms: [...terms, ...columns] };
}

/** A term, a column of the design, a column of the data, or one of its levels. */
export function labelOfTerm(labels: Labels, name: string): string {
  const known = labels.terms?.find(([own]) => own === name)?.[1];
  if (known !== undefined) return known;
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
