// A sheet's filled rows, read in slices on all the threads and kept compactly.
import { t } from '@vscode/l10n';
import { isBlank } from '../../cells/padding';
import { valueText, type Value } from '../../cells/values';
import { sum } from '../../math/vectors';
import type { Job, Task } from '../../parallel/job';
import { unlessDamaged } from '../refusals';
import { parseRows, type ParsedRows, type SharedParts } from './parse-sheets';

/** A cell is its number, or where that is NaN the text of its code. Code 0 is empty. */
interface SliceColumn {
  numbers: Float64Array;
  codes?: Int32Array;
}

export interface SheetSlice {
  /** Each row's number on the sheet. */
  lines: Int32Array;
  columns: SliceColumn[];
  texts: string[];
}

export interface Sheet {
  slices: SheetSlice[];
  width: number;
  unworked: number;
}

export const isFilledRow = (row: readonly Value[]): boolean =>
  row.some((value) => value !== null && (typeof value !== 'string' || !isBlank(value)));

function compacted(rows: readonly Value[][]): Pick<SheetSlice, 'columns' | 'texts'> {
  const codeOf = new Map([['', 0]]);
  const columns = Array.from(rows[0] ?? [], (_, at) => {
    const column: SliceColumn = { numbers: new Float64Array(rows.length) };
    for (let row = 0; row < rows.length; row++) {
      const value = rows[row][at];
      column.numbers[row] = typeof value === 'number' ? value : NaN;
      if (value === null || typeof value === 'number') continue;
      const text = valueText(value);
      if (!codeOf.has(text)) codeOf.set(text, codeOf.size);
      (column.codes ??= new Int32Array(rows.length))[row] = codeOf.get(text) ?? 0;
    }
    return column;
  });
  return { columns, texts: [...codeOf.keys()] };
}

interface SheetInput extends SharedParts {
  xml: Uint8Array;
  bounds: number[];
}

type ParsedSlice = Omit<SheetSlice, 'lines'> & Omit<ParsedRows, 'rows'> & { filled: number[] };

export const parseSliceTask: Task<SheetInput, ParsedSlice> = {
  name: 'parse-slice',
  run: (input, part) =>
    unlessDamaged('Excel', async () => {
      const [{ rows, ...rest }] = await parseRows([input.xml.slice(input.bounds[part], input.bounds[part + 1])], input);
      const filled = rows.flatMap((row, at) => (isFilledRow(row) ? at : []));
      return { ...rest, filled, ...compacted(filled.map((at) => rows[at])) };
    }),
};

/** The byte after the first end of a row from `from` on. One byte is one character in this encoding. */
function rowEndAfter(xml: Uint8Array, from: number): number {
  const decoder = new TextDecoder('latin1');
  for (let at = from; at < xml.length; at += 2 ** 14) {
    const match = /<\/(?:\w+:)?row>/.exec(decoder.decode(xml.slice(at, at + 2 ** 14 + 32), { stream: true }));
    if (match) return at + match.index + match[0].length;
  }
  return xml.length;
}

const SLICE_BYTES = 2 ** 20;

export async function readSheet(job: Job, xml: Uint8Array, shared: SharedParts): Promise<Sheet> {
  // Each slice has the shared parts read again, which must stay the smaller part of the work.
  const size = Math.max(SLICE_BYTES, 4 * ((shared.sharedStrings?.length ?? 0) + (shared.styles?.length ?? 0)));
  const bounds = [0];
  for (let end = 0; end < xml.length;) bounds.push((end = rowEndAfter(xml, end + size)));
  const parsed = await job.map(parseSliceTask, { ...shared, xml, bounds }, bounds.length - 1, t('Reading the file'));
  let line = 0;
  const slices = parsed.map(({ numbers, filled, columns, texts }) => {
    const lines = numbers.map((stated) => (line = stated || line + 1));
    return { lines: Int32Array.from(filled, (at) => lines[at]), columns, texts };
  });
  return {
    slices,
    width: Math.max(0, ...slices.map(({ columns }) => columns.length)),
    unworked: sum(parsed.map(({ unworked }) => unworked)),
  };
}

/** The rows on the lines from one up to another. */
export function rowsBetween(slices: readonly SheetSlice[], from: number, to: number): SheetSlice[] {
  return slices.flatMap(({ lines, columns, texts }) => {
    const start = lines.findIndex((line) => line >= from);
    const end = lines.findLastIndex((line) => line < to) + 1;
    if (start === -1 || end <= start) return [];
    const own = columns.map(({ numbers, codes }) => ({
      numbers: numbers.subarray(start, end),
      codes: codes?.subarray(start, end),
    }));
    return { lines: lines.subarray(start, end), columns: own, texts };
  });
}

export function columnValues({ lines, columns, texts }: SheetSlice, index: number): ArrayLike<Value> {
  const { numbers, codes } = columns.at(index) ?? { numbers: new Float64Array(lines.length).fill(NaN) };
  return codes ? Array.from(codes, (code, row) => (code === 0 ? numbers[row] : texts[code])) : numbers;
}
