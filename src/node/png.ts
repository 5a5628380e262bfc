import { crc32 } from 'node:zlib';
import type { Picture } from '../core/render/document';

/** A PNG's signature and its header chunk, which must come first. */
const HEAD_BYTES = 33;
const METRES_AN_INCH = 0.0254;

/** The file of a picture, which says its resolution so that it is placed at its true size. */
export function pngFile({ png, dpi }: Picture): Buffer {
  const bytes = Buffer.from(png, 'base64');
  const chunk = Buffer.alloc(21);
  chunk.writeUInt32BE(9, 0);
  chunk.write('pHYs', 4);
  for (const at of [8, 12]) chunk.writeUInt32BE(Math.round(dpi / METRES_AN_INCH), at);
  chunk[16] = 1;
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return Buffer.concat([bytes.subarray(0, HEAD_BYTES), chunk, bytes.subarray(HEAD_BYTES)]);
}
