import { decimalChooser } from '../../cells/decimal-mark';
import { noEvidence, noteWritten, parseNumber, parseWritten, type NumberEvidence } from '../../cells/numbers';
import type { ColumnPlan } from '../../cells/raw-column';
import type { Reading } from '../../spec/analysis';
import type { Cells, Layout } from '../source';
import { isFigure } from './column-pattern';
import { isSummary, isTotalLabel, mayBeSummary, type ColumnSums, type Suspect } from './totals';

/** One line near the start or the end of the data. It has no cells if it is part of a longer record. */
export interface EdgeLine {
  /** Its bounds, in whatever the source counts: bytes, or rows. */
  start: number;
  end: number;
  cells?: string[];
}

/** What a source shows of the two ends of its data. */
export interface Edges {
  head(most: number): EdgeLine[];
  tail(most: number): EdgeLine[];
  columnsUpTo(end: number, plans: readonly ColumnPlan[]): AsyncIterable<Cells>;
}

/** The changes that leave out what is not data. */
export type Trim = Partial<
  Pick<Layout, 'footerLines' | 'totalLine' | 'dataLine'> & { dataStart: number; dataEnd: number }
>;

const MOST_NOTES = 12;
const MOST_SUMMARIES = 3;
/** How many rows the suspects are compared with. */
const SAMPLE_ROWS = 100;

const isBlankLine = ({ cells }: EdgeLine): boolean => !!cells?.every((cell) => cell === '');

/** A line without the empty cells of any margin to the left of the table. */
function withoutMargin(line: EdgeLine, { headerCells }: Layout): EdgeLine {
  const first = line.cells?.findIndex((cell) => cell !== '') ?? 0;
  const isInMargin = first > 0 && first <= headerCells.findIndex((cell) => cell !== '');
  return isInMargin ? { ...line, cells: line.cells?.slice(first) } : line;
}

