import { t } from '@vscode/l10n';
import type { ColumnPlan } from '../../cells/raw-column';
import { LIMITS } from '../../limits';
import { sum } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { info, refuse } from '../../report/notice';
import { quotedList } from '../../text/phrases';
import { gather } from '../gather';
import { uniqueNames } from '../layout/header';
import { refuseManyColumns, refuseManyRows } from '../refusals';
import type { Cells, Layout, Source } from '../source';
import { PLAIN_DIALECT, writtenHeader } from '../typed-rows';
import { parquetFile, type ParquetFile, type Span } from './read-column';
import { readChunkTask, writeSpanTask, type PlacedSpan } from './tasks';

const HEAD_ROWS = 200;
/** The most values of a column that a thread decodes at once. */
const SPAN_ROWS = 2 ** 20;
/** When scoring, a thread holds all the columns of a span, and a batch is a few spans. */
const SCORED_SPAN_CELLS = 2 ** 21;
const BATCH_SPANS = 4;

function spansOf({ metadata }: ParquetFile, most: number): Span[] {
  return metadata.row_groups.flatMap(({ num_rows: count }, group) =>
    Array.from({ length: Math.ceil(Number(count) / most) }, (_, at) => ({
      group,
      from: at * most,
      to: Math.min(Number(count), (at + 1) * most),
    })),
  );
}

function placed(spans: readonly Span[]): PlacedSpan[] {
  let reached = 0;
  return spans.map((span) => ({ ...span, firstRow: (reached += span.to - span.from) - (span.to - span.from) }));
}

async function readSpans(
  job: Job,
  path: string,
  spans: PlacedSpan[],
  plans: readonly ColumnPlan[],
  firstLine: number,
  stage?: string,
): Promise<Cells> {
  const slots = sum(spans.map(({ from, to }) => to - from));
  const parts = spans.length * plans.length;
  const { cells } = await gather(job, plans, slots, parts, async (room) => {
    const columns = await job.map(readChunkTask, { ...room, path, spans }, parts, stage);
    for (let row = 0; row < slots; row++) room.lines[row] = firstLine + row;
    return spans.map(({ firstRow, from, to }, at) => ({
      firstRow,
      rowCount: to - from,
      columns: columns.slice(at * plans.length, (at + 1) * plans.length),
    }));
  });
  return cells;
}

function layoutOf({ columns, leftOut }: ParquetFile): Layout {
  if (columns.length > LIMITS.columns) refuseManyColumns(columns.length);
  const message = t('Columns of lists, records or other nested values were left out: {0}.', quotedList(leftOut));
  if (columns.length === 0) refuse('empty-file', message);
  const headerCells = columns.map(({ element }) => element.name.trim());
  return {
    ...PLAIN_DIALECT,
    format: 'parquet',
    origin: {},
    headerLine: 0,
    titleLines: 0,
    labelLines: [],
    labelCells: [],
    hasRowNames: false,
    headerCells,
    names: uniqueNames(headerCells),
    bodyLine: 1,
    dataLine: 1,
    footerLines: 0,
    notices: leftOut.length > 0 ? [info('nested-columns', message)] : [],
  };
}

export const openParquet: Source = async (job, path) => {
  const file = await parquetFile(job.files, path);
  const layout = layoutOf(file);
  const rowCount = sum(file.metadata.row_groups.map(({ num_rows: count }) => Number(count)));
  if (!(rowCount <= LIMITS.rows)) refuseManyRows(rowCount, file.columns.length);
  const whole = spansOf(file, SPAN_ROWS);
  const head = whole.slice(0, 1).map((span) => ({ ...span, to: Math.min(span.to, HEAD_ROWS) }));
  return {
    layout,
    plans: file.columns.map(({ kind }, index) => ({ index, asNumbers: kind === 'number', decimal: '.' })),
    head: (plans) => readSpans(job, path, placed(head), plans, 1),
    all: (plans) => readSpans(job, path, placed(whole), plans, 1, t('Reading the file')),
    async *batches(plans, stage) {
      const all = spansOf(file, Math.ceil(SCORED_SPAN_CELLS / file.columns.length));
      for (let from = 0, line = 1; from < all.length; from += BATCH_SPANS) {
        await job.pause({ stage, fraction: from / all.length });
        const spans = placed(all.slice(from, from + BATCH_SPANS));
        const cells = await readSpans(job, path, spans, plans, line);
        line += cells.rowCount;
        yield {
          ...cells,
          written: (addition, added) => job.map(writeSpanTask, { path, spans, addition, added }, spans.length),
        };
      }
    },
    margins: (addition) => ({ above: [writtenHeader(layout, addition)], below: [] }),
  };
};
