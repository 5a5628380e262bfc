import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { parseAnalysis } from '../core/formats/parse-analysis';
import type { View } from '../core/protocol/webview';
import { attempt, problem, type Attempt } from '../core/report/notice';
import { ANALYSIS_SUFFIX, type Analysis } from '../core/spec/analysis';
import { readAnalysis } from './analysis-file';
import { AnalysisPanel } from './analysis-panel';
import { AnalysisDocument } from './document';
import type { Drafts } from './drafts';
import type { Engines } from './engines';
import { withoutLinks } from './plain-text';
import { askReading } from './reading-question';
import { isReadingQuestion, type Readings } from './readings';
import { Renames } from './renames';
import { addSuffix, confirmOverwrite } from './saving';
import type { WebviewPages } from './webview-page';

export const VIEW_TYPE = 'logitLab.analysis';

/** The same for an unsaved analysis and the file that it will become. */
const placeOf = ({ authority, path: own }: vscode.Uri): string => authority + own;
const startKey = (uri: vscode.Uri): string => `start:${placeOf(uri)}`;

/** The open analyses. As a custom editor provider, it leaves undo, save and hot exit to VS Code. */
export class Editors implements vscode.CustomEditorProvider<AnalysisDocument> {
  private readonly edited = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<AnalysisDocument>>();
  private readonly currentChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeCustomDocument = this.edited.event;
  /** Another analysis has come to the front, or the one in front has changed. */
  readonly onDidChangeCurrent = this.currentChanged.event;
  /** The most recently active last. */
  private panels: AnalysisPanel[] = [];
  readonly renames = new Renames(() => this.panels);
  /** The unsaved changes of renamed analyses, until their new tabs can take them. */
  private readonly carried = new WeakMap<AnalysisDocument, Analysis>();

  /** The view that an analysis should open on, by its path. */
  private readonly nextViews = new Map<string, View>();

  /** `memory` keeps what each unsaved analysis starts from, since an untouched tab reloads with no backup. */
  constructor(
    private readonly memory: vscode.Memento,
    private readonly drafts: Drafts,
    private readonly engines: Engines,
    private readonly readings: Readings,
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
      if (view) this.nextViews.set(placeOf(uri), { page: 'describe', model: 0, ...view });
      await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, { preview: false });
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

  /** The last used of the open analyses of a data file, leaving out earlier versions. */
  findByData(data: string): AnalysisPanel | undefined {
    return this.panels.findLast(
      ({ document: { analysis, uri } }) => analysis?.data === data && ['file', 'untitled'].includes(uri.scheme),
    );
  }

  /** Changes what an unsaved, untouched analysis starts from. */
  async restart(document: AnalysisDocument, start: Analysis): Promise<void> {
    document.restart(start);
    await this.memory.update(startKey(document.uri), start);
  }

  private startOf(uri: vscode.Uri): Attempt<Analysis> {
    const start = this.memory.get<Analysis>(startKey(uri));
    return start
      ? attempt(() => parseAnalysis(JSON.stringify(start)))
      : {
          problem: problem(
            'no-data',
            t('This analysis has no data. Close it, then right-click a CSV file and choose Analyze with Logit Lab.'),
          ),
        };
  }

  async openCustomDocument(uri: vscode.Uri, { backupId }: vscode.CustomDocumentOpenContext): Promise<AnalysisDocument> {
    await this.renames.settled;
    const earlier = this.renames.takeCarried(uri);
    const saved = uri.scheme === 'untitled' ? this.startOf(uri) : await readAnalysis(uri);
    const backup = backupId === undefined ? undefined : await readAnalysis(vscode.Uri.parse(backupId));
    const content = backup?.value ? backup : saved;
    const view = earlier?.view ??
      this.nextViews.get(placeOf(uri)) ?? {
        page: (this.drafts.recent(uri) ?? content.value)?.models[0].formula ? 'model' : 'describe',
        model: 0,
      };
    this.nextViews.delete(placeOf(uri));
    const document = new AnalysisDocument(uri, content, saved, view, this.engines);
    if (earlier?.unsaved) this.carried.set(document, earlier.unsaved);
    document.onDidEdit((edit) => this.edited.fire({ document, ...edit }));
    document.onDidChange(() => {
      this.drafts.keep(uri, document.isUntouched ? undefined : document.analysis);
      if (document === this.current?.document) this.currentChanged.fire();
    });
    // Reading starts now, while the webview is still loading.
    void document.overview().then((ending) => {
      if (ending.status === 'failed' && isReadingQuestion(ending.problem) && uri.scheme === 'untitled')
        void askReading(this, this.readings, document, ending.problem);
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
    const draft = this.carried.get(document) ?? this.drafts.recent(document.uri);
    this.carried.delete(document);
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

  async saveCustomDocument(document: AnalysisDocument): Promise<void> {
    await confirmOverwrite(document);
    await this.save(document, document.uri);
  }

  async saveCustomDocumentAs(document: AnalysisDocument, target: vscode.Uri): Promise<void> {
    this.nextViews.set(placeOf(target), document.view);
    await this.save(document, target);
    if (!target.path.endsWith(ANALYSIS_SUFFIX)) void addSuffix(target).then((uri) => this.open(uri, document.view));
  }

  private async save(document: AnalysisDocument, target: vscode.Uri): Promise<void> {
    await document.saveAs(target).catch((error: Error) => Promise.reject(new Error(withoutLinks(error.message))));
    this.drafts.keep(document.uri);
  }

  revertCustomDocument(document: AnalysisDocument): Promise<void> {
    return document.revert();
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
