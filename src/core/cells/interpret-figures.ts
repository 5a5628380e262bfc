import { t } from '@vscode/l10n';
import { sharedFloats } from '../parallel/job';
import { type Notice, problem, type Remedy } from '../report/notice';
import type { ColumnOptions, Reading } from '../spec/analysis';
import { placeOfRow, type Places } from '../table/places';
import { noteGaps, type NumberColumn } from '../table/table';
import { formatCount } from '../text/format';
import { listed, quoted } from '../text/phrases';
import type { MissingRule } from './missing';
import type { RawColumn } from './raw-column';

/** A raw column with what is needed to give it meaning. */
export interface RawView {
  raw: RawColumn;
  options: ColumnOptions;
  reading: Reading;
  rule: MissingRule;
  /** The indices of the texts that are not missing codes. */
  present: number[];
  places: Places;
}

function strayRemedies({ options }: RawView, strays: readonly string[]): Remedy[] {
  const { source } = options;
  const asCategory: Remedy = {
    label: t('Treat it as categories'),
    edit: { kind: 'column', source, change: { type: 'category' } },
  };
  if (strays.length > 100) return [asCategory];
  const edit: Remedy['edit'] = { kind: 'column', source, change: { missing: [...options.missing, ...strays] } };
  return [{ label: t('Treat those cells as missing'), edit }, asCategory];
}

/** Builds a column from the value of each text. A text that is present but has no value is a stray cell. */
export function figureColumn(
  view: RawView,
  kind: NumberColumn['kind'],
  valueOf: (code: number) => number,
): NumberColumn {
  const { raw, options, present, places } = view;
  const name = options.name ?? options.source;
  const textValues = new Float64Array(raw.texts.length).fill(NaN);
  const isStray = new Uint8Array(raw.texts.length);
  for (const code of present) isStray[code] = Number(Number.isNaN((textValues[code] = valueOf(code))));

  const isText = (row: number): boolean => !raw.numbers || Number.isNaN(raw.numbers[row]);
  let values = raw.numbers;
  if (!values || present.some((code) => !isStray[code])) {
    values = sharedFloats(places.lines.length);
    for (let row = 0; row < values.length; row++)
      values[row] = isText(row) ? textValues[raw.codes[row]] : (raw.numbers?.[row] ?? NaN);
  }
  noteGaps(values, textValues.includes(NaN));
  const column: NumberColumn = {
    kind,
    name,
    source: options.source,
    values,
    notices: [],
    missingCodeAt: (row) => raw.texts[raw.codes[row]],
  };
  const strays = raw.texts.filter((_, code) => isStray[code]);
  if (strays.length === 0) return column;

  const strayAt = (row: number): string | undefined =>
    isText(row) && isStray[raw.codes[row]] ? raw.texts[raw.codes[row]] : undefined;
  const obstacle = (rows: Int32Array): Notice | undefined => {
    const found = rows.filter((row) => strayAt(row) !== undefined);
    if (found.length === 0) return undefined;
    const examples = Array.from(found.subarray(0, 5), (row) =>
      t('{0} on {1}', quoted(strayAt(row) ?? ''), placeOfRow(places, row)),
    );
    const cells =
      found.length > examples.length
        ? t('{0} and {1} more', listed(examples), formatCount(found.length - examples.length))
        : listed(examples);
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
