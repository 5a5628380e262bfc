import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { CLI } from './cli';
import { folder } from './lab';

const blocksOf = (page, kind) =>
  [...page.matchAll(new RegExp(`\`\`\`${kind}\\n([^\`]*)\`\`\``, 'g'))].map(([, text]) => text);

/** Runs the commands of a page of the manual in a new folder with the examples, and checks the output that it quotes. */
export function follow(name) {
  const page = readFileSync(path.join('docs', name), 'utf8');
  const cwd = mkdtempSync(path.join(folder, 'guide-'));
  for (const source of ['media/sample', 'dist/examples']) cpSync(source, cwd, { recursive: true });
  const commands = blocksOf(page, 'sh').join('');
  const script = `logit-lab() { "$NODE" "$CLI" "$@"; }\n${commands}`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  const { status, stdout, stderr } = spawnSync('bash', ['-ec', script], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  expect([status, stderr]).toEqual([0, '']);
  for (const line of blocksOf(page, 'text').join('').split('\n')) expect(stdout).toContain(line);
  return { cwd, written: [...commands.matchAll(/--(?:report|save|out) (\S+)/g)].map(([, file]) => file) };
}
