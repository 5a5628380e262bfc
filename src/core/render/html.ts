import type { Block, TableBlock } from '../report/report';
import { oneLine, type ReportDocument } from './document';

export const escapeHtml = (text: string): string =>
  oneLine(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const STYLE = `body{font:15px/1.5 system-ui,sans-serif;color:#1a1a1a;max-width:60rem;margin:2rem auto;padding:0 1rem}
h2{margin-top:2.5rem;border-bottom:1px solid #ccc}
table{border-collapse:collapse;margin:1.5rem 0 .5rem;font-variant-numeric:tabular-nums;border-bottom:1.5px solid}
caption,figcaption{text-align:left;font-weight:600}
td[style*=right]{white-space:nowrap}
table,figure{break-inside:avoid}
@page{@bottom-center{content:counter(page)}}
thead{border-top:1.5px solid;border-bottom:1px solid}
th,td{padding:.2rem .7rem}
figure{display:inline-block;margin:1rem 1rem 0 0;vertical-align:top}
figcaption,figure .note{width:0;min-width:100%}
img{max-width:100%;height:auto}
.note{font-size:.85em;color:#555;margin:.2rem 0}
.warning,.error,.info{border-left:3px solid #b45309;padding-left:.7rem}
.info{border-color:#2563eb}`;

/** Alignment is inline, so that it survives a paste into a word processor. */
export function tableHtml({ title, columns, rows, labelColumns, indents = [] }: TableBlock): string {
  const style = (column: number, isIndented: boolean): string =>
    column < labelColumns
      ? `text-align:left${isIndented && column === 0 ? ';padding-left:1.8em' : ''}`
      : 'text-align:right';
  const row = (cells: readonly string[], tag: string, isIndented = false): string =>
    `<tr>${cells.map((cell, column) => `<${tag} style="${style(column, isIndented)}">${escapeHtml(cell)}</${tag}>`).join('')}</tr>`;
  return `<table><caption>${escapeHtml(title)}</caption>\n<thead>${row(columns, 'th')}</thead>\n<tbody>\n${rows.map((cells, at) => row(cells, 'td', indents.includes(at))).join('\n')}\n</tbody></table>`;
}

function blockHtml(block: Block, document: ReportDocument): string {
  if (block.kind === 'notice') return `<p class="${block.severity}">${escapeHtml(block.message)}</p>`;
  const notes = (block.notes ?? []).map((note) => `<p class="note">${escapeHtml(note)}</p>`).join('');
  if (block.kind === 'table') return tableHtml(block) + notes;
  const picture = document.pictureOf(block);
  return `<figure><img alt="${escapeHtml(block.title)}" width="${picture.width}" height="${picture.height}" src="data:image/png;base64,${picture.png}"><figcaption>${escapeHtml(block.title)}</figcaption>${notes}</figure>`;
}

export function renderHtml(document: ReportDocument): string {
  const body = document.reports.flatMap(({ title, sections }) => [
    title === document.title ? '' : `<h2>${escapeHtml(title)}</h2>`,
    ...sections.flatMap((section) => [
      section.title ? `<h3>${escapeHtml(section.title)}</h3>` : '',
      ...section.blocks.map((block) => blockHtml(block, document)),
    ]),
  ]);
  return `<!doctype html>
<html lang="${escapeHtml(document.language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(document.title)}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>${escapeHtml(document.title)}</h1>
${body.filter(Boolean).join('\n')}
</body>
</html>
`;
}
