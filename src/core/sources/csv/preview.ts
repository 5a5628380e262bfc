import { t } from '@vscode/l10n';
import type { Files } from '../../parallel/job';
import { shorten } from '../../text/format';

/** The start of a file in each encoding, or nothing where it does not decode. The user judges which is right. */
export function previewEncodings(files: Files, path: string, encodings: readonly string[]): (string | undefined)[] {
  const bytes = files.read(path, 0, Math.min(files.stat(path).size, 2 ** 20));
  return encodings.map((encoding) => {
    try {
      const lines = new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true }).split(/[\r\n]+/);
      // Plain lines look the same in most encodings, so the first lines that differ are the ones to show.
      const telling = lines.filter((line, at) => at === 0 || /[^\t -~]/.test(line));
      return (telling.length > 1 ? telling : lines)
        .slice(0, 3)
        .map((line) => shorten(line, 50))
        .join('  ⏎  ');
    } catch {
      return undefined;
    }
  });
}

export function encodingChoices(): [encoding: string, label: string, usedFor: string][] {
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
