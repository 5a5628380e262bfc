// Windows and network drives, by stand-ins for the system's calls.
import { readFileSync, writeFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { nodeFiles } from '../../src/node/files';
import { writeWhole } from '../../src/node/write-whole';
import { fileOf } from '../support/lab';

const system = vi.hoisted(() => ({}));
const failure = vi.hoisted(() => (code, syscall) => Object.assign(new Error(code), { code, syscall }));
vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  return {
    ...real,
    stat: async (...args) => Object.assign(await real.stat(...args), system.stat?.()),
    open: (file, flags, mode) =>
      system.isHeld && flags === 'r+' ? Promise.reject(failure('EBUSY', 'open')) : real.open(file, flags, mode),
  };
});
vi.mock('node:fs', async (original) => {
  const real = await original();
  return { ...real, statSync: (...args) => Object.assign(real.statSync(...args), system.stat?.()) };
});
// The library that retries takes its `rename` from Node as it loads.
vi.hoisted(() => {
  const fs = process.getBuiltinModule('fs');
  const { rename } = fs;
  fs.rename = (from, to, done) => (system.locks-- > 0 ? done(failure('EPERM', 'rename')) : rename(from, to, done));
});
afterEach(() => Object.keys(system).forEach((key) => delete system[key]));

const replace = (target, inputs = [], produce = (write) => write('new')) => writeWhole(target, inputs, produce);

test('a file that another program holds is refused before the work', async () => {
  const target = fileOf('old');
  const produce = vi.fn();
  system.isHeld = true;
  await expect(replace(target, [], produce)).rejects.toThrow('another program has it open');
  expect(produce).not.toHaveBeenCalled();
});

test('a brief lock is waited out, and a long one leaves the file as it was', async () => {
  const target = fileOf('old');
  system.locks = Infinity;
  await expect(replace(target)).rejects.toThrow('another program has it open');
  expect(readFileSync(target, 'utf8')).toBe('old');
  system.locks = 3;
  await replace(target);
  expect(readFileSync(target, 'utf8')).toBe('new');
});

test('where every inode is 0, only an input is taken for one', async () => {
  const input = fileOf('data');
  const target = fileOf('old');
  system.stat = () => ({ ino: 0n });
  await replace(target, [input]);
  expect(readFileSync(target, 'utf8')).toBe('new');
  await expect(replace(input, [input])).rejects.toThrow('is an input');
});

test('where inodes are made up each time, a file has changed only if it has', () => {
  const file = fileOf('old');
  system.stat = () => ({ ino: Math.random() });
  const { stamp } = nodeFiles.stat(file);
  expect(nodeFiles.stat(file).stamp).toBe(stamp);
  writeFileSync(file, 'newer');
  expect(nodeFiles.stat(file).stamp).not.toBe(stamp);
});
