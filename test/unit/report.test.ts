import JSZip from 'jszip';
import { expect, test } from 'vitest';
import { catalogue, compose } from '../../src/core/analyses/report/compose';
import { presentRun, run } from '../../src/core/analyses/run/compute';
import { applyEdit } from '../../src/core/editing/apply-edit';
import { Engine } from '../../src/core/engine/engine';
import { clipboardForms } from '../../src/core/render/clipboard';
import { chartsOf, documentOf } from '../../src/core/render/document';
import { renderMarkdown } from '../../src/core/render/markdown';
import { layOut } from '../../src/core/render/table-layout';
import { renderWord } from '../../src/core/render/word';
import { reportOf, tableBlock } from '../../src/core/report/report';
import { analysisOf, caller, fileOf, workers } from '../support/lab';
import { separatedStudy, study } from '../support/tables.mjs';

const data = fileOf(study());
const engine = new Engine(workers);
const MODELS = [
  { name: 'Crude', formula: 'ill ~ smoker' },
  { name: 'Full', formula: 'ill ~ smoker + rcs(age, 3) + copies + town', exposure: 'smoker', subgroups: ['town'] },
];
const start = (preset, more = {}) => analysisOf({ data, models: MODELS, report: { preset }, ...more });
const made = (analysis) => compose(engine.context(analysis.data, analysis, caller));
const keysOf = async (analysis) => (await made(analysis)).items.map(({ key }) => key);
const edited = (analysis, ...edits) => edits.reduce((own, edit) => applyEdit(own, edit, 0), analysis);

async function markdownOf(analysis) {
  const { title, reports } = await made(analysis);
  const pictures = chartsOf(reports).map(() => ({ png: '', width: 1, height: 1 }));
  return renderMarkdown(documentOf(title, 'en', reports, pictures));
}

