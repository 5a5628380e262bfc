import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import type { View } from '../core/protocol/webview';
import { type Attempt, problem } from '../core/report/notice';
import { type Analysis, newAnalysis } from '../core/spec/analysis';
import { analysisPlaces, readAnalysis } from './analysis-file';
import { AnalysisPanel } from './analysis-panel';
import { AnalysisDocument } from './document';
import type { Drafts } from './drafts';
import type { Encodings } from './encodings';
import type { Engines } from './engines';
import { withoutLinks } from './plain-text';
import type { WebviewPages } from './webview-page';

export const VIEW_TYPE = 'logitLab.analysis';

const startKey = (uri: vscode.Uri): string => `start:${uri.path}`;

/** The open analyses. As a custom editor provider, it leaves undo, save and hot exit to VS Code. */
export class Editors implements vscode.CustomEditorProvider<AnalysisDocument> {
  private readonly edited = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<AnalysisDocument>>();
  private readonly currentChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeCustomDocument = this.edited.event;
  /** Another analysis has come to the front, or the one in front has changed. */
  readonly onDidChangeCurrent = this.currentChanged.event;
  /** The most recently active last. */
  private panels: AnalysisPanel[] = [];
  /** The view that an analysis should open on, by its path. */
  private readonly nextViews = new Map<string, View>();

  /** `memory` keeps what each unsaved analysis starts from, since an untouched tab reloads with no backup. */
  constructor(
    private readonly memory: vscode.Memento,
    private readonly drafts: Drafts,
    private readonly engines: Engines,
    private readonly encodings: Encodings,
    private readonly pages: WebviewPages,
  ) {}

  get current(): AnalysisPanel | undefined {
    return this.panels.at(-1);
  }

  find(uri: vscode.Uri): AnalysisPanel | undefined {
    return this.panels.find(({ document }) => document.uri.toString() === uri.toString());
  }

