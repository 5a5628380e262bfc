import type { Cases } from '../../model/design/design';
import type { GroupTest } from '../../stats/group-tests';

// What Table 1 holds.

/** Rows, with the people that each stands for. */
export type People = Pick<Cases, 'rows' | 'weights'>;

interface NumberFigures {
  mean: number;
  std: number;
  q25: number;
  median: number;
  q75: number;
}

/** In each list of figures, everybody comes first and then each group. */
export type Characteristic = { name: string; missing: number[] } & (
  | { kind: 'number'; summaries: NumberFigures[]; isSkewed: boolean; isWhole: boolean }
  | { kind: 'category'; levels: { level: string; counts: number[]; /** Weighted, in a survey. */ shares?: number[] }[] }
);

export interface GroupComparison {
  name: string;
  smd: number;
  welch?: GroupTest;
  rank?: GroupTest;
  chiSquare?: GroupTest;
  /** Where some cell expects fewer than 5. */
  fisher?: { p: number };
}

export interface Baseline {
  totals: number[];
  /** Whether the figures are weighted, and the tests design-based. */
  isSurvey?: boolean;
  characteristics: Characteristic[];
  /** There are none without groups, and no tests where the rows are not independent. */
  comparisons: GroupComparison[];
}

/** Past this skewness a mean misleads, by the usual rule of thumb. */
export const SKEWED = 1;

export type Described = [Omit<Characteristic, 'name' | 'missing'>, Omit<GroupComparison, 'name'> | undefined];
