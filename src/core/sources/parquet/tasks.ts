import { ColumnWriter, type ParsedColumn } from '../../cells/column-writer';
import type { Value } from '../../cells/values';
import type { Task } from '../../parallel/job';
import type { AddedColumn, Addition } from '../added-cells';
import { readPart, type Room } from '../gather';
import { writtenRows } from '../typed-rows';
import { parquetFile, readPages, type Span } from './read-column';

/** A span with the slot at which its rows go. */
export type PlacedSpan = Span & { firstRow: number };

/** A part is one column of one span, so that even a file of one row group is shared among the threads. */
export const readChunkTask: Task<Room & { path: string; spans: PlacedSpan[] }, ParsedColumn> = {
  name: 'read-chunk',
  async run(input, part, files) {
    const { path, spans, targets } = input;
    const span = spans[Math.floor(part / targets.length)];
    const target = targets[part % targets.length];
    const pages = await readPages(files, path, target.index, span);
    return readPart(input, part, () => {
      const writer = new ColumnWriter(target);
      let row = span.firstRow;
      for (const page of pages) writer.writeValues(page, (row += page.length) - page.length);
      return { columns: [writer.finish()] };
    }).columns[0];
  },
};

interface SpansToWrite {
  path: string;
  spans: PlacedSpan[];
  addition: Addition;
  added: AddedColumn[];
}

export const writeSpanTask: Task<SpansToWrite, Uint8Array> = {
  name: 'write-span',
  async run({ path, spans, addition, added }, part, files) {
    const columns: Value[][] = [];
    for (const index of (await parquetFile(files, path)).columns.keys())
      columns.push((await readPages(files, path, index, spans[part])).flatMap((page) => Array.from(page)));
    return writtenRows(columns, addition, added, spans[part].firstRow);
  },
};
