// The entry of a helper thread, which runs parts of tasks for an engine.
import { parentPort, workerData } from 'node:worker_threads';
import { TASKS } from '../core/engine/tasks';
import { attempt } from '../core/report/notice';
import { nodeFiles } from './files';
import { type Assignment, type HelperReply, takePart } from './helper-messages';
import { type Language, useLanguage } from './language';
import { promptCollection } from './prompt-collection';

useLanguage(workerData as Language);
const reply = (message: HelperReply): void => parentPort?.postMessage(message);

parentPort?.on('message', (assignment: Assignment) => {
  const { id, input, allocated } = assignment;
  promptCollection(allocated);
  const task = TASKS.get(assignment.task);
  if (!task) throw new Error(`Unknown task ${assignment.task}`);
  for (let part = takePart(assignment); part !== undefined; part = takePart(assignment)) {
    const own = part;
    const { value, problem } = attempt(() => task.run(input as never, own, nodeFiles));
    reply(problem ? { id, part, problem } : { id, part, output: value });
  }
});
