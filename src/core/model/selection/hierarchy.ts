import { t } from '@vscode/l10n';
import { termColumns, termKey, termLabel, type Formula } from '../../language/formula';
import { parseFormula } from '../../language/parse-formula';
import { attempt, modelRemedy, refuse } from '../../report/notice';
import type { CodedTerm, Coding } from '../../spec/coding';
import { quoted, suggestion } from '../../text/phrases';
import type { Setup } from '../setup';

// Which terms may move. A term is named by its index in the coding.

/** For each term, the terms that lie within it, as a and b lie within a:b. */
export function innerTerms({ terms }: Coding): number[][] {
  const isWithin = (inner: CodedTerm, outer: CodedTerm): boolean =>
    inner.factors.length < outer.factors.length &&
    inner.factors.every(({ variable }) => outer.factors.some((other) => other.variable === variable));
  return terms.map((outer) =>
    outer.factors.length === 1 ? [] : terms.flatMap((inner, at) => (isWithin(inner, outer) ? at : [])),
  );
}

export const withMargins = (margins: readonly number[][], terms: readonly number[]): number[] =>
  [...new Set(terms.flatMap((term) => [term, ...margins[term]]))].sort((a, b) => a - b);

/** The terms that a name stands for: the term written so, or else a column's main effects in any shape. */
function termsNamed({ terms }: Formula, name: string): number[] {
  const keys = attempt(() => parseFormula(`y ~ ${name}`).terms.map(termKey)).value ?? [];
  return terms.flatMap((term, at) =>
    keys.includes(termKey(term)) || termLabel(term) === name || (term.length === 1 && termColumns(term).join() === name)
      ? at
      : [],
  );
}

/** The terms that are always kept. An exposure is one, since its effect is what was asked for. */
export function forcedTerms({ formula, spec }: Setup, force: readonly string[]): number[] {
  const unknown = force.find((name) => termsNamed(formula, name).length === 0);
  if (unknown !== undefined)
    refuse(
      'unknown-term',
      `${t('{0} is to be kept, and is not among the terms of the formula.', quoted(unknown))} ${suggestion(unknown, formula.terms.map(termLabel))}`,
      modelRemedy(t('Reset the option'), { force: force.filter((name) => name !== unknown) }),
    );
  const { exposure } = spec.results;
  return [...force, ...(exposure === null ? [] : [exposure])].flatMap((name) => termsNamed(formula, name));
}
