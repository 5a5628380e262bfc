// Edits, corrections to the file and other analyses never cost the user a choice or a result.
import { settingsOf } from '../../src/core/settings/nesting';
import { presentFrame } from '../../src/core/analyses/training/present';
import { answer } from '../../src/core/engine/answer';
import { LIMITS } from '../../src/core/limits';
import { ThreadPool } from '../../src/node/thread-pool';
import { expect, test, vi } from 'vitest';
import { tableOf } from '../../src/core/analyses/context';
import { overview } from '../../src/core/analyses/data/overview';
import { describe } from '../../src/core/analyses/describe/compute';
import { markFor, roundClock } from '../../src/core/analyses/fit/present-progress';
import { applyEdit } from '../../src/core/editing/apply-edit';
import { parseCutPoints } from '../../src/core/editing/cut-points';
import { Engine } from '../../src/core/engine/engine';
import { Memo } from '../../src/core/engine/memo';
import { equalCuts } from '../../src/core/prepare/equal-groups';
import { newAnalysis } from '../../src/core/spec/analysis';
import { formatValue } from '../../src/core/text/format';
import { analysisOf, caller, contextOf, workers, fileOf, fitTo } from '../support/lab';
import { study } from '../support/tables.mjs';

const edited = (settings, ...edits) =>
  edits.reduce((analysis, edit) => applyEdit(analysis, edit, 0, []), analysisOf(settings));
const modelAfter = (model, ...edits) =>
  settingsOf(
    edited({ models: [model] }, ...edits.map((edit) => (edit.kind ? edit : { kind: 'model', change: edit }))).models[0],
  );

test.each([
  ['1,000, 2,000', [1000, 2000]],
  ['20,30,40', [20, 30, 40]],
  ['1.5 2.5, -3', [1.5, 2.5, -3]],
  ['1,5; 2,5', [1.5, 2.5]],
  ['２０，３０', [20, 30]],
  ['10,000', [10000]],
])('the cut points %s are %j', (typed, cuts) => expect(parseCutPoints(typed)).toEqual(cuts));

test.each(['1,5', '100,200', '10,20, 30'])('the cut points %s are in doubt', (typed) =>
  expect(() => parseCutPoints(typed)).toThrow('one number or several'),
);

test('tied values leave no group empty, and the sizes are told', async () => {
  const values = Array.from({ length: 100 }, (_, at) => Math.max(0, at - 78));
  expect(equalCuts(Float64Array.from(values), 4)).toEqual([1, expect.closeTo(7.67, 1), expect.closeTo(14.5, 1)]);
  const rows = values.map((x) => ({ x, y: 1 }));
  const { notices } = await describe(contextOf(rows, { steps: [{ kind: 'bin-quantiles', column: 'x', groups: 4 }] }));
  expect(notices.find(({ code }) => code === 'unequal-groups').message).toContain('79; 7; 7; 7');
});

test.each([
  [{ se: 'hc1', with: ['tables', 'margins'] }, { lambda: 'cv' }, { lambda: null }],
  [{ family: 'ordinal', levels: ['c', 'a', 'b'] }, { family: 'multinomial' }, { family: 'ordinal' }],
  [{ lambda: 0.1, threshold: 0.3, offset: 'o' }, { family: 'multinomial' }, { family: 'binary' }],
  [{ se: 'cluster', cluster: 'site' }, { method: 'firth' }, { method: 'newton' }],
])('%j comes back after %j', (options, away, back) => {
  const model = { formula: 'y ~ x', ...options };
  expect(modelAfter(model, away)).not.toMatchObject(options);
  expect(modelAfter(model, away, back)).toEqual(modelAfter(model));
});

test('what is set aside follows a rename, and outlasts other choices', () => {
  const model = { formula: 'y ~ x', se: 'cluster', cluster: 'site', with: ['tables'] };
  const edits = [
    { lambda: 'cv' },
    { with: ['performance', 'tables'] },
    { kind: 'rename', from: 'site', to: 'clinic' },
    { lambda: null },
  ];
  expect(modelAfter(model, ...edits)).toMatchObject({ cluster: 'clinic', with: ['performance', 'tables'] });
});

test('a threshold goes with its outcome, and the predictors stay', () => {
  const outcome = { kind: 'outcome', column: 'z', change: {} };
  expect(modelAfter({ formula: 'y ~ a', threshold: 0.2 }, outcome).threshold).toBe(0.5);
  expect(modelAfter({ formula: 'y ~ a', threshold: 0.2 }, { formula: 'y ~ b' }).threshold).toBe(0.2);
  expect(modelAfter({ formula: 'y ~ a + log(b' }, outcome).formula).toBe('z ~ a + log(b');
  expect(modelAfter({ formula: 'y ~ .' }, { kind: 'remove-predictor', column: 'a' }, outcome).formula).toBe(
    'z ~ . - a',
  );
});

