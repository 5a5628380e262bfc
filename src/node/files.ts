import { t } from '@vscode/l10n';
import { closeSync, fstatSync, ftruncateSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Files } from '../core/parallel/job';
import { Refusal, refuse } from '../core/report/notice';
import { refuseChangedFile, refuseDamaged } from '../core/sources/refusals';
import { openArchive } from './archive';
import { descriptorOf, spool } from './spool';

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

/** On the command line, this name stands for standard input. */
export const STANDARD_INPUT = '-';
let standardInput: string | undefined;

async function spooled(file: string, chunks: AsyncIterable<Uint8Array>): Promise<string> {
  try {
    return await spool(chunks);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if ((error as NodeJS.ErrnoException).code?.startsWith('Z_')) refuseDamaged('gzip', error);
    refuse('unreadable-file', t('{0} cannot be unpacked to a temporary file: {1}.', file, systemCause(error)));
  }
}

export async function takeStandardInput(): Promise<void> {
  if (process.stdin.isTTY) refuse('usage', t('“-” reads standard input. Pipe the data in, or name a file.'));
  standardInput ??= await spooled(STANDARD_INPUT, process.stdin);
}

const storedAs = (file: string): string => (file === STANDARD_INPUT ? (standardInput ?? file) : file);

let buffer = Buffer.alloc(0);

function read(file: string, start: number, end: number): Buffer {
  return reading(file, () => {
    if (buffer.length < end - start) buffer = Buffer.allocUnsafeSlow(Math.ceil(1.1 * (end - start)));
    const kept = descriptorOf(storedAs(file));
    const descriptor = kept ?? openSync(file, 'r');
    try {
      for (let filled = 0, got; filled < end - start; filled += got) {
        got = readSync(descriptor, buffer, filled, end - start - filled, start + filled);
        if (got === 0) refuseChangedFile();
      }
    } finally {
      if (kept === undefined) closeSync(descriptor);
    }
    return buffer.subarray(0, end - start);
  });
}

function stat(file: string): ReturnType<Files['stat']> {
  const kept = descriptorOf(storedAs(file));
  if (kept !== undefined) return { size: fstatSync(kept).size, stamp: storedAs(file) };
  const stats = reading(file, () => statSync(file));
  if (!stats.isFile())
    refuse('unreadable-file', t('{0} is not an ordinary file. Give the path of a file on disk.', file));
  // Not the inode, which a network drive may make up afresh each time.
  return { size: stats.size, stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` };
}

const CHUNK_BYTES = 2 ** 20;

function* chunksOf(file: string, size: number): Generator<Buffer> {
  for (let at = 0; at < size; at += CHUNK_BYTES) yield Buffer.from(read(file, at, Math.min(size, at + CHUNK_BYTES)));
}

/** The last unpacked content of each gzip file. */
const contents = new Map<string, { stamp: string; name: Promise<string> }>();

function gunzipped(file: string): Promise<string> {
  const { size, stamp } = stat(file);
  const known = contents.get(file);
  if (known?.stamp === stamp) return known.name;
  // Emptied and not closed: a request that still reads it then finds that the file has changed.
  void known?.name.then(
    (old) => ftruncateSync(descriptorOf(old) as number),
    () => undefined,
  );
  const name = spooled(
    file,
    pipeline(chunksOf(file, size), createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined),
  );
  contents.set(file, { stamp, name });
  name.catch(() => contents.delete(file));
  return name;
}

export const nodeFiles: Files = {
  read,
  stat,
  async unpacked(file) {
    const isGzip = stat(file).size >= 2 && read(file, 0, 2).readUInt16BE() === 0x1f8b;
    return { isGzip, content: isGzip ? await gunzipped(file) : storedAs(file) };
  },
  archive: (file) => openArchive(Buffer.concat([...chunksOf(file, stat(file).size)])),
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
  target === STANDARD_INPUT ? target : path.relative(path.dirname(from), target).split(path.sep).join('/');

export const resolvePath = (from: string, relative: string): string => path.resolve(path.dirname(from), relative);
