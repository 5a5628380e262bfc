import { LIMITS } from '../../limits';
import type { Job, Task } from '../../parallel/job';
import { type CsvLayout, refuseLongLine } from './layout';
import { LineScanner } from './lines';
import type { Range } from './records';

export const RANGE_BYTES = 2 ** 21;

interface Survey {
  layout: CsvLayout;
  rangeBytes: number;
}

/** Counts the lines that end in one stretch of the file, so that columns can be allocated once and at their size. */
export const countLinesTask: Task<Survey, { lineCount: number; end: number }> = {
  name: 'count-lines',
  run({ layout, rangeBytes }, part, files) {
    const start = layout.dataStart + part * rangeBytes;
    // Two bytes more show whether a last CR is half of a CRLF, which then belongs to the next stretch.
    const scanner = new LineScanner(
      files.read(layout.path, start, Math.min(layout.dataEnd, start + rangeBytes + 2)),
      layout.encoding,
    );
    let lineCount = 0;
    let end = 0;
    for (let next = scanner.endAfter(0); next !== -1 && next <= rangeBytes; next = scanner.endAfter(end)) {
      lineCount++;
      end = next;
    }
    return { lineCount, end: start + end };
  },
};

/** Splits the data into ranges of whole lines. With `mostBytes`, only the lines that end within so many bytes. */
export async function findRanges(
  job: Job,
  layout: CsvLayout,
  rangeBytes: number,
  mostBytes = Infinity,
): Promise<Range[]> {
  const dataBytes = layout.dataEnd - layout.dataStart;
  const stretches = await job.map(
    countLinesTask,
    { layout, rangeBytes },
    Math.ceil(Math.min(mostBytes, dataBytes) / rangeBytes),
  );
  if (dataBytes <= mostBytes) stretches.push({ lineCount: 1, end: layout.dataEnd });
  const ranges: Range[] = [];
  let start = layout.dataStart;
  let firstLine = layout.dataLine;
  for (const { lineCount, end } of stretches) {
    if (lineCount === 0 || end === start) continue;
    if (end - start > LIMITS.lineBytes + rangeBytes) refuseLongLine(firstLine);
    ranges.push({ start, end, firstLine, lineCount, isLast: end === layout.dataEnd, carry: '' });
    start = end;
    firstLine = firstLine + lineCount;
  }
  return ranges;
}
