// Analyses follow their data, and keep their unsaved changes, when files or folders are renamed in the editor.
import path from 'node:path';
import * as vscode from 'vscode';
import { parseAnalysis } from '../core/formats/parse-analysis';
import type { View } from '../core/protocol/webview';
import { attempt, attemptAsync } from '../core/report/notice';
import { type Analysis, ANALYSIS_SUFFIX } from '../core/spec/analysis';
import { relativePath, resolvePath } from '../node/files';
import { writeWhole } from '../node/write-whole';
import { analysesAround, exists, readText } from './analysis-file';
import type { AnalysisPanel } from './analysis-panel';
import type { AnalysisDocument } from './document';
import { showProblem } from './progress';

type Moves = vscode.FileRenameEvent['files'];

/** VS Code does not report a rename that has failed. */
const GIVE_UP_MS = 5000;

function moved(file: string, moves: Moves): string {
  for (const { oldUri, newUri } of moves) {
    const from = oldUri.fsPath;
    if (file === from || file.startsWith(from + path.sep)) return newUri.fsPath + file.slice(from.length);
  }
  return file;
}

/** The command acts on whichever editor is in front, so it is given only once this one is. */
async function revertInFront(panel: vscode.WebviewPanel): Promise<void> {
  if (!panel.active) {
    await new Promise<void>((resolve) => {
      const listener = panel.onDidChangeViewState(() => void (panel.active && (listener.dispose(), resolve())));
      panel.reveal();
    });
  }
  await vscode.commands.executeCommand('workbench.action.files.revert');
}

/** Changes only the path of the data, so that the file keeps its version and all else. */
async function repoint(uri: vscode.Uri, moves: Moves): Promise<void> {
  const text = (await readText(uri)) ?? '';
  const named = attempt(() => parseAnalysis(text)).value?.data;
  if (named === undefined) return;
  const before = moved(
    uri.fsPath,
    moves.map(({ oldUri, newUri }) => ({ oldUri: newUri, newUri: oldUri })),
  );
  const data = moved(resolvePath(before, named), moves);
  if (data === resolvePath(uri.fsPath, named)) return;
  // An analysis that had lost its data may have been moved to be beside it.
  if (!(await exists(vscode.Uri.file(data)))) return;
  const changed = text.replace(
    /("data"\s*:\s*)"(?:[^"\\]|\\.)*"/,
    (_, key: string) => key + JSON.stringify(relativePath(uri.fsPath, data)),
  );
  const { problem } = await attemptAsync(() => writeWhole(uri.fsPath, [], (write) => write(changed)));
  if (problem) showProblem(problem);
}

/** What an open analysis takes along to its new name. */
export interface Carried {
  view: View;
  unsaved?: Analysis;
}

export class Renames implements vscode.Disposable {
  /** Resolves once the files on disk agree with each other again. */
  settled = Promise.resolve();
  private settle = (): void => undefined;
  private giveUp?: NodeJS.Timeout;
  /** By the path that each analysis is about to have. */
  private readonly carried = new Map<string, Carried>();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly panels: () => readonly AnalysisPanel[]) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onWillRenameFiles((event) => event.waitUntil(this.begin(event.files))),
      vscode.workspace.onDidRenameFiles(({ files }) => this.follow(files).finally(this.settle)),
    );
  }

  takeCarried(uri: vscode.Uri): Carried | undefined {
    const carried = uri.scheme === 'file' ? this.carried.get(uri.fsPath) : undefined;
    if (carried) this.carried.delete(uri.fsPath);
    return carried;
  }

  private async begin(moves: Moves): Promise<void> {
    this.settled = new Promise((resolve) => (this.settle = resolve));
    const reverted: [AnalysisDocument, Analysis][] = [];
    for (const { document, panel } of this.panels().filter((own) => own.document.uri.scheme === 'file')) {
      const { uri, view, analysis, isUntouched } = document;
      if (moved(uri.fsPath, moves) === uri.fsPath) continue;
      const unsaved = analysis && !isUntouched ? { ...analysis, data: moved(analysis.data, moves) } : undefined;
      this.carried.set(moved(uri.fsPath, moves), { view, unsaved });
      if (!analysis || isUntouched || moves.some(({ oldUri }) => oldUri.fsPath === uri.fsPath)) continue;
      // When its folder moves, VS Code keeps an unsaved tab open beside the new one, and offers to save it where it was.
      await revertInFront(panel);
      reverted.push([document, analysis]);
    }
    const { settle } = this;
    this.giveUp = setTimeout(() => {
      for (const [document, analysis] of reverted) document.change(analysis);
      settle();
    }, GIVE_UP_MS);
  }

  private async follow(moves: Moves): Promise<void> {
    clearTimeout(this.giveUp);
    for (const { document } of this.panels()) document.moveData((data) => moved(data, moves));
    const targets = moves.map(({ newUri }) => newUri);
    const folders = [...targets, ...moves.map(({ oldUri }) => oldUri)].map(({ fsPath }) => path.dirname(fsPath));
    const within = targets.filter((uri) => !uri.path.endsWith(ANALYSIS_SUFFIX)).map(({ fsPath }) => fsPath);
    await Promise.all((await analysesAround(...folders, ...within)).map((uri) => repoint(uri, moves)));
  }

  dispose(): void {
    this.listeners.dispose();
  }
}