/** Text in the first cell and nothing else, or a line of words where spaces are the delimiter. */
function isLoneText(line: EdgeLine, layout: Layout): boolean {
  const { cells } = withoutMargin(line, layout);
  const { names, headerCells, delimiter } = layout;
  const width =
    names.length -
    Math.max(
      0,
      headerCells.findIndex((cell) => cell !== ''),
    );
  if (!cells || (cells === line.cells ? names.length : width) < 2 || cells[0] === '' || isFigure(cells[0]))
    return false;
  return cells.slice(1).every((cell) => cell === '') || (delimiter === ' ' && /^#|:$/.test(cells[0]));
}

/** A comment or a sentence, where a row of data would have a name or a level. */
const isNote = ({ cells = [''] }: EdgeLine, width: number): boolean =>
  /^(?:#|\/\/|```|\*)|^\p{L}[\p{L} ]*(?::(?: |$)|：)/u.test(cells[0]) ||
  ((width > 2 || cells.length === 1) && /\p{L}.* .* .* |。$/u.test(cells[0])) ||
  (cells.length === 1 && width > 2 && /\p{L}.* .* /u.test(cells[0]));

async function columnSums(edges: Edges, end: number, plans: readonly ColumnPlan[]): Promise<ColumnSums[]> {
  const sums = plans.map(() => ({ sum: 0, count: 0, nonZero: 0 }));
  for await (const { columns } of edges.columnsUpTo(end, plans)) {
    columns.forEach(({ numbers = [] }, at) => {
      for (const value of numbers) addTo(sums[at], value, 1);
    });
  }
  return sums;
}

function addTo(sums: ColumnSums, value: number, times: number): void {
  if (Number.isNaN(value)) return;
  sums.sum += times * value;
  sums.count += times;
  sums.nonZero += times * Number(value !== 0);
}

/** How many of the last rows are summaries of the others, and whether the first is. */
async function findSummaries(
  edges: Edges,
  layout: Layout,
  reading: Reading,
  first: EdgeLine[],
  last: EdgeLine[],
): Promise<{ below: number; above: boolean }> {
  const rowsOf = (lines: readonly EdgeLine[]): string[][] => lines.flatMap(({ cells }) => (cells ? [cells] : []));
  const evidence = layout.names.map((_, at) => evidenceOf(rowsOf(last).map((row) => row[at] ?? '')));
  const choose = decimalChooser(evidence, layout.delimiter);
  const decimals = evidence.map((own) => reading.decimal ?? choose(own).mark);
  const suspectsOf = (lines: readonly EdgeLine[], others: readonly EdgeLine[]): Suspect[] =>
    lines.map(({ cells = [] }) => ({ cells, others: rowsOf(others), decimals }));
  const isFileShort = first.length === 0 || first[first.length - 1].end >= last[0].start;
  const isSuspect = (suspect: Suspect): boolean => mayBeSummary(suspect, isFileShort);
  const endings = Array.from({ length: Math.max(0, Math.min(MOST_SUMMARIES, last.length - 2)) }, (_, at) =>
    suspectsOf(last.slice(-at - 1), last.slice(0, -at - 1)),
  ).filter((suspects) => suspects.every(isSuspect));
  const beginning = first.length > 2 ? suspectsOf(first.slice(0, 1), first.slice(1)).filter(isSuspect) : [];
  if (endings.length + beginning.length === 0) return { below: 0, above: false };

  const all = await columnSums(
    edges,
    last[last.length - 1].end,
    decimals.map((decimal, index) => ({ index, decimal, asNumbers: true })),
  );
  const areSummaries = (suspects: readonly Suspect[]): boolean => {
    const others = all.map((sums) => ({ ...sums }));
    for (const { cells } of suspects)
      others.forEach((sums, at) => addTo(sums, parseNumber(cells[at] ?? '', decimals[at]), -1));
    return suspects.length > 0 && suspects.every((suspect) => isSummary(suspect, others));
  };
  const below = endings.findLast(areSummaries)?.length ?? 0;
  return { below, above: below === 0 && areSummaries(beginning) };
}

function evidenceOf(cells: readonly string[]): NumberEvidence {
  const evidence = noEvidence();
  for (const written of cells.flatMap((cell) => parseWritten(cell) ?? [])) noteWritten(evidence, written, 1);
  return evidence;
}

/** Finds the notes below the data, and any rows of totals at either end of it. */
export async function findFooter(layout: Layout, reading: Reading, edges: Edges): Promise<Trim> {
  const { names } = layout;
  if (!reading.skipFooter || names.length < 2) return {};
  const tail = edges.tail(SAMPLE_ROWS);
  const endingAt = (index: number): Trim =>
    tail.slice(index).every(isBlankLine) ? {} : { dataEnd: tail[index].start, footerLines: tail.length - index };

  const lastRow = tail.findLastIndex((line) => !isBlankLine(line) && !isLoneText(line, layout));
  if (lastRow === -1 || tail.length - lastRow > MOST_NOTES + 1) return {};
  const rows = tail.slice(0, lastRow + 1).filter((line) => !isBlankLine(line));
  const head = edges.head(SAMPLE_ROWS);
  const first = isBlankLine(head[0] ?? tail[0])
    ? []
    : head.filter((line) => !isBlankLine(line) && line.end <= tail[lastRow].end);
  const { below, above } = await findSummaries(edges, layout, reading, first, rows);
  if (below > 0) return endingAt(tail.indexOf(rows[rows.length - below - 1]) + 1);

  // Where lone cells stand among the rows too, they are data.
  const isApart = (line: EdgeLine, at: number): boolean =>
    isBlankLine(line) ? at < tail.length - 1 : isNote(line, names.length) || isTotalLabel(line.cells?.[0] ?? '');
  const notes = rows.some((line) => isLoneText(line, layout))
    ? -1
    : tail.findIndex((line, at) => at > lastRow && isApart(withoutMargin(line, layout), at));
  const trimmed = notes === -1 ? {} : endingAt(notes);
  return above
    ? { ...trimmed, totalLine: layout.dataLine, dataLine: layout.dataLine + 1, dataStart: first[0].end }
    : trimmed;
}
