import { t } from '@vscode/l10n';
import { sharedFloats } from '../parallel/job';
import { type Notice, problem, type Remedy, warning } from '../report/notice';
import type { ColumnOptions, DateOrder } from '../spec/analysis';
import { noteGaps, type NumberColumn } from '../table/table';
import { formatCount } from '../text/format';
import { listed, quoted } from '../text/phrases';
import { parseDate, type WrittenDate } from './dates';
import { parseNumber } from './numbers';
import type { RawColumn } from './read-cells';

/** A raw column with what is needed to give it meaning. */
export interface RawView {
  raw: RawColumn;
  options: ColumnOptions;
  /** The indices of the texts that are not missing codes. */
  present: number[];
  lines: Int32Array;
}

function strayRemedies({ options }: RawView, strays: readonly string[]): Remedy[] {
  const { source } = options;
  const asCategory: Remedy = {
    label: t('Treat it as categories'),
    edit: { kind: 'column', source, change: { type: 'category' } },
    flag: `--category ${JSON.stringify(source)}`,
  };
  if (strays.length > 100) return [asCategory];
  const edit: Remedy['edit'] = { kind: 'column', source, change: { missing: [...options.missing, ...strays] } };
  return [
    {
      label: t('Treat those cells as missing'),
      edit,
      flag: strays
        .slice(0, 3)
        .map((text) => `--missing ${JSON.stringify(text)}`)
        .join(' '),
    },
    asCategory,
  ];
}

/** Builds a column from the value of each text. A text that is present but has no value is a stray cell. */
function figureColumn(view: RawView, kind: NumberColumn['kind'], valueOf: (code: number) => number): NumberColumn {
  const { raw, options, present, lines } = view;
  const name = options.name ?? options.source;
  const textValues = new Float64Array(raw.texts.length).fill(NaN);
  const isStray = new Uint8Array(raw.texts.length);
  for (const code of present) isStray[code] = Number(Number.isNaN((textValues[code] = valueOf(code))));

  const isText = (row: number): boolean => !raw.numbers || Number.isNaN(raw.numbers[row]);
  let values = raw.numbers;
  if (!values || present.some((code) => !isStray[code])) {
    values = sharedFloats(lines.length);
    for (let row = 0; row < values.length; row++)
      values[row] = isText(row) ? textValues[raw.codes[row]] : (raw.numbers?.[row] ?? NaN);
  }
  noteGaps(values, textValues.includes(NaN));
  const column: NumberColumn = { kind, name, source: options.source, values, notices: [] };
  const strays = raw.texts.filter((_, code) => isStray[code]);
  if (strays.length === 0) return column;

  const strayAt = (row: number): string | undefined =>
    isText(row) && isStray[raw.codes[row]] ? raw.texts[raw.codes[row]] : undefined;
  const obstacle = (rows: Int32Array): Notice | undefined => {
    const found = rows.filter((row) => strayAt(row) !== undefined);
    if (found.length === 0) return undefined;
    const places = Array.from(found.subarray(0, 5), (row) =>
      t('{0} on line {1}', quoted(strayAt(row) ?? ''), String(lines[row])),
    );
    const cells =
      found.length > places.length
        ? t('{0} and {1} more', listed(places), formatCount(found.length - places.length))
        : listed(places);
    const message =
      kind === 'date'
        ? t('{0} holds dates, except for {1}. Correct the file, or treat those cells as missing.', quoted(name), cells)
        : t(
            '{0} holds numbers, except for {1}. Correct the file, treat those cells as missing, or treat the column as categories.',
            quoted(name),
            cells,
          );
    return problem('stray-cells', message, ...strayRemedies(view, strays));
  };
  return { ...column, strayAt, obstacle };
}

function unitNotices({ evidence: { currencies, percents, numbers } }: RawColumn, name: string): Notice[] {
  if (currencies.length > 1)
    return [
      warning(
        'mixed-units',
        t('{0} mixes the currencies {1}. Each amount was read at face value.', quoted(name), listed(currencies)),
      ),
    ];
  if (percents === 0 || percents === numbers) return [];
  return [
    warning(
      'mixed-units',
      t(
        'Only {0} of the {1} numbers in {2} have a percent sign. Each was read at face value, so 42% is 42.',
        formatCount(percents),
        formatCount(numbers),
        quoted(name),
      ),
    ),
  ];
}

export function interpretNumbers(view: RawView): NumberColumn {
  const column = figureColumn(view, 'number', (code) => parseNumber(view.raw.texts[code], view.raw.decimal));
  return { ...column, notices: unitNotices(view.raw, column.name) };
}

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
  const dates = new Map<number, WrittenDate>();
  const isNamed = options.type === 'date';
  const allowance = present.reduce((total, code) => total + raw.counts[code], 0) / 10;
  const evidence: DateEvidence = { dayOnly: 0, monthOnly: 0 };
  let others = 0;
  for (const [at, code] of present.entries()) {
    const date = parseDate(raw.texts[code]);
    if (date) {
      dates.set(code, date);
      noteDate(evidence, raw.texts[code], date);
    } else if (!isNamed && ((others += raw.counts[code]) > allowance || (at > 200 && dates.size === 0)))
      return undefined;
  }
  if (dates.size === 0 && !isNamed) return undefined;

  const dateOrder = options.dateOrder ?? evidentOrder(evidence);
  const column = figureColumn(view, 'date', (code) => dates.get(code)?.[dateOrder ?? 'day-first'] ?? NaN);
  if (dateOrder || evidence.ambiguous === undefined) return { column, dateOrder };
  // Until the user answers, the cells show as they were written and have no value.
  const question = orderQuestion(view, evidence.ambiguous);
  const strayAt = (row: number): string | undefined =>
    dates.has(raw.codes[row]) ? raw.texts[raw.codes[row]] : column.strayAt?.(row);
  return {
    column: { ...column, values: sharedFloats(view.lines.length).fill(NaN), strayAt, obstacle: () => question },
    dateOrder,
  };
}
