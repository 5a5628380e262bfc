import type { Cases } from '../../model/design/design';
import { momentsOfValues, type GroupTest, type Moments, type Values } from '../../stats/group-tests';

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
const SKEWED = 1;

export type Described = [Omit<Characteristic, 'name' | 'missing'>, Omit<GroupComparison, 'name'> | undefined];

/** The first of the samples is everybody's. */
export function numberFigures<Own extends Values>(
  samples: readonly Own[],
  quantilesOf: (sample: Own, shares: readonly number[]) => number[],
): { moments: Moments[]; figures: Described[0] } {
  const moments = samples.map(momentsOfValues);
  const summaries = samples.map((sample, at) => {
    const [q25, median, q75] = quantilesOf(sample, [0.25, 0.5, 0.75]);
    return { mean: moments[at].mean, std: Math.sqrt(moments[at].variance), q25, median, q75 };
  });
  const figures = {
    kind: 'number',
    summaries,
    isSkewed: Math.abs(moments[0].skewness) > SKEWED,
    isWhole: samples[0].values.every(Number.isInteger),
  } as const;
  return { moments, figures };
}
