import type { Context } from '../analyses/context';
import type { Caller, WorkerPool } from '../parallel/job';
import type { Analysis } from '../spec/analysis';
import { Memo } from './memo';

/** The settings that change which cells are read as what. The rest apply to cells that are already in memory. */
function readingKey({ reading, columns }: Analysis): unknown {
  const ofColumns = columns.map(({ source, decimal, missing, keep, type, percent, mergeSpellings }) => ({
    source,
    decimal,
    missing,
    keep,
    percent,
    type: type === 'category' ? null : type,
    keepsSpellings: !mergeSpellings,
  }));
  return [
    reading,
    ofColumns.filter(
      ({ decimal, missing, keep, type, percent, keepsSpellings }) =>
        decimal ?? type ?? percent ?? (keepsSpellings || missing.length + keep.length > 0),
    ),
  ];
}

/**
 * Holds one data file in memory. Analyses that read it in the same way share its cells, and each has its own results.
 * Both go when the file or the reading changes.
 */
export class Engine {
  private readonly cells = new Map<string, Memo>();
  private readonly owners = new Map<string, { key: string; results: Memo }>();

  /** One that `readsSparingly` serves a single analysis, which does not change. */
  constructor(
    private readonly workers: WorkerPool,
    private readonly readsSparingly = false,
  ) {}

  context(path: string, analysis: Analysis, caller: Caller, owner = ''): Context {
    const key = JSON.stringify([path, this.workers.job(caller).files.stat(path).stamp, readingKey(analysis)]);
    const known = this.owners.get(owner);
    const results = known?.key === key ? known.results : new Memo();
    const cells = this.cells.get(key) ?? new Memo();
    this.owners.set(owner, { key, results });
    this.cells.set(key, cells);
    const inUse = [...this.owners.values()].map((own) => own.key);
    for (const old of this.cells.keys()) if (!inUse.includes(old)) this.cells.delete(old);

    const contextFor = (own: Caller): Context => ({
      analysis,
      path,
      readsSparingly: this.readsSparingly,
      job: this.workers.job(own),
      remember: (kind, what, room, compute) =>
        (kind === 'cells' ? cells : results).get(kind, JSON.stringify(what), room, own, (shared) =>
          compute(contextFor(shared)),
        ),
    });
    return contextFor(caller);
  }

  /** Its cells stay until the next request, which after a first save is the same analysis under another name. */
  release(owner: string): void {
    this.owners.delete(owner);
  }
}
