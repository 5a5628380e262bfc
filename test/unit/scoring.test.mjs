import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { fit } from '../../src/core/analyses/fit/compute';
import { predictCase } from '../../src/core/analyses/predict/compute';
import { savedModelOf } from '../../src/core/analyses/save/compute';
import { score } from '../../src/core/analyses/score/compute';
import { parseModel } from '../../src/core/scoring/load-model';
import { newAnalysis } from '../../src/core/spec/analysis';
import { writeJsonFile } from '../../src/core/spec/json-file';
import { SavedModelSchema } from '../../src/core/spec/saved-model';
import { contextOf, expectClose, fileOf, job, refusalOf } from '../support/lab.mjs';
import { separatedStudy, study, toCsv } from '../support/tables.mjs';

const rows = study(300);

async function train(data, model, settings) {
  const context = contextOf(data, { ...settings, models: [model] });
  const [spec] = context.analysis.models;
  const text = writeJsonFile(await savedModelOf(context, spec), SavedModelSchema);
  return { context, spec, text, model: parseModel(text), fitted: await fit(context, spec) };
}

async function scoreWith(model, content, { rangeBytes, ...reading } = {}) {
  const chunks = [];
  const result = await score(
    job,
    { model, path: fileOf(content), reading: newAnalysis({ data: '', reading }).reading, rangeBytes },
    async (bytes) => void chunks.push(bytes),
  );
  const text = Buffer.concat(chunks).toString();
  return { ...result, text, rows: Papa.parse(text, { header: true, skipEmptyLines: true }).data };
}

const simple = await train(rows, { formula: 'ill ~ age + log(dose) + town' });

test.each([
  { formula: 'ill ~ rcs(years, 4) + ratio * town + C(copies)', offset: 'dose' },
  { formula: 'hits ~ years + town', trials: 'trials', weights: 'copies' },
  { formula: 'ill ~ years + dose + town', lambda: 0.01, threshold: 0.3 },
  { formula: 'choice ~ years + town', family: 'multinomial' },
  { formula: 'grade ~ years + town', family: 'ordinal', levels: ['low', 'middle', 'high', 'top'] },
])(
  'a saved model of %j replays its preparation, and gives the figures of training on the training file',
  async (options) => {
    const data = rows.map((row, at) => ({ ...row, age: at % 9 ? row.age : 999 }));
    const steps = [
      { kind: 'filter', condition: 'clinic != "c3"' },
      { kind: 'fill-median', column: 'years' },
      { kind: 'derive', name: 'ratio', expression: 'dose / years' },
      { kind: 'merge', column: 'town', levels: ['North', 'West'], into: 'Far' },
    ];
    const { model, fitted } = await train(data, options, {
      steps,
      columns: [{ source: 'age', name: 'years', missing: ['999'] }],
    });
    const { metrics, rowsScored, drift } = await scoreWith(model, data, { rangeBytes: 200 });
    expectClose(
      [rowsScored, metrics.logLoss, metrics.brier, metrics.confusionMatrix],
      [fitted.rowsUsed, fitted.logLoss, fitted.brier, fitted.confusionMatrix],
    );
    expect(Math.max(...drift.map(({ psi }) => psi))).toBeLessThan(1e-12);
  },
);

test('every row comes back in order, and each that cannot be scored says why', async () => {
  const {
    rows: scored,
    unscored,
    metrics,
  } = await scoreWith(
    simple.model,
    'Town,dose,id,age\nEAST,2,a,40\nEast,2,b,40\nRome,2,c,40\nEast,,d,40\nEast,0,e,40\nEast,2,f,4o\n',
  );
  expect(scored.map(({ id, note }) => `${id} ${note}`)).toEqual([
    'a ',
    'b ',
    'c Level not seen in training in town: Rome',
    'd Missing value in dose',
    'e No finite value for log(dose)',
    'f Unreadable cell in age: 4o',
  ]);
  const [intercept, age, dose] = simple.fitted.coefficients.map(({ estimate }) => estimate);
  expectClose(
    scored.slice(0, 2).map(({ probability }) => Number(probability)),
    new Array(2).fill(1 / (1 + Math.exp(-intercept - 40 * age - dose * Math.LN2))),
    1e-13,
  );
  expect(scored.slice(2).every(({ probability, predicted }) => probability === '' && predicted === '')).toBe(true);
  expect([unscored.length, metrics]).toEqual([4, undefined]);
});

