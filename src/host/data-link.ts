import { randomUUID } from 'node:crypto';
import type * as vscode from 'vscode';
import type { Caller } from '../core/parallel/job';
import type { Request, Requests } from '../core/protocol/engine';
import type { Ending } from '../core/protocol/queries';
import type { Analysis } from '../core/spec/analysis';
import type { Engines, Lease } from './engines';
import { watchFile } from './watch-file';

/** A document's hold on its data file: the engine that has read it, a watcher, and the requests under way. */
export class DataLink implements vscode.Disposable {
  private held?: { file: string; lease: Lease; watcher: vscode.Disposable };
  private work = new AbortController();
  private readonly owner = randomUUID();

  constructor(
    private readonly engines: Engines,
    private readonly onFileChange: () => void,
  ) {}

  follow(file: string | undefined): void {
    if (file === this.held?.file) return;
    this.held?.lease.client.release(this.owner);
    this.held?.lease.dispose();
    this.held?.watcher.dispose();
    this.held = file
      ? { file, lease: this.engines.lease(file), watcher: watchFile(file, this.onFileChange) }
      : undefined;
  }

  request<K extends keyof Requests>(
    request: Request<K>,
    analysis: Analysis,
    caller: Partial<Caller>,
  ): Promise<Ending<Requests[K]['gives']>> {
    if (!this.held) return Promise.resolve({ status: 'cancelled' });
    const signal = AbortSignal.any([this.work.signal, ...(caller.signal ? [caller.signal] : [])]);
    return this.held.lease.client.request(
      request,
      { analysis, owner: this.owner },
      { signal, report: caller.report ?? (() => undefined) },
    );
  }

  cancelAll(): void {
    this.work.abort();
    this.work = new AbortController();
  }

  dispose(): void {
    this.work.abort();
    this.follow(undefined);
  }
}
