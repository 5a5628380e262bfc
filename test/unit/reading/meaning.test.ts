import { describe, expect, test } from 'vitest';
import { missingCounts } from '../../../src/core/table/missing-counts';
import { allRows } from '../../../src/core/table/table';
import { cellsOf, codesOf, fitTo, read, refusalOf } from '../../support/lab';
import { study, toCsv } from '../../support/tables.mjs';

/** One column of cells, beside a row number. */
async function column(cells, options = {}, delimiter = ',') {
  const text = toCsv(
    cells.map((x, at) => ({ n: at + 1, x })),
    { delimiter },
  );
  const table = await read(text, { columns: [{ source: 'x', ...options }] });
  return { ...table.columns[1], missingCodes: missingCounts(table.columns[1], allRows(table.rowCount)) };
}

const times = (count, ...cells) => new Array(count).fill(cells).flat();

describe('the header', () => {
  test.each([
    ['a title with a date in it', 'Exported:,2024-01-05,\nid,a,b\n1,2,3\n4,5,6\n7,8,9\n', ['id', 'a', 'b']],
    ['comments', '# one, two, three\n# four\nid,a,b\n1,2,3\n4,5,6\n', ['id', 'a', 'b']],
    ['a first column called #', '#,a,b\n1,2,3\n4,5,6\n', ['#', 'a', 'b']],
    ['sep=', 'sep=;\na;b\n1,5;2\n3,5;4\n', ['a', 'b']],
    ['years as names', 'country,2019,2020\nFiji,1.5,2\nPeru,3,4\nMali,5,6\n', ['country', '2019', '2020']],
    ['blank and repeated names', ',a,a,a_2\n1,2,3,4\n5,6,7,8\n', ['column_1', 'a', 'a_3', 'a_2']],
    ['a line break in a name', '"home\ntown",年龄\nEast,3\nWest,4\n', ['home town', '年龄']],
    ['only text, under a title', 'People\n\nname,town\nAl,East\nBo,West\nCy,East\n', ['name', 'town']],
    ['a typo in the first row', 'a,b\n1,2o\n3,4\n5,6\n7,8\n', ['a', 'b']],
    ['spaces after the commas', 'a, "b"\n1, "x"\n2, "y"\n', ['a', 'b']],
    ['one column', 'a\n1\n2\n', ['a']],
  ])('is found with %s', async (_, text, names) =>
    expect((await read(text)).columns.map(({ name }) => name)).toEqual(names),
  );

  test('can be named, or absent', async () => {
    expect((await read('1,2\n3,4\n', { reading: { headerLine: 0 } })).columns.map(cellsOf)).toEqual([
      ['1', '3'],
      ['2', '4'],
    ]);
    expect((await read('a,b\nkg,cm\n3,4\n', { reading: { headerLine: 2 } })).columns[0].name).toBe('kg');
  });
});

test('totals and notes below the data are skipped, unless they are data or are wanted', async () => {
  const rows = 'town,n,m\nEast,1,2\nWest,3,4\nNorth,5,6\n';
  const table = await read(`${rows}Total,9,12\n\nSource: a survey,,\n`);
  expect([table.rowCount, codesOf(table)]).toEqual([3, ['footer-lines']]);
  expect((await read(`${rows}Total,9,12\n`, { reading: { skipFooter: false } })).rowCount).toBe(4);
  expect((await read(`${rows}Total,9,12\nEast,1,1\nTotal,1,1\n`)).rowCount).toBe(6);
  expect(cellsOf((await read('n,m,note\n1,2,a\n3,4,"b\nNote: this is\nstill the cell"\n')).columns[2])[1]).toContain(
    'still the cell',
  );
});

test.each([
  ['an empty file', '\n\n', 'empty-file', /empty/],
  ['only a header', 'a,b\n', 'no-rows', /no rows/],
  ['a workbook', Buffer.from('PK\x03\x04junk'), 'damaged-file', /Excel/],
  ['no header', '0,1.5,East\n1,2.5,West\n0,3.5,East\n', 'no-header', /header/],
  ['no header, and a gap in the first row', '0,NA,East\n1,2.5,West\n0,3.5,East\n1,2,East\n', 'no-header', /header/],
  ['an open quote', 'a,b\n1,x\n2,"y\n3,z\n', 'open-quote', /line 3/],
  ['too many cells', 'a,b\n1,2\n3,4\n5,6,7\n8,9\n', 'too-many-cells', /Line 4 has 3 cells/],
  ['Latin-1', Buffer.from('a,b\n1,x\n2,caf\xe9\n', 'latin1'), 'encoding', /Line 3.*encoding/],
  ['UTF-16 with no mark', Buffer.from('alpha,b\n1,2\n', 'utf16le'), 'encoding', /encoding/],
])('%s is refused with its cause', async (_, content, code, message) => {
  expect(await refusalOf(read(content))).toMatchObject({ code, message: expect.stringMatching(message) });
});

