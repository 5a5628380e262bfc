// Which lines of a file are its header, its rows, and neither.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellsOf, codesOf, read, refusalOf } from '../../support/lab';
import { study } from '../../support/tables.mjs';

const people = study(40).map(({ age, dose, town, ill }) => [age, dose, town, ill]);
const lines = (rows, delimiter = ',') => rows.map((row) => `${row.join(delimiter)}\n`).join('');
const NAMES = ['age', 'dose', 'town', 'ill'];
const BODY = lines(people);
const cellsIn = (table) => Object.fromEntries(table.columns.map((column) => [column.name, cellsOf(column)]));
const clean = cellsIn(await read(`${NAMES}\n${BODY}`));
const namesOf = async (text) => (await read(text)).columns.map(({ name }) => name);

describe('the same table is read', () => {
  const aligned = (row) => `${row.map((cell) => String(cell).padStart(9)).join('')}\n`;
  test.each([
    ['with units', `${NAMES}\nyears,mg/L,,\n${BODY}`, ['label-lines']],
    ['with one unit', `${NAMES}\n,(µg),,\n${BODY}`, ['label-lines']],
    ['with questions', `${NAMES}\n"How old\nare you?",Dose 1 of 2,Where?,"1 = yes, 0 = no"\n${BODY}`, ['label-lines']],
    ['with questions and IDs', `${NAMES}\nAge,Dose,Town,Ill\n{a1},{a2},{a3},{a4}\n${BODY}`, ['label-lines']],
    ['with a title and units', `Trial 7\n\n${NAMES}\nyears,mg,name,yes/no\n${BODY}`, ['title-lines', 'label-lines']],
    ['with spaces', lines([NAMES, ...people], ' '), []],
    ['with spaces and decimal commas', lines([NAMES, ...people], ' ').replaceAll('.', ','), []],
    ['lined up with spaces', [NAMES, ...people].map(aligned).join(''), []],
    ['with row names', `${NAMES}\n${lines(people.map((row, at) => [`"r${at}"`, ...row]))}`, ['row-names']],
    [
      'as write.table leaves it',
      `"age" "dose" "town" "ill"\n${lines(
        people.map((row, at) => [`"${at + 1}"`, ...row]),
        ' ',
      )}`,
      ['row-names'],
    ],
    [
      'as R prints it',
      [['', ...NAMES], ...people.map((row, at) => [at + 1, ...row])].map(aligned).join(''),
      ['row-names'],
    ],
  ])('%s', async (_, text, notices) => {
    const table = await read(text);
    expect(cellsIn(table)).toMatchObject(clean);
    expect(codesOf(table)).toEqual(notices);
  });
});

test('labels can be read as data, and an odd first row is not labels', async () => {
  expect((await read(`${NAMES}\nyears,mg,,\n${BODY}`, { reading: { skipLabels: false } })).rowCount).toBe(41);
  for (const first of ['refused,refused,East,', 'unknown,2.5,Rome,', ',,Rome,', '4o,,,'])
    expect((await read(`${NAMES}\n${first}\n${BODY}`)).rowCount, first).toBe(41);
});

test('a second header line above nothing but words is not a person', async () => {
  const answers = lines(people.map(([age, , town]) => [age > 40 ? 'Yes' : 'No', town]));
  expect((await read(`Smokes?,Town\nResponse,Open-Ended Response\n${answers}`)).rowCount).toBe(40);
});

describe('a real header is not taken for a title', () => {
  const figures = lines(people.map(([age, dose], at) => [`Land ${at}`, age, dose]));
  const words = lines(people.map(([age, , town], at) => [`p${at}`, town, age > 40 ? 'old' : 'young']));
  test.each([
    [`Source,Some bank\n\nUpdated,2020-01-01\n\nland,2019,2020\n${figures}`, ['land', '2019', '2020']],
    [`Output by year\nland,2020,2015\n${figures}`, ['land', '2020', '2015']],
    [`land,2019,2020\nname,tonnes,tonnes\n${figures}`, ['land', '2019', '2020']],
    [`land,1/22/20,1/23/20\n${figures}`, ['land', '1/22/20', '1/23/20']],
    [`land,NA,N/A\n${figures}`, ['land', 'NA', 'N/A']],
    [`# of land,a,b\nLand x,1o,3\n${figures}`, ['# of land', 'a', 'b']],
    [`#id,town,age\n${words}`, ['#id', 'town', 'age']],
    [`# in list,town,age\n${words}`, ['# in list', 'town', 'age']],
    [`Exported,today,\nid,town,age\n${words}`, ['id', 'town', 'age']],
    [
      `Who,Which?,,\n,Tea,Milk,Rum\n${lines(people.map((_, at) => [at + 1, 1, at % 2, at % 3]))}`,
      ['Who', 'Which?', 'column_3', 'column_4'],
    ],
    [`People,,Doses,\n${NAMES}\n${BODY}`, NAMES],
  ])('in case %#', async (text, names) => {
    const table = await read(text);
    expect(table.columns.map(({ name }) => name)).toEqual(names);
    expect(table.rowCount).toBeGreaterThanOrEqual(40);
  });
});

