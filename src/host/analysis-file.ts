import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { parseAnalysis } from '../core/formats/parse-analysis';
import { type Attempt, attempt, problem } from '../core/report/notice';
import { type Analysis, ANALYSIS_SUFFIX, AnalysisSchema } from '../core/spec/analysis';
import { writeJsonFile } from '../core/spec/json-file';
import { relativePath, resolvePath } from '../node/files';
import { writeWhole } from '../node/write-whole';

/** In memory an analysis names its data by an absolute path, so Save As and a moved folder need no special care. */
export async function readAnalysis(uri: vscode.Uri): Promise<Attempt<Analysis>> {
  const bytes = await vscode.workspace.fs.readFile(uri).then(undefined, () => undefined);
  if (!bytes)
    return {
      problem: problem(
        'unreadable-file',
        t('{0} cannot be read: {1}.', uri.fsPath, t('there is no such file or folder')),
      ),
    };
  return attempt(() => {
    const analysis = parseAnalysis(new TextDecoder().decode(bytes));
    return { ...analysis, data: resolvePath(uri.fsPath, analysis.data) };
  });
}

export function writeAnalysis(uri: vscode.Uri, analysis: Analysis): Promise<void> {
  const text = writeJsonFile({ ...analysis, data: relativePath(uri.fsPath, analysis.data) }, AnalysisSchema);
  return writeWhole(uri.fsPath, [analysis.data], (write) => write(text));
}

/** A file's name without its extension, or without the double extension of the product's own files. */
export const stemOf = (file: string): string => path.basename(file).replace(/(?:\.logit(?:-model)?)?\.[^.]*$/, '');

/** Where the analysis of a data file goes, in order of preference. */
export function analysisPlaces(data: string): vscode.Uri[] {
  const names = [
    stemOf(data),
    path.basename(data),
    ...[2, 3, 4, 5, 6, 7, 8, 9].map((copy) => `${stemOf(data)}-${copy}`),
  ];
  return names.map((name) => vscode.Uri.file(path.join(path.dirname(data), name + ANALYSIS_SUFFIX)));
}
