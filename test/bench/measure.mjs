import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { condaEnvironment } from '../../scripts/conda.mjs';

export const here = (name) => path.join(import.meta.dirname, name);
export const peerProgram = (name) => path.join(condaEnvironment('peers'), 'bin', name);
export const ours = (...args) => [process.execPath, here('../../dist/cli.js'), ...args];

/** The whole process, from outside. */
export function measure(command) {
  // These two pin OpenBLAS to slow kernels, which would flatter us.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const lines = execFileSync(peerProgram('python'), [here('measure.py'), ...command], {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
    .trim()
    .split('\n');
  const [seconds, megabytes] = lines.at(-1).split(' ').map(Number);
  return { seconds, megabytes, output: lines[0] };
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export function printTable(title, headings, rows) {
  console.log(
    `\n### ${title}\n\n${[headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`,
  );
}
