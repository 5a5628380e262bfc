import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tableFrom } from '../../../src/core/sources/read-table';
import { readFile } from '../../../src/core/sources/read-file';
import { newAnalysis } from '../../../src/core/spec/analysis';
import { cellsOf, fileOf, job, refusalOf } from '../../support/lab';

const TEXTS = ['East', 'New York', 'a, b; c', 'say "hi"', 'two\nlines', '"\n",\n', '北京', 'Zürich', `5'10"`, 'x|y\tz'];

const row = fc.record({
  amount: fc.option(
    fc.integer({ min: -999_999_999, max: 999_999_999 }).map((cents) => cents / 100),
    { nil: NaN, freq: 8 },
  ),
  count: fc.integer({ min: 0, max: 900 }),
  note: fc.constantFrom(...TEXTS, ''),
});

const dialect = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  decimal: fc.constantFrom('.', ','),
  groups: fc.boolean(),
  unit: fc.constantFrom('', '$', '€'),
  minus: fc.constantFrom('-', '−'),
  missing: fc.constantFrom('', 'NA', 'n/a', '#DIV/0!', '.'),
  lineEnds: fc.subarray(['\n', '\r\n', '\r'], { minLength: 1 }),
  quotesAll: fc.boolean(),
  trailing: fc.boolean(),
  emptyRows: fc.boolean(),
  title: fc.constantFrom([], ['Survey of 2024'], ['# made by a tool, version 2', '']),
  encoding: fc.constantFrom('utf-8', 'utf-8 with a mark', 'utf-16le', 'utf-16be'),
  endsLastLine: fc.boolean(),
});

function writeAmount(value, { decimal, groups, unit, minus, missing }) {
  if (Number.isNaN(value)) return missing;
  const [whole, cents] = Math.abs(value).toFixed(2).split('.');
  return `${value < 0 ? minus : ''}${unit}${groups ? whole.replace(/\B(?=(\d{3})+$)/g, decimal === '.' ? ',' : '.') : whole}${decimal}${cents}`;
}

/** The file's bytes, and the line on which each row starts. */
function write(rows, style) {
  const { delimiter, quotesAll, trailing, emptyRows, lineEnds, encoding } = style;
  const quote = (cell) =>
    quotesAll || cell.includes(delimiter) || /^"|\n/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const record = (cells) => cells.map(quote).join(delimiter) + (trailing ? delimiter : '');
  const physical = [...style.title, record(['amount', 'count', 'note'])];
  const lines = [];
  rows.forEach(({ amount, count, note }, at) => {
    if (emptyRows && at % 3 === 1) physical.push(at % 2 ? ' ' : delimiter.repeat(2));
    lines.push(physical.length + 1);
    physical.push(...record([writeAmount(amount, style), String(count), note]).split('\n'));
  });
  // A CR before an empty line's LF would be one line end, not two.
  const endOf = (at) => (physical[at + 1] === '' || physical[at] === '' ? lineEnds[0] : lineEnds[at % lineEnds.length]);
  const text = physical
    .map((line, at) => line + (at < physical.length - 1 || style.endsLastLine ? endOf(at) : ''))
    .join('');
  if (encoding.startsWith('utf-8')) return { lines, bytes: Buffer.from((encoding === 'utf-8' ? '' : '\ufeff') + text) };
  const bytes = Buffer.from(`\ufeff${text}`, 'utf16le');
  return { lines, bytes: encoding === 'utf-16be' ? bytes.swap16() : bytes };
}

async function readInRanges(bytes, encoding, rangeBytes) {
  const { reading } = newAnalysis({ data: '', reading: { encoding } });
  return tableFrom(
    await readFile(job, { path: fileOf(bytes, 'dialect.csv'), reading, columns: [], rangeBytes }),
    reading,
    [],
  );
}

test('a random table in a random dialect, split at random boundaries, reads back the same', async () => {
  const property = fc.asyncProperty(
    fc.array(row, { minLength: 5, maxLength: 40 }),
    dialect,
    fc.integer({ min: 1, max: 150 }),
    async (drawn, style, half) => {
      const rows = [{ amount: 12.5, count: 3, note: 'East' }, ...drawn];
      const { bytes, lines } = write(rows, style);
      const table = await readInRanges(bytes, style.encoding.split(' ')[0], 2 * half);
      expect(table.columns.map(({ name }) => name)).toEqual(['amount', 'count', 'note']);
      expect([...table.columns[0].values]).toEqual(rows.map(({ amount }) => amount));
      expect([...table.columns[1].values]).toEqual(rows.map(({ count }) => count));
      expect(cellsOf(table.columns[2])).toEqual(rows.map(({ note }) => note.trim()));
      expect([...table.lines]).toEqual(lines);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 600 });
});

test('evidence in the last range decides how the first is read', async () => {
  const many = (line) => `${line}\n`.repeat(20_000);
  const table = await readInRanges(`a;b;c\n${many('1.234;7;1.50')}2.000,5;007;x\n${many('3,5;008;y')}`, 'utf-8', 4096);
  expect(table.columns.map((column) => cellsOf(column)[0])).toEqual(['1234', '7', '1.50']);
  expect(table.columns.map(({ kind }) => kind)).toEqual(['number', 'category', 'category']);
});

test('a quoted cell may span many ranges and batches', async () => {
  const note = '1,"",3\n'.repeat(9000);
  const table = await readInRanges(`a,b\n1,x\n2,y\n3,"${note}"\n4,z\n`, 'utf-8', 1000);
  expect(cellsOf(table.columns[1])).toEqual(['x', 'y', note.replaceAll('""', '"').trim(), 'z']);
  expect([...table.lines]).toEqual([2, 3, 4, 9005]);
});

test.each([64, 1000, 1e6])('errors name the same line whatever the ranges (%i bytes)', async (rangeBytes) => {
  const lines = '1,"a\nb"\n'.repeat(15_000);
  const lineOf = async (middle) =>
    /line ([\d,]+)/i.exec(
      (
        await refusalOf(
          readInRanges(
            Buffer.concat([
              Buffer.from(`x,y\n${lines}`),
              Buffer.from(middle, 'latin1'),
              Buffer.from('1,c\n'.repeat(50)),
            ]),
            'utf-8',
            rangeBytes,
          ),
        )
      ).message,
    )[1];
  for (const middle of ['1,"open\n', '1,a,extra\n', '1,caf\xe9\n']) expect(await lineOf(middle)).toBe('30,002');
});
