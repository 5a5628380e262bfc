import { t } from '@vscode/l10n';
import type { AsyncBuffer, FileMetaData, SchemaElement } from 'hyparquet';
import type { Value } from '../../cells/values';
import { LIMITS } from '../../limits';
import { sum } from '../../math/vectors';
import type { Files } from '../../parallel/job';
import { refuse } from '../../report/notice';
import { quoted } from '../../text/phrases';
import { unlessDamaged } from '../refusals';
import { decodingOf, kindOf, PARSERS, type ColumnKind } from './types';

export interface ParquetFile {
  metadata: FileMetaData;
  /** The columns that hold one plain value a row, each with its place among a row group's chunks. */
  columns: { element: SchemaElement; chunk: number; kind: ColumnKind }[];
  leftOut: string[];
}

/** Some rows of one row group. */
export interface Span {
  group: number;
  from: number;
  to: number;
}

const bufferOf = (files: Files, path: string): AsyncBuffer => {
  const { size } = files.stat(path);
  const slice = (start: number, end = size): ArrayBuffer => {
    if (!(start >= 0 && start <= end && end <= size)) throw new Error(t('it is shorter than its index says'));
    return new Uint8Array(files.read(path, start, end)).buffer;
  };
  return { byteLength: size, slice };
};

async function readIndex(files: Files, path: string): Promise<ParquetFile> {
  const { parquetMetadataAsync, parquetSchema } = await import('./library');
  const metadata = await parquetMetadataAsync(bufferOf(files, path), { parsers: PARSERS });
  const chunkNames = metadata.row_groups.at(0)?.columns.map((chunk) => chunk.meta_data?.path_in_schema[0]) ?? [];
  const file: ParquetFile = { metadata, columns: [], leftOut: [] };
  for (const { element, children } of parquetSchema(metadata).children) {
    const kind = children.length > 0 || element.repetition_type === 'REPEATED' ? undefined : kindOf(element);
    const chunk = chunkNames.indexOf(element.name, (file.columns.at(-1)?.chunk ?? -1) + 1);
    if (kind) file.columns.push({ element, chunk, kind });
    else file.leftOut.push(element.name);
  }
  return file;
}

/** Each thread reads the index once, which is quicker than being sent it with every task. */
let last: { key: string; file: Promise<ParquetFile> } | undefined;

export function parquetFile(files: Files, path: string): Promise<ParquetFile> {
  const key = JSON.stringify([path, files.stat(path).stamp]);
  if (last?.key !== key) last = { key, file: unlessDamaged('Parquet', () => readIndex(files, path)) };
  return last.file;
}

/** The values of a column in a span, page by page. */
export async function readPages(
  files: Files,
  path: string,
  index: number,
  { group, from, to }: Span,
): Promise<ArrayLike<Value>[]> {
  const { metadata, columns } = await parquetFile(files, path);
  const { parquetRead, compressors } = await import('./library');
  const pages: ArrayLike<Value>[] = [];
  return unlessDamaged('Parquet', async () => {
    const { element, convert } = decodingOf(columns[index].element);
    const rowGroup = metadata.row_groups[group];
    const chunk = rowGroup.columns[columns[index].chunk];
    if (Number(chunk.meta_data?.total_uncompressed_size) > LIMITS.unpackedBytes)
      refuse(
        'limit',
        t(
          'A row group of {0} unpacks to more than {1} GB, which is the limit. Write the file with smaller row groups.',
          quoted(element.name),
          LIMITS.unpackedBytes / 2 ** 30,
        ),
      );
    await parquetRead({
      file: bufferOf(files, path),
      // As a file of this one chunk, so that the work of planning does not grow with the whole.
      metadata: {
        ...metadata,
        num_rows: rowGroup.num_rows,
        schema: [{ ...metadata.schema[0], num_children: 1 }, element],
        row_groups: [{ ...rowGroup, columns: [chunk] }],
      },
      rowStart: from,
      rowEnd: to,
      compressors,
      parsers: PARSERS,
      utf8: !convert,
      onPage({ columnData, rowStart, rowEnd }) {
        const own =
          rowStart >= from && rowEnd <= to ? columnData : columnData.slice(Math.max(0, from - rowStart), to - rowStart);
        const values = own as ArrayLike<Value>;
        pages.push(convert ? Array.from(values, (value) => (value === null ? null : convert(value as never))) : values);
      },
    });
    if (sum(pages.map(({ length }) => length)) !== to - from) throw new Error(t('it is shorter than its index says'));
    return pages;
  });
}
