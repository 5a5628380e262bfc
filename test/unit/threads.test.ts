import { appendFileSync, rmSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { afterAll, expect, test } from 'vitest';
import { fit } from '../../src/core/analyses/fit/compute';
import { Engine } from '../../src/core/engine/engine';
import { sharedFloats } from '../../src/core/parallel/job';
import { specOf } from '../../src/core/settings/nesting';
import { readFile } from '../../src/core/sources/read-file';
import { newAnalysis } from '../../src/core/spec/analysis';
import { summariseAll } from '../../src/core/stats/summary';
import { allRows } from '../../src/core/table/table';
import { EngineClient } from '../../src/node/engine-client';
import { ThreadPool } from '../../src/node/thread-pool';
import { caller, fileOf, job, refusalOf } from '../support/lab';
import { study, toCsv } from '../support/tables.mjs';

const text = toCsv(study(120_000));
const data = fileOf(text);
const analysisOf = (model) =>
  newAnalysis({ data, models: [specOf({ formula: 'ill ~ age * town + dose + clinic', ...model })] });
const ENDLESS = analysisOf({ method: 'gradient', tutorial: true, iterations: 1_000_000 });
const FIT = { kind: 'fit', model: 0, view: 'summary' };

let worker;
const ask = (request, analysis, own) => client.request(request, { analysis, owner: 'one' }, own);
const client = new EngineClient(
  () => (worker = new Worker(path.resolve('dist/engine.js'), { workerData: { language: 'en' } })),
);
afterAll(() => client.dispose());

/** Calls `act` once the request is training. */
const whileTraining = (act, signal = caller.signal) => ({
  signal,
  report: ({ logLiks }) => logLiks?.length > 20 && act(),
});

function poolOf(helpers, started = []) {
  const workers = new ThreadPool(
    'en',
    helpers,
    (name, options) => started[started.push(new Worker(path.resolve('dist', name), options)) - 1],
  );
  workers.expect(data);
  return workers;
}

const fitWith = (workers, analysis, own = caller) =>
  fit(new Engine(workers).context(data, analysis, own), analysis.models[0]);

test('the answer is the same to the last bit with any number of threads', async () => {
  const results = [];
  for (const helpers of [0, 1, 3]) {
    const started = [];
    const { coefficients, logLik, auc } = await fitWith(poolOf(helpers, started), analysisOf({ se: 'hc1' }));
    results.push({ coefficients, logLik, auc });
    await Promise.all(started.map((helper) => helper.terminate()));
  }
  expect(results.slice(1)).toEqual([results[0], results[0]]);
});

test('a helper that dies fails its task, and the next fit is right', async () => {
  const started = [];
  const workers = poolOf(1, started);
  const problem = await refusalOf(
    fitWith(
      workers,
      ENDLESS,
      // One that dies between tasks is not missed, so another is started and stopped until it matters.
      whileTraining(() => (workers.expect(data), started.at(-1).terminate())),
    ),
  );
  expect(problem.code).toBe('worker-stopped');
  expect((await fitWith(workers, analysisOf({}))).logLik).toBe((await fitWith(poolOf(0), analysisOf({}))).logLik);
  await Promise.all(started.map((helper) => helper.terminate()));
});

test('an engine killed mid-fit fails its requests, and is replaced', async () => {
  expect(
    await ask(
      FIT,
      ENDLESS,
      whileTraining(() => worker.terminate()),
    ),
  ).toMatchObject({ status: 'failed', problem: { code: 'worker-stopped' } });
  expect((await ask(FIT, analysisOf({}), caller)).status).toBe('done');
});

test('a long fit lets other requests through, and can be cancelled', async () => {
  const controller = new AbortController();
  const long = ask(FIT, ENDLESS, { ...caller, signal: controller.signal });
  expect((await ask({ kind: 'rows', start: 119_999, count: 5, span: [0, 1] }, ENDLESS, caller)).value.lines).toEqual([
    120_001,
  ]);
  controller.abort();
  expect(await long).toEqual({ status: 'cancelled' });
});

test('work that two requests share survives the cancelling of one', async () => {
  const controller = new AbortController();
  const analysis = { ...analysisOf({}), data: fileOf(text) };
  const both = [ask(FIT, analysis, { ...caller, signal: controller.signal }), ask(FIT, analysis, caller)];
  controller.abort();
  expect((await Promise.all(both)).map(({ status }) => status)).toEqual(['cancelled', 'done']);
});

test('a helper lets go of shared memory that is no longer in use', async () => {
  const started = [];
  const own = poolOf(1, started).job(caller);
  const before = process.memoryUsage.rss();
  for (let round = 0; round < 40; round++) {
    const request = { values: sharedFloats(5e6).fill(round), rows: allRows(1e5) };
    expect((await summariseAll(own, [request, request]))[1].mean).toBe(round);
    await setTimeout(10);
  }
  // Kept, the 40 columns would take 1,600 MB.
  expect(process.memoryUsage.rss() - before).toBeLessThan(800e6);
  await started[0].terminate();
});

test.each([
  ['changed', (file) => appendFileSync(file, text.split('\n')[1]), 'file-changed'],
  ['truncated', (file) => truncateSync(file, 3e6), 'file-changed'],
  ['deleted', (file) => rmSync(file), 'unreadable-file'],
])('a file %s while it is being read is said to be', async (_, meddle, code) => {
  const file = fileOf(text);
  let isDone = false;
  const map = (task, input, parts, stage) => {
    if (stage && !isDone) meddle(file);
    isDone ||= !!stage;
    return job.map(task, input, parts, stage);
  };
  expect((await refusalOf(readFile({ ...job, map }, { path: file, reading: ENDLESS.reading, columns: [] }))).code).toBe(
    code,
  );
});

test('a bootstrap does not depend on the number of threads, reports progress and can be cancelled', async () => {
  const small = fileOf(
    study(400).map((row, at) => ({ ...row, item: ['1.1', '1.10', '1.2'][at % 3], dose: at % 9 ? row.dose : '' })),
  );
  const model = { formula: 'ill ~ woe(age) + dose + C(item) + town', select: 'both', bootstrap: 150 };
  const run = (helpers, own = caller, change = {}) => {
    const analysis = newAnalysis({
      data: small,
      steps: [{ kind: 'fill-median', column: 'dose' }],
      models: [specOf({ ...model, ...change })],
    });
    const started = [];
    return fit(new Engine(poolOf(helpers, started)).context(small, analysis, own), analysis.models[0]).finally(() =>
      started.forEach((helper) => helper.terminate()),
    );
  };
  expect((await run(3)).validation).toEqual((await run(0)).validation);
  const controller = new AbortController();
  const report = ({ stage, fraction }) => stage === 'Validating' && fraction > 0 && controller.abort();
  await expect(run(1, { signal: controller.signal, report }, { bootstrap: 10_000 })).rejects.toThrow('aborted');
});
