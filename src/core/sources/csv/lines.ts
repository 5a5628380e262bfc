import { t } from '@vscode/l10n';
import { refuse, type Remedy } from '../../report/notice';
import { formatCount } from '../../text/format';
import { quoted } from '../../text/phrases';

/** A file's bytes seen as code units, which is enough to find line ends in any supported encoding without decoding. */
export class LineScanner {
  readonly unitBytes: number;
  private readonly units: Uint8Array | Uint16Array;
  private readonly lf: number;
  private readonly cr: number;
  private nextLf: number;
  private nextCr: number;

  constructor(bytes: Uint8Array, encoding: string) {
    this.unitBytes = encoding.startsWith('utf-16') ? 2 : 1;
    this.units = this.unitBytes === 2 ? new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length >> 1) : bytes;
    [this.lf, this.cr] = encoding === 'utf-16be' ? [0x0a00, 0x0d00] : [0x0a, 0x0d];
    this.nextLf = this.units.indexOf(this.lf);
    this.nextCr = this.units.indexOf(this.cr);
  }

  /** The byte offset just past the first LF, CRLF or CR from `offset` on, or -1. Offsets must not go backwards. */
  endAfter(offset: number): number {
    const from = Math.ceil(offset / this.unitBytes);
    if (this.nextLf !== -1 && this.nextLf < from) this.nextLf = this.units.indexOf(this.lf, from);
    if (this.nextCr !== -1 && this.nextCr < from) this.nextCr = this.units.indexOf(this.cr, from);
    const isLoneCr = this.nextCr !== -1 && (this.nextLf === -1 || this.nextCr + 1 < this.nextLf);
    const last = isLoneCr ? this.nextCr : this.nextLf;
    return last === -1 ? -1 : (last + 1) * this.unitBytes;
  }
}

export const chooseEncoding = (): Remedy => ({ label: t('Choose the encoding'), ask: 'encoding' });

/** The standard name of an encoding, such as `gbk` for `GB2312`. */
export function standardEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    const message = t(
      'The encoding {0} is not known. Use a name such as utf-8, gb18030, big5, shift_jis, windows-1252 or utf-16le.',
      quoted(label),
    );
    refuse('encoding', message, chooseEncoding());
  }
}

export function refuseEncoding(encoding: string, line: number): never {
  const message = t(
    'Line {0} is not {1} text, so the file has another encoding. Name it, or save the file as UTF-8.',
    formatCount(line),
    encoding.toUpperCase(),
  );
  refuse('encoding', message, chooseEncoding());
}

/** Returns a strict decoder for runs of whole lines. `firstLine` serves only to place an error. */
export function lineDecoder(encoding: string): (bytes: Uint8Array, firstLine: number) => string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  // Node 20 misreads windows-1252 unless it streams, and decodes UTF-8 three times faster when it does not.
  const stream = encoding !== 'utf-8';
  return (bytes, firstLine) => {
    try {
      return decoder.decode(bytes, { stream }) + (stream ? decoder.decode() : '');
    } catch {
      const [before] = new TextDecoder(encoding).decode(bytes, { stream: true }).split('\ufffd', 1);
      refuseEncoding(encoding, firstLine + countBreaks(withLfEnds(before)));
    }
  };
}

export const withLfEnds = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);

export function countBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Each line with its own line end. */
export const splitLines = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+$/g) ?? [];
