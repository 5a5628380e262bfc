import type { Unwanted } from '../cells/skim';
import { parseFormula } from '../language/parse-formula';
import { writeName } from '../language/tokens';
import { attempt } from '../report/notice';
import type { Analysis } from '../spec/analysis';

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value.normalize('NFC')];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

const isWordPart = (character = ''): boolean => /[A-Za-z_]/.test(character);

function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + 1))
    if (!isWordPart(text[at - 1]) && !isWordPart(text[at + name.length])) return true;
  return false;
}

/** A column is wanted if any setting has its name as a word. That errs towards reading, and needs no list of settings. */
export function unwantedBy(analysis: Analysis): (name: string) => Unwanted | undefined {
  const texts = textsIn({ ...analysis, data: null });
  const hasDot = analysis.models.some(({ formula }) => attempt(() => parseFormula(formula)).value?.hasDot);
  return (name) => {
    const isNamed = texts.some((text) => mentions(text, name) || mentions(text, writeName(name)));
    return isNamed ? undefined : hasDot ? 'if-ids' : 'unnamed';
  };
}
