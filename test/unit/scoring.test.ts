import fc from 'fast-check';
import { expect, test } from 'vitest';
import { predictCase } from '../../src/core/analyses/predict/compute';
import { savedModelOf } from '../../src/core/analyses/save/compute';
import { parseModel } from '../../src/core/scoring/load-model';
import { contextOf, expectClose, refusalOf } from '../support/lab';
import { scoreWith, train } from '../support/scoring';
import { separatedStudy, study, toCsv } from '../support/tables.mjs';

const rows = study(300);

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
    'c Level not seen in training in Town: Rome',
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
  expect(await codeOf(JSON.stringify({ ...saved, version: 3 }))).toBe('newer-version');
  expect(await codeOf(JSON.stringify({ ...saved, coefficients: saved.coefficients.slice(1) }))).toBe('damaged-model');
  expect(await codeOf(JSON.stringify({ ...saved, threshold: 'x' }))).toBe('invalid-setting');
  expect((await refusalOf(train(separatedStudy(), { formula: 'ill ~ town' }))).message).toMatch(/Firth.*penalty.*pool/);
  expect((await refusalOf(scoreWith(simple.model, toCsv([{ age: 1, dosage: 2, town: 'East' }])))).message).toMatch(
    /“dose”.*“dosage”/,
  );
});

test('scoring the training file equals the fit, under every way of reading it', async () => {
  const style = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', ' ', ':'),
    decimal: fc.constantFrom('.', ','),
    namedFor: fc.constantFrom('file', 'column'),
    encoding: fc.constantFrom('utf-8', 'windows-1252', 'utf-16le'),
    top: fc.constantFrom('plain', 'title', 'no header', 'labels', 'labels as data'),
    footer: fc.constantFrom('none', 'totals', 'totals as data'),
    dates: fc.constantFrom('day-first', 'month-first'),
    percent: fc.constantFrom('all', 'all as fractions', 'some as fractions', 'some as points'),
    hasDittos: fc.boolean(),
    mergeSpellings: fc.boolean(),
    versionAs: fc.constantFrom('category', 'C()'),
  });
  const property = fc.asyncProperty(style, async (own) => {
    const { delimiter, decimal, top, footer, percent } = own;
    const names = ['ill', 'pay', 'born', 'share', 'town', 'flag', 'version', 'code', 'note'];
    const cells = rows.slice(0, 160).map(({ ill, age, dose, town, smoker }, at) => [
      ill,
      // Each of these is 1.234 or 1,234, so only the user can say which mark it has.
      at % 29 ? (10 + dose).toFixed(3) : -9,
      `${1 + (at % 12)}/${1 + (at % 11)}/${String((120 - age) % 100).padStart(2, '0')}`,
      percent.startsWith('all') || at % 2 ? `${at % 90}%` : at % 2,
      at % 7 ? `${town}é` : `${town}é`.toUpperCase(),
      at % 3 ? Number(smoker === 'yes') : smoker,
      `1${decimal}${['1', '10', '2'][at % 3]}`,
      ['NA', 'ZA'][at % 2],
      own.hasDittos && at % 50 === 20 && at < 100 ? '\x01' : 'ok',
    ]);
    const ills = cells.filter(([ill]) => ill).length;
    const table = [
      ...(top === 'no header' ? [] : [names]),
      ...(top.startsWith('labels')
        ? [['Ill?', 'Pay', 'Birth', 'Share', 'Town', 'Flag', 'Version', 'Code', 'Note']]
        : []),
      ...cells,
      ...(footer === 'none' ? [] : [[ills, 'NA', 'NA', 'NA', 'NA', 'NA', 'NA', '?', '?'].with(4, 'Total')]),
    ];
    const text = (top === 'title' ? 'Survey\n\n' : '') + toCsv(table, { delimiter }).replaceAll('\x01', '"');
    const content = Buffer.from(
      text,
      { 'utf-8': 'utf8', 'windows-1252': 'latin1', 'utf-16le': 'utf16le' }[own.encoding],
    );
    const source = (name) => (top === 'no header' ? `column_${names.indexOf(name) + 1}` : name);
    const options = {
      pay: { missing: ['-9'], decimal: own.namedFor === 'column' ? decimal : null },
      born: { dateOrder: own.dates, yearsFrom: 1930 },
      share: { percent: percent === 'all' ? null : percent.endsWith('points') ? 'points' : 'fractions' },
      town: { mergeSpellings: own.mergeSpellings },
      version: { type: own.versionAs === 'category' ? 'category' : null },
      code: { keep: ['NA'] },
    };
    const settings = {
      reading: {
        encoding: own.encoding,
        delimiter: delimiter === ':' ? delimiter : null,
        decimal: own.namedFor === 'file' ? decimal : null,
        headerLine: top === 'no header' ? 0 : null,
        skipLabels: top !== 'labels as data',
        missing: top === 'labels as data' ? table[1] : [],
        skipFooter: footer !== 'totals as data',
        multilineCells: own.hasDittos ? false : null,
      },
      columns: names.map((name) => ({ source: source(name), name, ...options[name] })),
    };
    const formula = 'ill ~ pay + year(born) + month(born) + share + town + flag + C(version) + code';
    const { model, fitted } = await train(
      content,
      { formula, event: '1', method: 'firth', interval: 'wald' },
      settings,
    );
    const { metrics, rowsRead, rowsScored } = await scoreWith(model, content, { rangeBytes: 1000 });
    expect([fitted.rowsUsed, fitted.coefficients.length]).toEqual([154, own.mergeSpellings ? 11 : 14]);
    expectClose(
      [rowsRead, rowsScored, metrics.logLoss, metrics.brier],
      [fitted.rowsRead, fitted.rowsUsed, fitted.logLoss, fitted.brier],
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 150, endOnFailure: true });
});

