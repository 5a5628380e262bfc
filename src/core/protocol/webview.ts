import type { LessonStepName } from '../editing/lesson';
import type { Picture } from '../render/document';
import type { Notice, Remedy } from '../report/notice';
import type { ChartBlock, Report } from '../report/report';
import type { ModelView } from '../report/views';
import type { Analysis } from '../spec/analysis';
import type { Edit } from '../spec/edit';
import type { Query, Reply } from './queries';

export type PageName = 'data' | 'describe' | 'crosstab' | 'model' | 'training' | 'predict' | 'report';

/** What is on screen. It is not part of the analysis, so changing it is never an edit. */
export interface View {
  page: PageName;
  model: number;
  /** Which view of the Model page. Summary, if none is named. */
  modelView?: ModelView | 'compare';
  /** Opens the dummy-coded rows on the Model page. */
  showsCoding?: boolean;
  /** The step of the lesson that stands above the pages. */
  lesson?: LessonStepName | null;
}

/** A file that is not a valid analysis has a problem instead. `revision` rises when the data changes on disk. */
export type EditorState =
  { analysis: Analysis; revision: number; problem?: undefined } | { analysis?: undefined; problem: Notice };

export type Screen =
  | { kind: 'analysis'; state: EditorState; view: View }
  | { kind: 'sigmoid' }
  | { kind: 'report'; report: Report; canExport?: boolean };

/** Written into the page, so that the first paint waits for no message. */
export interface Boot {
  screen: Screen;
  translations?: Record<string, string>;
}

/** Things that need the editor's own dialogs. */
export type HostAction =
  'encoding' | 'data-file' | 'open-as-text' | 'export-report' | 'save-model' | 'score' | 'export-code';

export type ToHost =
  | { type: 'ready' }
  | { type: 'query'; id: number; query: Query }
  | { type: 'cancel'; id: number }
  | { type: 'cancel-all' }
  | { type: 'edit'; edit: Edit; columns: string[] }
  /** From a page that has no analysis to edit. */
  | { type: 'remedy'; remedy: Remedy }
  | { type: 'view'; view: View }
  | { type: 'action'; action: HostAction }
  | { type: 'lesson'; step: LessonStepName }
  | { type: 'save-picture'; name: string; picture: Picture }
  | { type: 'pictures'; pictures: Picture[] }
  /** From a page that is a report by itself, with the pictures of its charts. */
  | { type: 'export-page'; pictures: Picture[] };

export type ToWebview =
  | Reply
  | { type: 'state'; state: EditorState; /** Whether it answers one of the page's own edits. */ isReply?: boolean }
  | { type: 'view'; view: View }
  | { type: 'draw'; charts: ChartBlock[]; dpi: number };
