import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { parseAnalysis } from '../core/formats/parse-analysis';
import { attempt, problem, refuse, type Attempt } from '../core/report/notice';
import { ANALYSIS_SUFFIX, AnalysisSchema, type Analysis } from '../core/spec/analysis';
import { writeJsonFile } from '../core/spec/json-file';
import { relativePath, resolvePath } from '../node/files';
import { writeWhole } from '../node/write-whole';
import { findInWorkspace } from './file-dialogs';

export const exists = (uri: vscode.Uri): Thenable<boolean> => vscode.workspace.fs.stat(uri).then(Boolean, () => false);

export const readText = (uri: vscode.Uri): Thenable<string | undefined> =>
  vscode.workspace.fs.readFile(uri).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => undefined,
  );

/** In memory an analysis names its data by an absolute path, so Save As needs no special care. */
export async function readAnalysis(uri: vscode.Uri): Promise<Attempt<Analysis>> {
  const text = await readText(uri);
  if (text === undefined)
    return {
      problem: problem(
        'unreadable-file',
        t('{0} cannot be read: {1}.', uri.fsPath, t('there is no such file or folder')),
      ),
    };
  return attempt(() => {
    const analysis = parseAnalysis(text);
    return { ...analysis, data: resolvePath(uri.fsPath, analysis.data) };
  });
}

/** An earlier version, as source control shows it, has the path of the working file and must not be written there. */
export async function writeAnalysis(uri: vscode.Uri, analysis: Analysis): Promise<void> {
  if (uri.scheme !== 'file')
    refuse('unwritable-file', t('This version of the analysis cannot be changed. Use Save As to keep a copy.'));
  const text = writeJsonFile({ ...analysis, data: relativePath(uri.fsPath, analysis.data) }, AnalysisSchema);
  await writeWhole(uri.fsPath, [analysis.data], (write) => write(text));
}

/** A file's name without its extension, or without the double extension of the product's own files. */
export const stemOf = (file: string): string =>
  path.basename(file).replace(/(?:\.logit(?:-model)?)?\.[^.]*(?:\.gz)?$/, '');

/** Where the analysis of a data file goes, in order of preference. */
export function analysisPlaces(data: string): vscode.Uri[] {
  const names = [
    stemOf(data),
    path.basename(data),
    ...[2, 3, 4, 5, 6, 7, 8, 9].map((copy) => `${stemOf(data)}-${copy}`),
  ];
  return names.map((name) => vscode.Uri.file(path.join(path.dirname(data), name + ANALYSIS_SUFFIX)));
}

/** The saved analyses in the workspace, and in some folders that may lie outside it. */
export async function analysesAround(...folders: string[]): Promise<vscode.Uri[]> {
  const beside = async (folder: string): Promise<vscode.Uri[]> =>
    (await vscode.workspace.fs.readDirectory(vscode.Uri.file(folder)).then(undefined, () => []))
      .filter(([name]) => name.endsWith(ANALYSIS_SUFFIX))
      .map(([name]) => vscode.Uri.file(path.join(folder, name)));
  const found = await Promise.all([...folders.map(beside), findInWorkspace(`**/*${ANALYSIS_SUFFIX}`)]);
  return [...new Map(found.flat().map((uri) => [uri.toString(), uri])).values()];
}

/** The saved analyses that name a data file. One that is named after it counts even if it is damaged, so that it gets mended. */
export async function analysesOf(data: string): Promise<vscode.Uri[]> {
  const [own] = analysisPlaces(data);
  const all = await analysesAround(path.dirname(data));
  const read = await Promise.all(all.map(readAnalysis));
  return all.filter((uri, at) => (read[at].problem ? uri.fsPath === own.fsPath : read[at].value.data === data));
}
