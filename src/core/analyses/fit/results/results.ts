import { chartsResult, classificationResult } from './charts';
import { coefficientsResult } from './coefficients';
import { curvesResult } from './curves';
import { foldsResult } from './folds';
import { forestResult } from './forest';
import { goodnessResult } from './goodness';
import { groupsResult } from './groups';
import { imputationResult } from './imputation';
import { marginsResult } from './margins';
import { markersResult } from './markers';
import { nomogramResult } from './nomogram';
import { pairwiseResult } from './pairwise';
import { penaltyPathResult } from './penalty-path';
import { performanceResult } from './performance';
import { residualsResult } from './residuals';
import type { Result } from './result';
import { riskRatiosResult } from './risk-ratios';
import { rowFlowResult } from './row-flow';
import { scorecardResult } from './scorecard';
import { selectionResult } from './selection';
import { setsResult } from './sets';
import { splinesResult } from './splines';
import { subgroupsResult } from './subgroups';
import { tablesResult } from './tables';
import { termTestsResult } from './term-tests';
import { vifResult } from './vif';
import { wordsResult } from './words';

const ofRisks = (result: Result): Result => ({ ...result, needs: ['probabilities'] });

/** In the order of the views. An optional result has the name of its option. */
const ALL = {
  coefficients: coefficientsResult,
  selection: selectionResult,
  groups: groupsResult,
  imputation: imputationResult,
  charts: ofRisks(chartsResult),
  classification: ofRisks(classificationResult),
  tables: tablesResult,
  forest: forestResult,
  splines: splinesResult,
  subgroups: subgroupsResult,
  penalty: penaltyPathResult,
  curves: { ...curvesResult, needs: ['eachRow'] },
  'term-tests': termTestsResult,
  pairwise: pairwiseResult,
  'risk-ratios': riskRatiosResult,
  margins: marginsResult,
  validation: ofRisks(foldsResult),
  performance: performanceResult,
  markers: markersResult,
  sets: setsResult,
  goodness: goodnessResult,
  vif: vifResult,
  diagnostics: residualsResult,
  nomogram: nomogramResult,
  scorecard: scorecardResult,
  words: wordsResult,
  rows: rowFlowResult,
} as const;

export const RESULTS: readonly Result[] = Object.values(ALL);

export const nameOfResult = (result: Result): string => Object.keys(ALL)[RESULTS.indexOf(result)];

type FieldsOf<Each> = Each extends Result<infer Fields> ? (fields: Fields) => void : never;

/** The fields of all the results together. */
export type ResultFields =
  FieldsOf<(typeof ALL)[keyof typeof ALL]> extends (fields: infer All) => void ? Partial<All> : never;
