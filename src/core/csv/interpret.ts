import { t } from '@vscode/l10n';
import { sharedFloats, sharedInts } from '../parallel/job';
import { info, type Notice, warning } from '../report/notice';
import { type ColumnOptions, type DateOrder, type DecimalMark, optionsOf, type Reading } from '../spec/analysis';
import { asCategory } from '../table/levels';
import {
  type CategoryColumn,
  type Column,
  MISSING_CODE,
  type NumberColumn,
  refuseRepeatedName,
  type Table,
} from '../table/table';
import { quoted, suggestion } from '../text/phrases';
import { holdsNumbers } from './column-type';
import { decimalNotice, fileNotices } from './file-notices';
import { interpretDates } from './interpret-dates';
import { interpretNumbers, type RawView } from './interpret-figures';
import { interpretCategory } from './interpret-text';
import { isMissing, type MissingRule } from './missing';
import { isDigitCode, parseNumber } from './numbers';
import type { RawColumn } from './read-cells';
import { type Csv, missingRuleOf } from './read-csv';

export interface MissingCount {
  code: string;
  count: number;
}

export interface ReadColumn {
  column: Column;
  missingCodes: MissingCount[];
  decimal: DecimalMark;
  dateOrder?: DateOrder | null;
}

/** A file as a table, with an account of how it was read. */
export interface ReadTable extends Table {
  csv: Csv;
  details: ReadColumn[];
  notices: Notice[];
}

/** Blanks the numbers that stand for "missing", such as 999, and counts them. */
function blankNumericCodes(
  column: NumberColumn,
  rule: MissingRule,
  decimal: DecimalMark,
  counts: MissingCount[],
): NumberColumn {
  let { values } = column;
  for (const code of rule.missing) {
    const value = parseNumber(code, decimal);
    if (!values.includes(value) || Number.isNaN(value)) continue;
    const blanked = sharedFloats(values.length);
    let count = 0;
    for (let row = 0; row < values.length; row++) blanked[row] = values[row] === value ? (count++, NaN) : values[row];
    counts.push({ code, count });
    values = blanked;
  }
  return { ...column, values };
}

/** Numbers as levels, followed by the texts that stood among them. */
function numbersAsCategory(column: NumberColumn): CategoryColumn {
  const { strayAt, ...category } = asCategory(column);
  if (!strayAt) return category;
  const [codes, { levels }] = [sharedInts(category.codes.length), category];
  codes.set(category.codes);
  const added = new Map<string, number>();
  for (let row = 0; row < codes.length; row++) {
    const stray = codes[row] === MISSING_CODE ? strayAt(row) : undefined;
    if (stray === undefined) continue;
    if (!added.has(stray)) added.set(stray, levels.push(stray) - 1);
    codes[row] = added.get(stray) ?? MISSING_CODE;
  }
  return { ...category, codes, obstacle: undefined };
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
      flag: `--number ${JSON.stringify(options.source)}`,
    }),
  ];
}

export function interpretColumn(
  raw: RawColumn,
  lines: Int32Array,
  reading: Reading,
  options: ColumnOptions,
): ReadColumn {
  const rule = missingRuleOf(reading, options);
  const [present, missingCodes] = [[] as number[], [] as MissingCount[]];
  raw.texts.forEach((text, code) =>
    isMissing(text, rule) ? missingCodes.push({ code: text, count: raw.counts[code] }) : present.push(code),
  );
  const view: RawView = { raw, options, present, lines };
  const read = (column: Column): ReadColumn => ({ column, missingCodes, decimal: raw.decimal });

  if (
    (raw.asNumbers && options.type !== 'date') ||
    options.type === 'number' ||
    (options.type === null && holdsNumbers(raw, rule))
  ) {
    const column = blankNumericCodes(interpretNumbers(view), rule, raw.decimal, missingCodes);
    return read(options.type === 'category' ? numbersAsCategory(column) : column);
  }
  const dates = options.type === 'category' ? undefined : interpretDates(view);
  if (dates) return { ...read(dates.column), dateOrder: dates.dateOrder };
  const category = interpretCategory(raw, present, options);
  return read({ ...category, notices: [...category.notices, ...digitCodeNotices(view)] });
}

/** Columns are kept between calls, so that changing the options of one does not redo the others. */
const interpreted = new WeakMap<RawColumn, { key: string; read: ReadColumn }>();

export function interpretCsv(csv: Csv, reading: Reading, columnOptions: readonly ColumnOptions[]): ReadTable {
  const details = csv.columns.map((raw) => {
    const options = optionsOf(columnOptions, csv.layout.names[raw.index]);
    const key = JSON.stringify([reading.missing, options]);
    const kept = interpreted.get(raw);
    if (kept?.key === key) return kept.read;
    const read = interpretColumn(raw, csv.lines, reading, options);
    if (csv.guessedDecimals.includes(raw.index))
      read.column.notices.push(decimalNotice(raw, read.column.name, options.source));
    interpreted.set(raw, { key, read });
    return read;
  });
  const columns = details.map(({ column }) => column);
  const names = new Set<string>();
  for (const { name } of columns) {
    if (names.has(name)) refuseRepeatedName(name);
    names.add(name);
  }
  const gone = columnOptions.filter(({ source }) => !csv.layout.names.includes(source));
  const goneNotices = gone.map(({ source }) =>
    warning(
      'column-gone',
      `${t('The analysis has settings for {0}, which is not in the file.', quoted(source))} ${suggestion(source, csv.layout.names)}`,
    ),
  );
  return {
    rowCount: csv.rowCount,
    lines: csv.lines,
    columns,
    csv,
    details,
    notices: [...fileNotices(csv), ...goneNotices],
  };
}