/** The problem with a file, and its probabilities after each answer. */
async function answersTo(model, content) {
  const { code, remedies } = await refusalOf(scoreWith(model, content));
  const results = await Promise.all(remedies.map(({ edit }) => scoreWith(model, content, { edits: [edit] })));
  return [code, ...results.map(probabilitiesOf)];
}
const probabilitiesOf = ({ rows: scored }) => scored.map(({ probability }) => probability.replace(',', '.'));
const plainly = async (model, content) => probabilitiesOf(await scoreWith(model, content));

test('percentages and fractions are never taken for each other', async () => {
  const trainOn = async (cell) =>
    (
      await train(
        rows.map(({ ill, age }) => ({ ill, x: cell(age) })),
        { formula: 'ill ~ x' },
      )
    ).model;
  const [fractions, percents, points] = await Promise.all(
    [(age) => age / 100, (age) => `${age}%`, (age) => age].map(trainOn),
  );
  expect(await answersTo(fractions, 'x\n29%\n0.5\n')).toEqual([
    'percent-scale',
    await plainly(fractions, 'x\n0.29\n0.5\n'),
    await plainly(fractions, 'x\n29\n0.5\n'),
  ]);
  expect(await answersTo(percents, 'x\n0.29\n50%\n')).toEqual([
    'percent-scale',
    await plainly(percents, 'x\n29%\n50%\n'),
    await plainly(percents, 'x\n0.29%\n50%\n'),
  ]);
  for (const model of [percents, points])
    expect(await plainly(model, 'x\n29\n')).toEqual(await plainly(model, 'x\n29%\n'));
});

test('scoring asks what reading asks', async () => {
  const dated = await train(
    rows.map(({ ill, age }) => ({ ill, day: `${1950 + age}-03-04` })),
    { formula: 'ill ~ day' },
  );
  const on = (day) => plainly(dated.model, `day\n${day}\n`);
  expect(await answersTo(dated.model, 'day\n01/02/1990\n')).toEqual([
    'date-order',
    await on('1990-02-01'),
    await on('1990-01-02'),
  ]);
  expect((await answersTo(dated.model, 'day\n25/02/90\n')).slice(0, 3)).toEqual([
    'century',
    await on('1990-02-25'),
    await on('2090-02-25'),
  ]);

  const content = `ill;x\n${rows.map(({ ill, dose }) => `${ill};${(1 + dose).toFixed(3)}`).join('\n')}\n`;
  const { model } = await train(content, { formula: 'ill ~ x' }, { reading: { decimal: ',' } });
  expect(await answersTo(model, 'id,x\na,2.500\n')).toEqual([
    'ambiguous-decimal',
    await plainly(model, 'x\n2,5\n'),
    await plainly(model, 'x\n2500\n'),
  ]);
});

