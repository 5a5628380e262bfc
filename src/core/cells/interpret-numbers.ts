import { t } from '@vscode/l10n';
import { sharedFloats } from '../parallel/job';
import { type Notice, problem, type Remedy, warning } from '../report/notice';
import type { PercentScale } from '../spec/analysis';
import { mapCodes, noteWrittenLevels } from '../table/levels';
import { truthOf } from '../table/spellings';
import { type CategoryColumn, MISSING_CODE, type NumberColumn } from '../table/table';
import { formatCount } from '../text/format';
import { listed, quoted } from '../text/phrases';
import { figureColumn, type RawView } from './interpret-figures';
import { mayRepeatValues, parseNumber } from './numbers';
import type { RawColumn } from './raw-column';

/** A product such as 0.29 * 100, without the last digits that binary fractions leave. */
export const withoutRoundingError = (value: number): number => Number(value.toPrecision(15));

/** Numbers of at most this size could be fractions that stand for percentages. */
export const LARGEST_FRACTION = 2;

export function percentQuestion(message: string, source: string): Notice {
  const answer = (label: string, percent: PercentScale): Remedy => ({
    label,
    edit: { kind: 'column', source, change: { percent } },
  });
  return problem(
    'percent-scale',
    message,
    answer(t('10% is the same as 0.1'), 'fractions'),
    answer(t('10% is the same as 10'), 'points'),
  );
}

/** The numbers other than 0 that have no percent sign, in a column that was kept as text. */
export const bareNumbers = ({ texts, decimal }: RawColumn): number[] =>
  texts
    .filter((text) => !text.includes('%'))
    .map((text) => Math.abs(parseNumber(text, decimal)))
    .filter((size) => size > 0);

function withUnitsChecked(column: NumberColumn, { raw, options }: RawView): NumberColumn {
  const { currencies, percents, numbers } = raw.evidence;
  const name = quoted(column.name);
  const noting = (message: string): NumberColumn => ({
    ...column,
    notices: [...column.notices, warning('mixed-units', message)],
  });
  if (currencies.length > 1)
    return noting(t('{0} mixes the currencies {1}. Each amount was read at face value.', name, listed(currencies)));
  const bare = percents > 0 && options.percent === null && !raw.asNumbers ? bareNumbers(raw) : [];
  if (bare.length === 0) return column;
  const counts = [formatCount(percents), formatCount(numbers), name];
  if (bare.some((size) => size > LARGEST_FRACTION))
    return noting(
      t(
        'Only {0} of the {1} numbers in {2} have a percent sign. Each was read at face value, so 42% is 42.',
        ...counts,
      ),
    );
  const question = percentQuestion(
    t(
      'Only {0} of the {1} numbers in {2} have a percent sign, and the others could be fractions. Say which.',
      ...counts,
    ),
    options.source,
  );
  return { ...column, obstacle: () => question };
}

/** The levels of a column that was kept as text, by value, with those apart that differ only in their last zeros. `known` are a model's. */
export function levelsAsWritten(
  { raw, present }: RawView,
  values: Float64Array,
  known: readonly string[] = [],
): Pick<CategoryColumn, 'codes' | 'levels'> & { repeatsValues: boolean } {
  const cells = present
    .flatMap((code) => {
      const value = parseNumber(raw.texts[code], raw.decimal);
      const decimals = new RegExp(`[${raw.decimal}](\\d+)\\D*$`).exec(raw.texts[code])?.[1].length ?? 0;
      return Number.isNaN(value) ? [] : [{ code, value, decimals }];
    })
    .sort((a, b) => a.value - b.value || a.decimals - b.decimals);
  const widths = new Map<number, Set<number>>();
  for (const { value, decimals } of cells)
    if (decimals > 0) widths.set(value, (widths.get(value) ?? new Set<number>()).add(decimals));
  // 3 and 3.0 are one level, as they are when two programs have written the column.
  const nameOf = ({ value, decimals }: (typeof cells)[number]): string => {
    const written = decimals === 0 ? String(value) : value.toFixed(Math.min(100, decimals));
    return Number.isInteger(value) && widths.get(value)?.size === 1 && !known.includes(written)
      ? String(value)
      : written;
  };
  const levelOf = new Map([...new Set(cells.map(nameOf))].map((level, at) => [level, at]));
  const codeOf = new Int32Array(raw.texts.length).fill(MISSING_CODE);
  for (const cell of cells) codeOf[cell.code] = levelOf.get(nameOf(cell)) ?? MISSING_CODE;
  const codes = mapCodes(raw.codes, codeOf);
  for (let row = 0; row < codes.length; row++) if (Number.isNaN(values[row])) codes[row] = MISSING_CODE;
  return { codes, levels: [...levelOf.keys()], repeatsValues: [...widths.values()].some(({ size }) => size > 1) };
}

/** Blanks the numbers that stand for "missing", such as 999. */
function withoutNumericCodes(column: NumberColumn, { raw, rule }: RawView): NumberColumn {
  const { values: read } = column;
  const codes = new Map(
    rule.missing
      .map((code) => [parseNumber(code, raw.decimal), code] as const)
      .filter(([value]) => !Number.isNaN(value) && read.includes(value)),
  );
  if (codes.size === 0) return column;
  const values = sharedFloats(read.length);
  for (let row = 0; row < read.length; row++) values[row] = codes.has(read[row]) ? NaN : read[row];
  return { ...column, values, missingCodeAt: (row) => codes.get(read[row]) ?? column.missingCodeAt?.(row) ?? '' };
}

/** With `takesTruths`, words for no and yes are 0 and 1. */
export function interpretNumbers(view: RawView, takesTruths: boolean): NumberColumn {
  const { raw, options } = view;
  const valueOf = (code: number): number => {
    const text = raw.texts[code];
    const value = (takesTruths ? truthOf(text) : undefined) ?? parseNumber(text, raw.decimal);
    return options.percent === 'fractions' && text.includes('%') ? withoutRoundingError(value / 100) : value;
  };
  const column = withoutNumericCodes(figureColumn(view, 'number', valueOf), view);
  const written = !raw.asNumbers && mayRepeatValues(raw.evidence) ? levelsAsWritten(view, column.values) : undefined;
  if (written?.repeatsValues) noteWrittenLevels(column.values, written);
  return withUnitsChecked(column, view);
}