  async open(uri: vscode.Uri, view?: Partial<View>): Promise<AnalysisPanel | undefined> {
    const shown = this.find(uri);
    if (shown) shown.panel.reveal();
    else {
      if (view) this.nextViews.set(uri.path, { page: 'describe', model: 0, ...view });
      // The walkthrough makes an empty group beside itself, so that its steps stay in sight.
      const viewColumn = vscode.window.tabGroups.all.find(({ tabs }) => tabs.length === 0)?.viewColumn;
      await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, { preview: false, viewColumn });
      // The command may return before the editor has been resolved.
      for (let waits = 0; !this.find(uri) && waits < 200; waits++)
        await new Promise((resolve) => setTimeout(resolve, 25));
    }
    if (view) shown?.document.show(view);
    return this.find(uri);
  }

  async openUnsaved(name: string, start: Analysis, view?: Partial<View>): Promise<AnalysisPanel | undefined> {
    const uri = path.isAbsolute(name)
      ? vscode.Uri.file(name).with({ scheme: 'untitled' })
      : vscode.Uri.from({ scheme: 'untitled', path: name });
    if (!this.find(uri)) await this.memory.update(startKey(uri), start);
    return this.open(uri, view);
  }

  /** Opens the analysis of a data file: one that is open, one that is saved beside it, or else a new one. */
  async openData(data: string, view?: Partial<View>): Promise<AnalysisPanel | undefined> {
    const shown = this.panels.findLast(({ document }) => document.analysis?.data === data);
    if (shown) return this.open(shown.document.uri, view);
    for (const place of analysisPlaces(data)) {
      const saved = await readAnalysis(place);
      if (saved.problem?.code !== 'unreadable-file' && (saved.problem || saved.value.data === data))
        return this.open(place, view);
      if (saved.problem && !this.find(place.with({ scheme: 'untitled' })))
        return this.openUnsaved(
          place.fsPath,
          newAnalysis({ data, reading: { encoding: this.encodings.of(data) }, models: [{ name: t('Model {0}', 1) }] }),
          view,
        );
    }
    return undefined;
  }

  async setEncoding(document: AnalysisDocument, encoding: string): Promise<void> {
    const { analysis, uri } = document;
    if (!analysis || uri.scheme !== 'untitled' || !document.isUntouched)
      return document.edit({ kind: 'reading', change: { encoding } });
    // Saying how to read a file is still only looking at it.
    const start = { ...analysis, reading: { ...analysis.reading, encoding } };
    document.restart(start);
    await this.memory.update(startKey(uri), start);
  }

  private startOf(uri: vscode.Uri): Attempt<Analysis> {
    const start = this.memory.get<Analysis>(startKey(uri));
    return start
      ? { value: start }
      : {
          problem: problem(
            'no-data',
            t('This analysis has no data. Close it, then right-click a CSV file and choose Analyze with Logit Lab.'),
          ),
        };
  }

  async openCustomDocument(uri: vscode.Uri, { backupId }: vscode.CustomDocumentOpenContext): Promise<AnalysisDocument> {
    const saved = uri.scheme === 'untitled' ? this.startOf(uri) : await readAnalysis(uri);
    const backup = backupId === undefined ? undefined : await readAnalysis(vscode.Uri.parse(backupId));
    const content = backup?.value ? backup : saved;
    const view = this.nextViews.get(uri.path) ?? {
      page: (this.drafts.recent(uri) ?? content.value)?.models[0].formula ? 'model' : 'describe',
      model: 0,
    };
    this.nextViews.delete(uri.path);
    const document = new AnalysisDocument(uri, content, saved, view, this.engines);
    document.onDidEdit((edit) => this.edited.fire({ document, ...edit }));
    document.onDidChange(() => {
      this.drafts.keep(uri, document.isUntouched ? undefined : document.analysis);
      if (document === this.current?.document) this.currentChanged.fire();
    });
    // Reading starts now, while the webview is still loading.
    void document.overview().then((ending) => {
      if (ending.status === 'failed' && ending.problem.code === 'encoding' && uri.scheme === 'untitled')
        void vscode.commands.executeCommand('logitLab.chooseEncoding', uri);
    });
    return document;
  }

  resolveCustomEditor(document: AnalysisDocument, panel: vscode.WebviewPanel): void {
    const own = new AnalysisPanel(document, panel);
    const arrange = (isOpen: boolean): void => {
      this.panels = [...this.panels.filter((other) => other !== own), ...(isOpen ? [own] : [])];
      void vscode.commands.executeCommand('setContext', 'logitLab.hasAnalysis', this.panels.length > 0);
      this.currentChanged.fire();
    };
    const draft = this.drafts.recent(document.uri);
    if (draft && document.analysis) document.change(draft);
    this.pages.load(
      panel,
      { kind: 'analysis', state: document.state, view: document.view },
      document.analysis && path.dirname(document.analysis.data),
    );
    panel.onDidChangeViewState(() => void (panel.active && own !== this.current && arrange(true)));
    panel.onDidDispose(() => {
      this.drafts.keep(document.uri);
      arrange(false);
    });
    arrange(true);
  }

  saveCustomDocument(document: AnalysisDocument): Promise<void> {
    return this.saveCustomDocumentAs(document, document.uri);
  }

  async saveCustomDocumentAs(document: AnalysisDocument, target: vscode.Uri): Promise<void> {
    this.nextViews.set(target.path, document.view);
    await document.saveAs(target).catch((error: Error) => Promise.reject(new Error(withoutLinks(error.message))));
    this.drafts.keep(document.uri);
  }

  revertCustomDocument(document: AnalysisDocument): Promise<void> {
    return document.reload(true);
  }

  async backupCustomDocument(
    { analysis }: AnalysisDocument,
    { destination }: vscode.CustomDocumentBackupContext,
  ): Promise<vscode.CustomDocumentBackup> {
    await vscode.workspace.fs.writeFile(destination, new TextEncoder().encode(JSON.stringify(analysis)));
    return {
      id: destination.toString(),
      delete: () => void vscode.workspace.fs.delete(destination).then(undefined, () => undefined),
    };
  }
}
