import type { Notice } from '../core/report/notice';

export interface Assignment {
  id: number;
  task: string;
  input: unknown;
  parts: number;
  /** The next part that no thread has taken. */
  counter: Int32Array;
  /** All the shared memory that the engine has allocated, in bytes. */
  allocated: number;
}

export type HelperReply = { id: number; part: number } & ({ output: unknown } | { problem: Notice });

export function takePart({ counter, parts }: Pick<Assignment, 'counter' | 'parts'>): number | undefined {
  const part = Atomics.add(counter, 0, 1);
  return part < parts ? part : undefined;
}
