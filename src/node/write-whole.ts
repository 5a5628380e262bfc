import { t } from '@vscode/l10n';
import { constants } from 'node:fs';
import { access, open, realpath, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { refuse } from '../core/report/notice';
import { systemCause } from './files';

export type Write = (content: Uint8Array | string) => Promise<void>;

/** Refuses a target that is one of the inputs under any name, or that is not a plain file which may be replaced. */
async function checkTarget(target: string, inputs: readonly string[]): Promise<number | undefined> {
  const existing = await stat(target, { bigint: true }).catch(() => undefined);
  if (!existing) return undefined;
  for (const input of inputs) {
    const other = await stat(input, { bigint: true }).catch(() => undefined);
    if (other?.ino === existing.ino && other.dev === existing.dev)
      refuse('overwrites-input', t('{0} is an input, and inputs are never overwritten. Choose another name.', target));
  }
  if (!existing.isFile()) refuse('unwritable-file', t('{0} is not an ordinary file. Choose another name.', target));
  await access(target, constants.W_OK);
  return Number(existing.mode & 0o777n);
}

/** Writes beside the target and renames at the end, so that the target is whole or untouched. */
export async function writeWhole<T>(
  target: string,
  inputs: readonly string[],
  produce: (write: Write) => Promise<T>,
): Promise<T> {
  const real = await realpath(target).catch(() => target);
  const partial = path.join(
    path.dirname(real),
    `.logit-lab-${process.pid}-${Math.random().toString(36).slice(2)}.partial`,
  );
  try {
    const file = await open(partial, 'wx', await checkTarget(target, inputs));
    const result = await produce((content) => file.appendFile(content)).finally(() => file.close());
    await rename(partial, real);
    return result;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    refuse('unwritable-file', t('{0} cannot be written: {1}. Nothing was changed.', target, systemCause(error)));
  }
}
