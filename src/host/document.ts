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
import type { Engines, Lease } from './engines';
import { showProblem } from './progress';
import { watchFile } from './watch-file';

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
  private data?: { file: string; lease: Lease; watcher: vscode.Disposable };
  private work = new AbortController();
  private revision = 0;

  /** `saved` is the content that a revert returns to. It differs from `content` after a restored backup. */
  constructor(
    readonly uri: vscode.Uri,
    private content: Attempt<Analysis>,
    private saved: Attempt<Analysis>,
    public view: View,
    private readonly engines: Engines,
  ) {
    this.followData();
    if (uri.scheme !== 'untitled')
      this.fileWatcher = watchFile(uri.fsPath, () => void (this.isUntouched && this.reload(false)));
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
    return this.content === this.saved;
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
    if (JSON.stringify(analysis) === JSON.stringify(this.analysis)) return;
    const [before, after] = [this.content, { value: analysis }];
    this.replace(after);
    this.edited.fire({ undo: () => this.replace(before), redo: () => this.replace(after) });
  }

  /** Changes what an unsaved, untouched analysis starts from, without making it something to save. */
  restart(analysis: Analysis): void {
    this.replace((this.saved = { value: analysis }));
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
    if (!this.data) return Promise.resolve({ status: 'cancelled' });
    const signal = AbortSignal.any([this.work.signal, ...(caller.signal ? [caller.signal] : [])]);
    return this.data.lease.client.request(request, this.content.value, {
      signal,
      report: caller.report ?? (() => undefined),
    });
  }

  overview(caller?: Partial<Caller>): Promise<Ending<Overview>> {
    return this.request<'overview'>({ kind: 'overview' }, caller);
  }

  cancelAll(): void {
    this.work.abort();
    this.work = new AbortController();
  }

  async saveAs(target: vscode.Uri): Promise<void> {
    const { content } = this;
    if (content.problem) throw new Error(content.problem.message);
    await writeAnalysis(target, content.value);
    if (target.toString() === this.uri.toString()) this.saved = content;
  }

  /** Unless it is a revert, a file that says the same as before, or that has been edited here meanwhile, is left. */
  async reload(isRevert: boolean): Promise<void> {
    const read = this.uri.scheme === 'untitled' ? this.saved : await readAnalysis(this.uri);
    const isNews =
      this.isUntouched &&
      read.problem?.code !== 'unreadable-file' &&
      JSON.stringify(read) !== JSON.stringify(this.content);
    if (isRevert || isNews) this.replace((this.saved = read));
  }

  private replace(content: Attempt<Analysis>): void {
    this.content = content;
    this.followData();
    this.changed.fire();
  }

  private followData(file = this.analysis?.data): void {
    if (file === this.data?.file) return;
    this.data?.lease.dispose();
    this.data?.watcher.dispose();
    const onChange = (): void => {
      this.revision++;
      this.changed.fire();
    };
    this.data = file ? { file, lease: this.engines.lease(file), watcher: watchFile(file, onChange) } : undefined;
  }

  dispose(): void {
    this.work.abort();
    this.followData('');
    for (const resource of [this.fileWatcher, this.changed, this.viewChanged, this.edited]) resource?.dispose();
  }
}
