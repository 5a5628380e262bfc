import { chartsResult, classificationResult } from './charts';
import { coefficientsResult } from './coefficients';
import { curvesResult } from './curves';
import { foldsResult } from './folds';
import { forestResult } from './forest';
import { goodnessResult } from './goodness';
import { marginsResult } from './margins';
import { penaltyPathResult } from './penalty-path';
import { performanceResult } from './performance';
import { residualsResult } from './residuals';
import type { Result } from './result';
import { tablesResult } from './tables';
import { termTestsResult } from './term-tests';
import { vifResult } from './vif';
import { wordsResult } from './words';

/** In the order of the views, and of an exported report. */
const ALL = [
  coefficientsResult,
  chartsResult,
  classificationResult,
  tablesResult,
  forestResult,
  penaltyPathResult,
  curvesResult,
  termTestsResult,
  marginsResult,
  foldsResult,
  performanceResult,
  goodnessResult,
  vifResult,
  residualsResult,
  wordsResult,
] as const;

export const RESULTS: readonly Result[] = ALL;

type FieldsOf<Each> = Each extends Result<infer Fields> ? (fields: Fields) => void : never;

/** The fields of all the results together. */
export type ResultFields = FieldsOf<(typeof ALL)[number]> extends (fields: infer All) => void ? Partial<All> : never;
