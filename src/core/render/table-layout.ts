// How a table is fitted to Word's pages, which are measured in twentieths of a point.
import { t } from '@vscode/l10n';
import { sum } from '../math/vectors';
import type { TableBlock } from '../report/report';
import { widthOf } from './text';

/** The text of A4 within 2 cm margins, upright and turned. */
export const TEXT_WIDTH = { upright: 9638, turned: 14_570 };
export const CELL_PADDING = 70;
export const INDENT = 200;
/** Without it, a substituted font would break a short figure in two. */
const SLACK = 70;
/** Word's own limit. */
const MOST_COLUMNS = 63;

/** By the widths of Times at 9.5 points, with a little to spare. */
function lengthOf(text: string): number {
  let length = 0;
  for (const character of text)
    length +=
      widthOf(character) === 2
        ? 195
        : /[\s.,:()/ijlft'ᵃᵇᶜᵈᵉᶠ]/.test(character)
          ? 62
          : /[%A-Zmw]/.test(character)
            ? 150
            : 100;
  return length;
}

/** A line may break before an interval's bracket, and nowhere within a figure. The joiner holds Chinese together. */
export const unbroken = (cell: string): string =>
  /\d/.test(cell) ? cell.replace(/ (?!\()/g, '\u00a0').replace(/(?<=\d)(～)(?=\S)/g, '\u2060$1\u2060') : cell;

const piecesOf = (text: string): string[] => text.split(/ |(?=（)|(?<=\p{Script=Han})(?=\p{Script=Han}{2})/u);

/** A long label is given this much, and wraps. */
const LABEL_ROOM = 1900;

interface Widths {
  least: number[];
  /** With each row on one line. */
  natural: number[];
}

function widthsOf({ columns, rows, labelColumns, indents = [] }: TableBlock): Widths {
  const widest = (texts: readonly string[]): number => texts.reduce((most, text) => Math.max(most, lengthOf(text)), 0);
  const each = columns.map((heading, column) => {
    const cells = rows.map((row) => (column < labelColumns ? row[column] : unbroken(row[column])));
    const around = 2 * CELL_PADDING + SLACK + (column === 0 && indents.length > 0 ? INDENT : 0);
    // Headings are bold.
    const words = 1.1 * widest(piecesOf(heading.replace(/ = /g, '=').replace('95% ', '95%_')));
    const natural = Math.max(widest(cells), words, Math.min(1.1 * lengthOf(heading), 1400));
    const least = Math.max(
      words,
      column < labelColumns ? Math.min(natural, LABEL_ROOM) : widest(cells.flatMap(piecesOf)),
    );
    return {
      least: Math.ceil(Math.min(least, TEXT_WIDTH.upright / 2) + around),
      natural: Math.ceil(natural + around),
      bare: Math.ceil(Math.max(words, widest(cells)) + around),
    };
  });
  // Figures stay on one line as long as the labels can give way.
  const tight = each.map((own, column) => (column < labelColumns ? own.least : own.bare));
  return {
    least: sum(tight) <= TEXT_WIDTH.upright ? tight : each.map(({ least }) => least),
    natural: each.map(({ natural }) => natural),
  };
}

function fitted({ least, natural }: Widths, room: number): number[] {
  // A table that is nearly as wide as the text looks better at just that width.
  if (sum(natural) <= room)
    return sum(natural) > 0.6 * room
      ? natural.map((width) => Math.floor((width * room) / sum(natural)))
      : natural.map((width) => width + 160);
  const share = (room - sum(least)) / (sum(natural) - sum(least));
  return least.map((width, at) =>
    Math.floor(share >= 0 ? width + share * (natural[at] - width) : (width * room) / sum(least)),
  );
}

export interface LaidTable {
  table: TableBlock;
  widths: number[];
  isTurned: boolean;
}

/** Upright if it fits, or else on turned pages, in as many parts as it takes, each with the columns of labels. */
export function layOut(table: TableBlock): LaidTable[] {
  const all = widthsOf(table);
  const { columns, rows, labelColumns, title } = table;
  if (sum(all.least) <= TEXT_WIDTH.upright && columns.length <= MOST_COLUMNS)
    return [{ table, widths: fitted(all, TEXT_WIDTH.upright), isTurned: false }];
  const labels = [...columns.keys()].slice(0, labelColumns);
  const parts = [[...labels]];
  for (let column = labelColumns; column < columns.length; column++) {
    const last = parts[parts.length - 1];
    const isFull =
      last.length === MOST_COLUMNS || sum([...last, column].map((at) => all.least[at])) > TEXT_WIDTH.turned;
    if (isFull && last.length > labelColumns) parts.push([...labels, column]);
    else last.push(column);
  }
  return parts.map((kept, at) => {
    const pick = <T>(list: readonly T[]): T[] => kept.map((column) => list[column]);
    return {
      table: {
        ...table,
        title: at === 0 ? title : t('{0} (continued)', title),
        columns: pick(columns),
        rows: rows.map(pick),
        notes: at === parts.length - 1 ? table.notes : [],
      },
      widths: fitted({ least: pick(all.least), natural: pick(all.natural) }, TEXT_WIDTH.turned),
      isTurned: true,
    };
  });
}
