// The entry of an engine's thread, which holds one data file and answers the extension host's requests about it.
import { t } from '@vscode/l10n';
import { parentPort, workerData } from 'node:worker_threads';
import type { Context } from '../core/analyses/context';
import { savedModelOf } from '../core/analyses/save/compute';
import { score } from '../core/analyses/score/compute';
import { presentScore } from '../core/analyses/score/present';
import { answer, modelAt } from '../core/engine/answer';
import { Engine } from '../core/engine/engine';
import { exportCode } from '../core/export/export-code';
import type { Caller } from '../core/parallel/job';
import type { ModelSource, Request, Subject, ToEngine } from '../core/protocol/engine';
import type { Ending, Reply } from '../core/protocol/queries';
import { documentOf } from '../core/render/document';
import { problem } from '../core/report/notice';
import { previewEncodings } from '../core/sources/csv/preview';
import type { SavedModel } from '../core/spec/saved-model';
import type { EngineSettings } from './engine-client';
import { expectedProblem } from './failures';
import { nodeFiles } from './files';
import { useLanguage } from './language';
import { placedAt, readModel, writeModel, writeReport } from './outputs';
import { ThreadPool } from './thread-pool';
import { writeWhole } from './write-whole';

const { language, textLedger } = workerData as EngineSettings;
useLanguage(language);
const workers = new ThreadPool(language);
if (textLedger) workers.textLedger = textLedger;
const engine = new Engine(workers);
const running = new Map<number, AbortController>();
const reply = (message: Reply): void => parentPort?.postMessage(message);

async function perform(request: Request, subject: Subject | undefined, caller: Caller): Promise<unknown> {
  const { analysis, owner } = subject ?? {};
  const context = (): Context => {
    if (!analysis) throw new Error(`${request.kind} needs an analysis`);
    workers.expect(analysis.data);
    return engine.context(analysis.data, analysis, caller, owner);
  };
  const modelOf = async (source: ModelSource): Promise<SavedModel> =>
    typeof source === 'string' ? readModel(source) : savedModelOf(context(), modelAt(context(), source));
  const inputsOf = (source: ModelSource, { data }: SavedModel): string[] =>
    typeof source === 'string' ? [source, data] : [data];

  if (request.kind === 'preview-encodings')
    return previewEncodings(nodeFiles, (await nodeFiles.unpacked(request.file)).content, request.encodings);
  if (request.kind === 'export-report') {
    return writeReport(
      request.target,
      [analysis?.data ?? ''],
      documentOf(request.title, language, request.reports, request.pictures),
    );
  }
  if (!('source' in request)) return answer(context(), request);

  const model = await modelOf(request.source);
  const inputs = inputsOf(request.source, model);
  switch (request.kind) {
    case 'check-model':
      return void (request.code && exportCode(model, request.code));
    case 'save-model':
      return writeModel(request.target, inputs, model);
    case 'export-code':
      return writeWhole(request.target, inputs, (write) =>
        write(exportCode(placedAt(request.target, model), request.code)),
      );
    case 'score': {
      const { file, choices, target } = request;
      workers.expect(file);
      return presentScore(
        await writeWhole(target, [...inputs, file], (write) =>
          score(workers.job(caller), { model, path: file, choices }, write),
        ),
      );
    }
  }
}

async function settle(id: number, request: Request, subject: Subject | undefined): Promise<Ending<unknown>> {
  const controller = new AbortController();
  running.set(id, controller);
  try {
    return {
      status: 'done',
      value: await perform(request, subject, {
        signal: controller.signal,
        report: (progress) => reply({ type: 'progress', id, progress }),
      }),
    };
  } catch (error) {
    if (controller.signal.aborted) return { status: 'cancelled' };
    const expected = expectedProblem(error);
    if (!expected) console.error(error);
    return {
      status: 'failed',
      problem: expected ?? problem('bug', t('Logit Lab met an internal error: {0}', String(error))),
    };
  } finally {
    running.delete(id);
  }
}

parentPort?.on('message', (message: ToEngine) => {
  if (message.type === 'release') return engine.release(message.owner);
  const { id } = message;
  if (message.type === 'cancel') running.get(id)?.abort();
  else void settle(id, message.request, message.subject).then((ending) => reply({ type: 'end', id, ending }));
});
