// The engine in this thread, on temporary files.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect } from 'vitest';
import { tableOf } from '../../src/core/analyses/context';
import { fit } from '../../src/core/analyses/fit/compute';
import { Engine } from '../../src/core/engine/engine';
import { codedOn, observationsOf } from '../../src/core/model/setup';
import { problemOf } from '../../src/core/report/notice';
import { checkCompatible } from '../../src/core/settings/compatibility';
import { specOf, wantedSettings } from '../../src/core/settings/nesting';
import { newAnalysis } from '../../src/core/spec/analysis';
import { cellText } from '../../src/core/table/table';
import { ThreadPool } from '../../src/node/thread-pool';
import { toCsv } from './tables.mjs';

export const folder = mkdtempSync(path.join(tmpdir(), 'logit-lab-test-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export const workers = new ThreadPool('en', 0);
export const caller = { signal: new AbortController().signal, report: () => undefined };
export const job = workers.job(caller);
let files = 0;

/** Writes text, bytes or an array of row objects to a new file. */
export function fileOf(content, name = `data-${++files}.csv`) {
  writeFileSync(path.join(folder, name), Array.isArray(content) ? toCsv(content) : content);
  return path.join(folder, name);
}

/** An analysis whose models are given as flat settings. */
export const analysisOf = ({ models = [{}], ...rest }) =>
  newAnalysis({ data: 'a.csv', ...rest, models: models.map(specOf) });

export function contextOf(content, settings = {}) {
  const data = fileOf(content);
  return new Engine(workers).context(data, analysisOf({ data, ...settings }), caller);
}

export const read = (content, settings) => tableOf(contextOf(content, settings));

/** As the command line does, it refuses settings that contradict each other. */
export async function fitTo(content, formula, model = {}, settings = {}) {
  const context = contextOf(content, { ...settings, models: [{ formula, ...model }] });
  const [spec] = context.analysis.models;
  checkCompatible(wantedSettings(spec));
  return fit(context, spec);
}

export const cellsOf = (column) => Array.from(column.values ?? column.codes, (_, row) => cellText(column, row));
export const codesOf = ({ notices }) => notices.map(({ code }) => code);
export const messageOf = ({ notices }, code) => notices.find((notice) => notice.code === code)?.message;
export const byTerm = (rows, key = 'estimate') =>
  Object.fromEntries(rows.map((row) => [row.outcome ? `${row.outcome}: ${row.term}` : row.term, row[key]]));

/** The problem that some work is refused with. */
export async function refusalOf(work) {
  try {
    await (typeof work === 'function' ? work() : work);
  } catch (error) {
    return problemOf(error);
  }
  return expect.unreachable('It was not refused.');
}

/** Compares numbers, or structures of them, to a tolerance that is relative above 1e-3 and absolute below. */
export function expectClose(got, wanted, tolerance = 1e-8, at = '') {
  if (typeof wanted === 'number' && Number.isFinite(wanted)) {
    expect(Math.abs(got - wanted), `${at}: ${got} against ${wanted}`).toBeLessThanOrEqual(
      tolerance * Math.max(1e-3, Math.abs(wanted)),
    );
  } else if (wanted && typeof wanted === 'object') {
    if (Array.isArray(wanted)) expect(got, at).toHaveLength(wanted.length);
    for (const key of Object.keys(wanted)) expectClose(got?.[key], wanted[key], tolerance, `${at}.${key}`);
  } else expect(got, at).toEqual(wanted);
}

export const setUp = (prepared, spec) => codedOn(observationsOf(prepared, spec));
