import { t } from '@vscode/l10n';
import { eastAsianWidth } from 'get-east-asian-width';
import type { Notice, Remedy } from '../report/notice';
import type { Block, Report, TableBlock } from '../report/report';
import { oneLine } from './document';

/** How many columns of a terminal the text takes. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += /\p{M}/u.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

function tableText({ title, columns, rows, labelColumns, indents = [], notes = [] }: TableBlock): string {
  const cells = [columns, ...rows].map((row, at) =>
    row.map((cell, column) => (column === 0 && indents.includes(at - 1) ? '  ' : '') + oneLine(cell)),
  );
  const widths = columns.map((_, column) => cells.reduce((most, row) => Math.max(most, widthOf(row[column])), 0));
  const line = (row: readonly string[]): string =>
    row
      .map((cell, column) => {
        const padding = ' '.repeat(widths[column] - widthOf(cell));
        return column < labelColumns ? cell + padding : padding + cell;
      })
      .join('  ')
      .trimEnd();
  return [
    oneLine(title),
    line(cells[0]),
    line(widths.map((width) => '-'.repeat(width))),
    ...cells.slice(1).map(line),
    ...notes.map(oneLine),
  ].join('\n');
}

/** How to take a remedy in a terminal: the flags to add, under a label. There may be several ways, or none. */
export type Hints = (remedy: Remedy) => { label: string; flag: string }[];

export function noticeText({ severity, message, remedies }: Notice, hintsFor: Hints): string {
  const text = {
    summary: message,
    info: t('Note: {0}', message),
    warning: t('Warning: {0}', message),
    error: t('Error: {0}', message),
  }[severity];
  const hints = remedies.flatMap(hintsFor).map(({ label, flag }) => `  ${label}: ${flag}`);
  return [text, ...hints].map(oneLine).join('\n');
}

const blockText = (block: Block, hintsFor: Hints): string[] =>
  block.kind === 'table' ? [tableText(block)] : block.kind === 'notice' ? [noticeText(block, hintsFor)] : [];

/** For a terminal: no charts, and nothing that the screen folds away. */
export function renderText(reports: readonly Report[], hintsFor: Hints = () => []): string {
  const reportText = ({ title, sections }: Report): string[] => [
    ...(reports.length > 1 ? [`${oneLine(title)}\n${'='.repeat(widthOf(title))}`] : []),
    ...sections
      .filter(({ folded }) => !folded)
      .flatMap(({ blocks }) => blocks.flatMap((block) => blockText(block, hintsFor))),
  ];
  return `${reports.flatMap(reportText).join('\n\n')}\n`;
}
