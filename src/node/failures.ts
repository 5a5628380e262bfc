import { t } from '@vscode/l10n';
import { type Notice, problem, Refusal } from '../core/report/notice';

export const workerStopped = (): Notice =>
  problem(
    'worker-stopped',
    t('A worker thread stopped unexpectedly, perhaps for lack of memory. Nothing was lost: try again.'),
  );

/** The problem behind an exception, unless it is a bug. */
export function expectedProblem(error: unknown): Notice | undefined {
  if (error instanceof Refusal) return error.problem;
  if (error instanceof RangeError && /allocation failed|Unable to grow/i.test(error.message)) {
    return problem(
      'out-of-memory',
      t('There is not enough memory for this. Close other analyses, or use fewer rows or columns.'),
    );
  }
  return undefined;
}
