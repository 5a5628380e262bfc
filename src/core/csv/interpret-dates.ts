import { t } from '@vscode/l10n';
import { sharedFloats } from '../parallel/job';
import { type Notice, problem, type Remedy } from '../report/notice';
import { DATE_ORDERS, type DateOrder } from '../spec/analysis';
import type { NumberColumn } from '../table/table';
import { quoted } from '../text/phrases';
import { dateReader, type WrittenDate } from './dates';
import { figureColumn, type RawView } from './interpret-figures';

function orderQuestion({ options }: RawView, example: string): Notice {
  const remedy = (label: string, dateOrder: DateOrder): Remedy => ({
    label,
    edit: { kind: 'column', source: options.source, change: { dateOrder } },
    flag: `--date-order ${dateOrder}`,
  });
  const message = t(
    'The dates in {0}, such as {1}, could have the day or the month first. Say which before using them.',
    quoted(options.name ?? options.source),
    quoted(example),
  );
  return problem('date-order', message, remedy(t('Day first'), 'day-first'), remedy(t('Month first'), 'month-first'));
}

/** What a column's dates say about the order of day and month. */
export interface DateEvidence {
  dayOnly: number;
  monthOnly: number;
  /** A cell that each order reads differently. */
  ambiguous?: string;
}

export function noteDate(evidence: DateEvidence, text: string, date: WrittenDate): void {
  if (Number.isNaN(date['month-first'])) evidence.dayOnly++;
  else if (Number.isNaN(date['day-first'])) evidence.monthOnly++;
  else if (date['day-first'] !== date['month-first']) evidence.ambiguous ??= text;
}

/** The order that the dates themselves show, if they show just one. */
export function evidentOrder({ dayOnly, monthOnly }: DateEvidence): DateOrder | null {
  return dayOnly > 0 === monthOnly > 0 ? null : dayOnly > 0 ? 'day-first' : 'month-first';
}

/** The column as dates, if nearly all its cells are dates or the user says that they are. */
export function interpretDates(view: RawView): { column: NumberColumn; dateOrder: DateOrder | null } | undefined {
  const { raw, options, present } = view;
  const days = {
    'day-first': new Float64Array(raw.texts.length).fill(NaN),
    'month-first': new Float64Array(raw.texts.length).fill(NaN),
  };
  const parseDate = dateReader();
  const isNamed = options.type === 'date';
  const allowance = present.reduce((total, code) => total + raw.counts[code], 0) / 10;
  const evidence: DateEvidence = { dayOnly: 0, monthOnly: 0 };
  let [found, others] = [0, 0];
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
  if (dateOrder || evidence.ambiguous === undefined) return { column, dateOrder };
  // Until the user answers, the cells show as they were written and have no value.
  const question = orderQuestion(view, evidence.ambiguous);
  const strayAt = (row: number): string | undefined =>
    DATE_ORDERS.some((order) => !Number.isNaN(days[order][raw.codes[row]]))
      ? raw.texts[raw.codes[row]]
      : column.strayAt?.(row);
  return {
    column: { ...column, values: sharedFloats(view.lines.length).fill(NaN), strayAt, obstacle: () => question },
    dateOrder,
  };
}
