import * as vscode from 'vscode';
import type { Query } from '../core/protocol/queries';
import type { HostAction, ToHost, ToWebview } from '../core/protocol/webview';
import type { Picture } from '../core/render/document';
import type { ChartBlock } from '../core/report/report';
import type { AnalysisDocument } from './document';

const COMMANDS: Record<HostAction, string> = {
  encoding: 'logitLab.chooseEncoding',
  'data-file': 'logitLab.chooseDataFile',
  'open-as-text': 'logitLab.openAsText',
  'export-report': 'logitLab.exportReport',
  'save-model': 'logitLab.saveModel',
  score: 'logitLab.scoreCsv',
  'export-code': 'logitLab.exportCode',
};

/** Carries messages between a document and the webview that shows it. */
export class AnalysisPanel {
  private readonly queries = new Map<number, AbortController>();
  private readonly drawings: ((pictures: Picture[] | undefined) => void)[] = [];
  private markReady!: () => void;
  private readonly ready = new Promise<void>((resolve) => (this.markReady = resolve));
  private isClosed = false;

  constructor(
    readonly document: AnalysisDocument,
    readonly panel: vscode.WebviewPanel,
  ) {
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: ToHost) => this.receive(message)),
      document.onDidChange(() => this.post({ type: 'state', state: document.state })),
      document.onDidShow(() => this.post({ type: 'view', view: document.view })),
    );
    panel.onDidDispose(() => {
      this.isClosed = true;
      listeners.dispose();
      this.forgetPage();
      this.markReady();
    });
  }

  /** Pictures of charts for a report. There are none if the tab closes first. */
  async draw(charts: ChartBlock[]): Promise<Picture[] | undefined> {
    await this.ready;
    if (this.isClosed) return undefined;
    this.post({ type: 'draw', charts, dpi: this.document.analysis?.report.dpi ?? 300 });
    return new Promise((resolve) => this.drawings.push(resolve));
  }

  private post(message: ToWebview): void {
    if (!this.isClosed) void this.panel.webview.postMessage(message);
  }

  private forgetPage(): void {
    for (const query of this.queries.values()) query.abort();
    this.queries.clear();
    for (const resolve of this.drawings.splice(0)) resolve(undefined);
  }

  private receive(message: ToHost): void {
    const { document } = this;
    switch (message.type) {
      case 'ready':
        // A reloaded page numbers its queries afresh, and was written with an older state.
        this.forgetPage();
        this.markReady();
        this.post({ type: 'state', state: document.state });
        return this.post({ type: 'view', view: document.view });
      case 'query':
        return void this.answer(message.id, message.query);
      case 'cancel':
        return this.queries.get(message.id)?.abort();
      case 'cancel-all':
        return document.cancelAll();
      case 'edit':
        document.edit(message.edit, message.columns);
        return this.post({ type: 'state', state: document.state, isReply: true });
      case 'view':
        return document.note(message.view);
      case 'action':
        return void vscode.commands.executeCommand(COMMANDS[message.action], document.uri);
      case 'lesson':
        return void vscode.commands.executeCommand('logitLab.openWalkthrough', message.step);
      case 'pictures':
        return this.drawings.shift()?.(message.pictures);
      case 'save-picture':
      case 'export-page':
      case 'remedy':
    }
  }

  private async answer(id: number, query: Query): Promise<void> {
    const controller = new AbortController();
    this.queries.set(id, controller);
    const ending = await this.document.request(query, {
      signal: controller.signal,
      report: (progress) => this.post({ type: 'progress', id, progress }),
    });
    if (this.queries.get(id) !== controller) return;
    this.queries.delete(id);
    this.post({ type: 'end', id, ending });
  }
}
