import { useState } from 'preact/hooks';

const kept = new Map<string, unknown>();

/** Sets what `useKept` will give the next time that it is asked. */
export const keep = (key: string, value: unknown): void => void kept.set(key, value);

/** State that outlives its page, for what is typed or ticked but is no part of the analysis. */
export function useKept<T>(key: string, first: T): [T, (value: T) => void] {
  const [, redraw] = useState({});
  const set = (value: T): void => {
    keep(key, value);
    redraw({});
  };
  return [kept.has(key) ? (kept.get(key) as T) : first, set];
}
