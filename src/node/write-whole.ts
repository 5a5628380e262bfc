import { t } from '@vscode/l10n';
import type { BigIntStats } from 'node:fs';
import { open, realpath, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import stubbornFs from 'stubborn-fs';
import { refuse } from '../core/report/notice';
import { systemCause } from './files';

export type Write = (content: Uint8Array | string) => Promise<void>;

/** Long enough for a virus scanner or an indexer to let go of a file. */
const BRIEF_LOCK_MS = 2000;

const realPathOf = (file: string): Promise<string> => realpath(file).catch(() => file);

/** Two names of one file. A network drive may give every file the inode 0. */
const areLinked = (a: BigIntStats, b?: BigIntStats): boolean => a.ino !== 0n && a.ino === b?.ino && a.dev === b.dev;

function refuseWriting(target: string, error: unknown): never {
  refuse('unwritable-file', t('{0} cannot be written: {1}. Nothing was changed.', target, systemCause(error)));
}

/** Refuses a target that is one of the inputs under any name, or that is not a plain file which may be replaced. Gives its mode. */
export async function checkTarget(target: string, inputs: readonly string[]): Promise<number | undefined> {
  const existing = await stat(target, { bigint: true }).catch(() => undefined);
  if (!existing) return undefined;
  for (const input of inputs) {
    const other = await stat(input, { bigint: true }).catch(() => undefined);
    if (areLinked(existing, other) || (await realPathOf(input)) === (await realPathOf(target)))
      refuse('overwrites-input', t('{0} is an input, and inputs are never overwritten. Choose another name.', target));
  }
  if (!existing.isFile()) refuse('unwritable-file', t('{0} is not an ordinary file. Choose another name.', target));
  // Only opening it shows whether another program holds it.
  await open(target, 'r+').then(
    (file) => file.close(),
    (error: unknown) => refuseWriting(target, error),
  );
  return Number(existing.mode & 0o777n);
}

/** Writes beside the target and renames at the end, so that the target is whole or untouched. */
export async function writeWhole<T>(
  target: string,
  inputs: readonly string[],
  produce: (write: Write) => Promise<T>,
): Promise<T> {
  const real = await realPathOf(target);
  const partial = path.join(
    path.dirname(real),
    `.logit-lab-${process.pid}-${Math.random().toString(36).slice(2)}.partial`,
  );
  try {
    const file = await open(partial, 'wx', await checkTarget(target, inputs));
    const result = await produce((content) => file.appendFile(content)).finally(() => file.close());
    await stubbornFs.retry.rename({ timeout: BRIEF_LOCK_MS })(partial, real);
    return result;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    refuseWriting(target, error);
  }
}
