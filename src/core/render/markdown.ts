import type { Block, TableBlock } from '../report/report';
import { oneLine, type ReportDocument } from './document';

/** Escapes all that could become markup, a link, maths or a list. */
const escape = (text: string): string =>
  oneLine(text).replace(/[\\`*_[\]<>|#~&$!@]|:(?=\/\/)|(?<=www)\.|^[-+](?= )|(?<=^\d+)[.)](?= )/g, '\\$&');

function tableMarkdown({ columns, rows, labelColumns }: TableBlock): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map(escape)),
    line(columns.map((_, column) => (column < labelColumns ? '---' : '---:'))),
    ...rows.map((row) => line(row.map(escape))),
  ].join('\n');
}

function blockMarkdown(block: Block, document: ReportDocument): string[] {
  if (block.kind === 'notice') return [(block.severity === 'summary' ? '' : '> ') + escape(block.message)];
  const picture = block.kind === 'chart' && document.pictureOf(block);
  const content =
    block.kind === 'table'
      ? tableMarkdown(block)
      : picture && `![${escape(block.title)}](data:image/png;base64,${picture.png})`;
  return content ? [`**${escape(block.title)}**`, content, ...(block.notes ?? []).map(escape)] : [];
}

export function renderMarkdown(document: ReportDocument): string {
  const body = document.reports.flatMap(({ title, sections }) => [
    `## ${escape(title)}`,
    ...sections.flatMap((section) => [
      ...(section.title ? [`### ${escape(section.title)}`] : []),
      ...section.blocks.flatMap((block) => blockMarkdown(block, document)),
    ]),
  ]);
  return `${[`# ${escape(document.title)}`, ...body].join('\n\n')}\n`;
}
