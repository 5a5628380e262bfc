import fc from 'fast-check';
import { expect, test } from 'vitest';
import { noEvidence, noteWritten, parseNumber, parseWritten } from '../../../src/core/cells/numbers';
import { readPlainNumber } from '../../../src/core/cells/plain-numbers';

const digits = (most) =>
  fc.string({ unit: fc.constantFrom(...'0123456789'), minLength: 1, maxLength: most, size: 'max' });

function readPlain(cell, mark = '.') {
  const values = new Float64Array(1);
  const evidence = noEvidence();
  return readPlainNumber(cell, mark.charCodeAt(0), values, 0, evidence) ? { value: values[0], evidence } : undefined;
}

test('the fast path rounds correctly, and gives the same evidence as the slow one', () => {
  const property = fc.property(
    fc.constantFrom('', '-'),
    digits(9),
    digits(22),
    fc.constantFrom('', '', '', 'e-7', 'E+12'),
    fc.constantFrom('.', ','),
    (sign, whole, decimals, exponent, mark) => {
      const cell = `${sign}${whole}${mark}${decimals}${exponent}`;
      const plain = readPlain(cell, mark);
      const slow = noEvidence();
      expect(plain.value).toBe(Number(cell.replace(',', '.')));
      noteWritten(slow, parseWritten(cell), 1);
      if (exponent === '') expect(plain.evidence).toEqual(slow);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30_000 });
});

test('every double survives being printed and read', () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      expect(readPlain(String(value))?.value ?? parseNumber(String(value), '.')).toBe(Number(String(value)));
    }),
    { seed: 2, numRuns: 10_000 },
  );
  for (let at = 1; at < 100_000; at++)
    if (readPlain(String(Math.tan(at)))?.value !== Math.tan(at)) expect.unreachable(String(Math.tan(at)));
});

test('a decimal exactly halfway between two doubles goes to the even one', () => {
  for (const cell of [
    '8388608.0000000009313225746154785',
    '1048576.000000000116415321',
    '0.500000000000000056',
    '9007199254740.9925',
  ])
    expect(readPlain(cell).value).toBe(Number(cell));
});

test.each([
  ['$1,234.50', '.', 1234.5],
  ['-$5', '.', -5],
  ['$-5', '.', -5],
  ['(1,200.00)', '.', -1200],
  ['$(7.50)', '.', -7.5],
  ['12-', '.', -12],
  ['1.234,5 €', ',', 1234.5],
  ['1 234,5', ',', 1234.5],
  ['1\u202f234,5', ',', 1234.5],
  ["1'234.5", '.', 1234.5],
  ['12,34,567', '.', 1234567],
  ['42%', '.', 42],
  ['−0,5 %', ',', -0.5],
  ['+.5', '.', 0.5],
  ['5.', '.', 5],
  ['1e3', '.', 1000],
  ['1,5E-2', ',', 0.015],
  ['１２．５', '.', 12.5],
  ['R$ 3,20', ',', 3.2],
  ['100元', '.', 100],
])('%s with the mark %s is %d', (cell, mark, value) => expect(parseNumber(cell, mark)).toBe(value));

test.each([
  '12o4',
  '1,23,4',
  '1.2.3',
  '--1',
  '(1',
  '1e',
  '1e999',
  '0x10',
  'Infinity',
  '3+',
  '<5',
  '$',
  '.',
  '1-2',
  '$5%',
  '2024-01-02',
  '½',
])('%s is no number', (cell) => {
  expect(readPlain(cell)).toBeUndefined();
  expect(parseWritten(cell)).toBeUndefined();
});
