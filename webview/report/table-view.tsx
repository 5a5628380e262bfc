import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { clipboardForms } from '../../src/core/render/clipboard';
import type { TableBlock } from '../../src/core/report/report';
import { formatCount } from '../../src/core/text/format';
import { Icon } from '../controls/icons';
import { Button } from '../controls/toolkit';
import { ReportToggle } from './report-toggle';

/** A long table shows this many cells until asked for all, so that a large model paints as fast as a small one. */
const FIRST_CELLS = 1200;

export function Notes({ notes = [] }: { notes?: string[] }): VNode {
  return (
    <>
      {notes.map((note) => (
        <p class="note">{note}</p>
      ))}
    </>
  );
}

export function TableView({ table }: { table: TableBlock }): VNode {
  const { id, title, columns, rows, labelColumns, shades, indents = [] } = table;
  const [showsAll, setShowsAll] = useState(false);
  const [isCopied, setCopied] = useState(false);
  const shown = showsAll ? rows : rows.slice(0, Math.max(20, FIRST_CELLS / columns.length));
  const copy = async (): Promise<void> => {
    const { html, text } = clipboardForms(table);
    await navigator.clipboard.write([
      new ClipboardItem({
        'text/html': new Blob([html], { type: 'text/html' }),
        'text/plain': new Blob([text], { type: 'text/plain' }),
      }),
    ]);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  const cell = (text: string, row: number, column: number): VNode => {
    const kind = column < labelColumns ? 'text' : 'number';
    if (column === 0 && kind === 'text' && text !== '')
      return (
        <th scope="row" class={indents.includes(row) ? `${kind} indented` : kind}>
          {text}
        </th>
      );
    const shade = shades?.[row][column - labelColumns];
    return (
      <td
        class={shade === undefined ? kind : `${kind} shaded`}
        style={shade === undefined ? undefined : { '--shade': `${Math.round(35 * shade)}%` }}
      >
        {text}
      </td>
    );
  };
  return (
    <figure class="table" data-id={id}>
      <figcaption>
        <span>{title}</span>
        <Button look="icon" label={t('Copy the table')} onClick={() => void copy()}>
          <Icon name={isCopied ? 'done' : 'copy'} />
        </Button>
        <ReportToggle itemKey={table.key} />
      </figcaption>
      <div class="scroller" tabIndex={0} role="group" aria-label={title}>
        <table>
          <thead>
            <tr>
              {columns.map((heading, column) =>
                heading === '' ? (
                  <td />
                ) : (
                  <th scope="col" class={column < labelColumns ? 'text' : 'number'}>
                    {heading}
                  </th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {shown.map((cells, row) => (
              <tr>{cells.map((text, column) => cell(text, row, column))}</tr>
            ))}
          </tbody>
        </table>
      </div>
      {shown.length < rows.length && (
        <Button onClick={() => setShowsAll(true)}>{t('Show all {0} rows', formatCount(rows.length))}</Button>
      )}
      <Notes notes={table.notes} />
    </figure>
  );
}
