import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { applyEdit } from '../../core/editing/apply-edit';
import type { ToHost } from '../../core/protocol/webview';
import type { Remedy } from '../../core/report/notice';
import { noticeSection, reportOf, type Report } from '../../core/report/report';
import { newAnalysis, type Analysis } from '../../core/spec/analysis';
import type { Edit } from '../../core/spec/edit';
import { stemOf } from '../analysis-file';
import { announceFile, chooseDataFile, chooseTarget } from '../file-dialogs';
import { activeDataFile, type Lab } from '../lab';
import { succeeded } from '../progress';
import { isReadingQuestion } from '../readings';
import { chooseModel, exportPage, isUsable, ofFile, type ModelHandle } from './export';

/** The remedy that the user takes on a page, which then closes. There is none if the user closes it first. */
function remedyTaken(panel: vscode.WebviewPanel): Promise<Remedy | undefined> {
  return new Promise((resolve) => {
    panel.onDidDispose(() => resolve(undefined));
    panel.webview.onDidReceiveMessage((message: ToHost) => {
      if (message.type !== 'remedy') return;
      resolve(message.remedy);
      panel.dispose();
    });
  });
}

/** Shows the result, or the question that stands in its way, and scores again after each answer. */
async function scoreInto(lab: Lab, model: ModelHandle, file: string, target: string, choices: Analysis): Promise<void> {
  const ending = await model.run<'score'>(t('Scoring'), { kind: 'score', source: model.source, file, choices, target });
  const show = (title: string, report: Report): Promise<Remedy | undefined> => {
    const panel = lab.pages.open(
      title,
      { kind: 'report', report, canExport: ending.status === 'done' },
      path.dirname(target),
    );
    // The analysis may have been closed by then, so the report is written by the engine of the scored file.
    panel.webview.onDidReceiveMessage(
      (message: ToHost) =>
        void (message.type === 'export-page' && exportPage(ofFile(lab, file), report, message.pictures)),
    );
    return remedyTaken(panel);
  };
  const problem = ending.status === 'failed' ? ending.problem : undefined;
  const question = problem && isReadingQuestion(problem) ? problem : undefined;
  let remedy: Remedy | undefined;
  if (!question && problem?.remedies.some(({ edit }) => edit)) {
    remedy = await show(
      t('Scoring: {0}', path.basename(file)),
      reportOf(t('Scoring'), [noticeSection('notices', [problem])]),
    );
  } else if (!question && succeeded(ending)) {
    void announceFile(target);
    remedy = await show(t('Scored: {0}', path.basename(target)), ending.value);
  }
  const change = question || remedy?.ask === 'encoding' ? await lab.readings.pick(file, question) : undefined;
  const edit: Edit | undefined = change ? { kind: 'reading', change } : remedy?.edit;
  if (edit) await scoreInto(lab, model, file, target, applyEdit(choices, edit, 0));
}

export async function scoreCsv(lab: Lab, uri?: unknown): Promise<void> {
  const named = uri instanceof vscode.Uri ? (uri.path.endsWith('.json') ? undefined : uri) : activeDataFile();
  const model = await chooseModel(lab, uri);
  if (!model || !(await isUsable(model))) return;
  const file = named?.fsPath ?? (await chooseDataFile(t('Choose the file to score')));
  const target =
    file &&
    (await chooseTarget(
      t('Save the scored rows'),
      path.join(
        path.dirname(file),
        `${stemOf(file)}-scored${/\.(?:[ct]sv|txt)(?=(?:\.gz)?$)/i.exec(file)?.[0] ?? '.csv'}`,
      ),
    ));
  // The page may wait for an answer for as long as it is open, which the command must not.
  if (file && target)
    void scoreInto(lab, model, file, target, newAnalysis({ data: file, reading: lab.readings.of(file) }));
}
