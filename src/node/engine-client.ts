import { Worker } from 'node:worker_threads';
import type { Caller, TextLedger } from '../core/parallel/job';
import type { Request, Requests, Subject, ToEngine } from '../core/protocol/engine';
import type { Ending, Reply } from '../core/protocol/queries';
import { workerStopped } from './failures';
import type { Language } from './language';

export interface EngineSettings {
  language: Language;
  textLedger?: TextLedger;
}

interface Pending {
  report: Caller['report'];
  end(ending: Ending<unknown>): void;
}

/** An engine's thread, seen from outside. It starts with the first request, and again with the next if it dies. */
export class EngineClient {
  private worker?: Worker;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;

  constructor(private readonly start: () => Worker) {}

  static of(script: string, settings: EngineSettings): EngineClient {
    return new EngineClient(() => new Worker(script, { workerData: settings }));
  }

  /** A request ends when the engine has really stopped working on it, even if it was cancelled. */
  request<K extends keyof Requests>(
    request: Request<K>,
    subject: Subject | undefined,
    { signal, report }: Caller,
  ): Promise<Ending<Requests[K]['gives']>> {
    if (signal.aborted) return Promise.resolve({ status: 'cancelled' });
    const id = ++this.lastId;
    const worker = (this.worker ??= this.watch(this.start()));
    const send = (message: ToEngine): void => worker.postMessage(message);
    const cancel = (): void => send({ type: 'cancel', id });
    return new Promise((resolve) => {
      const end = (ending: Ending<unknown>): void => {
        this.pending.delete(id);
        signal.removeEventListener('abort', cancel);
        resolve(ending as Ending<Requests[K]['gives']>);
      };
      this.pending.set(id, { report, end });
      signal.addEventListener('abort', cancel);
      send({ type: 'request', id, request: request as Request, subject });
    });
  }

  /** Lets go of the results that were kept for a document. */
  release(owner: string): void {
    this.worker?.postMessage({ type: 'release', owner } satisfies ToEngine);
  }

  private watch(worker: Worker): Worker {
    worker.on('message', (reply: Reply) => {
      if (reply.type === 'end') this.pending.get(reply.id)?.end(reply.ending);
      else this.pending.get(reply.id)?.report(reply.progress);
    });
    worker.on('error', (error) => console.error(error));
    worker.on('exit', () => {
      this.worker = undefined;
      for (const request of this.pending.values()) request.end({ status: 'failed', problem: workerStopped() });
    });
    return worker;
  }

  /** Ending the thread is what gives its memory back. Running requests get a moment to remove their partial files. */
  async dispose(): Promise<void> {
    for (const id of this.pending.keys()) this.worker?.postMessage({ type: 'cancel', id } satisfies ToEngine);
    for (let waits = 0; this.pending.size > 0 && waits < 40; waits++)
      await new Promise((resolve) => setTimeout(resolve, 50));
    await this.worker?.terminate();
  }
}
