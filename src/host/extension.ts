import * as vscode from 'vscode';
import { languageOf, useLanguage } from '../node/language';
import { exportCode, exportReport, saveModel } from './commands/export';
import { addExamples, openManual } from './commands/manual';
import {
  chooseEncoding,
  describeColumns,
  openAsText,
  openDataFile,
  plotSigmoid,
  replaceDataFile,
} from './commands/open';
import { openLesson, openSample } from './commands/sample';
import { scoreCsv } from './commands/score';
import { makeCrosstab, setUpModel } from './commands/set-up';
import { Drafts } from './drafts';
import { Editors, VIEW_TYPE } from './editors';
import { Engines } from './engines';
import type { Lab } from './lab';
import { Readings } from './readings';
import { ColumnsTree, crosstabWithOutcome, renameColumn, switchColumnType, useAsOutcome } from './views/columns-tree';
import { FilesTree } from './views/files-tree';
import { WebviewPages } from './webview-page';

const COMMANDS: Record<string, (lab: Lab, argument?: unknown) => unknown> = {
  analyze: describeColumns,
  openCsv: openDataFile,
  openSample,
  describeColumns,
  crosstab: makeCrosstab,
  fit: setUpModel,
  plotSigmoid,
  scoreCsv,
  saveModel,
  exportReport,
  exportCode,
  chooseEncoding,
  chooseDataFile: replaceDataFile,
  openAsText,
  openWalkthrough: openLesson,
  openManual,
  addExamples,
};

const COLUMN_COMMANDS = { useAsOutcome, crosstabWithOutcome, renameColumn, switchColumnType };

export function activate(extension: vscode.ExtensionContext): void {
  const chosen = vscode.workspace.getConfiguration('logitLab').get<string>('language', 'auto');
  const language = languageOf(chosen === 'auto' ? vscode.env.language : chosen);
  useLanguage(language);
  const engines = new Engines(language);
  const readings = new Readings(extension.globalState, engines);
  const pages = new WebviewPages(extension.extensionUri, language);
  const drafts = new Drafts(vscode.Uri.joinPath(extension.storageUri ?? extension.globalStorageUri, 'drafts').fsPath);
  const editors = new Editors(extension.workspaceState, drafts, engines, readings, pages);
  const lab: Lab = { extension, language, editors, engines, readings, pages };

  extension.subscriptions.push(
    engines,
    editors.renames,
    new ColumnsTree(editors),
    new FilesTree(),
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, editors, {
      webviewOptions: { retainContextWhenHidden: true, enableFindWidget: true },
    }),
    ...Object.entries(COMMANDS).map(([name, run]) =>
      vscode.commands.registerCommand(`logitLab.${name}`, (argument?: unknown) => run(lab, argument)),
    ),
    ...Object.entries(COLUMN_COMMANDS).map(([name, run]) => vscode.commands.registerCommand(`logitLab.${name}`, run)),
  );
}
