import {
  AlignmentType,
  BorderStyle,
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  LineRuleType,
  Packer,
  PageNumber,
  PageOrientation,
  Paragraph,
  Table,
  TableBorders,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  VerticalAlignTable,
  WidthType,
  type ISectionOptions,
} from 'docx';
import { sum } from '../math/vectors';
import type { Block, ChartBlock } from '../report/report';
import { oneLine, type ReportDocument } from './document';
import { CELL_PADDING, INDENT, layOut, TEXT_WIDTH, unbroken, type LaidTable } from './table-layout';

const MARGIN = 1134;
const THICK = { style: BorderStyle.SINGLE, size: 10, color: '000000' };
const THIN = { ...THICK, size: 4 };
/** A table of fewer rows is kept on one page. */
const PAGE_ROWS = 32;
/** The text of a page, in the pixels that pictures are measured in. */
const PICTURE_ROOM = { width: TEXT_WIDTH.upright / 15, height: 820 };

type Content = Paragraph | Table;

/** The marks of footnotes are raised letters, which not every font has as characters. */
function runsOf(text: string, bold?: boolean): TextRun[] {
  return oneLine(text)
    .split(/([ᵃᵇᶜᵈᵉᶠ])/)
    .flatMap((part, at) =>
      part === ''
        ? []
        : new TextRun(at % 2 === 1 ? { text: part.normalize('NFKC'), superScript: true } : { text: part, bold }),
    );
}

/** Ruled as journals do: above and below the headings, and at the foot. */
function wordTable({ table, widths }: LaidTable): Table {
  const { columns, rows, labelColumns, indents = [], notes = [] } = table;
  const row = (cells: readonly string[], at: number): TableRow => {
    const isHeading = at === -1;
    const isLast = at === rows.length - 1;
    const headsGroup = !indents.includes(at) && indents.includes(at + 1);
    const keepNext = isLast
      ? notes.length > 0
      : isHeading || headsGroup || rows.length < PAGE_ROWS || at >= rows.length - 3;
    return new TableRow({
      tableHeader: isHeading,
      cantSplit: true,
      children: cells.map(
        (text, column) =>
          new TableCell({
            width: { size: widths[column], type: WidthType.DXA },
            verticalAlign: isHeading ? VerticalAlignTable.BOTTOM : VerticalAlignTable.TOP,
            borders: isHeading ? { top: THICK, bottom: THIN } : isLast ? { bottom: THICK } : {},
            children: [
              new Paragraph({
                style: 'Cell',
                keepNext,
                alignment: column < labelColumns ? AlignmentType.LEFT : AlignmentType.RIGHT,
                indent: column === 0 && indents.includes(at) ? { left: INDENT } : undefined,
                children: runsOf(
                  isHeading
                    ? text.replace(/ = /g, '\u00a0=\u00a0').replace('95% ', '95%\u00a0')
                    : column < labelColumns
                      ? text
                      : unbroken(text),
                  isHeading,
                ),
              }),
            ],
          }),
      ),
    });
  };
  return new Table({
    columnWidths: widths,
    width: { size: sum(widths), type: WidthType.DXA },
    layout: TableLayoutType.FIXED,
    borders: TableBorders.NONE,
    margins: { left: CELL_PADDING, right: CELL_PADDING },
    rows: [row(columns, -1), ...rows.map(row)],
  });
}

const paragraph = (text: string, style: string, keepNext = false): Paragraph =>
  new Paragraph({ children: runsOf(text), style, keepNext, keepLines: style !== 'Body' });

const notesOf = ({ notes = [] }: { notes?: string[] }): Paragraph[] =>
  notes.map((note, at) => paragraph(note, 'Note', at < notes.length - 1));

/** In a table's cell, a paragraph that keeps with the next would hold all the rows on one page. */
function wordFigure(chart: ChartBlock, document: ReportDocument, isInCell = false): Paragraph[] {
  const { png, width, height } = document.pictureOf(chart);
  const name = oneLine(chart.title);
  const scale = Math.min(1, PICTURE_ROOM.width / width, PICTURE_ROOM.height / height);
  const image = new ImageRun({
    type: 'png',
    data: Uint8Array.from(atob(png), (character) => character.charCodeAt(0)),
    transformation: { width: scale * width, height: scale * height },
    altText: { name, description: name, title: name },
  });
  return [
    new Paragraph({ children: [image], keepNext: !isInCell, spacing: { before: 320 } }),
    paragraph(chart.title, 'FigureCaption', !isInCell && !!chart.notes?.length),
    ...notesOf(chart),
  ];
}

function sideBySide(charts: readonly ChartBlock[], document: ReportDocument): Table {
  const half = TEXT_WIDTH.upright / 2;
  const cell = (chart?: ChartBlock): TableCell =>
    new TableCell({
      children: chart ? wordFigure(chart, document, true) : [],
      width: { size: half, type: WidthType.DXA },
    });
  return new Table({
    rows: charts.flatMap((left, at) =>
      at % 2 === 0 ? new TableRow({ cantSplit: true, children: [cell(left), cell(charts[at + 1])] }) : [],
    ),
    columnWidths: [half, half],
    layout: TableLayoutType.FIXED,
    borders: TableBorders.NONE,
    margins: { left: 0, right: 0 },
  });
}

