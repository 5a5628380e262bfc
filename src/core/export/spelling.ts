import { t } from '@vscode/l10n';
import type { Operation } from '../language/expression';
import { refuse } from '../report/notice';
import type { SavedInput } from '../spec/saved-model';

/** `comparable` readies a column of numbers for a comparison, and `finite` makes an infinite number missing. */
export type Op = Operation | 'choose-text' | 'as-number' | 'as-truth' | 'as-text' | 'comparable' | 'finite' | 'fill';

/** What the code that reads a column may add to its program. */
export interface Scope {
  /** Gives the column a value under a name, and returns the name. */
  define: (code: string) => string;
  /** Adds a condition that a row must meet. */
  require: (condition: string) => void;
  /** Whether a missing cell can still lead to a score, so that it must be told from one that cannot be read. */
  toleratesGaps: boolean;
}

/** How a language writes values. Its operations must pass a missing value on, as SQL's do. */
export interface Spelling {
  number: (value: number) => string;
  text: (value: string) => string;
  operations: Record<Op, (...args: string[]) => string>;
  merge: (column: string, levels: string[], into: string) => string;
  /** A cut belongs to the bin above it. */
  bin: (column: string, cuts: string[], levels: string[]) => string;
  readNumber: (input: SavedInput, scope: Scope) => string;
  readText: (input: SavedInput, scope: Scope) => string;
  /** As days since 1970. */
  readDate: (input: SavedInput, format: string, scope: Scope) => string;
}

export function refuseExport(reason: string): never {
  refuse('not-exportable', t('Nothing was written: {0}', reason));
}
