import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { ANALYSIS_SUFFIX } from '../core/spec/analysis';
import { exists } from './analysis-file';
import type { AnalysisDocument } from './document';
import { withoutLinks } from './plain-text';

/** VS Code has by then opened the file that it saved, if it is going to. */
const REOPENED_MS = 3000;

/** A cancellation leaves the tab unsaved, and shows no error. */
export async function confirmOverwrite(document: AnalysisDocument): Promise<void> {
  if (!(await document.newsOnDisk())) return;
  const message = t('{0} has been changed by another program since it was opened.', path.basename(document.uri.fsPath));
  const detail = t('Overwrite that change, or cancel and use Save As to keep both. Revert File takes the one on disk.');
  if (!(await vscode.window.showWarningMessage(withoutLinks(message), { modal: true, detail }, t('Overwrite'))))
    throw new vscode.CancellationError();
}

const tabsOf = (uri: vscode.Uri): vscode.Tab[] =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => (input as { uri?: vscode.Uri } | undefined)?.uri?.toString() === uri.toString());

/** The save dialog takes any name, but only a file with the suffix opens as an analysis. Returns the file's new name. */
export async function addSuffix(saved: vscode.Uri): Promise<vscode.Uri> {
  await new Promise<void>((resolve) => {
    const listener = vscode.window.tabGroups.onDidChangeTabs(() => void (tabsOf(saved).length > 0 && end()));
    const end = (): void => (listener.dispose(), resolve());
    setTimeout(end, REOPENED_MS);
  });
  await vscode.window.tabGroups.close(tabsOf(saved));
  const stem = saved.path.replace(/(?:\.logit)?(?:\.json)?$/, '');
  for (let copy = 1; ; copy++) {
    const target = saved.with({ path: `${stem}${copy === 1 ? '' : `-${copy}`}${ANALYSIS_SUFFIX}` });
    if (await exists(target)) continue;
    await vscode.workspace.fs.rename(saved, target);
    return target;
  }
}
