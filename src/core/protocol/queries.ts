import type { ColumnInfo, Overview } from '../analyses/data/overview';
import type { Page, PageRequest } from '../analyses/data/rows';
import type { ModelViewAnswer } from '../analyses/fit/present';
import type { Field } from '../analyses/predict/compute';
import type { Composition, Item } from '../analyses/report/compose';
import type { TrainingRequest, TrainingResult } from '../analyses/training/compute';
import type { Progress } from '../parallel/job';
import type { Notice } from '../report/notice';
import type { Report } from '../report/report';
import type { ModelView } from '../report/views';
import type { CategoryVariable } from '../spec/coding';

/** Questions about an analysis, each with what it takes and what it gives. None of them writes a file. */
export interface Queries {
  overview: { takes: object; gives: Overview };
  /** The columns as a step finds them. */
  'columns-before': { takes: { step: number }; gives: ColumnInfo[] };
  /** The levels that a model has of each category, and of a multinomial outcome. */
  references: { takes: { model: number }; gives: Omit<CategoryVariable, 'kind'>[] };
  'first-rows': { takes: object; gives: Page };
  rows: { takes: PageRequest; gives: Page };
  'model-rows': { takes: PageRequest & { model: number; view: 'coded' | 'predictions' }; gives: Page };
  describe: { takes: object; gives: Report };
  crosstab: { takes: object; gives: Report };
  /** `threshold` tries one out without changing the analysis, and `fields` are a case to mark. */
  fit: { takes: { model: number; view: ModelView; threshold?: number; fields?: Field[] }; gives: ModelViewAnswer };
  compare: { takes: object; gives: Report };
  training: { takes: TrainingRequest & { model: number }; gives: TrainingResult };
  predict: { takes: { model: number; fields: Field[] }; gives: { fields: Field[]; report: Report } };
  report: { takes: object; gives: Composition };
  catalogue: { takes: object; gives: Item[] };
}

type Catalogue = Record<string, { takes: object; gives: unknown }>;

export type RequestOf<C extends Record<keyof C, Catalogue[string]>, K extends keyof C = keyof C> = {
  [P in K]: { kind: P } & C[P]['takes'];
}[K];

export type Query<K extends keyof Queries = keyof Queries> = RequestOf<Queries, K>;
export type Answer<K extends keyof Queries> = Queries[K]['gives'];

/** Every request ends in exactly one of these. */
export type Ending<T> = { status: 'done'; value: T } | { status: 'failed'; problem: Notice } | { status: 'cancelled' };

export type Reply =
  { type: 'progress'; id: number; progress: Progress } | { type: 'end'; id: number; ending: Ending<unknown> };
