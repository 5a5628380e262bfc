import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { attempt, type Notice } from '../core/report/notice';
import { encodingChoices } from '../core/sources/csv/preview';
import type { Reading } from '../core/spec/analysis';
import { nodeFiles } from '../node/files';
import type { Engines } from './engines';
import { withoutIcons } from './plain-text';
import { succeeded, withProgress } from './progress';

const EDITOR_NAMES = new Map(
  Object.entries({
    utf8bom: 'utf-8',
    shiftjis: 'shift_jis',
    cp950: 'big5',
    big5hkscs: 'big5',
    macroman: 'macintosh',
    koi8r: 'koi8-r',
    koi8u: 'koi8-u',
  }),
);

/** VS Code writes the names of encodings without their hyphens. */
const standardName = (id: string): string =>
  EDITOR_NAMES.get(id) ?? id.replace(/^(utf|windows|euc)/, '$1-').replace(/^iso8859/, 'iso-8859-');

const stampOf = (file: string): string | undefined => attempt(() => nodeFiles.stat(file).stamp).value;

/** Whether a file cannot be read until the user has picked from a list. */
export const isReadingQuestion = ({ code }: Notice): boolean => code === 'encoding' || code === 'sheet';

/** How each file is read: by what the user has picked for it, or else in the editor's own encoding. */
export class Readings {
  constructor(
    private readonly memory: vscode.Memento,
    private readonly engines: Engines,
  ) {}

  /** A sheet is remembered while the workbook is edited. An encoding is not, since saving may change it. */
  of(file: string): Pick<Reading, 'encoding' | 'sheet'> {
    return { encoding: this.encodingOf(file), sheet: this.memory.get<string>(`sheet:${file}`) ?? null };
  }

  /** With no question, the user has asked to change the encoding. */
  pick(file: string, question?: Notice): Promise<Partial<Reading> | undefined> {
    return question?.code === 'sheet' ? this.pickSheet(file, question) : this.pickEncoding(file);
  }

  private async pickSheet(file: string, { remedies }: Notice): Promise<Partial<Reading> | undefined> {
    const picked = await vscode.window.showQuickPick(
      remedies.map(({ label, preview = '' }) => ({
        sheet: label,
        label: withoutIcons(label),
        detail: withoutIcons(preview),
      })),
      { title: t('Sheets of {0}', path.basename(file)), placeHolder: t('Choose the sheet'), ignoreFocusOut: true },
    );
    if (picked) await this.memory.update(`sheet:${file}`, picked.sheet);
    return picked && { sheet: picked.sheet };
  }

  private encodingOf(file: string): string {
    const picked = this.memory.get<{ encoding: string; stamp?: string }>(`encoding:${file}`);
    if (picked?.stamp !== undefined && picked.stamp === stampOf(file)) return picked.encoding;
    return standardName(vscode.workspace.getConfiguration('files', vscode.Uri.file(file)).get('encoding', 'utf8'));
  }

  private async pickEncoding(file: string): Promise<Partial<Reading> | undefined> {
    const all = encodingChoices();
    const lease = this.engines.lease(file);
    const previews = await withProgress(t('Reading the file'), (caller) =>
      lease.client.request<'preview-encodings'>(
        { kind: 'preview-encodings', file, encodings: all.map(([encoding]) => encoding) },
        undefined,
        caller,
      ),
    );
    lease.dispose();
    if (!succeeded(previews)) return undefined;
    const items = all.map(([encoding, label, description], at) => ({
      encoding,
      label,
      description,
      fits: previews.value[at] !== undefined,
      detail: withoutIcons(previews.value[at] ?? t('The file is not valid in this encoding.')),
    }));
    const picked = await vscode.window.showQuickPick(
      items.sort((a, b) => Number(b.fits) - Number(a.fits)),
      {
        title: t('Encoding of {0}', path.basename(file)),
        placeHolder: t('Choose the encoding in which the text looks right'),
        matchOnDescription: true,
        ignoreFocusOut: true,
      },
    );
    if (picked) await this.memory.update(`encoding:${file}`, { encoding: picked.encoding, stamp: stampOf(file) });
    return picked && { encoding: picked.encoding };
  }
}