test('a paper has one Table 1, numbers each table and figure once, and says nothing to the operator', async () => {
  const text = await markdownOf(
    start('paper', { describe: { by: 'smoker', tests: true }, steps: [{ kind: 'filter', condition: 'age >= 21' }] }),
  );
  expect(text.match(/(?<=\*\*)(?:Table|Figure) \d+/g)).toEqual([
    'Table 1',
    'Table 2',
    'Table 3',
    'Figure 1',
    'Figure 2',
    'Figure 3',
    'Table 4',
  ]);
  expect(text).not.toMatch(/C\\?\(|rcs|iteration|ill = 1|\w\\?\[|(?<![\w,)])-\d/);
  expect(text).toMatch(/restricted cubic spline with 3 knots, at [\d.]+, [\d.]+ and [\d.]+\..*age ≥ 21.*version \d/);
  expect(text).toContain('Crude is unadjusted. Full is adjusted for age, copies and town.');
});

test.each(['paper', 'course', 'everything'])(
  'a trouble is printed in the %s report, whatever is left out of it',
  async (preset) => {
    const analysis = analysisOf({
      data: fileOf(separatedStudy()),
      models: [{ formula: 'ill ~ age + town' }],
      report: { preset },
    });
    const keys = (await keysOf(analysis)).filter((key) => key.startsWith('model'));
    const bare = edited(analysis, ...keys.slice(0, -1).map((key) => ({ kind: 'show-item', key, isShown: false })));
    for (const own of [analysis, bare])
      expect((await markdownOf(own)).match(/Quasi-complete separation/g)).toHaveLength(1);
  },
);

test('contents are added, removed, moved and captioned, and follow the analysis', async () => {
  const paper = start('paper');
  const [methods, tableOne, tableTwo] = await keysOf(paper);
  const changed = edited(
    paper,
    { kind: 'show-item', key: tableOne, isShown: false },
    { kind: 'show-item', key: 'model-2/vif/vif', isShown: true },
    { kind: 'report', change: { title: 'Smoke and illness', order: [tableTwo, methods] } },
    { kind: 'item', key: tableTwo, change: { caption: 'Main results', decimals: [null, null, 1, null, 4] } },
  );
  const keys = await keysOf(changed);
  expect([keys[0], keys.includes(tableOne), keys.at(-1)]).toEqual([tableTwo, false, 'model-2/vif/vif']);
  const text = await markdownOf(changed);
  expect(text).toMatch(
    /^# Smoke and illness[^]*Table 1\. Main results[^]*\| \d\.\d \(\d\.\d to \d\.\d\) \|.*\| \d\.\d{4} \(/,
  );

  const alone = edited(changed, { kind: 'remove-model' });
  expect(await markdownOf(alone)).toMatch(/Table 1\. Main results[^]*Variance inflation/);
  const penalised = edited(alone, { kind: 'model', change: { lambda: 0.01 } });
  expect((await made(penalised)).problems.map(({ code }) => code)).toEqual(['items-gone']);
  expect(await markdownOf(penalised)).toContain('a lasso penalty');
});

test('every key is its own, and with no preset a report holds what was set up', async () => {
  const analysis = start(null, {
    crosstab: { row: 'ill', column: 'town' },
    describe: { by: 'town', tests: true },
    steps: [{ kind: 'filter', condition: 'age > 20' }],
  });
  const context = engine.context(data, analysis, caller);
  const all = (await catalogue(context)).map(({ key }) => key);
  expect(new Set(all).size).toBe(all.length);
  expect((await keysOf({ ...analysis, report: { ...analysis.report, preset: 'everything' } })).sort()).toEqual(
    all.toSorted(),
  );
  const ids = (reports) =>
    reports.flatMap(({ sections }) => sections.flatMap(({ blocks }) => blocks.flatMap(({ id }) => id ?? []))).sort();
  expect(ids((await made(analysis)).reports)).toEqual(ids(presentRun(await run(context))));
});

test('ratios have the decimals that their column needs, and no absurd digits', () => {
  const column = (...ratios) =>
    tableBlock(
      '',
      '',
      [''],
      ratios.map(([value, ...limits]) => [{ kind: 'ratio', value, limits }]),
    ).rows.flat();
  expect(column([0.987, 0.975, 0.9999903], [3.41e101, 1e-90, 1e200])).toEqual([
    '0.99 (0.97 to 1.00)',
    '>999 (<0.01 to >999)',
  ]);
  expect(column([1.0023, 1.0001, 1.0044], [2.2, 1.16, 4.3])).toEqual([
    '1.002 (1.000 to 1.004)',
    '2.200 (1.160 to 4.300)',
  ]);
});

test('copied numbers paste as numbers, with one kind of minus', () => {
  const table = tableBlock('', '', ['a', 'b', 'c', 'd'], [['-x', '−1,234.5', '-0.5 to -0.1', '12.5%']]);
  expect(clipboardForms(table).text.split('\n')[1]).toBe("'-x\t-1234.5\t(-0.5 to -0.1)\t12.5%");
});

test('Word numbers its pages, keeps intervals whole and notes with their table, and turns or splits a wide one', async () => {
  const wide = (count) =>
    tableBlock(
      '',
      'Wide',
      ['Row', ...Array.from({ length: count }, (_, at) => `c${at}`)],
      [['a', ...new Array(count).fill('1.25 (1.10 to 1.40)')]],
      { notes: ['A note.'] },
    );
  expect([3, 8, 150].map((count) => layOut(wide(count))[0].isTurned)).toEqual([false, true, true]);
  const parts = layOut(tableBlock('', 'Narrow', new Array(200).fill(''), [new Array(200).fill('')]));
  expect(Math.max(...parts.map(({ widths }) => widths.length))).toBeLessThanOrEqual(63);
  expect(layOut(wide(150)).flatMap(({ table }) => table.columns.slice(1))).toEqual(wide(150).columns.slice(1));

  const word = await JSZip.loadAsync(
    await renderWord(documentOf('T', 'en', [reportOf('R', [{ id: '', blocks: [wide(3), wide(8)] }])])),
  );
  const xml = await word.file('word/document.xml').async('string');
  expect(xml).toContain('1.25 (1.10\u00a0to\u00a01.40)');
  expect(xml.match(/w:orient="\w+"/g)).toEqual(['w:orient="portrait"', 'w:orient="landscape"']);
  expect(xml).toMatch(/<w:tblHeader\/>[^]*<w:keepNext\/>(?:(?!<w:p>).)*<\/w:tbl>/);
  expect(await word.file('word/footer1.xml').async('string')).toContain('PAGE');
});
