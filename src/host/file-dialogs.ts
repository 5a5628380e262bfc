import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { withoutIcons, withoutLinks } from './plain-text';

export const DATA_FILES = '**/*.{csv,tsv,CSV,TSV}';
export const MODEL_FILES = '**/*.logit-model.json';
const MOST_LISTED = 500;

export const findInWorkspace = async (pattern: string): Promise<vscode.Uri[]> =>
  (await vscode.workspace.findFiles(pattern, '**/node_modules/**', MOST_LISTED)).sort((a, b) =>
    a.path.localeCompare(b.path),
  );

/** Offers the workspace's matching files, and the system's dialog for any other. */
async function chooseFile(
  title: string,
  pattern: string,
  filters: Record<string, string[]>,
): Promise<string | undefined> {
  const listed = (await findInWorkspace(pattern)).map((uri) => ({
    label: withoutIcons(path.basename(uri.fsPath)),
    description: withoutIcons(path.dirname(vscode.workspace.asRelativePath(uri)).replace(/^\.$/, '')),
    uri,
  }));
  const browse = { label: `$(folder-opened) ${t('Browse…')}`, alwaysShow: true, uri: undefined };
  const picked =
    listed.length === 0
      ? browse
      : await vscode.window.showQuickPick([...listed, browse], {
          title,
          matchOnDescription: true,
          ignoreFocusOut: true,
        });
  return (
    picked &&
    (picked.uri ?? (await vscode.window.showOpenDialog({ title, filters, canSelectMany: false }))?.[0])?.fsPath
  );
}

export const chooseDataFile = (title: string): Promise<string | undefined> =>
  chooseFile(title, DATA_FILES, { [t('Tables')]: ['csv', 'tsv', 'txt'] });
export const chooseModelFile = (): Promise<string | undefined> =>
  chooseFile(t('Choose a saved model'), MODEL_FILES, { [t('Models')]: ['json'] });

export async function chooseTarget(title: string, suggested: string): Promise<string | undefined> {
  const extension = path.extname(suggested).slice(1);
  return (
    await vscode.window.showSaveDialog({
      title,
      defaultUri: vscode.Uri.file(suggested),
      filters: { [extension.toUpperCase()]: [extension] },
    })
  )?.fsPath;
}

export async function announceFile(file: string): Promise<void> {
  const uri = vscode.Uri.file(file);
  if (!(await vscode.window.showInformationMessage(withoutLinks(t('Saved {0}.', path.basename(file))), t('Open'))))
    return;
  if (!/\.(?:html|docx)$/i.test(file)) await vscode.commands.executeCommand('vscode.open', uri);
  else
    await (vscode.env.remoteName
      ? vscode.commands.executeCommand('revealInExplorer', uri)
      : vscode.env.openExternal(uri));
}
