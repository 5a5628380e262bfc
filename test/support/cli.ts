import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect } from 'vitest';
import { folder } from './lab';

export const CLI = path.resolve('dist/cli.js');

/** Runs the built command line in the test's own folder. */
export const cli = (...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28 });

export function cliJson(...args) {
  const { status, stdout, stderr } = cli(...args, '--json');
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

/** The message of a run that must end as a problem with the input. */
export function refusedWith({ status, stdout, stderr }) {
  expect([status, stdout], stderr).toEqual([2, '']);
  expect(stderr).not.toMatch(/\n\s+at /);
  return stderr;
}
