import { t } from '@vscode/l10n';
import { sharedFloats } from '../parallel/job';
import { info, type Notice, problem, type Remedy } from '../report/notice';
import { type ColumnOptions, DATE_ORDERS, type DateOrder } from '../spec/analysis';
import type { NumberColumn } from '../table/table';
import { quoted } from '../text/phrases';
import { dateReader, type WrittenDate } from './dates';
import { figureColumn, type RawView } from './interpret-figures';

function orderQuestion(options: ColumnOptions, example: string): Notice {
  const remedy = (label: string, dateOrder: DateOrder): Remedy => ({
    label,
    edit: { kind: 'column', source: options.source, change: { dateOrder } },
  });
  const message = t(
    'The dates in {0}, such as {1}, could have the day or the month first. Say which before using them.',
    quoted(options.name ?? options.source),
    quoted(example),
  );
  return problem('date-order', message, remedy(t('Day first'), 'day-first'), remedy(t('Month first'), 'month-first'));
}

const describeYears = (from: number): string => t('{0} to {1}', String(from), String(from + 99));

/** The two centuries, and the hundred years up to now, which suit dates of birth on both sides of 2000. */
function centuryRemedies({ source }: ColumnOptions, except?: number): Remedy[] {
  return [1900, 2000, new Date().getFullYear() - 99]
    .filter((yearsFrom) => yearsFrom !== except)
    .map((yearsFrom) => ({ label: describeYears(yearsFrom), edit: { kind: 'column', source, change: { yearsFrom } } }));
}

/** What must be asked before dates can be read, given the order and the century that are known. */
export function dateQuestion(evidence: DateEvidence, options: ColumnOptions): Notice | undefined {
  if (options.dateOrder === null && evidence.ambiguous !== undefined) return orderQuestion(options, evidence.ambiguous);
  if (options.yearsFrom !== null || evidence.shortYear === undefined) return undefined;
  const message = t(
    'The dates in {0}, such as {1}, have two-digit years. Say which century they are in before using them.',
    quoted(options.name ?? options.source),
    quoted(evidence.shortYear),
  );
  return problem('century', message, ...centuryRemedies(options));
}

export function centuryNotices({ shortYear }: DateEvidence, options: ColumnOptions): Notice[] {
  const { name, source, yearsFrom } = options;
  if (shortYear === undefined || yearsFrom === null) return [];
  const message = t('The two-digit years in {0} were read as {1}.', quoted(name ?? source), describeYears(yearsFrom));
  return [info('century', message, ...centuryRemedies(options, yearsFrom))];
}

/** What a column's dates say about the order of day and month, and about their years. */
export interface DateEvidence {
  dayOnly: number;
  monthOnly: number;
  /** A cell that each order reads differently. */
  ambiguous?: string;
  /** A cell with a two-digit year. */
  shortYear?: string;
}

export function noteDate(evidence: DateEvidence, text: string, date: WrittenDate): void {
  if (date.hasShortYear) evidence.shortYear ??= text;
  if (Number.isNaN(date['month-first'])) evidence.dayOnly++;
  else if (Number.isNaN(date['day-first'])) evidence.monthOnly++;
  else if (date['day-first'] !== date['month-first']) evidence.ambiguous ??= text;
}

/** The order that the dates themselves show, if they show just one. */
export function evidentOrder({ dayOnly, monthOnly }: DateEvidence): DateOrder | null {
  return dayOnly > 0 === monthOnly > 0 ? null : dayOnly > 0 ? 'day-first' : 'month-first';
}

/** The column as dates, if nearly all its cells are dates or the user says that they are. */
export function interpretDates(
  view: RawView,
): { column: NumberColumn; dateOrder: DateOrder | null; hasShortYears: boolean } | undefined {
  const { raw, options, present } = view;
  const days = {
    'day-first': new Float64Array(raw.texts.length).fill(NaN),
    'month-first': new Float64Array(raw.texts.length).fill(NaN),
  };
  const yearsFrom = options.yearsFrom ?? view.reading.yearsFrom;
  const parseDate = dateReader(yearsFrom);
  const isNamed = options.type === 'date';
  const allowance = present.reduce((total, code) => total + raw.counts[code], 0) / 10;
  const evidence: DateEvidence = { dayOnly: 0, monthOnly: 0 };
  let found = 0;
  let others = 0;
  for (let at = 0; at < present.length; at++) {
    const code = present[at];
    const date = parseDate(raw.texts[code]);
    if (date) {
      found++;
      days['day-first'][code] = date['day-first'];
      days['month-first'][code] = date['month-first'];
      noteDate(evidence, raw.texts[code], date);
    } else if (!isNamed && ((others += raw.counts[code]) > allowance || (at > 200 && found === 0))) return undefined;
  }
  if (found === 0 && !isNamed) return undefined;

  const dateOrder = options.dateOrder ?? evidentOrder(evidence);
  const column = figureColumn(view, 'date', (code) => days[dateOrder ?? 'day-first'][code]);
  const settled = { ...options, dateOrder, yearsFrom };
  const question = dateQuestion(evidence, settled);
  const hasShortYears = evidence.shortYear !== undefined;
  if (!question) return { column: { ...column, notices: centuryNotices(evidence, settled) }, dateOrder, hasShortYears };
  // Until the user answers, the cells show as they were written and have no value.
  const strayAt = (row: number): string | undefined =>
    DATE_ORDERS.some((order) => !Number.isNaN(days[order][raw.codes[row]]))
      ? raw.texts[raw.codes[row]]
      : column.strayAt?.(row);
  return {
    column: { ...column, values: sharedFloats(view.places.lines.length).fill(NaN), strayAt, obstacle: () => question },
    dateOrder,
    hasShortYears,
  };
}
