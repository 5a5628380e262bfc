import { t } from '@vscode/l10n';
import { ColumnWriter } from '../../cells/column-writer';
import type { ColumnPlan } from '../../cells/raw-column';
import { valueText, type Value } from '../../cells/values';
import { sum } from '../../math/vectors';
import type { ArchivedFile, Job } from '../../parallel/job';
import { warning, type Notice } from '../../report/notice';
import { formatCount } from '../../text/format';
import type { Addition } from '../added-cells';
import { gather, readPart } from '../gather';
import { findFooter, type EdgeLine, type Edges } from '../layout/footer';
import { findTop, refuseEmpty, type TopRow } from '../layout/top';
import { unlessDamaged } from '../refusals';
import type { Batch, Cells, Layout, Source } from '../source';
import { PLAIN_DIALECT, writtenHeader, writtenNonData, writtenRows } from '../typed-rows';
import { columnValues, readSheet, rowsBetween, type Sheet, type SheetSlice } from './sheet';
import { checkSize, chooseSheet, readWorkbook } from './workbook';

const HEAD_ROWS = 200;
const BATCH_SLICES = 16;

interface Loaded {
  name: string;
  sheet: Sheet;
  sheets: string[];
}

async function load(job: Job, path: string, wanted: string | null): Promise<Loaded> {
  const workbook = await job.wait(readWorkbook(job.files, path), t('Unpacking the file'));
  const name = await chooseSheet(workbook, wanted);
  const file = workbook.sheets.get(name) as ArchivedFile;
  checkSize(file.size);
  const xml = await job.wait(
    unlessDamaged('Excel', () => file.read()),
    t('Unpacking the file'),
  );
  return { name, sheet: await readSheet(job, xml, workbook.shared), sheets: [...workbook.sheets.keys()] };
}

/** Even its names take the whole sheet to read, so the last one is kept for whoever opens it next. */
let last: { key: string; loaded: Promise<Loaded> } | undefined;

async function loadOnce(job: Job, path: string, wanted: string | null): Promise<Loaded> {
  const key = JSON.stringify([path, job.files.stat(path).stamp, wanted]);
  // The request that began it may have been cancelled.
  const known =
    last?.key === key
      ? await job.wait(
          last.loaded.catch(() => undefined),
          t('Reading the file'),
        )
      : undefined;
  return known ?? (last = { key, loaded: load(job, path, wanted) }).loaded;
}

const columnsOf = (slice: SheetSlice, width: number): ArrayLike<Value>[] =>
  Array.from({ length: width }, (_, index) => columnValues(slice, index));

function textRows({ slices, width }: Sheet, from: number, to: number): TopRow[] {
  return rowsBetween(slices, from, to).flatMap((slice) => {
    const columns = columnsOf(slice, width);
    return Array.from(slice.lines, (line, row) => ({
      line,
      nextLine: line + 1,
      cells: columns.map((values) => valueText(values[row]).trim()),
    }));
  });
}

async function cellsOf(job: Job, slices: readonly SheetSlice[], plans: readonly ColumnPlan[]): Promise<Cells> {
  const { cells } = await gather(job, plans, sum(slices.map(({ lines }) => lines.length)), slices.length, (room) => {
    let reached = 0;
    const parts = slices.map((slice, place) =>
      readPart(room, place, () => {
        const firstRow = (reached += slice.lines.length) - slice.lines.length;
        room.lines.set(slice.lines, firstRow);
        const columns = room.targets.map((target) => {
          const writer = new ColumnWriter(target);
          writer.writeValues(columnValues(slice, target.index), firstRow);
          return writer.finish();
        });
        return { firstRow, rowCount: slice.lines.length, columns };
      }),
    );
    return Promise.resolve(parts);
  });
  return cells;
}

/** The sheet's lines as the rules for a footer see those of a text file, with the empty ones in their places. */
function edgesOf(job: Job, sheet: Sheet, start: number, end: number): Edges {
  const lines = (from: number, to: number): EdgeLine[] => {
    const cellsOn = new Map(textRows(sheet, from, to).map(({ line, cells }) => [line, cells]));
    return Array.from({ length: Math.max(0, to - from) }, (_, at) => ({
      start: from + at,
      end: from + at + 1,
      cells: cellsOn.get(from + at) ?? [''],
    }));
  };
  return {
    head: (most) => lines(start, Math.min(end, start + most)),
    tail: (most) => lines(Math.max(start, end - most), end),
    async *columnsUpTo(to, plans) {
      yield await cellsOf(job, rowsBetween(sheet.slices, start, to), plans);
    },
  };
}

function unworkedNotices({ unworked }: Sheet): Notice[] {
  const message = t(
    'Formulas with no stored result count as missing: {0}. Open the workbook in a spreadsheet and save it, to work them out.',
    formatCount(unworked),
  );
  return unworked > 0 ? [warning('unworked-formulas', message)] : [];
}

export const openWorkbook: Source = async (job, path, reading) => {
  const { name, sheet, sheets } = await loadOnce(job, path, reading.sheet);
  const origin = { sheet: name };
  const filled = rowsBetween(sheet.slices, reading.headerLine ?? 0, Infinity).flatMap(({ lines }) => [...lines]);
  if (filled.length === 0) refuseEmpty(reading, origin);
  const end = filled[filled.length - 1] + 1;
  const headEnd = filled.at(HEAD_ROWS) ?? end;
  const top: Layout = {
    ...PLAIN_DIALECT,
    ...findTop(textRows(sheet, filled[0], headEnd), reading, origin),
    format: 'workbook',
    origin,
    sheets,
    footerLines: 0,
    notices: unworkedNotices(sheet),
  };
  const { dataEnd = end, ...trim } = await findFooter(top, reading, edgesOf(job, sheet, top.dataLine, end));
  const layout = { ...top, ...trim };
  const data = rowsBetween(sheet.slices, layout.dataLine, dataEnd);
  const nonData = (from: number, to: number, addition: Addition): Uint8Array[] =>
    rowsBetween(sheet.slices, from, to).map((slice) => writtenNonData(columnsOf(slice, sheet.width), addition));
  return {
    layout,
    head: (plans) => cellsOf(job, rowsBetween(data, 0, headEnd), plans),
    all: (plans) => cellsOf(job, data, plans),
    async *batches(plans, stage) {
      for (let from = 0; from < data.length; from += BATCH_SLICES) {
        await job.pause({ stage, fraction: from / data.length });
        const slices = data.slice(from, from + BATCH_SLICES);
        const written: Batch['written'] = (addition, added) => {
          let reached = 0;
          const rowsOf = (slice: SheetSlice): Uint8Array =>
            writtenRows(
              columnsOf(slice, sheet.width),
              addition,
              added,
              (reached += slice.lines.length) - slice.lines.length,
            );
          return Promise.resolve(slices.map(rowsOf));
        };
        yield { ...(await cellsOf(job, slices, plans)), written };
      }
    },
    margins: (addition) => ({
      above: [writtenHeader(layout, addition), ...nonData(layout.bodyLine, layout.dataLine, addition)],
      below: nonData(dataEnd, end, addition),
    }),
  };
};