test("the input's cells, delimiter, decimal mark and line ends are kept, whatever the ranges", async () => {
  const lines = ['40;"2,50";East;=1+1', ' 41 ;3,5;"East";"two\r\nlines\nhere"', '42;1,5;West', '43;1,25;West;x;;'];
  const input = `\ufeffage;dose;town;note\r\n${lines.join('\r\n')}\r\n`;
  const { text } = await scoreWith(simple.model, input);
  expect(text.replace(/;0,\d{10,};[01];\r\n/g, '|')).toBe(
    `\ufeffage;dose;town;note;probability;predicted;note_2\r\n${lines[0]}|${lines[1]}|${lines[2]};|43;1,25;West;x|`,
  );
  for (const rangeBytes of [2, 6, 20]) expect((await scoreWith(simple.model, input, { rangeBytes })).text).toBe(text);
});

test('the output is UTF-8, with a mark unless the input was plain UTF-8', async () => {
  const text = 'age,dose,town,who\n40,2,East,José\n';
  expect((await scoreWith(simple.model, text)).text).toMatch(/^age.*José/s);
  expect((await scoreWith(simple.model, Buffer.from(text, 'latin1'), { encoding: 'windows-1252' })).text).toMatch(
    /^\ufeffage.*José/s,
  );
});

test('no text that scoring adds can become a formula', async () => {
  const { model } = await train(
    rows.map((row) => ({ ...row, ill: row.ill ? '=cmd|a' : '@b' })),
    { formula: 'ill ~ town', event: '=cmd|a' },
  );
  const { rows: scored } = await scoreWith(model, 'town,n\nNorth,1\nWest,2\n=evil,3\n');
  expect(scored.map(({ predicted }) => predicted)).toEqual(["'=cmd|a", "'@b", '']);
  expect(scored[2]).toMatchObject({ town: '=evil', note: expect.stringMatching(/^Level/) });
});

test('a filter on the outcome does not stop rows whose outcome is unknown', async () => {
  const { model } = await train(
    rows,
    { formula: 'choice ~ age', event: 'car' },
    { steps: [{ kind: 'filter', condition: 'choice != "walk" and age > 25' }] },
  );
  expect((await scoreWith(model, 'age,choice\n40,\n50,\n')).rowsScored).toBe(2);
});

test('drift is measured and announced', async () => {
  const { drift, notices } = await scoreWith(
    simple.model,
    rows.map((row) => ({ ...row, town: row.town === 'East' ? 'North' : row.town })),
  );
  const [east, north] = ['East', 'North'].map((name) => rows.filter(({ town }) => town === name).length / 300);
  expectClose(
    drift.find(({ column }) => column === 'town').psi,
    (1e-4 - east) * Math.log(1e-4 / east) + east * Math.log((east + north) / north),
  );
  expect(notices.map(({ code }) => code)).toEqual(['drift']);
});

test('a typed case is scored like a row of a file, and its contributions add up to z', async () => {
  const fields = [
    { name: 'age', value: '140' },
    { name: 'dose', value: '2.5' },
    { name: 'town', value: 'West' },
  ];
  const { prediction, contributions, notices } = await predictCase(simple.context, simple.spec, fields);
  const [row] = (await scoreWith(simple.model, 'age,dose,town\n140,2.5,West\n')).rows;
  expectClose(
    [prediction.classes[1].probability, contributions.reduce((total, { amounts }) => total + amounts[0], 0)],
    [Number(row.probability), prediction.eta[0]],
  );
  expect(notices).toMatchObject([{ code: 'extrapolation' }]);
});

test('a model holds no rows', async () => {
  const data = rows.map((row, at) => ({ ...row, who: `person-${at}` }));
  expect((await train(data, { formula: 'ill ~ age', se: 'cluster', cluster: 'who' })).text).not.toContain('person-');
});

test('what cannot be used is refused with its cause', async () => {
  const saved = JSON.parse(simple.text);
  const codeOf = async (text) => (await refusalOf(() => parseModel(text))).code;
  expect(await codeOf(simple.text.slice(0, 300))).toBe('invalid-json');
  expect(await codeOf(JSON.stringify({ ...saved, version: 2 }))).toBe('newer-version');
  expect(await codeOf(JSON.stringify({ ...saved, coefficients: saved.coefficients.slice(1) }))).toBe('damaged-model');
  expect(await codeOf(JSON.stringify({ ...saved, threshold: 'x' }))).toBe('invalid-setting');
  expect((await refusalOf(train(separatedStudy(), { formula: 'ill ~ town' }))).message).toMatch(/Firth.*penalty.*pool/);
  expect((await refusalOf(scoreWith(simple.model, toCsv([{ age: 1, dosage: 2, town: 'East' }])))).message).toMatch(
    /“dose”.*“dosage”/,
  );
});
