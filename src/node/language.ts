import { config } from '@vscode/l10n';
import path from 'node:path';

export type Language = 'en' | 'zh-cn';

export const languageOf = (tag: string): Language => (/^zh(?:-cn|-hans)?$/i.test(tag) ? 'zh-cn' : 'en');

/** The bundles are in `l10n`, beside the folder of the built scripts. */
export const bundlePath = (language: Language): string =>
  path.join(__dirname, '..', 'l10n', `bundle.l10n.${language}.json`);

export function useLanguage(language: Language): void {
  if (language !== 'en') config({ fsPath: bundlePath(language) });
}