test('a named encoding is used, and windows-1252 has its own signs', async () => {
  const table = await read(Buffer.from('a,b\n\x805,\x93x\x94\n\x806,y\n', 'latin1'), {
    reading: { encoding: 'windows-1252' },
  });
  expect(table.columns.map(cellsOf)).toEqual([
    ['5', '6'],
    ['“x”', 'y'],
  ]);
});

test('short rows are padded, and said to be', async () => {
  const table = await read('a,b,c\n1,2,3\n4,5\n7,8,9\n');
  expect([cellsOf(table.columns[2]), codesOf(table)]).toEqual([['3', '', '9'], ['short-rows']]);
});

describe('the decimal mark', () => {
  test('of 1,234 alone is a guess that is announced, with the other reading on offer', async () => {
    const guessed = await column(['1,234', '5,678']);
    expect([...guessed.values]).toEqual([1234, 5678]);
    expect(guessed.notices[0]).toMatchObject({
      code: 'ambiguous-decimal',
      remedies: [{ edit: { change: { decimal: ',' } } }],
    });
    expect([...(await column(['1,234', '5,678'], { decimal: ',' })).values]).toEqual([1.234, 5.678]);
    expect(await column(['1,234', '5,678'], {}, ';')).toMatchObject({
      values: { 0: 1.234 },
      notices: [{ code: 'ambiguous-decimal' }],
    });
  });

  test('comes from other cells and other columns', async () => {
    expect(await column(['1,234', '0,5'])).toMatchObject({ values: { 0: 1.234 }, notices: [] });
    expect((await read('a\tb\n1,234\t0,25\n2,345\t3,5\n')).columns[0]).toMatchObject({
      values: { 0: 1.234 },
      notices: [],
    });
  });

  test('is not overturned by one typo', async () => {
    const [typo] = (await read(`a;b\n${'1.234;0.25\n'.repeat(50)}1,5;0.5\n`)).columns;
    expect([typo.values[0], typo.strayAt(50)]).toEqual([1.234, '1,5']);
  });

  test('mixed units are announced', async () => {
    for (const cells of [
      ['50%', '35'],
      ['$5', '€5'],
    ])
      expect(codesOf(await column(cells))).toEqual(['mixed-units']);
  });
});

describe('missing codes', () => {
  test('are counted by code, and None and unknown are values', async () => {
    const { levels, missingCodes } = await column(['None', 'unknown', 'NA', 'NA', 'null', '?', '#REF!', '']);
    expect(levels).toEqual(['None', 'unknown']);
    expect(Object.fromEntries(missingCodes.map(({ code, count }) => [code, count]))).toEqual({
      NA: 2,
      null: 1,
      '?': 1,
      '#REF!': 1,
      '': 1,
    });
  });

  test('can be changed for a column', async () => {
    expect(cellsOf(await column(['NA', 'ZA', ''], { keep: ['NA'] }))).toEqual(['NA', 'ZA', '']);
    expect(await column(['999.0', '3', '999'], { missing: ['999'] })).toMatchObject({
      values: { 0: NaN, 1: 3 },
      missingCodes: [{ code: '999', count: 2 }],
    });
  });
});

describe('the kind of a column', () => {
  test.each([
    [['00501', '10001', '94105'], 'category'],
    [['12345678901234567890', '12345678901234567891'], 'category'],
    [times(30, '0', '1', '2').concat('3+'), 'category'],
    [times(30, '0', '1').concat('o'), 'number'],
    [times(30, '7', '41').concat('05'), 'number'],
    [Array.from({ length: 40 }, (_, at) => (at % 3 ? `${at}.5` : '<LOD')), 'number'],
    [['2024-01-31', '2024-02-01T10:30:00Z', '3 Mar 2024', 'April 5, 2024', '2024年6月7日'], 'date'],
  ])('%j is %s', async (cells, kind) => expect((await column(cells)).kind).toBe(kind));

  test('codes keep their text', async () => {
    expect((await column(['250.10', '250.1', 'V57', 'V58', 'E11'])).levels).toEqual([
      '250.1',
      '250.10',
      'E11',
      'V57',
      'V58',
    ]);
  });

  test('can be switched', async () => {
    expect((await column(['10', '2', '2.0'], { type: 'category' })).levels).toEqual(['2', '10']);
    expect([...(await column(['007', '010'], { type: 'number' })).values]).toEqual([7, 10]);
  });

  test('a stray cell stops a model, unless a filter removes its row or it is called missing', async () => {
    const rows = study(100).map((row, at) => ({ ...row, at, dose: at === 40 ? '1o.5' : row.dose }));
    const { message, remedies } = await refusalOf(fitTo(rows, 'ill ~ dose'));
    expect(message).toMatch(/dose.*1o\.5.*line 42/);
    expect(
      (await fitTo(rows, 'ill ~ dose', {}, { columns: [{ source: 'dose', ...remedies[0].edit.change }] })).rowsUsed,
    ).toBe(99);
    expect((await fitTo(rows, 'ill ~ dose', {}, { steps: [{ kind: 'filter', condition: 'at != 40' }] })).rowsUsed).toBe(
      99,
    );
    expect(
      (await refusalOf(fitTo(rows, 'ill ~ dose', {}, { steps: [{ kind: 'fill-median', column: 'dose' }] }))).code,
    ).toBe('stray-cells');
  });
});

