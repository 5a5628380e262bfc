import {
  AlignmentType,
  BorderStyle,
  Document,
  HeadingLevel,
  ImageRun,
  Packer,
  Paragraph,
  Table,
  TableBorders,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from 'docx';
import { sum } from '../math/vectors';
import type { Block, ChartBlock, TableBlock } from '../report/report';
import { oneLine, type Picture, type ReportDocument } from './document';
import { widthOf } from './text';

/** Word measures in twentieths of a point. This is the text width of A4 within 2 cm margins. */
const PAGE_WIDTH = 9638;
const MARGIN = 1134;
const CHARACTER_WIDTH = 98;
const CELL_PADDING = 70;
const RULE = { style: BorderStyle.SINGLE, size: 6, color: '000000' };

/** Wide enough for each column's cells. When the page is too narrow, the widest columns give way first. */
function columnWidths({ columns, rows }: TableBlock): number[] {
  const wanted = columns.map((heading, column) => {
    const longestWord = Math.max(...heading.split(' ').map(widthOf));
    return (
      2 * CELL_PADDING +
      CHARACTER_WIDTH *
        rows.reduce(
          (most, row) => Math.max(most, widthOf(row[column]) + 1),
          Math.max(longestWord, Math.min(14, widthOf(heading))) + 1,
        )
    );
  });
  let cap = PAGE_WIDTH;
  while (wanted.reduce((total, width) => total + Math.min(width, cap), 0) > PAGE_WIDTH && cap > 300) cap -= 20;
  return wanted.map((width) => Math.min(width, cap));
}

/** Ruled as journals do: above and below the headings, and at the foot. */
function wordTable(table: TableBlock): Table {
  const widths = columnWidths(table);
  const row = (cells: readonly string[], isHeading: boolean, isLast: boolean): TableRow =>
    new TableRow({
      tableHeader: isHeading,
      cantSplit: true,
      children: cells.map(
        (text, column) =>
          new TableCell({
            width: { size: widths[column], type: WidthType.DXA },
            borders: { ...(isHeading && { top: RULE }), ...((isHeading || isLast) && { bottom: RULE }) },
            children: [
              new Paragraph({
                style: 'Cell',
                keepNext: !isLast && (isHeading || table.rows.length < 25),
                alignment: column < table.labelColumns ? AlignmentType.LEFT : AlignmentType.RIGHT,
                children: [new TextRun({ text: oneLine(text), bold: isHeading })],
              }),
            ],
          }),
      ),
    });
  return new Table({
    columnWidths: widths,
    width: { size: sum(widths), type: WidthType.DXA },
    layout: TableLayoutType.FIXED,
    borders: TableBorders.NONE,
    margins: { left: CELL_PADDING, right: CELL_PADDING },
    rows: [
      row(table.columns, true, false),
      ...table.rows.map((cells, at) => row(cells, false, at === table.rows.length - 1)),
    ],
  });
}

const paragraph = (text: string, style: string): Paragraph => new Paragraph({ text: oneLine(text), style });

function imageOf({ title }: ChartBlock, { png, width, height }: Picture): ImageRun {
  const name = oneLine(title);
  const data = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
  return new ImageRun({
    type: 'png',
    data,
    transformation: { width, height },
    altText: { name, description: name, title: name },
  });
}

function wordBlock(block: Block, document: ReportDocument, keepNext = true): (Paragraph | Table)[] {
  if (block.kind === 'notice') return [paragraph(block.message, block.severity === 'summary' ? 'Body' : 'Notice')];
  const framed = (content: Paragraph | Table): (Paragraph | Table)[] => [
    new Paragraph({ text: oneLine(block.title), style: 'Caption', keepNext }),
    content,
    ...(block.notes ?? []).map((note) => paragraph(note, 'Note')),
  ];
  if (block.kind === 'table') return framed(wordTable(block));
  const picture = document.pictureOf(block);
  return picture ? framed(new Paragraph({ children: [imageOf(block, picture)] })) : [];
}

/** A section of small charts goes two to a row. */
function wordBlocks(blocks: readonly Block[], document: ReportDocument): (Paragraph | Table)[] {
  if (!blocks.every((block) => block.kind === 'chart' && block.size === 'small'))
    return blocks.flatMap((block) => wordBlock(block, document));
  // In a table, a caption that keeps with the next paragraph would hold all the rows on one page.
  const contents = blocks.map((block) => wordBlock(block, document, false));
  const cell = (children: (Paragraph | Table)[] = []): TableCell =>
    new TableCell({ children, width: { size: PAGE_WIDTH / 2, type: WidthType.DXA } });
  const rows = contents.flatMap((left, at) =>
    at % 2 === 0 ? [new TableRow({ cantSplit: true, children: [cell(left), cell(contents[at + 1])] })] : [],
  );
  const columnWidths = [PAGE_WIDTH / 2, PAGE_WIDTH / 2];
  return [
    new Table({
      rows,
      columnWidths,
      layout: TableLayoutType.FIXED,
      borders: TableBorders.NONE,
      margins: { left: 0, right: 0 },
    }),
  ];
}

export async function renderWord(document: ReportDocument): Promise<Uint8Array> {
  const heading = (text: string, level: (typeof HeadingLevel)[keyof typeof HeadingLevel]): Paragraph =>
    new Paragraph({ text: oneLine(text), heading: level, keepNext: true, spacing: { before: 320, after: 100 } });
  const children = document.reports.flatMap(({ title, sections }) => [
    heading(title, HeadingLevel.HEADING_1),
    ...sections.flatMap((section) => [
      ...(section.title ? [heading(section.title, HeadingLevel.HEADING_2)] : []),
      ...wordBlocks(section.blocks, document),
    ]),
  ]);
  const word = new Document({
    title: oneLine(document.title),
    creator: 'Logit Lab',
    styles: {
      default: { document: { run: { font: { ascii: 'Arial', hAnsi: 'Arial', eastAsia: 'SimSun' }, size: 20 } } },
      paragraphStyles: [
        { id: 'Body', name: 'Body Text', paragraph: { spacing: { after: 120 } } },
        {
          id: 'Notice',
          name: 'Notice',
          run: { italics: true },
          paragraph: { indent: { left: 280 }, spacing: { after: 120 } },
        },
        { id: 'Caption', name: 'Caption', run: { bold: true }, paragraph: { spacing: { before: 280, after: 80 } } },
        { id: 'Cell', name: 'Table Cell', run: { size: 17 }, paragraph: { spacing: { before: 30, after: 30 } } },
        { id: 'Note', name: 'Table Note', run: { size: 17, color: '444444' }, paragraph: { spacing: { before: 60 } } },
      ],
    },
    sections: [
      {
        properties: { page: { margin: { top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN } } },
        children: [heading(document.title, HeadingLevel.TITLE), ...children],
      },
    ],
  });
  return new Uint8Array(await Packer.toArrayBuffer(word));
}
