import { t } from '@vscode/l10n';
import { decimalNotice } from '../cells/decimal-mark';
import { interpretColumn, viewOf, type ReadColumn } from '../cells/interpret';
import type { RawColumn } from '../cells/raw-column';
import { warning, type Notice } from '../report/notice';
import { entryOf, optionsOf, type ColumnOptions, type Reading } from '../spec/analysis';
import { refuseRepeatedName, type Table } from '../table/table';
import { quoted, suggestion } from '../text/phrases';
import { fileNotices } from './file-notices';
import type { FileCells } from './read-file';

/** A file as a table, with an account of how it was read. */
export interface ReadTable extends Table {
  file: FileCells;
  details: ReadColumn[];
  notices: Notice[];
}

/** Columns are kept between calls, so that changing the options of one does not redo the others. */
const interpreted = new WeakMap<RawColumn, { key: string; read: ReadColumn }>();

export function tableFrom(file: FileCells, reading: Reading, columnOptions: readonly ColumnOptions[]): ReadTable {
  const places = { lines: file.lines, origin: file.layout.origin };
  const details = file.columns.map((raw) => {
    const options = optionsOf(columnOptions, file.layout.names[raw.index]);
    const key = JSON.stringify([reading, options]);
    const kept = interpreted.get(raw);
    if (kept?.key === key) return kept.read;
    const read = interpretColumn(viewOf(raw, places, reading, options));
    if (file.guessedDecimals.includes(raw.index))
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
  const inUse = new Set(file.layout.names.map((name) => entryOf(columnOptions, name)));
  const gone = columnOptions.filter((entry) => !inUse.has(entry));
  const goneNotices = gone.map(({ source }) =>
    warning(
      'column-gone',
      `${t('The analysis has settings for {0}, which is not in the file.', quoted(source))} ${suggestion(source, file.layout.names)}`,
      { label: t('Forget these settings'), edit: { kind: 'forget-column', source } },
    ),
  );
  return {
    rowCount: file.rowCount,
    ...places,
    columns,
    unread: file.unread,
    file,
    details,
    notices: [...fileNotices(file), ...goneNotices],
  };
}
