import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Engines } from './engines';
import { withoutIcons } from './plain-text';
import { succeeded, withProgress } from './progress';

function choices(): [encoding: string, label: string, usedFor: string][] {
  return [
    ['utf-8', 'UTF-8', t('Unicode')],
    ['gb18030', 'GB18030 (GBK)', t('Simplified Chinese')],
    ['big5', 'Big5', t('Traditional Chinese')],
    ['shift_jis', 'Shift JIS', t('Japanese')],
    ['euc-jp', 'EUC-JP', t('Japanese')],
    ['euc-kr', 'EUC-KR', t('Korean')],
    ['windows-1252', 'Windows-1252', t('Western European')],
    ['utf-16le', 'UTF-16 LE', t('Unicode')],
    ['utf-16be', 'UTF-16 BE', t('Unicode')],
    ['windows-1250', 'Windows-1250', t('Central European')],
    ['windows-1251', 'Windows-1251', t('Cyrillic')],
    ['windows-1253', 'Windows-1253', t('Greek')],
    ['windows-1254', 'Windows-1254', t('Turkish')],
    ['windows-1255', 'Windows-1255', t('Hebrew')],
    ['windows-1256', 'Windows-1256', t('Arabic')],
    ['windows-874', 'Windows-874', t('Thai')],
    ['macintosh', 'Mac Roman', t('Western European')],
  ];
}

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

/** Which encoding each file is read in: the one last picked for it, or else the editor's setting. */
export class Encodings {
  constructor(
    private readonly memory: vscode.Memento,
    private readonly engines: Engines,
  ) {}

  of(file: string): string {
    return (
      this.memory.get<string>(`encoding:${file}`) ??
      standardName(vscode.workspace.getConfiguration('files', vscode.Uri.file(file)).get('encoding', 'utf8'))
    );
  }

  async pick(file: string): Promise<string | undefined> {
    const [all, lease] = [choices(), this.engines.lease(file)];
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
    if (picked) await this.memory.update(`encoding:${file}`, picked.encoding);
    return picked?.encoding;
  }
}
