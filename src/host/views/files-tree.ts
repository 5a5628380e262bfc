import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { MODEL_SUFFIX } from '../../core/spec/saved-model';
import { stemOf } from '../analysis-file';
import { findInWorkspace } from '../file-dialogs';

const OWN_FILES = '**/*.{logit,logit-model}.json';

/** The workspace's saved analyses and models. */
export class FilesTree implements vscode.TreeDataProvider<vscode.Uri>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly resources: vscode.Disposable;

  constructor() {
    const watcher = vscode.workspace.createFileSystemWatcher(OWN_FILES, false, true, false);
    const refresh = (): void => this.changed.fire();
    this.resources = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(refresh),
      watcher.onDidDelete(refresh),
      vscode.workspace.onDidChangeWorkspaceFolders(refresh),
      vscode.window.registerTreeDataProvider('logitLab.files', this),
      this.changed,
    );
  }

  getChildren(): Promise<vscode.Uri[]> {
    return findInWorkspace(OWN_FILES);
  }

  getTreeItem(uri: vscode.Uri): vscode.TreeItem {
    const isModel = uri.path.endsWith(MODEL_SUFFIX);
    return {
      label: stemOf(uri.fsPath),
      description: isModel ? t('model') : t('analysis'),
      tooltip: vscode.workspace.asRelativePath(uri),
      iconPath: new vscode.ThemeIcon(isModel ? 'package' : 'graph-line'),
      contextValue: isModel ? 'model' : 'analysis',
      command: { command: 'vscode.open', title: t('Open'), arguments: [uri] },
    };
  }

  dispose(): void {
    this.resources.dispose();
  }
}
