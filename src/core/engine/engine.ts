import type { Context } from '../analyses/context';
import type { Caller, Crew } from '../parallel/job';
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

/** Holds one data file in memory, with the results computed from it. Both go when the file or its reading changes. */
export class Engine {
  private kept = { key: '', memo: new Memo() };

  constructor(private readonly crew: Crew) {}

  context(path: string, analysis: Analysis, caller: Caller): Context {
    const job = this.crew.job(caller);
    const key = JSON.stringify([path, job.files.stat(path).stamp, readingKey(analysis)]);
    if (key !== this.kept.key) this.kept = { key, memo: new Memo() };
    const { memo } = this.kept;
    const contextFor = (own: Caller): Context => ({
      analysis,
      path,
      job: this.crew.job(own),
      remember: (kind, what, room, compute) =>
        memo.get(kind, JSON.stringify(what), room, own, (shared) => compute(contextFor(shared))),
    });
    return contextFor(caller);
  }
}
