// The entry of a helper thread, which runs parts of tasks for an engine.
import { parentPort, workerData } from 'node:worker_threads';
import { TASKS } from '../core/engine/tasks';
import { attemptAsync } from '../core/report/notice';
import { nodeFiles } from './files';
import { takePart, type Assignment, type HelperReply } from './helper-messages';
import { useLanguage, type Language } from './language';
import { promptCollection } from './prompt-collection';

useLanguage(workerData as Language);
const reply = (message: HelperReply): void => parentPort?.postMessage(message);

async function takeParts(assignment: Assignment): Promise<void> {
  const { id, input, allocated } = assignment;
  promptCollection(allocated);
  const task = TASKS.get(assignment.task);
  if (!task) throw new Error(`Unknown task ${assignment.task}`);
  for (let part = takePart(assignment); part !== undefined; part = takePart(assignment)) {
    const own = part;
    const { value, problem } = await attemptAsync(() => Promise.resolve(task.run(input as never, own, nodeFiles)));
    reply(problem ? { id, part, problem } : { id, part, output: value });
  }
}

parentPort?.on('message', (assignment: Assignment) => void takeParts(assignment));
