import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Overview } from '../core/analyses/data/overview';
import type { View } from '../core/protocol/webview';
import { ANALYSIS_SUFFIX } from '../core/spec/analysis';
import type { AnalysisPanel } from './analysis-panel';
import type { AnalysisDocument } from './document';
import type { Editors } from './editors';
import type { Encodings } from './encodings';
import type { Engines } from './engines';
import { chooseDataFile } from './file-dialogs';
import { succeeded, withProgress } from './progress';
import type { WebviewPages } from './webview-page';

/** What commands work with. */
export interface Lab {
  extension: vscode.ExtensionContext;
  editors: Editors;
  engines: Engines;
  encodings: Encodings;
  pages: WebviewPages;
}

/** Taken from the tab, because a file of over 50 MB has no text document. */
export function activeDataFile(): vscode.Uri | undefined {
  const { uri } = (vscode.window.tabGroups.activeTabGroup.activeTab?.input ?? {}) as { uri?: vscode.Uri };
  return uri?.scheme === 'file' && /\.[ct]sv$/i.test(uri.path) ? uri : undefined;
}

export function openFile({ editors }: Lab, uri: vscode.Uri, view?: Partial<View>): Promise<AnalysisPanel | undefined> {
  return editors.find(uri) || uri.path.endsWith(ANALYSIS_SUFFIX)
    ? editors.open(uri, view)
    : editors.openData(uri.fsPath, view);
}

/** The analysis that a command is about: the one named, the CSV in front, the last one used, or one to be chosen. */
export async function targetAnalysis(lab: Lab, uri: unknown, view?: Partial<View>): Promise<AnalysisPanel | undefined> {
  const named = uri instanceof vscode.Uri ? uri : (activeDataFile() ?? lab.editors.current?.document.uri);
  if (named) return openFile(lab, named, view);
  const file = await chooseDataFile(t('Choose the data file'));
  return file === undefined ? undefined : lab.editors.openData(file, view);
}

export async function overviewOf(lab: Lab, document: AnalysisDocument): Promise<Overview | undefined> {
  const ending = await withProgress(t('Reading the file'), (caller) => document.overview(caller));
  if (ending.status === 'failed' && ending.problem.code === 'encoding')
    return (await lab.editors.askEncoding(document)) ? overviewOf(lab, document) : undefined;
  return succeeded(ending) ? ending.value : undefined;
}
