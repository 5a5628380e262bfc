import type { Caller } from '../parallel/job';

interface Entry {
  promise: Promise<unknown>;
  controller: AbortController;
  waiting: Set<Caller>;
  isDone: boolean;
}

/** Recent results by kind and key. Callers share work in progress, which is cancelled when the last of them leaves. */
export class Memo {
  private readonly kinds = new Map<string, Map<string, Entry>>();

  /** `room` is how many results of this kind to keep. */
  async get<T>(
    kind: string,
    key: string,
    room: number,
    caller: Caller,
    compute: (shared: Caller) => Promise<T>,
  ): Promise<T> {
    caller.signal.throwIfAborted();
    const entries = this.kinds.get(kind) ?? new Map<string, Entry>();
    this.kinds.set(kind, entries);
    const entry = entries.get(key) ?? this.start(entries, key, compute);
    entries.delete(key);
    for (const old of [...entries.keys()].slice(0, Math.max(0, entries.size + 1 - room))) entries.delete(old);
    entries.set(key, entry);

    let leave!: () => void;
    // The last to leave waits for the work to stop. The others need not wait for what is no longer theirs.
    const left = new Promise<void>((resolve) => {
      leave = () => {
        entry.waiting.delete(caller);
        if (entry.waiting.size > 0 || entry.isDone) return resolve();
        if (entries.get(key) === entry) entries.delete(key);
        entry.controller.abort();
      };
    });
    entry.waiting.add(caller);
    caller.signal.addEventListener('abort', leave);
    try {
      const value = (await Promise.race([entry.promise, left])) as T;
      caller.signal.throwIfAborted();
      return value;
    } finally {
      caller.signal.removeEventListener('abort', leave);
      entry.waiting.delete(caller);
    }
  }

  private start(entries: Map<string, Entry>, key: string, compute: (shared: Caller) => Promise<unknown>): Entry {
    const controller = new AbortController();
    const waiting = new Set<Caller>();
    const shared: Caller = {
      signal: controller.signal,
      report: (progress) => waiting.forEach((caller) => caller.report(progress)),
    };
    const entry: Entry = { controller, waiting, isDone: false, promise: Promise.resolve(shared).then(compute) };
    entry.promise.then(
      () => (entry.isDone = true),
      () => entries.get(key) === entry && entries.delete(key),
    );
    return entry;
  }
}
