import { t } from '@vscode/l10n';
import { distance } from 'fastest-levenshtein';
import { ABSENT, formatCount, formatP, shorten } from './format';

export const quoted = (text: string): string => `“${shorten(text)}”`;

/** Items joined for a sentence, cut off after the first few. */
export function listed(items: readonly string[], most = 8): string {
  const shown = items.slice(0, most).join(t(', '));
  return items.length > most ? t('{0} and {1} more', shown, formatCount(items.length - most)) : shown;
}

export const quotedList = (items: readonly string[], most?: number): string => listed(items.map(quoted), most);

/** A sentence that offers the known name nearest to a mistyped one, or else lists the known names. */
export function suggestion(typed: string, known: readonly string[]): string {
  const target = shorten(typed).toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, target.length / 3) + 1;
  for (const name of known.slice(0, 10_000)) {
    const gap = distance(target, shorten(name).toLowerCase());
    if (gap < least) [nearest, least] = [name, gap];
  }
  return nearest === undefined ? t('The choices are {0}.', quotedList(known)) : t('Did you mean {0}?', quoted(nearest));
}

export const equation = (column: string, level: string): string => `${column} = ${level}`;

export function interval(low: number, high: number, format: (value: number) => string): string {
  return Number.isNaN(low) && Number.isNaN(high) ? ABSENT : t('{0} to {1}', format(low), format(high));
}

export const pValue = (p: number): string => (p < 0.001 ? t('p < {0}', '0.001') : t('p = {0}', formatP(p)));

/** The sentences that there are, as a paragraph. Chinese puts no space after its own stops. */
export const sentences = (...parts: (string | false | null | undefined)[]): string =>
  parts
    .filter(Boolean)
    .join(' ')
    .replace(/(?<=[。；！？]) /g, '');

/** Items as prose lists them, the last after "and". */
export function inProse(items: readonly string[]): string {
  return items.length < 2
    ? items.join('')
    : t('{0} and {1}', listed(items.slice(0, -1), Infinity), items[items.length - 1]);
}
