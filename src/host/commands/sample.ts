import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { LESSON_STEPS, lessonSteps } from '../../core/editing/lesson';
import { withSettings } from '../../core/settings/nesting';
import type { Analysis } from '../../core/spec/analysis';
import type { Settings } from '../../core/spec/settings';
import { exists, readAnalysis } from '../analysis-file';
import type { Lab } from '../lab';

const NAME = 'admissions-synthetic.logit.json';

async function sampleWith({ extension }: Lab, change?: Partial<Settings>): Promise<Analysis> {
  const { value: sample } = await readAnalysis(
    vscode.Uri.joinPath(extension.extensionUri, 'media', 'sample', 'admissions.logit.json'),
  );
  if (!sample) throw new Error('The sample is missing from the extension.');
  // A saved analysis of the sample must outlive this version's folder.
  const data = vscode.Uri.joinPath(extension.globalStorageUri, 'admissions-synthetic.csv');
  if (!(await exists(data))) await vscode.workspace.fs.copy(vscode.Uri.file(sample.data), data);
  return {
    ...sample,
    data: data.fsPath,
    report: { ...sample.report, preset: 'course' },
    models: sample.models.map((model) => withSettings(model, { name: t('Model {0}', 1), ...change })),
  };
}

export async function openSample(lab: Lab): Promise<void> {
  await lab.editors.openUnsaved(NAME, await sampleWith(lab), { page: 'describe' });
}

/** Opens the lesson at a step, or at its start. What the user has changed meanwhile is one Undo away. */
export async function openLesson(lab: Lab, named?: unknown): Promise<void> {
  const name = LESSON_STEPS.find((step) => step === named) ?? LESSON_STEPS[0];
  const { model, view } = lessonSteps()[name];
  const analysis = await sampleWith(lab, model);
  const { document } = (await lab.editors.openUnsaved(NAME, analysis, { ...view, model: 0, lesson: name })) ?? {};
  if (document?.isUntouched) await lab.editors.restart(document, analysis);
  else document?.change(analysis);
  // This ticks the step off in the walkthrough.
  await vscode.commands.executeCommand('setContext', `logitLab.visited.${name}`, true);
}
