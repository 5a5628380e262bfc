import { asCategory, noteWrittenLevels, writtenLevels } from './levels';
import type { CategoryColumn, Table } from './table';

// A table as another thread can be given it.

export interface PortableTable extends Table {
  /** The levels of numbers that are written in two ways, by the column's place. */
  written: (Pick<CategoryColumn, 'codes' | 'levels'> | undefined)[];
}

/** Some columns, without what they know of the file's cells. Those have been checked before a table is passed on. */
export function portable({ rowCount, lines, origin, columns: all }: Table, names: readonly string[]): PortableTable {
  const kept = all.filter(({ name }) => names.includes(name));
  const written = kept.map((column) => {
    if (column.kind === 'category' || !writtenLevels(column)) return undefined;
    const { codes, levels } = asCategory(column);
    return { codes, levels };
  });
  const columns = kept.map((column) => ({
    ...column,
    notices: [],
    obstacle: undefined,
    strayAt: undefined,
    missingCodeAt: undefined,
  }));
  return { rowCount, lines, origin, columns, written };
}

export function received({ written, ...table }: PortableTable): Table {
  table.columns.forEach(
    (column, at) => column.kind !== 'category' && written[at] && noteWrittenLevels(column.values, written[at]),
  );
  return table;
}
