import type { Block, TableBlock } from '../report/report';
import { oneLine, type ReportDocument } from './document';

/** Escapes all that could become markup, a link, maths or a list. */
const escape = (text: string): string =>
  oneLine(text).replace(/[\\`*_[\]<>|#~&$!@]|:(?=\/\/)|(?<=www)\.|^[-+](?= )|(?<=^\d+)[.)](?= )/g, '\\$&');

function tableMarkdown({ columns, rows, labelColumns, indents = [] }: TableBlock): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map(escape)),
    line(columns.map((_, column) => (column < labelColumns ? '---' : '---:'))),
    ...rows.map((row, at) =>
      line(row.map((cell, column) => (column === 0 && indents.includes(at) ? '&emsp;' : '') + escape(cell))),
    ),
  ].join('\n');
}

function blockMarkdown(block: Block, document: ReportDocument): string[] {
  if (block.kind === 'notice') return [(block.severity === 'summary' ? '' : '> ') + escape(block.message)];
  const caption = `**${escape(block.title)}**`;
  const notes = (block.notes ?? []).map(escape);
  if (block.kind === 'table') return [caption, tableMarkdown(block), ...notes];
  return [`![${escape(block.title)}](data:image/png;base64,${document.pictureOf(block).png})`, caption, ...notes];
}

export function renderMarkdown(document: ReportDocument): string {
  const body = document.reports.flatMap(({ title, sections }) => [
    ...(title === document.title ? [] : [`## ${escape(title)}`]),
    ...sections.flatMap((section) => [
      ...(section.title ? [`### ${escape(section.title)}`] : []),
      ...section.blocks.flatMap((block) => blockMarkdown(block, document)),
    ]),
  ]);
  return `${[`# ${escape(document.title)}`, ...body].join('\n\n')}\n`;
}
