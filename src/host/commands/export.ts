// Commands that write a file: reports, models and code.
import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { DIALECTS, TARGETS, type CodeChoice, type DialectName, type Target } from '../../core/export/targets';
import type { ModelSource, Request, Requests } from '../../core/protocol/engine';
import type { Ending } from '../../core/protocol/queries';
import { chartsOf, type Picture } from '../../core/render/document';
import type { Report } from '../../core/report/report';
import { whyNot } from '../../core/settings/compatibility';
import { settingsOf } from '../../core/settings/nesting';
import type { ModelSpec } from '../../core/spec/model';
import { MODEL_SUFFIX } from '../../core/spec/saved-model';
import { stemOf } from '../analysis-file';
import type { AnalysisDocument } from '../document';
import { announceFile, chooseModelFile, chooseTarget } from '../file-dialogs';
import { targetAnalysis, type Lab } from '../lab';
import { succeeded, withProgress } from '../progress';

/** A model, wherever it is, with the engine that can work on it. */
export interface ModelHandle {
  source: ModelSource;
  /** The path, without an extension, for the files made from it. */
  stem: string;
  /** Known at once only for a model that is on screen. */
  spec?: ModelSpec;
  run<K extends keyof Requests>(title: string, request: Request<K>): Promise<Ending<Requests[K]['gives']>>;
}

function ofDocument(lab: Lab, document: AnalysisDocument): ModelHandle {
  // The sample's analysis has no folder until it is saved.
  const isPlaced = path.isAbsolute(document.uri.fsPath);
  const folder = isPlaced
    ? path.dirname(document.uri.fsPath)
    : (vscode.workspace.workspaceFolders?.[0].uri ?? lab.extension.globalStorageUri).fsPath;
  return {
    source: document.modelIndex,
    spec: document.model,
    stem: path.join(folder, stemOf(document.uri.fsPath)),
    run: (title, request) => withProgress(title, (caller) => document.request(request, caller)),
  };
}

export function ofFile({ engines }: Lab, file: string): ModelHandle {
  return {
    source: file,
    stem: path.join(path.dirname(file), stemOf(file)),
    run(title, request) {
      const lease = engines.lease(file);
      return withProgress(title, (caller) => lease.client.request(request, undefined, caller)).finally(
        () => void lease.dispose(),
      );
    },
  };
}

/** The model named, or the one on screen, or else a saved one to be chosen. */
export async function chooseModel(lab: Lab, uri: unknown): Promise<ModelHandle | undefined> {
  if (uri instanceof vscode.Uri && uri.path.endsWith(MODEL_SUFFIX)) return ofFile(lab, uri.fsPath);
  const shown =
    (uri instanceof vscode.Uri && lab.editors.find(uri)) ||
    (lab.editors.current?.panel.active && lab.editors.current.document.model?.formula && lab.editors.current);
  if (shown) return ofDocument(lab, shown.document);
  const file = await chooseModelFile();
  return file === undefined ? undefined : ofFile(lab, file);
}

export const isUsable = async (model: ModelHandle, code?: CodeChoice): Promise<boolean> =>
  succeeded(await model.run<'check-model'>(t('Fitting'), { kind: 'check-model', source: model.source, code }));

const REPORT_FORMATS = [
  { label: 'Word', description: '.docx' },
  { label: 'HTML', description: '.html' },
  { label: 'Markdown', description: '.md' },
];

const chooseFormat = (): Thenable<(typeof REPORT_FORMATS)[number] | undefined> =>
  vscode.window.showQuickPick(REPORT_FORMATS, { title: t('Export Report'), ignoreFocusOut: true });

/** Writes a page that belongs to no analysis. */
export async function exportPage(model: ModelHandle, report: Report, pictures: Picture[]): Promise<void> {
  const format = await chooseFormat();
  const target = format && (await chooseTarget(t('Export Report'), `${model.stem}-report${format.description}`));
  if (!target) return;
  const request: Request<'export-report'> = {
    kind: 'export-report',
    title: report.title,
    reports: [report],
    pictures,
    target,
  };
  if (succeeded(await model.run<'export-report'>(t('Export Report'), request))) void announceFile(target);
}

export async function exportReport(lab: Lab, uri?: unknown): Promise<void> {
  const panel = await targetAnalysis(lab, uri);
  const format = panel && (await chooseFormat());
  if (!format) return;
  const analysis = ofDocument(lab, panel.document);
  const made = await analysis.run<'report'>(t('Export Report'), { kind: 'report' });
  if (!succeeded(made)) return;
  const { title, reports, problems } = made.value;
  const detail = problems.map(({ message }) => message).join('\n\n');
  if (
    detail &&
    !(await vscode.window.showWarningMessage(
      t('Part of the analysis has no results.'),
      { modal: true, detail },
      t('Export the rest'),
    ))
  )
    return;
  const target = await chooseTarget(t('Export Report'), `${analysis.stem}-report${format.description}`);
  if (target === undefined) return;
  const pictures = await panel.draw(chartsOf(reports));
  if (
    pictures &&
    succeeded(
      await analysis.run<'export-report'>(t('Export Report'), {
        kind: 'export-report',
        title,
        reports,
        pictures,
        target,
      }),
    )
  )
    void announceFile(target);
}

export async function saveModel(lab: Lab, uri?: unknown): Promise<void> {
  const panel = await targetAnalysis(lab, uri);
  const model = panel && ofDocument(lab, panel.document);
  const target = model && (await isUsable(model)) && (await chooseTarget(t('Save Model'), model.stem + MODEL_SUFFIX));
  if (
    target &&
    succeeded(await model.run<'save-model'>(t('Save Model'), { kind: 'save-model', source: model.source, target }))
  )
    void announceFile(target);
}

export async function exportCode(lab: Lab, uri?: unknown): Promise<void> {
  const model = await chooseModel(lab, uri);
  const purposes = {
    sql: t('scores rows inside a database'),
    python: t('refits the model'),
    r: t('refits the model'),
    pyspark: t('refits and scores on a cluster'),
  };
  const settings = model?.spec && settingsOf(model.spec);
  const items = (Object.keys(TARGETS) as Target[]).map((to) => ({
    ...TARGETS[to],
    description: settings && whyNot(settings, to) ? t('not for this model') : purposes[to],
    to,
  }));
  const picked = model && (await vscode.window.showQuickPick(items, { title: t('Export Code'), ignoreFocusOut: true }));
  if (!picked) return;
  const dialects = (Object.keys(DIALECTS) as DialectName[]).map((dialect) => ({ label: DIALECTS[dialect], dialect }));
  const database =
    picked.to === 'sql'
      ? await vscode.window.showQuickPick(dialects, {
          title: t('Export Code'),
          placeHolder: t('Choose the database'),
          ignoreFocusOut: true,
        })
      : { dialect: undefined };
  const code = { to: picked.to, dialect: database?.dialect };
  if (!database || !(await isUsable(model, code))) return;
  const target = await chooseTarget(
    t('Export Code'),
    `${model.stem}-${picked.to === 'sql' ? 'score' : picked.to === 'pyspark' ? 'spark' : 'refit'}.${picked.extension}`,
  );
  if (
    target &&
    succeeded(
      await model.run<'export-code'>(t('Export Code'), { kind: 'export-code', source: model.source, code, target }),
    )
  )
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(target));
}
