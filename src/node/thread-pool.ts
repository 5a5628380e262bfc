import { availableParallelism } from 'node:os';
import path from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { Worker, type WorkerOptions } from 'node:worker_threads';
import {
  sharedFloats,
  sharedInts,
  sharedSoFar,
  type Caller,
  type Job,
  type Progress,
  type Task,
  type TextLedger,
  type WorkerPool,
} from '../core/parallel/job';
import { Refusal } from '../core/report/notice';
import { workerStopped } from './failures';
import { nodeFiles } from './files';
import { takePart, type Assignment, type HelperReply } from './helper-messages';
import type { Language } from './language';
import { promptCollection } from './prompt-collection';

const MOST_THREADS = 8;
/** Below this much data or this much work in one task, starting a thread costs more than it saves. */
const WORTH_HELP = { bytes: 2e6, milliseconds: 20 };
const YIELD_EVERY_MS = 15;
const REPORT_EVERY_MS = 100;

interface Pending {
  take(part: number, output: unknown): void;
  fail(error: unknown): void;
}

/** The calling thread and its helpers. All of them take parts of a task from one shared counter. */
export class ThreadPool implements WorkerPool {
  private readonly helpers = new Set<Worker>();
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private lastYield = 0;
  /** An engine that shares its process with others is given theirs. */
  textLedger: TextLedger = { bytes: sharedFloats(1), own: 0 };

  constructor(
    private readonly language: Language,
    private readonly helperCount = Math.min(MOST_THREADS, availableParallelism()) - 1,
    private readonly startWorker = (script: string, options: WorkerOptions): Worker =>
      new Worker(path.join(__dirname, script), options),
  ) {}

  /** Starts the helpers early if the file is large, so that they are up by the time that there is work. */
  expect(file: string): void {
    if (nodeFiles.stat(file).size > WORTH_HELP.bytes) this.startHelpers();
  }

  private startHelpers(): void {
    while (this.helpers.size < this.helperCount) {
      const helper = this.startWorker('helper.js', {
        workerData: this.language,
        resourceLimits: { maxYoungGenerationSizeMb: 12 },
      });
      this.helpers.add(helper);
      helper.on('message', (reply: HelperReply) => {
        if ('problem' in reply) this.pending.get(reply.id)?.fail(new Refusal(reply.problem));
        else this.pending.get(reply.id)?.take(reply.part, reply.output);
      });
      const lose = (error: unknown): void => {
        if (this.helpers.delete(helper)) for (const task of this.pending.values()) task.fail(error);
      };
      helper.on('error', (error: NodeJS.ErrnoException) =>
        lose(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new Refusal(workerStopped()) : error),
      );
      helper.on('exit', () => lose(new Refusal(workerStopped())));
    }
  }

  job(caller: Caller): Job {
    let progress: Progress | undefined;
    let curve: (() => [number, number][]) | undefined;
    let lastReport = performance.now();
    const pause = async (now?: Progress): Promise<void> => {
      progress = now ?? progress;
      if (performance.now() - this.lastYield > YIELD_EVERY_MS) {
        await setImmediate();
        this.lastYield = performance.now();
      }
      caller.signal.throwIfAborted();
      if (!progress || performance.now() - lastReport < REPORT_EVERY_MS) return;
      caller.report({ ...progress, logLiks: curve?.() });
      lastReport = performance.now();
    };
    return {
      files: nodeFiles,
      textLedger: this.textLedger,
      pause,
      async wait(work, stage) {
        const settled = work.then(
          () => true,
          () => true,
        );
        while (!(await Promise.race([settled, setTimeout(REPORT_EVERY_MS, false)]))) await pause({ stage });
        return work;
      },
      show: (offered) => (curve = offered),
      map: (task, input, parts, stage) =>
        this.map(task, input, parts, (fraction) => pause(stage === undefined ? undefined : { stage, fraction })),
    };
  }

  private async map<Input, Output>(
    task: Task<Input, Output>,
    input: Input,
    parts: number,
    pause: (fraction: number) => Promise<void>,
  ): Promise<Output[]> {
    promptCollection(sharedSoFar());
    if (parts <= 1) {
      await pause(0);
      return parts === 0 ? [] : [await task.run(input, 0, nodeFiles)];
    }
    const assignment: Assignment = {
      id: ++this.lastId,
      task: task.name,
      input,
      parts,
      counter: sharedInts(1),
      allocated: sharedSoFar(),
    };
    const outputs = new Array<Output>(parts);
    let left = parts;
    let pending!: Pending;
    const finished = new Promise<void>((resolve, fail) => {
      const take = (part: number, output: unknown): void => {
        outputs[part] = output as Output;
        if (--left === 0) resolve();
      };
      this.pending.set(assignment.id, (pending = { take, fail }));
    });
    const stop = (): number => Atomics.store(assignment.counter, 0, parts);
    finished.catch(stop);

    const told = new Set<Worker>();
    const began = performance.now();
    try {
      for (let part = takePart(assignment); part !== undefined; part = takePart(assignment)) {
        if (performance.now() - began > WORTH_HELP.milliseconds) this.startHelpers();
        for (const helper of this.helpers) {
          if (!told.has(helper)) helper.postMessage(assignment);
          told.add(helper);
        }
        pending.take(part, await task.run(input, part, nodeFiles));
        await pause(part / parts);
      }
      await finished;
      return outputs;
    } finally {
      stop();
      this.pending.delete(assignment.id);
    }
  }
}
