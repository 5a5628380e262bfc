import { t } from '@vscode/l10n';
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Files } from '../core/parallel/job';
import { refuse } from '../core/report/notice';
import { refuseChangedFile } from '../core/sources/gather';

/** The system's error in words, or the error itself thrown on if it is not the system's. */
export function systemCause(error: unknown): string {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!code || !syscall) throw error;
  if (code === 'ENOENT' || code === 'ENOTDIR') return t('there is no such file or folder');
  // Windows gives EPERM for a file that Excel or Word has open.
  if (code === 'EBUSY' || (code === 'EPERM' && syscall === 'rename')) return t('another program has it open');
  if (code === 'EACCES' || code === 'EPERM' || code === 'EROFS') return t('permission is denied');
  if (code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG') return t('the disk is full');
  if (code === 'EPIPE') return t('the program that was reading it has stopped');
  return code === 'EISDIR' ? t('it is a folder') : code;
}

function reading<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    refuse('unreadable-file', t('{0} cannot be read: {1}.', file, systemCause(error)), {
      label: t('Choose the data file'),
      ask: 'data-file',
    });
  }
}

let buffer = Buffer.alloc(0);

export const nodeFiles: Files = {
  read: (file, start, end) =>
    reading(file, () => {
      if (buffer.length < end - start) buffer = Buffer.allocUnsafeSlow(Math.ceil(1.1 * (end - start)));
      const descriptor = openSync(file, 'r');
      try {
        for (let filled = 0, got; filled < end - start; filled += got) {
          got = readSync(descriptor, buffer, filled, end - start - filled, start + filled);
          if (got === 0) refuseChangedFile();
        }
      } finally {
        closeSync(descriptor);
      }
      return buffer.subarray(0, end - start);
    }),

  stat(file) {
    const stats = reading(file, () => statSync(file));
    if (!stats.isFile())
      refuse('unreadable-file', t('{0} is not an ordinary file. Give the path of a CSV file on disk.', file));
    // Not the inode, which a network drive may make up afresh each time.
    return { size: stats.size, stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` };
  },
};

const MOST_JSON_BYTES = 2 ** 28;

/** The text of an analysis or a model. */
export function readJsonText(file: string): string {
  if (nodeFiles.stat(file).size > MOST_JSON_BYTES)
    refuse('limit', t('{0} is too large to be an analysis or a model.', file));
  return new TextDecoder().decode(reading(file, () => readFileSync(file)));
}

/** The path of `target` as a file at `from` should name it, the same on every system. */
export const relativePath = (from: string, target: string): string =>
  path.relative(path.dirname(from), target).split(path.sep).join('/');

export const resolvePath = (from: string, relative: string): string => path.resolve(path.dirname(from), relative);
