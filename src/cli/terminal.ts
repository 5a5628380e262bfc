import type { Caller, Progress } from '../core/parallel/job';
import { formatPercent } from '../core/text/format';

const CLEAR_LINE = '\r\x1b[K';

/** Waits for the stream to take the bytes, so that a slow reader does not make them pile up in memory. */
export function print(content: string | Uint8Array, stream: NodeJS.WriteStream = process.stdout): Promise<void> {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  return new Promise((resolve, reject) => stream.write(content, (error) => (error ? reject(error) : resolve())));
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
