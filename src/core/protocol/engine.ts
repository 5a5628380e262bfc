import type { CodeChoice } from '../export/targets';
import type { Picture } from '../render/document';
import type { Report } from '../report/report';
import type { ScoringChoices } from '../scoring/open-input';
import type { Analysis } from '../spec/analysis';
import type { Queries, RequestOf } from './queries';

/** A saved model's path, or the index of a model in the analysis that goes with the request. */
export type ModelSource = string | number;

/** Requests that only the extension host may make, since they name files. */
export interface Actions {
  'preview-encodings': { takes: { file: string; encodings: string[] }; gives: (string | undefined)[] };
  /** Fails if the model cannot be saved, scored with, or exported as `code`. It spares the user the file dialogs. */
  'check-model': { takes: { source: ModelSource; code?: CodeChoice }; gives: void };
  'save-model': { takes: { source: ModelSource; target: string }; gives: void };
  'export-code': { takes: { source: ModelSource; code: CodeChoice; target: string }; gives: void };
  score: { takes: { source: ModelSource; file: string; choices: ScoringChoices; target: string }; gives: Report };
  'export-report': { takes: { title: string; reports: Report[]; pictures: Picture[]; target: string }; gives: void };
}

export type Requests = Queries & Actions;
export type Request<K extends keyof Requests = keyof Requests> = RequestOf<Requests, K>;

/** An analysis, which names its data by an absolute path, and the open document that it belongs to. */
export interface Subject {
  analysis: Analysis;
  owner: string;
}

export type ToEngine =
  | { type: 'request'; id: number; request: Request; subject?: Subject }
  | { type: 'cancel'; id: number }
  | { type: 'release'; owner: string };
