import { cleanCell } from '../../cells/padding';
import type { Files } from '../../parallel/job';
import type { EdgeLine } from '../layout/footer';
import type { CsvLayout } from './layout';
import { LineScanner } from './lines';
import { splitRecords, withoutAlignment } from './records';

/** The first `most` whole lines between two bytes of a file, or with a negative number the last. `from` need not start one. */
export function linesBetween(files: Files, layout: CsvLayout, from: number, to: number, most = Infinity): EdgeLine[] {
  const { path, dataStart, size, encoding, delimiter, multilineCells, names } = layout;
  const bytes = files.read(path, from, to);
  const scanner = new LineScanner(bytes, encoding);
  const bounds = from <= dataStart ? [0] : [];
  for (let end = scanner.endAfter(0); end !== -1 && end < bytes.length; end = scanner.endAfter(end)) bounds.push(end);
  if (to === size && bytes.length > 0) bounds.push(bytes.length);
  const decoder = new TextDecoder(encoding);
  const kept = most < 0 ? bounds.slice(most - 1) : bounds.slice(0, most + 1);
  return kept.slice(1).map((end, at) => {
    const text = decoder.decode(bytes.subarray(kept[at], end), { stream: true }).replace(/[\r\n]+$/, '');
    const { data, errors } = splitRecords(`${text}\n`, delimiter, multilineCells);
    const isWhole =
      errors.length === 0 && data.length === 1 && (multilineCells === false || text.split('"').length % 2 === 1);
    const cells = isWhole ? withoutAlignment(data[0], delimiter, names.length).map(cleanCell) : undefined;
    return { start: from + kept[at], end: from + end, cells };
  });
}