test('one column is not split at its decimal commas or its spaces', async () => {
  expect(cellsIn(await read('dose\n1,5\n2,25\n3\nNA\n'))).toEqual({ dose: ['1.5', '2.25', '3', ''] });
  expect(await namesOf('town\nNew York\nSan Jose\nLas Vegas\n')).toEqual(['town']);
  expect(await namesOf('visit time\n2024-01-01 10:00\n2024-01-02 11:00\n')).toEqual(['visit time']);
});

test('a number that was split at its comma is not a row name', async () => {
  expect((await refusalOf(read('id,pay,ill\n1,1,200,0\n2,3,400,1\n3,2,100,1\n'))).code).toBe('too-many-cells');
});

describe('a row of totals is told by its cells', () => {
  const TOP = 'site,n,dead,rate\n';
  const SITES = 'a,50,5,10.0\nb,50,12,24.0\nc,40,20,50.0\nd,60,33,55.0\n';
  test.each([
    ['Total,200,70,35.0\n', 4],
    ['All sites,200,70,35.0\n', 4],
    [',200,70,\n', 4],
    ['四个地点,200,70,\n\nData from the 2019 trial,,,\nsee p. 4,,,\n', 4],
    ['Total,200,70,\nMean,50,17.5,34.75\n', 4],
    ['Total,,,\n', 4],
    ['Total,45,21,46.7\n', 5],
    ['Total,45,21,46.7\nTotal,50,1,2.0\n', 6],
    ['e,200,31,15.5\n', 5],
    ['e,,,\n', 5],
  ])('%j leaves %d rows', async (footer, rows) => expect((await read(TOP + SITES + footer)).rowCount).toBe(rows));

  test('above the rows too', async () => {
    const table = await read(`${TOP}Country,200,70,35.0\n${SITES}`);
    expect([[...table.lines], codesOf(table)]).toEqual([[3, 4, 5, 6], ['total-line']]);
  });

  test('in a file of many ranges', async () => {
    const rows = Array.from({ length: 150_000 }, (_, at) => [`shop ${at}`, at % 7, (at % 100) / 4]);
    const sums = [1, 2].map((column) => rows.reduce((total, row) => total + row[column], 0));
    expect((await read(`shop,n,x\n${lines([...rows, ['Everywhere', ...sums]])}`)).rowCount).toBe(150_000);
  });

  test('and no row of small counts is lost by chance', async () => {
    const row = fc.tuple(fc.constantFrom('a', 'b', 'c', 'd', 'e'), fc.nat(1), fc.nat(3), fc.nat(6));
    const property = fc.asyncProperty(fc.array(row, { minLength: 3, maxLength: 12 }), async (rows) => {
      expect((await read(`g,y,u,v\n${lines(rows)}`)).rowCount).toBe(rows.length);
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('two stray quotes', () => {
  const noted = (first, second) =>
    `${NAMES},note\n${lines(people.map((row, at) => [...row, at === first || at === second ? '"' : at === 3 ? '"a, b"' : 'ok']))}`;
  test.each([
    [5, 30],
    [10, 11],
    [38, 39],
  ])('on rows %d and %d are asked about, and each answer is followed', async (first, second) => {
    const text = noted(first, second);
    const { code, message, remedies } = await refusalOf(read(text));
    expect([code, message]).toEqual(['quoted-rows', expect.stringMatching(`line ${first + 2} .* line ${second + 2}`)]);
    const [apart, joined] = await Promise.all(remedies.map(({ edit }) => read(text, { reading: edit.change })));
    expect(cellsIn(apart)).toMatchObject({ ...clean, note: { 3: 'a, b', [first]: '"', [second]: '"' } });
    expect(joined.rowCount).toBe(40 - (second - first));
  });

  test('are not seen in an address or in prose', async () => {
    expect((await read('id,address\n1,"12 High St\nLeeds, UK"\n2,"Flat 1, Low Rd\nYork, UK"\n3,none\n')).rowCount).toBe(
      3,
    );
  });
});
