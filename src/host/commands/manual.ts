import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { exists } from '../analysis-file';
import type { Lab } from '../lab';

export async function openManual({ extension, language }: Lab): Promise<void> {
  const page = language === 'en' ? 'README.md' : 'README.zh-CN.md';
  await vscode.commands.executeCommand(
    'markdown.showPreview',
    vscode.Uri.joinPath(extension.extensionUri, 'docs', page),
  );
}

/** Puts the guides' files into a folder of the workspace. One that is already there stays as it is. */
export async function addExamples({ extension }: Lab): Promise<void> {
  const root = vscode.workspace.workspaceFolders?.[0].uri;
  if (!root) return void vscode.window.showInformationMessage(t('Open a folder first, for the examples to go into.'));
  const examples = vscode.Uri.joinPath(extension.extensionUri, 'dist', 'examples');
  const names = (await vscode.workspace.fs.readDirectory(examples)).map(([name]) => name);
  const placeOf = (name: string): vscode.Uri => vscode.Uri.joinPath(root, 'logit-lab-examples', name);
  for (const name of names)
    if (!(await exists(placeOf(name))))
      await vscode.workspace.fs.copy(vscode.Uri.joinPath(examples, name), placeOf(name));
  await vscode.commands.executeCommand('revealInExplorer', placeOf(names[0]));
}
