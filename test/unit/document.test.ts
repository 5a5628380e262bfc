// The document's history and its hold on the data, with stand-ins for VS Code and the disk.
import { beforeEach, expect, test, vi } from 'vitest';
import { AnalysisDocument } from '../../src/host/document';
import { analysisOf } from '../support/lab';

const disk = vi.hoisted(() => ({ watchers: new Map(), content: undefined }));
vi.mock('vscode', () => ({
  EventEmitter: class {
    listeners = [];
    event = (listener) => this.listeners.push(listener);
    fire = (value) => this.listeners.forEach((listener) => listener(value));
    dispose = () => undefined;
  },
}));
vi.mock('../../src/host/progress', () => ({}));
vi.mock('../../src/host/watch-file', () => ({
  watchFile: (file, onChange) => (disk.watchers.set(file, onChange), { dispose: () => disk.watchers.delete(file) }),
}));
vi.mock('../../src/host/analysis-file', () => ({
  readAnalysis: async () => ({ value: disk.content }),
  writeAnalysis: async (_, analysis) => void (disk.content = analysis),
}));

const uri = { scheme: 'file', fsPath: '/a.logit.json', toString: () => 'file:///a.logit.json' };
const withFormula = (formula) => analysisOf({ data: '/a.csv', models: [{ formula }, { name: 'Second' }] });
const setFormula = (formula) => document.edit({ kind: 'model', change: { formula } });
let document, edits, leases;

beforeEach(() => {
  disk.content = withFormula('y ~ a');
  edits = [];
  leases = new Set();
  const request = (_, __, { signal }) =>
    new Promise((resolve) => signal.addEventListener('abort', () => resolve('stopped')));
  const engines = {
    lease: (file) => (
      leases.add(file),
      { client: { request, release: () => undefined }, dispose: () => leases.delete(file) }
    ),
  };
  const saved = { value: disk.content };
  document = new AnalysisDocument(uri, saved, saved, { page: 'model', model: 0 }, engines);
  document.onDidEdit((edit) => edits.push(edit));
});

test('an edit that changes nothing is no step to undo, and undoing to the saved state leaves nothing to save', () => {
  setFormula('y ~ a');
  setFormula('y ~ b');
  expect([edits.length, document.isUntouched]).toEqual([1, false]);
  edits[0].undo();
  expect([document.model.formula, document.isUntouched]).toEqual(['y ~ a', true]);
});

test('a change on disk is taken only while nothing is unsaved', async () => {
  disk.content = withFormula('y ~ outside');
  disk.watchers.get(uri.fsPath)();
  await expect.poll(() => document.model.formula).toBe('y ~ outside');
  setFormula('y ~ mine');
  disk.content = withFormula('y ~ again');
  disk.watchers.get(uri.fsPath)();
  expect(await document.newsOnDisk()).toEqual({ value: disk.content });
  expect(document.model.formula).toBe('y ~ mine');
  await document.saveAs(uri);
  expect([await document.newsOnDisk(), document.isUntouched]).toEqual([undefined, true]);
});

test('Undo turns to the model that it changes, and does not take back a move of the data', () => {
  setFormula('y ~ b');
  document.show({ model: 1 });
  document.moveData(() => '/b.csv');
  edits[0].undo();
  expect([document.modelIndex, document.analysis.data, [...leases]]).toEqual([0, '/b.csv', ['/b.csv']]);
});

test('new data raises the revision, and closing stops the work and lets go of the data', async () => {
  disk.watchers.get('/a.csv')();
  expect(document.state.revision).toBe(1);
  const asked = document.overview();
  document.dispose();
  expect([await asked, leases.size, disk.watchers.size]).toEqual(['stopped', 0, 0]);
});
