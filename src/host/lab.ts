import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Overview } from '../core/analyses/data/overview';
import type { View } from '../core/protocol/webview';
import { ANALYSIS_SUFFIX, newAnalysis } from '../core/spec/analysis';
import type { Language } from '../node/language';
import { analysesOf, analysisPlaces, exists } from './analysis-file';
import type { AnalysisPanel } from './analysis-panel';
import type { AnalysisDocument } from './document';
import type { Editors } from './editors';
import type { Engines } from './engines';
import { chooseAmong, chooseDataFile, isDataFile } from './file-dialogs';
import { succeeded, withProgress } from './progress';
import { askReading } from './reading-question';
import { isReadingQuestion, type Readings } from './readings';
import type { WebviewPages } from './webview-page';

/** What commands work with. */
export interface Lab {
  extension: vscode.ExtensionContext;
  language: Language;
  editors: Editors;
  engines: Engines;
  readings: Readings;
  pages: WebviewPages;
}

/** Taken from the tab, because a file of over 50 MB has no text document. */
export function activeDataFile(): vscode.Uri | undefined {
  const { uri } = (vscode.window.tabGroups.activeTabGroup.activeTab?.input ?? {}) as { uri?: vscode.Uri };
  return uri?.scheme === 'file' && isDataFile(uri.path) ? uri : undefined;
}

/** Opens the analysis of a data file: one that is open, one that is saved, or else a new one. */
export async function openData(
  { editors, readings }: Lab,
  data: string,
  view?: Partial<View>,
): Promise<AnalysisPanel | undefined> {
  const shown = editors.findByData(data);
  if (shown) return editors.open(shown.document.uri, view);
  const saved = await analysesOf(data);
  if (saved.length > 0) {
    const chosen = saved.length === 1 ? saved[0] : await chooseAmong(t('Choose the analysis'), saved);
    return chosen && editors.open(chosen, view);
  }
  const start = newAnalysis({
    data,
    reading: readings.of(data),
    models: [{ name: t('Model {0}', 1) }],
    report: { preset: 'course' },
  });
  for (const place of analysisPlaces(data)) {
    if (!(await exists(place)) && !editors.find(place.with({ scheme: 'untitled' })))
      return editors.openUnsaved(place.fsPath, start, view);
  }
  return undefined;
}

export function openAnalysisOf(lab: Lab, uri: vscode.Uri, view?: Partial<View>): Promise<AnalysisPanel | undefined> {
  return lab.editors.find(uri) || uri.path.endsWith(ANALYSIS_SUFFIX)
    ? lab.editors.open(uri, view)
    : openData(lab, uri.fsPath, view);
}

/** The analysis that a command is about: the one named, the data file in front, the last one used, or one to be chosen. */
export async function targetAnalysis(lab: Lab, uri: unknown, view?: Partial<View>): Promise<AnalysisPanel | undefined> {
  const named = uri instanceof vscode.Uri ? uri : (activeDataFile() ?? lab.editors.current?.document.uri);
  if (named) return openAnalysisOf(lab, named, view);
  const file = await chooseDataFile(t('Choose the data file'));
  return file === undefined ? undefined : openData(lab, file, view);
}

export async function overviewOf(lab: Lab, document: AnalysisDocument): Promise<Overview | undefined> {
  const ending = await withProgress(t('Reading the file'), (caller) => document.overview(caller));
  if (ending.status === 'failed' && isReadingQuestion(ending.problem))
    return (await askReading(lab.editors, lab.readings, document, ending.problem))
      ? overviewOf(lab, document)
      : undefined;
  return succeeded(ending) ? ending.value : undefined;
}
