import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { attemptAsync, problem } from '../core/report/notice';
import { checkTarget } from '../node/write-whole';
import { withoutIcons, withoutLinks } from './plain-text';
import { showProblem } from './progress';

const DATA_ENDINGS = ['csv', 'tsv', 'xlsx', 'xlsm', 'parquet', 'csv.gz', 'tsv.gz'];
export const DATA_FILES = `**/*.{${DATA_ENDINGS.flatMap((ending) => [ending, ending.toUpperCase()]).join()}}`;
export const isDataFile = (file: string): boolean =>
  DATA_ENDINGS.some((ending) => file.toLowerCase().endsWith(`.${ending}`));
export const MODEL_FILES = '**/*.logit-model.json';
const MOST_LISTED = 500;

export const findInWorkspace = async (pattern: string): Promise<vscode.Uri[]> =>
  (await vscode.workspace.findFiles(pattern, '**/node_modules/**', MOST_LISTED)).sort((a, b) =>
    a.path.localeCompare(b.path),
  );

const itemOf = (uri: vscode.Uri): vscode.QuickPickItem & { uri: vscode.Uri } => ({
  label: withoutIcons(path.basename(uri.fsPath)),
  description: withoutIcons(path.dirname(vscode.workspace.asRelativePath(uri)).replace(/^\.$/, '')),
  uri,
});

export const chooseAmong = async (title: string, files: readonly vscode.Uri[]): Promise<vscode.Uri | undefined> =>
  (await vscode.window.showQuickPick(files.map(itemOf), { title, ignoreFocusOut: true }))?.uri;

/** Offers the workspace's matching files, and the system's dialog for any other. */
async function chooseFile(
  title: string,
  pattern: string,
  filters: Record<string, string[]>,
): Promise<string | undefined> {
  // Excel keeps a lock file beside a workbook that it has open.
  const listed = (await findInWorkspace(pattern)).filter(({ path: own }) => !own.includes('/~$')).map(itemOf);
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
  chooseFile(title, DATA_FILES, { [t('Tables')]: ['csv', 'tsv', 'txt', 'xlsx', 'xlsm', 'parquet', 'gz'] });
export const chooseModelFile = (): Promise<string | undefined> =>
  chooseFile(t('Choose a saved model'), MODEL_FILES, { [t('Models')]: ['json'] });

/** A file that cannot be replaced is refused here, before any long work. */
export async function chooseTarget(title: string, suggested: string): Promise<string | undefined> {
  const extension = path.extname(suggested).slice(1);
  const chosen = await vscode.window.showSaveDialog({
    title,
    defaultUri: vscode.Uri.file(suggested),
    filters: { [extension.toUpperCase()]: [extension] },
  });
  if (!chosen) return undefined;
  if (chosen.scheme !== 'file')
    return void showProblem(problem('unwritable-file', t('Choose a folder on the machine that has the data.')));
  const { problem: obstacle } = await attemptAsync(() => checkTarget(chosen.fsPath, []));
  return obstacle ? void showProblem(obstacle) : chosen.fsPath;
}

export async function announceFile(file: string): Promise<void> {
  const uri = vscode.Uri.file(file);
  if (!(await vscode.window.showInformationMessage(withoutLinks(t('Saved {0}.', path.basename(file))), t('Open'))))
    return;
  if (!/\.(?:html|docx)$/i.test(file)) await vscode.commands.executeCommand('vscode.open', uri);
  else if (vscode.env.remoteName) await vscode.commands.executeCommand('revealInExplorer', uri);
  // On Windows, openExternal fails on a path that is not ASCII (microsoft/vscode#88273).
  else if (process.platform === 'win32') await (await import('open')).default(file);
  else await vscode.env.openExternal(uri);
}