test('a level that has been corrected in the file stops nothing, and its warning can be cleared', async () => {
  const steps = [{ kind: 'merge', column: 'town', levels: ['Wset', 'West', 'North'], into: 'Rest' }];
  const { coefficients, notices } = await fitTo(study(), 'ill ~ town', {}, { steps });
  expect(coefficients.map(({ term }) => term)).toEqual(['(Intercept)', 'town[Rest]']);
  const [{ edit }] = notices.find(({ code }) => code === 'level-gone').remedies;
  expect(edited({ steps }, edit).steps[0].levels).toEqual(['West', 'North']);
});

test('a header that has been corrected keeps its settings, and can be renamed again', async () => {
  const columns = [
    { source: 'agee', name: 'age', missing: ['20'] },
    { source: 'gone', type: 'category' },
  ];
  const { sources, notices } = await overview(contextOf(study(), { columns }));
  expect(sources.find(({ name }) => name === 'age').missingCodes).toMatchObject([{ code: '20' }]);
  const gone = notices.filter(({ code }) => code === 'column-gone');
  expect(gone).toHaveLength(1);
  const after = edited({ columns }, gone[0].remedies[0].edit, {
    kind: 'rename',
    from: 'age',
    to: 'years',
    source: 'age',
  });
  expect(after.columns).toMatchObject([{ source: 'age', name: 'years', missing: ['20'] }]);
});

test('a reference level that no row has can be reset', async () => {
  const references = [{ column: 'town', level: 'West' }];
  const { notices } = await fitTo(
    study(),
    'ill ~ town',
    { references },
    { steps: [{ kind: 'filter', condition: 'town != "West"' }] },
  );
  expect(notices.find(({ code }) => code === 'empty-reference').remedies[0].edit.change).toEqual({ references: [] });
});

test('Describe counts the rows in no group, and keeps the units of large numbers', async () => {
  const { notices } = await describe(contextOf('x,g\n1,a\n2,\n3,b\n4,\n', { describe: { by: 'g' } }));
  expect(notices.find(({ code }) => code === 'no-group').message).toContain(': 2.');
  expect([89960065.76, 1 / 3].map((value) => formatValue(value))).toEqual(['89960065.76', '0.3333333']);
});

test('two analyses of one file keep their results, and share its cells if they read it alike', async () => {
  const data = fileOf(study());
  const engine = new Engine(workers);
  const settings = [{}, { columns: [{ source: 'age', name: 'years' }] }, { reading: { missing: ['20'] } }];
  const read = async () => {
    const tables = [];
    for (const [at, own] of settings.entries())
      tables.push(await tableOf(engine.context(data, newAnalysis({ data, ...own }), caller, `${at}`)));
    return tables;
  };
  const first = await read();
  const again = await read();
  first.forEach((table, at) => expect(again[at]).toBe(table));
  expect(first[1].file).toBe(first[0].file);
});

test('a cancel does not wait for work that another request still needs', async () => {
  const memo = new Memo();
  const controller = new AbortController();
  const endless = vi.fn(() => new Promise(() => undefined));
  void memo.get('fit', '', 1, caller, endless);
  const mine = memo.get('fit', '', 1, { ...caller, signal: controller.signal }, endless);
  controller.abort();
  await expect(mine).rejects.toThrow('aborted');
  expect(endless.mock.calls.map(([{ signal }]) => signal.aborted)).toEqual([false]);
});

test('a short run gets room beside a long one, and an oscillation is drawn as points', () => {
  const run = (rounds) => ({ points: [{ round: 0 }, { round: rounds }] });
  expect([roundClock([run(4), run(300)]).axis.scale, roundClock([run(4), run(20)]).axis.scale]).toEqual([
    'log',
    'whole',
  ]);
  const rounds = Array.from({ length: 300 }, (_, at) => at);
  expect([markFor(rounds.map((at) => at % 2)), markFor(rounds)]).toEqual(['points', 'line']);
});

test('the texts of all open files count towards one limit, and a refused file holds none of it', async () => {
  const own = new ThreadPool('en', 0);
  own.textLedger = { bytes: Float64Array.of(LIMITS.textBytes - 5000, 0), own: 1 };
  const data = fileOf(study().map((row, at) => ({ ...row, id: `Person number ${at}` })));
  const open = () => tableOf(new Engine(own).context(data, newAnalysis({ data }), caller));
  await expect(open()).rejects.toThrow('Close another analysis');
  expect(own.textLedger.bytes[1]).toBe(0);
  own.textLedger.bytes[0] = 0;
  await open();
  expect(own.textLedger.bytes[1]).toBeGreaterThan(5000);
});

test('the chart of weights says when it leaves some out', async () => {
  const context = contextOf(study(), { models: [{ formula: 'ill ~ town * grade + age' }] });
  const result = await answer(context, { kind: 'training', model: 0, overlays: [] });
  const blocks = presentFrame(result, { moment: 99, clock: 'round' }).sections.flatMap((own) => own.blocks);
  expect(JSON.stringify(blocks.find(({ id }) => id === 'weights'))).toContain('Only the first 10 weights');
});
