import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { follow } from '../support/guides';

const PAGES = ['command-line.md', ...readdirSync('docs/guides').map((name) => `guides/${name}`)];

test.skipIf(process.platform === 'win32').each(PAGES)(
  'the commands of %s run, and print what it says',
  (name) => {
    const { cwd, written } = follow(name);
    expect(written.length).toBeGreaterThan(0);
    expect(readdirSync(cwd)).toEqual(expect.arrayContaining(written));
  },
  180_000,
);
