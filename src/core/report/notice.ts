import type { Edit } from '../spec/edit';
import type { Settings } from '../spec/settings';

/** What to do about a notice: a button in the editor, and a flag on the command line. */
export interface Remedy {
  label: string;
  /** A few lines of what it would choose. */
  preview?: string;
  edit?: Edit;
  /** A remedy that needs a further choice from the user. */
  ask?: 'encoding' | 'data-file';
}

export function modelRemedy(label: string, change: Partial<Settings>): Remedy {
  return { label, edit: { kind: 'model', change } };
}

export interface Notice {
  code: string;
  severity: 'summary' | 'info' | 'warning' | 'error';
  message: string;
  /** The message without its advice to the operator, for a report. */
  finding?: string;
  remedies: Remedy[];
}

const noticeOf =
  (severity: Notice['severity']) =>
  (code: string, message: string, ...remedies: Remedy[]): Notice => ({ code, severity, message, remedies });

export const summary = noticeOf('summary');
export const info = noticeOf('info');
export const warning = noticeOf('warning');
export const problem = noticeOf('error');

export const advising = (notice: Notice, advice: string): Notice => ({
  ...notice,
  finding: notice.message,
  message: `${notice.message} ${advice}`,
});

/**
 * Carries a problem with the input out of the call that met it. It becomes a value again at the edge of each thread,
 * so any other exception that arrives there is a bug.
 */
export class Refusal extends Error {
  constructor(readonly problem: Notice) {
    super(problem.message);
  }
}

export function refuse(code: string, message: string, ...remedies: Remedy[]): never {
  throw new Refusal(problem(code, message, ...remedies));
}

export type Attempt<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Notice };

/** The problem that an exception carries. Any other exception goes on its way. */
export function problemOf(error: unknown): Notice {
  if (error instanceof Refusal) return error.problem;
  throw error;
}

export function attempt<T>(work: () => T): Attempt<T> {
  try {
    return { value: work() };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

export async function attemptAsync<T>(work: () => Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}
