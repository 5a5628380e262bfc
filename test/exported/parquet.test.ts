import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { cellsOf, folder, messageOf, read } from '../support/lab';
import { run, runner } from './models';

beforeAll(() => void run('python', runner('typed.py')));
const tableIn = (name) => read(readFileSync(path.join(folder, name)));
const contentOf = ({ columns }) => columns.map((column) => [column.name, column.kind, cellsOf(column)]);

test.each(['none', 'snappy', 'gzip', 'brotli', 'zstd', 'lz4', 'v2'])(
  "pyarrow's %s file has the cells of its CSV",
  async (name) => {
    const table = await tableIn(`${name}.parquet`);
    expect(contentOf(table)).toEqual(contentOf(await tableIn('same.csv')));
    expect(messageOf(table, 'nested-columns')).toContain('“list”, “record”');
  },
);
