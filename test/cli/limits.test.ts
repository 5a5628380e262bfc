import { spawnSync } from 'node:child_process';
import { appendFileSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits';
import { CLI, refusedWith } from '../support/cli';
import { fileOf } from '../support/lab';

const names = (count) => Array.from({ length: count }, (_, at) => `x${at}`).join(',');
const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('');
const levels = () => fileOf(`y,a,b,k\n${lines(30_000, (at) => `${at % 2},a${at % 2001},b${at % 59},${at % 21}`)}`);

const refusedWithin = (megabytes, args) =>
  refusedWith(spawnSync(process.execPath, [`--max-old-space-size=${megabytes}`, CLI, ...args], { encoding: 'utf8' }));

/** Mostly a hole, so it takes no room on disk. */
function hugeFile() {
  const file = fileOf(`a,b\n${'1,2\n'.repeat(1000)}`);
  truncateSync(file, LIMITS.fileBytes + 1);
  return file;
}

test.each([
  ['file size', () => ['describe', hugeFile()], /limit of 8 GB/],
  [
    'rows',
    () => ['describe', fileOf(Buffer.concat([Buffer.from('a\n'), Buffer.alloc(2 * LIMITS.rows + 2, '1\n')]))],
    /100,000,000 rows/,
  ],
  ['cells', () => ['describe', fileOf(`${names(4000)}\n${'1,2\n'.repeat(130_000)}`)], /500,000,000 cells/],
  ['columns', () => ['describe', fileOf(`${names(5001)}\n${'1,'.repeat(5000)}1\n`)], /5,001 columns/],
  ['far more columns', () => ['describe', fileOf(`${names(400_000)}\n${'1,'.repeat(399_999)}1\n`)], /400,000 columns/],
  ['a cell', () => ['describe', fileOf(`a,b\n1,x\n2,${'x'.repeat(1_000_001)}\n`)], /line 3.*1,000,000 characters/],
  [
    'an open quote in a large file',
    () => ['describe', fileOf(`a,b\n1,x\n2,"x\n${'3,y\n'.repeat(5e6)}`)],
    /quote opens on line 3/,
  ],
  ['a line', () => ['describe', fileOf('x'.repeat(40e6))], /Line 1 is longer/],
  [
    'a later line',
    () => ['describe', fileOf(`a,b\n${'1,2\n'.repeat(500)}${'x'.repeat(40e6)}\n1,2\n`)],
    /Line 502 is longer/,
  ],
  ['levels', () => ['fit', levels(), '--formula', 'y ~ a'], /2,001 levels/],
  [
    'coefficients',
    () => ['fit', levels(), '--formula', 'y ~ b * C(k) * C(m)', '--derive', 'm=floor(k/3)'],
    /limit is 2,500/,
  ],
  ['classes', () => ['fit', levels(), '--formula', 'k ~ y', '--family', 'multinomial'], /limit is 20/],
  ['a formula', () => ['fit', levels(), '--formula', `y ~ ${'k + '.repeat(25_000)}k`], /100,000 characters/],
  ['nesting', () => ['describe', levels(), '--filter', '('.repeat(201)], /200 deep/],
  [
    'models',
    () => ['run', fileOf(JSON.stringify({ version: 1, data: 'd.csv', models: new Array(51).fill({}) }))],
    /“models”.*50/,
  ],
  ['a crosstab', () => ['crosstab', levels(), '--row', 'a', '--column', 'b'], /20,000 cells/],
])('input past the limit on %s is refused within a small heap', (_, makeArgs, message) => {
  expect(refusedWithin(256, makeArgs())).toMatch(message);
});

test('input past the limit on different texts is refused within half the heap of desktop VS Code', () => {
  const file = fileOf('a,b,c,d\n');
  const row = (at) => new Array(4).fill(`_${at.toString(36)}`).join();
  for (let from = 0; from <= LIMITS.distinctTexts / 4; from += 100_000)
    appendFileSync(
      file,
      lines(100_000, (at) => row(from + at)),
    );
  expect(refusedWithin(2000, ['describe', file])).toMatch(/16,000,000 different texts/);
});

test('free text is read up to its limit and refused past it, within half the heap of desktop VS Code', () => {
  const file = fileOf('y,essay\n');
  const essay = `’${'Some words '.repeat(1800)}`;
  const growBy = (share) => {
    for (let bytes = 0; bytes < share * LIMITS.textBytes; bytes += 2 * 100 * essay.length)
      appendFileSync(
        file,
        lines(100, (at) => `${at % 2},${essay}${share} ${bytes} ${at}`),
      );
  };
  growBy(0.95);
  const args = ['--max-old-space-size=2000', CLI, 'fit', file, '--formula', 'y ~ 1'];
  expect(spawnSync(process.execPath, args).status).toBe(0);
  growBy(0.3);
  expect(refusedWithin(2000, ['describe', file])).toMatch(/more than 1 GB of memory/);
  truncateSync(file);
}, 180_000);