describe('spellings', () => {
  test.each([
    [
      ['Bern', 'Bern\0', 'Bern', 'Chur'],
      ['Bern', 'Chur'],
    ],
    [
      ['Male', 'male', 'male', 'FEMALE'],
      ['FEMALE', 'male'],
    ],
    [
      ['Zürich', 'Zürich'.normalize('NFD'), 'Bern'],
      ['Bern', 'Zürich'],
    ],
    [
      ['y', 'Y', 'Y', 'n', 'N', 'N', 'maybe'],
      ['N', 'Y', 'maybe'],
    ],
    [
      ['Yes', 'Yes', 'Y', 'no', 'no', 'N'],
      ['Yes', 'no'],
    ],
    [
      ['AA', 'Aa', 'aa'],
      ['AA', 'Aa', 'aa'],
    ],
    [
      ['AaBb', 'AABB'],
      ['AABB', 'AaBb'],
    ],
  ])('%j are the levels %j', async (cells, levels) => expect((await column(cells)).levels).toEqual(levels));

  test('are merged with a notice and a switch', async () => {
    expect(codesOf(await column(['Male', 'male']))).toEqual(['merged-spellings']);
    expect((await column(['Male', 'male'], { mergeSpellings: false })).levels).toEqual(['Male', 'male']);
  });
});

test('the order of day and month comes from the column, or is asked for', async () => {
  expect(cellsOf(await column(['01/02/2024', '13/02/2024']))).toEqual(['2024-02-01', '2024-02-13']);
  expect(cellsOf(await column(['01/02/2024', '02/13/2024']))).toEqual(['2024-01-02', '2024-02-13']);
  expect((await column(['01/02/2024', '03/04/2024'])).obstacle(allRows(2)).code).toBe('date-order');
  expect(cellsOf(await column(['01/02/2024', '03/04/2024'], { dateOrder: 'month-first' }))).toEqual([
    '2024-01-02',
    '2024-03-04',
  ]);
});

describe('cells that are written in two ways', () => {
  test('as categories, 1.1 and 1.10 differ, and 3 and 3.0 do not', async () => {
    const cells = ['1.10', '1.1', '1.2', '3', '3.0', '1.1'];
    expect(await column(cells, { type: 'category' })).toMatchObject({
      levels: ['1.1', '1.10', '1.2', '3'],
      codes: { 0: 1, 1: 0, 3: 3, 4: 3 },
    });
    expect([...(await column(cells)).values]).toEqual([1.1, 1.1, 1.2, 3, 3, 1.1]);
    const data = study(200).map((row, at) => ({ ...row, code: cells[at % 3] }));
    expect((await fitTo(data, 'ill ~ C(code)')).coefficients.map(({ term }) => term)).toEqual([
      '(Intercept)',
      'code[1.10]',
      'code[1.2]',
    ]);
  });

  test.each([
    [['TRUE', '0', '1', 'false']],
    [['Yes', '0', '1.0', 'no']],
    [['是', '0', '1', '否']],
    [['1', '0', 'Y', 'N']],
  ])('%j are ones and zeros', async (cells) => {
    const read = await column(times(5, ...cells));
    expect([[...read.values.subarray(0, 4)], codesOf(read)]).toEqual([[1, 0, 1, 0], ['merged-spellings']]);
  });

  test('a word among other numbers is not one of them', async () => {
    for (const cells of [times(20, '0', '1', '2').concat('yes'), times(20, '0', '1').concat('F')])
      expect((await column(cells)).strayAt(cells.length - 1)).toBe(cells.at(-1));
  });

  test('percentages among what could be fractions are asked about', async () => {
    const { code, remedies } = (await column(['29%', '0.5'])).obstacle(allRows(2));
    const answered = await Promise.all(remedies.map(({ edit }) => column(['29%', '0.5'], edit.change)));
    expect([code, ...answered.map(({ values }) => [...values])]).toEqual(['percent-scale', [0.29, 0.5], [29, 0.5]]);
  });

  test.each([[['25/3/55', '1/4/09']], [['3-Mar-55', '1-Apr-09']]])('the century of %j is asked', async (cells) => {
    expect((await column(cells)).obstacle(allRows(2)).code).toBe('century');
    const yearsOf = async (yearsFrom) => cellsOf(await column(cells, { yearsFrom })).map((date) => date.slice(0, 4));
    expect([await yearsOf(1900), await yearsOf(1930)]).toEqual([
      ['1955', '1909'],
      ['1955', '2009'],
    ]);
  });
});
