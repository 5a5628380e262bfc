import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { gzipSync } from 'node:zlib';
import { expect, suite, test } from 'vitest';
import { gridOf, parquetOf, workbookOf } from '../../../scripts/formats.mjs';
import { tableOf } from '../../../src/core/analyses/context';
import { describe } from '../../../src/core/analyses/describe/compute';
import { fit } from '../../../src/core/analyses/fit/compute';
import { labelsOf } from '../../../src/core/analyses/labels';
import { savedModelOf } from '../../../src/core/analyses/save/compute';
import { score } from '../../../src/core/analyses/score/compute';
import { attemptAsync } from '../../../src/core/report/notice';
import { newAnalysis } from '../../../src/core/spec/analysis';
import { cellsOf, codesOf, contextOf, fileOf, fitTo, job, messageOf, read, refusalOf } from '../../support/lab';
import { generate, study, toCsv } from '../../support/tables.mjs';

const columnsOf = (table) => Object.fromEntries(table.columns.map((column) => [column.name, cellsOf(column)]));
const asText = (value) =>
  value instanceof Date
    ? value.toISOString().slice(0, 19)
    : typeof value === 'boolean'
      ? String(value).toUpperCase()
      : value;
const csvOf = (grid) => toCsv(grid.map((row) => row.map(asText)));

async function scored(model, content) {
  const parts = [];
  await score(job, { model, path: fileOf(content), choices: newAnalysis({ data: '' }) }, (bytes) => parts.push(bytes));
  return new TextDecoder().decode(Buffer.concat(parts));
}

test('one table gives the same description, fit and scores in every format', async () => {
  const property = fc.asyncProperty(
    fc.nat(),
    fc.integer({ min: 60, max: 400 }),
    fc.boolean(),
    async (seed, count, is1904) => {
      const rows = generate(count, seed, ({ uniform, normal, below }, row) => {
        const sometimes = (value) => (uniform() < 0.05 ? null : value);
        return {
          id: `${900719925474099 + row}0${row % 10}`,
          y: below(2),
          dose: sometimes(normal() * 10 ** below(4)),
          thousandths: (1001 + below(8000)) / 1000,
          town: sometimes(['North', 'north', '南京', 'a, "b"', 'NA'][below(5)]),
          member: sometimes(uniform() < 0.5),
          price: `${below(90)}.${below(10)}1`,
          seen: sometimes(new Date(1000 * below(2e9))),
        };
      });
      const csv = csvOf(gridOf(rows));
      const files = [
        csv,
        gzipSync(csv),
        workbookOf({ Data: gridOf(rows) }, { is1904 }),
        parquetOf(rows, { rowGroupSize: 70 }),
      ];
      const results = [];
      for (const content of files) {
        const context = contextOf(content, {
          models: [{ formula: 'y ~ dose + thousandths + town + member + price + year(seen)', lambda: 0.01 }],
        });
        const [spec] = context.analysis.models;
        const { columns, dateColumns, textColumns } = await describe(context);
        const { coefficients, rowsUsed } = await fit(context, spec);
        const scores = (await scored(await savedModelOf(context, spec), content)).replace(/(?<=\d)T(?=\d)/g, ' ');
        results.push({ columns, dateColumns, textColumns, coefficients, rowsUsed, scores });
      }
      for (const result of results) expect(result).toEqual(results[0]);
    },
  );
  await fc.assert(property, { numRuns: 12, seed: 16 });
});

