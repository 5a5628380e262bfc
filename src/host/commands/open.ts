import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { chooseDataFile } from '../file-dialogs';
import { openData, targetAnalysis, type Lab } from '../lab';
import { askReading } from '../reading-question';

export async function openDataFile(lab: Lab): Promise<void> {
  const file = await chooseDataFile(t('Choose the data file'));
  if (file !== undefined) await openData(lab, file, { page: 'describe' });
}

export async function describeColumns(lab: Lab, uri?: unknown): Promise<void> {
  await targetAnalysis(lab, uri, { page: 'describe' });
}

export function plotSigmoid({ pages }: Lab): void {
  pages.open(t('The sigmoid function'), { kind: 'sigmoid' });
}

export async function chooseEncoding(lab: Lab, uri?: unknown): Promise<void> {
  const { document } = (await targetAnalysis(lab, uri)) ?? {};
  if (document) await askReading(lab.editors, lab.readings, document);
}

export async function replaceDataFile(lab: Lab, uri?: unknown): Promise<void> {
  const { document } = (await targetAnalysis(lab, uri)) ?? {};
  const file = document && (await chooseDataFile(t('Choose the data file')));
  if (file) document.edit({ kind: 'data', path: file });
}

export async function openAsText(_: Lab, uri?: unknown): Promise<void> {
  await vscode.commands.executeCommand('vscode.openWith', uri, 'default', vscode.ViewColumn.Beside);
}
