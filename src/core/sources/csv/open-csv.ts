import { t } from '@vscode/l10n';
import type { Job } from '../../parallel/job';
import type { Reading } from '../../spec/analysis';
import { findFooter } from '../layout/footer';
import type { Batch, Source } from '../source';
import { linesBetween } from './edge-lines';
import { readLayout, type CsvLayout } from './layout';
import { findRanges, RANGE_BYTES } from './ranges';
import { readCells } from './read-cells';
import type { Range } from './records';
import { windows } from './windows';
import { marginsOf, writeRowsTask } from './write-rows';

const HEAD_BYTES = 2 ** 16;

async function withoutFooter(job: Job, layout: CsvLayout, reading: Reading): Promise<CsvLayout> {
  const { size, dataStart } = layout;
  // An even distance from the start of the data keeps UTF-16 aligned.
  const tailStart = dataStart + 2 * Math.floor(Math.max(0, size - HEAD_BYTES - dataStart) / 2);
  const trim = await findFooter(layout, reading, {
    head: (most) => linesBetween(job.files, layout, dataStart, Math.min(size, dataStart + HEAD_BYTES), most),
    tail: (most) => linesBetween(job.files, layout, tailStart, size, -most),
    async *columnsUpTo(dataEnd, plans) {
      const own = { ...layout, dataEnd };
      yield* windows(job, own, await findRanges(job, own, RANGE_BYTES), plans, t('Checking the file'));
    },
  });
  return { ...layout, ...trim };
}

/** A file is opened first for its names and then for its cells, and with many columns its top takes long to judge. */
let last: { key: string; top: CsvLayout } | undefined;

export const openCsv: Source = async (job, path, reading, { headOnly, rangeBytes = RANGE_BYTES }) => {
  const key = JSON.stringify([path, job.files.stat(path).stamp, reading]);
  if (last?.key !== key) last = { key, top: readLayout(job.files, path, reading) };
  const { top } = last;
  const layout = headOnly ? top : await withoutFooter(job, top, reading);
  let known: readonly Range[] | undefined;
  const ranges = async (): Promise<readonly Range[]> => (known ??= await findRanges(job, layout, rangeBytes));
  return {
    layout,
    head: async (plans) => readCells(job, layout, await findRanges(job, layout, HEAD_BYTES, HEAD_BYTES), plans),
    async all(plans) {
      const cells = await readCells(job, layout, await ranges(), plans, t('Reading the file'));
      // They now say which of them start inside a quoted cell.
      known = cells.ranges;
      return cells;
    },
    async *batches(plans, stage) {
      for await (const cells of windows(job, layout, await ranges(), plans, stage)) {
        const written: Batch['written'] = (addition, added) =>
          job.map(writeRowsTask, { layout, addition, added, ranges: cells.ranges }, cells.ranges.length);
        yield { ...cells, written };
      }
    },
    margins: (addition) => marginsOf(job.files, layout, addition),
  };
};
