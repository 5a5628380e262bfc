// Each new source and each kind of resampling, when its worker is killed, its file changes, or it is cancelled.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { gridOf, parquetOf, workbookOf } from '../../scripts/formats.mjs';
import { readFile } from '../../src/core/sources/read-file';
import { EngineClient } from '../../src/node/engine-client';
import { analysisOf, caller, fileOf, job, refusalOf } from '../support/lab';
import { study, toCsv } from '../support/tables.mjs';

let worker;
const client = new EngineClient(
  () => (worker = new Worker(path.resolve('dist/engine.js'), { workerData: { language: 'en' } })),
);
afterAll(() => client.dispose());
const ask = (analysis, own = caller) =>
  client.request({ kind: 'fit', model: 0, view: 'summary' }, { analysis, owner: 'one' }, own);
const headline = ({ value }) => value.report.sections[0].blocks[0].message;

const rows = study(60_000).map((row, at) => ({
  ...row,
  dose: at % 9 ? row.dose : null,
  town: at % 11 ? row.town : null,
}));
const WRITERS = {
  xlsx: (own) => workbookOf({ Data: gridOf(own) }),
  parquet: (own) => parquetOf(own),
  'csv.gz': (own) => gzipSync(toCsv(own)),
  csv: (own) => toCsv(own),
};

describe.each([
  ['a workbook', 'xlsx', 60_000, {}],
  ['Parquet', 'parquet', 60_000, { folds: 10 }],
  ['gzip', 'csv.gz', 60_000, { folds: 10 }],
  ['the bootstrap', 'csv', 3000, { bootstrap: 200, select: 'backward' }],
  ['imputation', 'csv', 3000, { impute: 30 }],
  ['imputation within folds', 'csv', 3000, { impute: 5, folds: 5 }],
])('%s', (_, extension, count, model) => {
  const bytes = WRITERS[extension](rows.slice(0, count));
  let files = 0;
  const fresh = () =>
    analysisOf({
      data: fileOf(bytes, `${count}-${Object.keys(model)}-${++files}.${extension}`),
      models: [{ formula: 'ill ~ age + dose + town', ...model }],
    });
  const onProgress = (act, signal = caller.signal) => ({ signal, report: act });

  test('gives the same result after a kill and after a cancellation', async () => {
    const undisturbed = headline(await ask(fresh()));
    const killed = fresh();
    expect(
      await ask(
        killed,
        onProgress(() => worker.terminate()),
      ),
    ).toMatchObject({ status: 'failed', problem: { code: 'worker-stopped' } });
    const controller = new AbortController();
    expect(
      await ask(
        killed,
        onProgress(() => controller.abort(), controller.signal),
      ),
    ).toEqual({ status: 'cancelled' });
    expect(headline(await ask(killed))).toBe(undisturbed);
  }, 120_000);

  test('follows a file that changes under it', async () => {
    const analysis = fresh();
    const fewer = WRITERS[extension](rows.slice(0, 500));
    let isChanged = false;
    const during = await ask(
      analysis,
      onProgress(() => (isChanged ||= (writeFileSync(analysis.data, fewer), true))),
    );
    // Either all of the old file had been read by then, or the reading says what happened.
    expect([isChanged, during.problem?.code ?? during.status]).toEqual([
      true,
      expect.stringMatching(/^(done|file-changed)$/),
    ]);
    expect(headline(await ask(analysis))).toBe(
      headline(await ask({ ...analysis, data: fileOf(fewer, `fewer-${++files}.${extension}`) })),
    );
  }, 120_000);
});

test.each(['xlsx', 'parquet', 'csv.gz'])('a %s file that is replaced in mid-read is said to be', async (extension) => {
  const file = fileOf(WRITERS[extension](rows.slice(0, 2000)), `replaced.${extension}`);
  const map = (...args) => {
    writeFileSync(file, WRITERS[extension](rows.slice(0, 50)));
    return job.map(...args);
  };
  const { code } = await refusalOf(
    readFile({ ...job, map }, { path: file, reading: analysisOf({}).reading, columns: [] }),
  );
  expect(code).toBe('file-changed');
});
