import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { PAGES, type View } from '../../core/protocol/webview';
import { readAnalysis } from '../analysis-file';
import { chooseDataFile } from '../file-dialogs';
import { type Lab, targetAnalysis } from '../lab';

export async function openCsv({ editors }: Lab): Promise<void> {
  const file = await chooseDataFile(t('Choose the data file'));
  if (file !== undefined) await editors.openData(file, { page: 'describe' });
}

export async function describeColumns(lab: Lab, uri?: unknown): Promise<void> {
  await targetAnalysis(lab, uri, { page: 'describe' });
}

/** `place` is a page, or `coding` for the dummy-coded rows. The walkthrough's steps use it. */
export async function openSample({ extension, editors }: Lab, place?: unknown): Promise<void> {
  const { value: sample } = await readAnalysis(
    vscode.Uri.joinPath(extension.extensionUri, 'media', 'sample', 'admissions.logit.json'),
  );
  if (!sample) throw new Error('The sample is missing from the extension.');
  // A saved analysis of the sample must outlive this version's folder.
  const data = vscode.Uri.joinPath(extension.globalStorageUri, 'admissions-synthetic.csv');
  await vscode.workspace.fs
    .stat(data)
    .then(undefined, () => vscode.workspace.fs.copy(vscode.Uri.file(sample.data), data));
  const view: Partial<View> =
    place === 'coding'
      ? { page: 'model', showsCoding: true }
      : { page: PAGES.find((page) => page === place) ?? 'describe' };
  const models = sample.models.map((model) => ({ ...model, name: t('Model {0}', 1) }));
  await editors.openUnsaved('admissions-synthetic.logit.json', { ...sample, data: data.fsPath, models }, view);
  // This ticks the step off. All the steps run one command, so the command itself cannot.
  if (typeof place === 'string') await vscode.commands.executeCommand('setContext', `logitLab.visited.${place}`, true);
}

export function plotSigmoid({ pages }: Lab): void {
  pages.open(t('The sigmoid function'), { kind: 'sigmoid' });
}

export async function chooseEncoding(lab: Lab, uri?: unknown): Promise<void> {
  const { document } = (await targetAnalysis(lab, uri)) ?? {};
  const encoding = document?.analysis && (await lab.encodings.pick(document.analysis.data));
  if (document && encoding) await lab.editors.setEncoding(document, encoding);
}

export async function replaceDataFile(lab: Lab, uri?: unknown): Promise<void> {
  const { document } = (await targetAnalysis(lab, uri)) ?? {};
  const file = document && (await chooseDataFile(t('Choose the data file')));
  if (file) document.edit({ kind: 'data', path: file });
}

export async function openAsText(_: Lab, uri?: unknown): Promise<void> {
  await vscode.commands.executeCommand('vscode.openWith', uri, 'default', vscode.ViewColumn.Beside);
}

export async function openWalkthrough({ extension }: Lab): Promise<void> {
  await vscode.commands.executeCommand('workbench.action.openWalkthrough', `${extension.extension.id}#tutorial`, false);
}