interface Piece {
  content: Content[];
  /** A heading has no way of its own, and goes on the page of what follows it. */
  isTurned?: boolean;
}

const isSmall = (block?: Block): block is ChartBlock => block?.kind === 'chart' && block.size === 'small';

function piecesOf(blocks: readonly Block[], document: ReportDocument): Piece[] {
  return blocks.flatMap((block, at): Piece[] => {
    if (block.kind === 'notice')
      return [
        { content: [paragraph(block.message, block.severity === 'summary' ? 'Body' : 'Notice')], isTurned: false },
      ];
    if (block.kind === 'table')
      return layOut(block).map((laid) => ({
        content: [paragraph(laid.table.title, 'Caption', true), wordTable(laid), ...notesOf(laid.table)],
        isTurned: laid.isTurned,
      }));
    if (block.size !== 'small') return [{ content: wordFigure(block, document), isTurned: false }];
    if (isSmall(blocks[at - 1])) return [];
    const end = blocks.findIndex((other, index) => index > at && !isSmall(other));
    // Word joins two tables that have no paragraph between them.
    return [
      {
        content: [
          new Paragraph({}),
          sideBySide(blocks.slice(at, end === -1 ? undefined : end) as ChartBlock[], document),
        ],
        isTurned: false,
      },
    ];
  });
}

function sectionsOf(pieces: readonly Piece[]): ISectionOptions[] {
  const runs: Required<Piece>[] = [];
  pieces.forEach(({ content }, at) => {
    const isTurned = pieces.slice(at).find((piece) => piece.isTurned !== undefined)?.isTurned ?? false;
    if (runs.at(-1)?.isTurned !== isTurned) runs.push({ content: [], isTurned });
    runs[runs.length - 1].content.push(...content);
  });
  const margin = { top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN };
  return runs.map(({ content, isTurned }) => ({
    properties: {
      page: { margin, size: { orientation: isTurned ? PageOrientation.LANDSCAPE : PageOrientation.PORTRAIT } },
    },
    footers: {
      default: new Footer({
        children: [
          new Paragraph({
            alignment: AlignmentType.CENTER,
            children: [new TextRun({ children: [PageNumber.CURRENT], size: 18 })],
          }),
        ],
      }),
    },
    children: content,
  }));
}

export async function renderWord(document: ReportDocument): Promise<Uint8Array> {
  const heading = (text: string, level: (typeof HeadingLevel)[keyof typeof HeadingLevel]): Piece => ({
    content: [new Paragraph({ text: oneLine(text), heading: level, keepNext: true })],
  });
  const pieces = document.reports.flatMap(({ title, sections }) => [
    ...(title === document.title ? [] : [heading(title, HeadingLevel.HEADING_1)]),
    ...sections.flatMap((section) => [
      ...(section.title ? [heading(section.title, HeadingLevel.HEADING_2)] : []),
      ...piecesOf(section.blocks, document),
    ]),
  ]);
  const headingStyle = (size: number, before: number): object => ({
    run: { size, bold: true, color: '000000' },
    paragraph: { spacing: { before, after: 120 } },
  });
  const word = new Document({
    title: oneLine(document.title),
    creator: 'Logit Lab',
    styles: {
      default: {
        document: {
          run: { font: { ascii: 'Times New Roman', hAnsi: 'Times New Roman', eastAsia: 'SimSun' }, size: 22 },
        },
        title: headingStyle(32, 0),
        heading1: headingStyle(26, 360),
        heading2: headingStyle(22, 280),
      },
      paragraphStyles: [
        { id: 'Body', name: 'Body Text', paragraph: { spacing: { after: 120, line: 300 } } },
        { id: 'Notice', name: 'Notice', paragraph: { spacing: { before: 120, after: 120, line: 300 } } },
        {
          id: 'Caption',
          name: 'Caption',
          run: { bold: true, size: 20 },
          paragraph: { spacing: { before: 320, after: 80 } },
        },
        {
          id: 'FigureCaption',
          name: 'Figure Caption',
          run: { bold: true, size: 20 },
          paragraph: { spacing: { before: 80 } },
        },
        {
          id: 'Cell',
          name: 'Table Cell',
          run: { size: 19 },
          paragraph: { spacing: { before: 25, after: 25, line: 240, lineRule: LineRuleType.EXACT } },
        },
        { id: 'Note', name: 'Table Note', run: { size: 17 }, paragraph: { spacing: { before: 60 } } },
      ],
    },
    sections: sectionsOf([heading(document.title, HeadingLevel.TITLE), ...pieces]),
  });
  return new Uint8Array(await Packer.toArrayBuffer(word));
}
