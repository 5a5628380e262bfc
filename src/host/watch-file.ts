import path from 'node:path';
import * as vscode from 'vscode';

/** A program that rewrites a file raises many events, and only the last matters. */
const SETTLE_MS = 250;

export function watchFile(file: string, onChange: () => void): vscode.Disposable {
  const pattern = path.basename(file).replace(/[[\]{}*?]/g, '?');
  const watcher = vscode.workspace.createFileSystemWatcher(
    new vscode.RelativePattern(vscode.Uri.file(path.dirname(file)), pattern),
  );
  let timer: NodeJS.Timeout | undefined;
  const changed = (): void => {
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MS);
  };
  return vscode.Disposable.from(
    watcher.onDidChange(changed),
    watcher.onDidCreate(changed),
    watcher.onDidDelete(changed),
    watcher,
    { dispose: () => clearTimeout(timer) },
  );
}
