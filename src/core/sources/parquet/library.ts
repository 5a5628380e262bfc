// The build keeps this in a file of its own, which only a Parquet file loads.
import type { Compressors } from 'hyparquet';
import { decompressLz4Raw, compressors as usual } from 'hyparquet-compressors';

export { parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';

export const compressors: Compressors = {
  ...usual,
  // Its LZ4 decoder fails on an empty page, which a column with no values has.
  LZ4_RAW: (input, length) => (length === 0 ? new Uint8Array(0) : decompressLz4Raw(input, length)),
};
