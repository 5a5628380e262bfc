// A workbook's archive: its sheets, and which of them to read.
import { t } from '@vscode/l10n';
import { valueText, type Value } from '../../cells/values';
import { LIMITS } from '../../limits';
import type { ArchivedFile, Files } from '../../parallel/job';
import { refuse, type Remedy } from '../../report/notice';
import { formatCount, shorten } from '../../text/format';
import { quoted, quotedList, suggestion } from '../../text/phrases';
import { refuseFormat, saveAsWorkbook } from '../formats';
import { refuseDamaged, unlessDamaged } from '../refusals';
import { parseRows, sheetFiles, type SharedParts } from './parse-sheets';
import { isFilledRow } from './sheet';

const INDEX = 'xl/workbook.xml';
const RELATIONS = 'xl/_rels/workbook.xml.rels';
const PREVIEW_BYTES = 2 ** 18;

export interface Workbook {
  sheets: Map<string, ArchivedFile>;
  shared: SharedParts;
}

export function checkSize(size: number, limit: number = LIMITS.unpackedBytes): void {
  if (size > limit)
    refuse(
      'limit',
      t(
        'Part of the workbook unpacks to {0} MB, and the limit for it is {1} MB. Save the sheet as “CSV UTF-8”, which can be larger.',
        formatCount(size / 2 ** 20),
        formatCount(limit / 2 ** 20),
      ),
    );
}

function refuseOtherArchive(archive: ReadonlyMap<string, ArchivedFile>): never {
  if (archive.has('xl/workbook.bin')) refuseFormat(t('a binary workbook (.xlsb)'), saveAsWorkbook());
  if (archive.has('content.xml')) refuseFormat(t('an OpenDocument file'), saveAsWorkbook());
  refuseFormat(t('a zip archive'), t('Unpack it, and open the table inside.'));
}

export function readWorkbook(files: Files, path: string): Promise<Workbook> {
  checkSize(files.stat(path).size);
  return unlessDamaged('Excel', async () => {
    const archive = await files.archive(path);
    const read = (name: string): Promise<Uint8Array> | undefined => {
      const [, file] = [...archive].find(([own]) => own.toLowerCase() === name.toLowerCase()) ?? [];
      if (file) checkSize(file.size, LIMITS.sharedTextBytes);
      return file?.read();
    };
    const index = await read(INDEX);
    const relations = await read(RELATIONS);
    if (!index || !relations) refuseOtherArchive(archive);
    const others = [...archive.keys()].filter(
      (name) => name.endsWith('.xml') && !/(?:styles|sharedStrings)\.xml$/i.test(name),
    );
    const named = await sheetFiles({ [INDEX]: index, [RELATIONS]: relations }, others);
    return {
      sheets: new Map([...named].map(([name, file]) => [name, archive.get(file) as ArchivedFile])),
      shared: {
        styles: await read('xl/styles.xml'),
        sharedStrings: await read('xl/sharedStrings.xml'),
        is1904: /\sdate1904=["'](?:1|true)/.test(new TextDecoder().decode(index.slice())),
      },
    };
  });
}

const previewOf = (rows: readonly Value[][]): string =>
  rows
    .slice(0, 3)
    .map((row) =>
      shorten(
        row
          .map((value) => valueText(value).replace(/\s+/g, ' '))
          .filter(Boolean)
          .join(', '),
        50,
      ),
    )
    .join('  ⏎  ');

/** The sheet that is named, or else the only one with more than a line on it. */
export async function chooseSheet({ sheets, shared }: Workbook, wanted: string | null): Promise<string> {
  const names = [...sheets.keys()];
  // Excel itself tells sheets apart without regard to case.
  const named = names.find((name) => name.trim().toLowerCase() === wanted?.trim().toLowerCase());
  if (wanted !== null && sheets.has(wanted)) return wanted;
  if (named !== undefined || (wanted === null && names.length === 1)) return named ?? names[0];
  if (names.length === 0) refuseDamaged('Excel', t('it has no sheets'));

  const heads = await unlessDamaged('Excel', async () =>
    parseRows(
      await Promise.all([...sheets.values()].map(async (file) => (await file.read(PREVIEW_BYTES)).slice())),
      shared,
    ),
  );
  const all = names.map((name, at) => ({ name, rows: heads[at].rows.filter(isFilledRow) }));
  const withData = all.filter(({ rows }) => rows.length > 1);
  if (wanted === null && withData.length <= 1)
    return (withData[0] ?? all.find(({ rows }) => rows.length > 0) ?? all[0]).name;
  const offered = withData.length > 0 ? withData : all;
  refuse(
    'sheet',
    wanted === null
      ? t('Several sheets of the workbook hold data: {0}. Choose one.', quotedList(offered.map(({ name }) => name)))
      : `${t('The workbook has no sheet {0}.', quoted(wanted))} ${suggestion(wanted, names)}`,
    ...offered.map(({ name, rows }): Remedy => ({
      label: name,
      preview: previewOf(rows),
      edit: { kind: 'reading', change: { sheet: name } },
    })),
  );
}
