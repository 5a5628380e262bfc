import { t } from '@vscode/l10n';
import { fstatSync, writeFileSync } from 'node:fs';
import type { Caller, Progress } from '../core/parallel/job';
import { refuse } from '../core/report/notice';
import { formatPercent } from '../core/text/format';
import { systemCause } from '../node/files';

const CLEAR_LINE = '\r\x1b[K';

/**
 * Waits for the stream to take the bytes, so that a slow reader does not make them pile up in memory. Output that is
 * cut short, by a full disk or a reader that has gone, is refused.
 */
export async function print(
  content: string | Uint8Array,
  stream: typeof process.stdout | typeof process.stderr = process.stdout,
): Promise<void> {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  try {
    // Node's stream for a file does not notice when only a part was written.
    if (fstatSync(stream.fd).isFile()) return writeFileSync(stream.fd, content);
    await new Promise<void>((resolve, reject) => stream.write(content, (error) => (error ? reject(error) : resolve())));
  } catch (error) {
    refuse('output-cut', t('The output was cut short: {0}.', systemCause(error)));
  }
}

/** Shows progress on a terminal, and cancels on Ctrl+C so that no partial file is left behind. */
export function terminalCaller(): Caller {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.abort());
  const report = ({ stage, fraction }: Progress): void => {
    if (process.stderr.isTTY)
      process.stderr.write(`${CLEAR_LINE}${stage}… ${fraction === undefined ? '' : formatPercent(fraction, 0)}`);
  };
  return { signal: controller.signal, report };
}
