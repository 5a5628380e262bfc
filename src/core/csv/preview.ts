import type { Files } from '../parallel/job';
import { shorten } from '../text/format';

/** The start of a file in each encoding, or nothing where it does not decode. The user judges which is right. */
export function previewEncodings(files: Files, path: string, encodings: readonly string[]): (string | undefined)[] {
  const bytes = files.read(path, 0, Math.min(files.stat(path).size, 2 ** 20));
  return encodings.map((encoding) => {
    try {
      const lines = new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true }).split(/[\r\n]+/);
      // Plain lines look the same in most encodings, so the first lines that differ are the ones to show.
      const telling = lines.filter((line, at) => at === 0 || /[^\t -~]/.test(line));
      return (telling.length > 1 ? telling : lines)
        .slice(0, 3)
        .map((line) => shorten(line, 50))
        .join('  ⏎  ');
    } catch {
      return undefined;
    }
  });
}