suite('a workbook', () => {
  const rows = study(40).map(({ ill, age, town }) => ({ ill, age, town }));
  const [names, ...body] = gridOf(rows);

  test('follows the rules of CSV for titles, margins, labels, totals and notes', async () => {
    const total = ['Total', rows.reduce((sum, { age }) => sum + age, 0), null];
    const table = [names, ['Fell ill', 'Age at entry', 'Home town'], ['', '(years)', ''], ...body];
    for (const end of [[total], [[], ['Source: a survey of three towns']]]) {
      const grid = [['A survey'], [], ...[...table, ...end].map((row) => [null, ...row])];
      const context = contextOf(workbookOf({ Data: grid }));
      const own = await tableOf(context);
      expect(columnsOf(own)).toEqual(columnsOf(await read(rows)));
      expect(columnsOf(await read(csvOf(grid.map((row) => [0, 1, 2, 3].map((at) => row[at] ?? '')))))).toEqual(
        columnsOf(own),
      );
      expect(messageOf(own, 'title-lines')).toContain('Data row 3');
      expect((await labelsOf(context)).columns[1]).toMatchObject({
        column: 'age',
        label: 'Age at entry',
        unit: 'years',
        codes: [],
      });
    }
  });

  test('gives the sheet and the row of a stray cell, past any empty rows and across slices', async () => {
    const many = gridOf(study(12_000).map(({ ill, age, town }) => ({ ill, age, town })));
    many[11_000][1] = 'forty';
    const grid = many.toSpliced(5000, 0, [], []);
    for (const change of [
      undefined,
      (text) => text.replace(/ r="[A-Z]*\d+"/g, '').replace(/<(\/?)(row|c|v|sheetData)\b/g, '<$1x:$2'),
    ]) {
      const { message } = await refusalOf(fitTo(workbookOf({ 'Wave 1': grid }, { change }), 'ill ~ age'));
      expect(message).toContain('“forty” on Wave 1 row 11003');
    }
  });

  test('has values and stored results, with errors as missing, and says which formulas have none', async () => {
    const cells = [
      0.1 + 0.2,
      '12',
      { xml: '><f>1+2</f><v>3</v>' },
      { xml: ' t="e"><f>1/0</f><v>#DIV/0!</v>' },
      { xml: '><f>2+2</f><v></v>' },
    ];
    const table = await read(workbookOf({ S: [['n', 'x'], ...cells.map((cell, at) => [at % 2, cell])] }));
    expect(columnsOf(table).x).toEqual(['0.30000000000000004', '12', '3', '', '']);
    expect(table.columns[1].missingCodeAt(3)).toBe('#DIV/0!');
    expect(messageOf(table, 'unworked-formulas')).toContain('missing: 1.');
  });

  test('keeps stored numbers apart from a decimal comma in its text', async () => {
    const table = await read(
      workbookOf({
        S: [
          ['n', 'x'],
          [0, 1.234],
          [1, '2,5'],
          [0, '3,75'],
          [1, 10.5],
        ],
      }),
    );
    expect(columnsOf(table).x).toEqual(['1.234', '2.5', '3.75', '10.5']);
  });

  test.each(['America/Los_Angeles', 'Asia/Shanghai'])('has the same dates in %s, in both systems', async (zone) => {
    const before = process.env.TZ;
    process.env.TZ = zone;
    const serial = (value) => ({ xml: ` s="1"><v>${value}</v>` });
    const datesOf = async (cells, is1904) =>
      columnsOf(await read(workbookOf({ S: [['day'], ...cells.map((cell) => [cell])] }, { is1904 }))).day;
    try {
      expect(
        await datesOf([
          serial(59),
          serial(61),
          serial(45_292.999_999_999),
          { xml: ' t="d"><v>2024-03-10T02:30:00</v>' },
        ]),
      ).toEqual(['1900-02-28', '1900-03-01', '2024-01-02', '2024-03-10 02:30:00']);
      expect(await datesOf([serial(1), serial(43_830.5)], true)).toEqual(['1904-01-02', '2024-01-01 12:00:00']);
      expect(await datesOf([serial(0.25), serial(0.5)])).toEqual(['06:00:00', '12:00:00']);
    } finally {
      if (before === undefined) delete process.env.TZ;
      else process.env.TZ = before;
    }
  });

  test('asks which sheet only where several hold data, and scoring takes that of training', async () => {
    const grid = gridOf(rows);
    expect((await read(workbookOf({ Cover: [['A survey']], Empty: [], Data: grid }))).rowCount).toBe(40);
    const both = workbookOf({
      Codes: [
        ['name', 'meaning'],
        ['ill', 'fell ill'],
      ],
      Data: grid,
    });
    const { code, remedies } = await refusalOf(read(both));
    expect([code, remedies.map(({ label }) => label), remedies[0].preview]).toEqual([
      'sheet',
      ['Codes', 'Data'],
      'name, meaning  ⏎  ill, fell ill',
    ]);
    expect((await refusalOf(read(both, { reading: { sheet: 'Date' } }))).message).toContain('Did you mean “Data”?');
    const context = contextOf(both, { reading: { sheet: 'data' }, models: [{ formula: 'ill ~ age' }] });
    const model = await savedModelOf(context, context.analysis.models[0]);
    expect(await scored(model, both)).toBe(await scored(model, rows));
  });

  test('is scored with its text kept as text', async () => {
    const context = contextOf(rows, { models: [{ formula: 'ill ~ age' }] });
    const model = await savedModelOf(context, context.analysis.models[0]);
    const text = await scored(
      model,
      workbookOf({
        S: [
          ['age', '=name'],
          [30, '=1+1'],
          [-4, 'x'],
          [50, 'y'],
        ],
      }),
    );
    expect(text).toMatch(/^age,'=name,probability.*\n30,'=1\+1,0\..*\n-4,x,/);
  });

  test('is refused quickly past its limits', async () => {
    const far = [...gridOf(rows), Object.assign(new Array(16_384).fill(null), { 16_383: 'x' })];
    expect((await refusalOf(read(workbookOf({ S: far })))).message).toContain('column XFD');
    const bomb = Buffer.from(workbookOf({ S: gridOf(rows) }));
    // The size that the archive's directory states for the sheet.
    bomb.writeUInt32LE(2 ** 31, bomb.lastIndexOf('xl/worksheets/sheet1.xml') - 22);
    expect((await refusalOf(read(bomb))).message).toContain('2,048 MB');
  });
});