test('a model of 0 and 1 scores TRUE and FALSE, and the other way round', async () => {
  for (const cell of [Number, (truth) => String(truth).toUpperCase()]) {
    const { model } = await train(
      rows.map(({ ill, smoker }) => ({ ill, x: cell(smoker === 'yes') })),
      { formula: 'ill ~ x' },
    );
    const [yes, no, ...others] = await plainly(model, 'x\nTRUE\nFALSE\n1\n0\ntrue\nno\n');
    expect([yes > no, no > 0, others]).toEqual([true, true, [yes, no, yes, no]]);
  }
});

test('a filter that leaves rows unscored can be kept for training only', async () => {
  const filter = { kind: 'filter', condition: 'age < 50' };
  const { model } = await train(rows, { formula: 'ill ~ dose' }, { steps: [filter] });
  const { rowsScored, notices } = await scoreWith(model, rows);
  const [{ edit }] = notices.find(({ code }) => code === 'unscored-rows').remedies;
  expect(rowsScored).toBeLessThan(200);
  expect(await scoreWith(model, rows, { edits: [edit] })).toMatchObject({ rowsScored: 300, metrics: { cases: 300 } });
  const own = await train(rows, { formula: 'ill ~ dose' }, { steps: [{ ...filter, trainingOnly: true }] });
  expect([own.fitted.rowsUsed, (await scoreWith(own.model, 'dose\n2\n')).rowsScored]).toEqual([rowsScored, 1]);
});

test('empty rows, labels and totals come back too', async () => {
  const lines = ['years,mg,', '40,2,East', ',,', '50,3,West', '60,4,East', '150,9,Total', 'Source: a survey,,'];
  const { text, rowsRead, rows: scored } = await scoreWith(simple.model, `age,dose,town\n${lines.join('\n')}\n`);
  expect(
    text
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',', 3).join()),
  ).toEqual(lines);
  const other = 'Not a row of data';
  expect([rowsRead, scored.map(({ note }) => note)]).toEqual([3, [other, '', 'Empty row', '', '', other, other]]);
  const { model } = await train(rows, { formula: 'ill ~ age' });
  expect((await plainly(model, 'age\n40\n\n50\n\n')).map(Boolean)).toEqual([true, false, true]);
});

test("a reason names the file's own column", async () => {
  const steps = [
    { kind: 'derive', name: 'ratio', expression: 'dose / years' },
    { kind: 'derive', name: 'area', expression: 'town' },
  ];
  const { model } = await train(
    rows,
    { formula: 'ill ~ ratio + area' },
    { steps, columns: [{ source: 'age', name: 'years' }] },
  );
  const { rows: scored } = await scoreWith(model, 'age,dose,town\n,2,East\n40,,East\n0,2,East\n40,2,Rome\n');
  expect(scored.map(({ note }) => note)).toEqual([
    'Missing value in age',
    'Missing value in dose',
    'No finite value for ratio (dose, age)',
    'Level not seen in training in area (town): Rome',
  ]);
});

test.each([
  ['West', 'yes', 'ill ~ town * smoker', {}],
  ['East', 'no', 'ill ~ town * smoker + age', {}],
  ['East', 'yes', 'choice ~ town:smoker', { family: 'multinomial' }],
  ['North', 'no', 'ill ~ I(town == "North") * I(smoker == "no")', { method: 'firth' }],
])('the empty cell %s, %s of %s is not scored', async (town, smoker, formula, options) => {
  const isEmpty = (row) => row.town === town && row.smoker === smoker;
  const { model } = await train(
    rows.filter((row) => !isEmpty(row)),
    { formula, ...options },
  );
  const { rows: scored } = await scoreWith(model, rows);
  expect(scored.map(({ probability }) => probability === '')).toEqual(rows.map(isEmpty));
  expect(scored.find(isEmpty).note).toMatch(new RegExp(`^Combination not seen.*: ${town}, ${smoker}$`));
});

test('a fit that has not converged is not saved, though a typed case can be tried on it', async () => {
  const context = contextOf(rows, { models: [{ formula: 'ill ~ age', method: 'gradient', tutorial: true }] });
  const [spec] = context.analysis.models;
  expect(await refusalOf(savedModelOf(context, spec))).toMatchObject({
    code: 'not-converged',
    remedies: { length: 2 },
  });
  expect((await predictCase(context, spec, [])).notices).toMatchObject([{ code: 'not-converged' }]);
});
