import { crc32 } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { sharedBytes, type ArchivedFile } from '../core/parallel/job';

async function readEntry(zip: ZipFile, entry: Entry, most = Infinity): Promise<Uint8Array> {
  const bytes = sharedBytes(Math.min(most, entry.uncompressedSize));
  let filled = 0;
  // The stream fails as soon as it passes the size that the archive states.
  for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Uint8Array>) {
    bytes.set(chunk.subarray(0, bytes.length - filled), filled);
    if ((filled += chunk.length) >= most) return bytes;
  }
  if (crc32(bytes) !== entry.crc32) throw new Error(`wrong checksum of ${entry.fileName}`);
  return bytes;
}

export async function openArchive(content: Buffer): Promise<Map<string, ArchivedFile>> {
  const zip = await (await import('yauzl')).fromBufferPromise(content);
  const files = new Map<string, ArchivedFile>();
  for await (const entry of zip.eachEntry())
    files.set(entry.fileName, { size: entry.uncompressedSize, read: (most) => readEntry(zip, entry, most) });
  return files;
}