test('Parquet keeps 64-bit IDs whole, and gives places as rows', async () => {
  const ids = [2n ** 53n + 1n, 2n ** 53n, -(2n ** 62n) - 1n, 7n];
  const table = await read(parquetOf(ids.map((id, at) => ({ id, small: BigInt(at), x: [1, Infinity, NaN, 2.5][at] }))));
  expect(columnsOf(table)).toMatchObject({
    id: ids.map(String),
    small: ['0', '1', '2', '3'],
    x: ['1', 'Infinity', '', '2.5'],
  });
  expect(table.columns[2].obstacle(Int32Array.of(1)).message).toContain('on row 2');
});

test('a setting that means nothing to a format is named', async () => {
  expect(codesOf(await read('a,b\n1,2\n', { reading: { sheet: 'Data' } }))).toEqual(['idle-reading']);
});

const padded = (start) => Buffer.concat([Buffer.from(start, 'latin1'), Buffer.alloc(600)]);

test.each([
  ['SPSS', padded('$FL2@(#) SPSS DATA FILE')],
  ['Stata', padded('<stata_dta><header>')],
  ['Stata', padded('r\x02\x01\x00\x05\x00')],
  ['SAS', padded(`${'\0'.repeat(12)}\xc2\xea\x81\x60`)],
  ['.xls', padded('\xd0\xcf\x11\xe0')],
  ['password', Buffer.concat([padded('\xd0\xcf\x11\xe0'), Buffer.from('EncryptedPackage', 'utf16le')])],
  ['.xlsb', zipSync({ 'xl/workbook.bin': strToU8('') })],
  ['zip archive', zipSync({ 'data.csv': strToU8('a\n1\n') })],
])('%s is named', async (name, content) => {
  const { code, message } = await refusalOf(read(content));
  expect([code, message]).toEqual(['other-format', expect.stringContaining(name)]);
});

test('a header that begins like a signature is still a header', async () => {
  expect((await read('PAR1,PARE\n1,2\n')).columns).toHaveLength(2);
});

test.each([
  ['gzip', () => gzipSync(toCsv(study(300)))],
  ['workbook', () => workbookOf({ S: gridOf(study(300)) })],
  ['Parquet', () => parquetOf(study(300))],
])('a %s file that is cut short is called damaged, and a changed byte is never a crash', async (name, make) => {
  const whole = Buffer.from(make());
  const right = columnsOf(await read(whole));
  for (const share of [0.3, 0.9])
    expect((await refusalOf(read(whole.subarray(0, share * whole.length)))).code).toBe('damaged-file');
  for (let at = 50; at < whole.length; at += Math.ceil(whole.length / 40)) {
    const { value } = await attemptAsync(() => read(Buffer.from(whole).fill(whole[at] ^ 4, at, at + 1)));
    // Parquet has no checksum unless its writer adds one.
    if (value && name !== 'Parquet') expect(columnsOf(value)).toEqual(right);
  }
});
