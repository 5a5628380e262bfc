import { t } from '@vscode/l10n';
import { sharedInts } from '../parallel/job';
import { info, type Notice } from '../report/notice';
import type { ColumnOptions, DateOrder, DecimalMark, Reading } from '../spec/analysis';
import { asCategory } from '../table/levels';
import type { Places } from '../table/places';
import { truthOf } from '../table/spellings';
import { type CategoryColumn, type Column, MISSING_CODE, type NumberColumn } from '../table/table';
import { quoted } from '../text/phrases';
import { areTruths, holdsNumbers, mixesTruths } from './column-type';
import { interpretDates } from './interpret-dates';
import type { RawView } from './interpret-figures';
import { interpretNumbers } from './interpret-numbers';
import { interpretCategory, mergeNotice } from './interpret-text';
import { isMissing, missingRuleOf } from './missing';
import { isDigitCode } from './numbers';
import type { RawColumn } from './raw-column';

export interface ReadColumn {
  column: Column;
  /** Whether its cells are numbers, whatever type it was given. */
  wasNumbers: boolean;
  decimal: DecimalMark;
  dateOrder?: DateOrder | null;
  hasShortYears?: boolean;
}

/** Numbers as levels, followed by the texts that stood among them. */
function numbersAsCategory(column: NumberColumn): CategoryColumn {
  const { strayAt, ...category } = asCategory(column);
  if (!strayAt) return category;
  const codes = sharedInts(category.codes.length);
  const levels = [...category.levels];
  codes.set(category.codes);
  const added = new Map<string, number>();
  for (let row = 0; row < codes.length; row++) {
    const stray = codes[row] === MISSING_CODE ? strayAt(row) : undefined;
    if (stray === undefined) continue;
    if (!added.has(stray)) added.set(stray, levels.push(stray) - 1);
    codes[row] = added.get(stray) ?? MISSING_CODE;
  }
  return { ...category, codes, levels, obstacle: undefined, isOrdered: false };
}

function digitCodeNotices({ raw, options, present }: RawView): Notice[] {
  const example = present
    .slice(0, 1000)
    .map((code) => raw.texts[code])
    .find((text) => text.startsWith('0') && isDigitCode(text));
  if (example === undefined || options.type !== null) return [];
  const message = t(
    '{0} has cells with a leading zero, such as {1}, so it was read as codes and not as numbers.',
    quoted(options.name ?? options.source),
    quoted(example),
  );
  return [
    info('digit-codes', message, {
      label: t('Treat it as numbers'),
      edit: { kind: 'column', source: options.source, change: { type: 'number' } },
    }),
  ];
}

export function viewOf(raw: RawColumn, places: Places, reading: Reading, options: ColumnOptions): RawView {
  const rule = missingRuleOf(reading, options);
  const present: number[] = [];
  raw.texts.forEach((text, code) => isMissing(text, rule) || present.push(code));
  return { raw, options, reading, rule, present, places };
}

/** Notes which words were read as 0 and 1. */
function truthNotices({ raw, options, present }: RawView): Notice[] {
  const words = present.map((code) => raw.texts[code]);
  const groups = [1, 0].map((truth) => [String(truth), ...words.filter((word) => truthOf(word) === truth)]);
  return [
    mergeNotice(
      options.name ?? options.source,
      options.source,
      groups.filter((group) => group.length > 1),
    ),
  ];
}

export function textsAsCategory(view: RawView): CategoryColumn {
  const { raw, present, options } = view;
  return { ...interpretCategory(raw, present, options), missingCodeAt: (row) => raw.texts[raw.codes[row]] };
}

export function interpretColumn(view: RawView): ReadColumn {
  const { raw, options, rule } = view;
  const { type, mergeSpellings } = options;
  if (type === 'number' || (type !== 'date' && (raw.asNumbers || holdsNumbers(raw, rule, mergeSpellings)))) {
    const takesTruths = mergeSpellings && (type === 'number' ? areTruths(raw, rule) : mixesTruths(raw, rule));
    const numbers = interpretNumbers(view, takesTruths);
    if (takesTruths && type !== 'number') numbers.notices.push(...truthNotices(view));
    return {
      column: type === 'category' ? numbersAsCategory(numbers) : numbers,
      wasNumbers: true,
      decimal: raw.decimal,
    };
  }
  const common = { wasNumbers: false, decimal: raw.decimal };
  const dates = type === 'category' ? undefined : interpretDates(view);
  if (dates) return { ...common, ...dates };
  const category = textsAsCategory(view);
  return { ...common, column: { ...category, notices: [...category.notices, ...digitCodeNotices(view)] } };
}
