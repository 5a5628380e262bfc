import type { DecimalMark } from '../spec/analysis';
import type { NumberEvidence } from './numbers';
import type { Unwanted } from './skim';

/** How to take in one column: as numbers where its cells allow, or all as text. */
export interface ColumnPlan {
  index: number;
  asNumbers: boolean;
  decimal: DecimalMark;
  /** For text that may be passed over, if it turns out to have very many values. */
  unwanted?: Unwanted;
}

/** A column's cells before any choice about missing codes, type or spelling. */
export interface RawColumn extends ColumnPlan {
  /** Present when read as numbers, with NaN for each cell that is kept as text. */
  numbers?: Float64Array;
  /** The index into `texts` of each cell that is kept as text. */
  codes: Int32Array;
  texts: string[];
  counts: number[];
  evidence: NumberEvidence;
  /** Set where the cells were passed over, and none is here. */
  skipped?: 'needless' | 'needed';
}
