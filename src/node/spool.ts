// Content that cannot be read at any place, kept in a temporary file that can.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { LIMITS } from '../core/limits';
import { refuseLargeFile } from '../core/sources/refusals';

/** No path has this character. After it comes a descriptor, which all the threads of a process share. */
const MARK = '\0';

export const descriptorOf = (file: string): number | undefined =>
  file.startsWith(MARK) ? parseInt(file.slice(1)) : undefined;

/** The file has no name from the start, so the user's data is not left behind however the process ends. */
export async function spool(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const id = randomUUID();
  const name = path.join(tmpdir(), `logit-lab-${id}`);
  const descriptor = openSync(name, 'wx+', 0o600);
  unlinkSync(name);
  try {
    let size = 0;
    for await (const chunk of chunks) {
      if ((size += chunk.length) > LIMITS.fileBytes) refuseLargeFile();
      writeFileSync(descriptor, chunk);
    }
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
  // A descriptor's number comes round again, and the name must not.
  return `${MARK}${descriptor} ${id}`;
}
