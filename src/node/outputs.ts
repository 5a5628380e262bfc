// The files that the product writes. The editor and the command line both come through here.
import { t } from '@vscode/l10n';
import path from 'node:path';
import type { ReportDocument } from '../core/render/document';
import { renderHtml } from '../core/render/html';
import { renderMarkdown } from '../core/render/markdown';
import { refuse } from '../core/report/notice';
import { parseModel } from '../core/scoring/load-model';
import { writeJsonFile } from '../core/spec/json-file';
import { type SavedModel, SavedModelSchema } from '../core/spec/saved-model';
import { readJsonText, relativePath, resolvePath } from './files';
import { writeWhole } from './write-whole';

type Renderer = (document: ReportDocument) => string | Promise<Uint8Array>;

const RENDERERS = new Map<string, Renderer>([
  ['.html', renderHtml],
  ['.md', renderMarkdown],
  // Loaded on demand: it is larger than all the rest of the program.
  ['.docx', async (document) => (await import('../core/render/word')).renderWord(document)],
]);

export function rendererFor(target: string): Renderer {
  return (
    RENDERERS.get(path.extname(target).toLowerCase()) ??
    refuse('report-format', t('The name of a report must end in .html, .md or .docx.'))
  );
}

export async function writeReport(target: string, inputs: readonly string[], document: ReportDocument): Promise<void> {
  const content = await rendererFor(target)(document);
  await writeWhole(target, inputs, (write) => write(content));
}

/** In memory a model names its data by an absolute path. In a file, the path is relative to that file. */
export const placedAt = (target: string, model: SavedModel): SavedModel => ({
  ...model,
  data: relativePath(target, model.data),
});

export function writeModel(target: string, inputs: readonly string[], model: SavedModel): Promise<void> {
  return writeWhole(target, inputs, (write) => write(writeJsonFile(placedAt(target, model), SavedModelSchema)));
}

export function readModel(file: string): SavedModel {
  const model = parseModel(readJsonText(file));
  return { ...model, data: resolvePath(file, model.data) };
}
