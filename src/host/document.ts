import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Overview } from '../core/analyses/data/overview';
import { applyEdit } from '../core/editing/apply-edit';
import type { Caller } from '../core/parallel/job';
import type { Request, Requests } from '../core/protocol/engine';
import type { Ending } from '../core/protocol/queries';
import type { EditorState, View } from '../core/protocol/webview';
import { type Attempt, attempt } from '../core/report/notice';
import type { Analysis } from '../core/spec/analysis';
import type { Edit } from '../core/spec/edit';
import type { ModelSpec } from '../core/spec/model';
import { readAnalysis, writeAnalysis } from './analysis-file';
import { DataLink } from './data-link';
import type { Engines } from './engines';
import { showProblem } from './progress';
import { watchFile } from './watch-file';

/** As files, in which the order of keys and an undefined value mean nothing. */
const isSame = (a: unknown, b: unknown): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify([a])), JSON.parse(JSON.stringify([b])));

/** One point in the history of edits. The saved one is changed in place when the file is, so that Undo and Redo lead to what it holds. */
interface Version {
  content: Attempt<Analysis>;
}

/** The one state that the form, the palette and the side panel all edit. */
export class AnalysisDocument implements vscode.CustomDocument {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly viewChanged = new vscode.EventEmitter<void>();
  private readonly edited = new vscode.EventEmitter<Pick<vscode.CustomDocumentEditEvent, 'undo' | 'redo'>>();
  /** The analysis or its data has changed, by whatever means. */
  readonly onDidChange = this.changed.event;
  readonly onDidShow = this.viewChanged.event;
  readonly onDidEdit = this.edited.event;

  private readonly fileWatcher?: vscode.Disposable;
  private readonly data: DataLink;
  private revision = 0;
  private isClosed = false;

  private readonly versions: Version[];
  private version: Version;
  private saved: Version;

  /** `saved` is the content that a revert returns to. It differs from `content` after a restored backup. */
  constructor(
    readonly uri: vscode.Uri,
    content: Attempt<Analysis>,
    saved: Attempt<Analysis>,
    public view: View,
    engines: Engines,
  ) {
    this.saved = { content: saved };
    this.version = content === saved ? this.saved : { content };
    this.versions = [this.saved, this.version];
    this.data = new DataLink(engines, () => {
      this.revision++;
      this.changed.fire();
    });
    this.data.follow(this.analysis?.data);
    if (uri.scheme === 'file') this.fileWatcher = watchFile(uri.fsPath, () => void this.takeNews());
  }

  private get content(): Attempt<Analysis> {
    return this.version.content;
  }

  get analysis(): Analysis | undefined {
    return this.content.value;
  }

  get model(): ModelSpec | undefined {
    return this.analysis?.models[this.modelIndex];
  }

  get modelIndex(): number {
    return Math.min(this.view.model, (this.analysis?.models.length ?? 1) - 1);
  }

  get isUntouched(): boolean {
    return this.version === this.saved;
  }

  get state(): EditorState {
    return this.content.problem
      ? { problem: this.content.problem }
      : { analysis: this.content.value, revision: this.revision };
  }

  /** `columns` are what a dot in the formula stands for. */
  edit(edit: Edit, columns?: readonly string[]): void {
    const { analysis } = this;
    if (!analysis) return;
    const after = attempt(() => applyEdit(analysis, edit, this.modelIndex, columns));
    if (after.problem) showProblem(after.problem);
    else this.change(after.value);
  }

  /** One step to undo. */
  change(analysis: Analysis): void {
    if (isSame(analysis, this.analysis)) return;
    const before = this.version;
    const after = { content: { value: analysis } };
    this.versions.push(after);
    this.turnTo(after);
    this.edited.fire({ undo: () => this.travelTo(before), redo: () => this.travelTo(after) });
  }

  /** Changes what an unsaved, untouched analysis starts from, without making it something to save. */
  restart(analysis: Analysis): void {
    this.saved.content = { value: analysis };
    this.turnTo(this.saved);
  }

  /** Follows a data file that has been renamed. That is no edit, and Undo does not take it back. */
  moveData(moved: (data: string) => string): void {
    const before = this.analysis?.data;
    for (const version of new Set(this.versions)) {
      const { value } = version.content;
      if (value) version.content = { value: { ...value, data: moved(value.data) } };
    }
    if (this.analysis?.data !== before) this.turnTo(this.version);
  }

  show(change: Partial<View>): void {
    this.view = { ...this.view, showsCoding: false, ...change };
    this.viewChanged.fire();
  }

  /** Takes note of what the user has turned to in the webview. Another model has other predictors to show. */
  note(view: View): void {
    const isOtherModel = view.model !== this.view.model;
    this.view = view;
    if (isOtherModel) this.changed.fire();
  }

  request<K extends keyof Requests>(
    request: Request<K>,
    caller: Partial<Caller> = {},
  ): Promise<Ending<Requests[K]['gives']>> {
    if (this.content.problem) return Promise.resolve({ status: 'failed', problem: this.content.problem });
    return this.data.request(request, this.content.value, caller);
  }

  overview(caller?: Partial<Caller>): Promise<Ending<Overview>> {
    return this.request<'overview'>({ kind: 'overview' }, caller);
  }

  cancelAll(): void {
    this.data.cancelAll();
  }

  /** What the file holds, if another program has changed it since it was last read or saved here. */
  async newsOnDisk(): Promise<Attempt<Analysis> | undefined> {
    const { saved } = this;
    const read = this.uri.scheme === 'file' ? await readAnalysis(this.uri) : saved.content;
    const isNews = read.problem?.code !== 'unreadable-file' && !isSame(read, saved.content);
    return isNews && saved === this.saved ? read : undefined;
  }

  async saveAs(target: vscode.Uri): Promise<void> {
    const { version, content } = this;
    if (content.problem) throw new Error(content.problem.message);
    await writeAnalysis(target, content.value);
    if (target.toString() === this.uri.toString()) this.saved = version;
  }

  async revert(): Promise<void> {
    if (this.uri.scheme !== 'untitled') this.saved.content = await readAnalysis(this.uri);
    this.turnTo(this.saved);
  }

  /** A change on disk is taken only while there is nothing unsaved that it would replace. */
  private async takeNews(): Promise<void> {
    const news = this.isUntouched && (await this.newsOnDisk());
    if (!news || !this.isUntouched || this.isClosed) return;
    this.saved.content = news;
    this.turnTo(this.saved);
  }

  /** Undo and Redo bring the model that they change to the screen. */
  private travelTo(version: Version): void {
    const [from, to] = [this.content, version.content].map(({ value }) => value?.models ?? []);
    const differs = (at: number): boolean => !isSame(from[at], to[at]);
    const model = differs(this.modelIndex) ? this.modelIndex : to.findIndex((_, at) => differs(at));
    if (model !== -1 && model !== this.view.model) this.show({ model });
    this.turnTo(version);
    void this.takeNews();
  }

  private turnTo(version: Version): void {
    this.version = version;
    this.data.follow(this.analysis?.data);
    this.changed.fire();
  }

  dispose(): void {
    this.isClosed = true;
    for (const resource of [this.data, this.fileWatcher, this.changed, this.viewChanged, this.edited])
      resource?.dispose();
  }
}
