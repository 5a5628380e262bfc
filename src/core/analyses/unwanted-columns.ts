import type { Unwanted } from '../cells/skim';
import { parseFormula } from '../language/parse-formula';
import { writeName } from '../language/tokens';
import { sum } from '../math/vectors';
import { attempt } from '../report/notice';
import type { Analysis } from '../spec/analysis';

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value.normalize('NFC')];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

const isWordPart = (character = ''): boolean => /[A-Za-z_]/.test(character);

function countIn(text: string, word: string): number {
  let count = 0;
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + word.length))
    count += Number(!isWordPart(text[at - 1]) && !isWordPart(text[at + word.length]));
  return count;
}

/**
 * A column is wanted if any setting has its name as a word, other than to take it out of a formula. That errs towards
 * reading, and needs no list of settings.
 */
export function unwantedBy(analysis: Analysis): (name: string) => Unwanted | undefined {
  const texts = textsIn({ ...analysis, data: null });
  const formulas = analysis.models.flatMap(({ formula }) => attempt(() => parseFormula(formula)).value ?? []);
  return (name) => {
    const mentions = sum(texts.map((text) => Math.max(countIn(text, name), countIn(text, writeName(name)))));
    if (mentions > formulas.filter(({ removed }) => removed.includes(name)).length) return undefined;
    return formulas.some(({ hasDot, removed }) => hasDot && !removed.includes(name)) ? 'if-ids' : 'unnamed';
  };
}
